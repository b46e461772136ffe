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
    bool is_malformed;   /* the file holds more than the library and a newline, so loaders refuse it */
    bool is_nested;      /* the file is in a subfolder, which only some loaders enter */
    bool is_linked;      /* it is the libOpenCL that we are linked to, with no loader in between */
};

struct icd_list {
    struct icd *items;
    size_t count;
    size_t capacity;
};

/* The drivers at `paths`, or with none those that OCL_ICD_FILENAMES, OCL_ICD_VENDORS and the
 * loader's own folder give. A folder's files come in the order of their names. A path that is not there is
 * bad input: it returns false, with the cause appended to `error`. The caller frees `list->items`. */
bool icd_find(struct icd_list *list, struct text_list paths, struct arena *arena, struct strbuf *error);
