/* Finds the installed drivers as the ICD loaders do, without loading any. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"
#include "plan/plan.h"

struct icd {
    const char *name;    /* short, unique, and fit for a test id: "pocl" for pocl.icd or libpocl.so.2 */
    const char *file;    /* the .icd file; NULL where the library was named directly */
    const char *library; /* "" where the file cannot be read or names none */
    bool asked_for;      /* --icd named this very driver, and not just its folder */
};

struct icd_list {
    struct icd *items;
    size_t count;
    size_t capacity;
};

/* The drivers at `paths`, or with none those that OCL_ICD_FILENAMES, OCL_ICD_VENDORS, OPENCL_VENDOR_PATH and
 * /etc/OpenCL/vendors give. A folder's files come in the order of their names. A path that is not there is
 * bad input: it returns false, with the cause appended to `error`. The caller frees `list->items`. */
bool icd_find(struct icd_list *list, struct text_list paths, struct arena *arena, struct strbuf *error);
