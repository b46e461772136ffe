/* The libOpenCL that this process is linked to, and so any application in the same environment. */
#pragma once

#include "base/arena.h"

struct loader {
    const char *path;
    bool is_driver;     /* it loads no ICDs: it is a driver itself, or stands in front of one */
    const char *folder; /* where it looks for .icd files when OCL_ICD_VENDORS is not set */
};

/* Reads the library's file, since calling it would load the drivers. */
struct loader loader_inspect(struct arena *arena);
const char *loader_path(struct arena *arena);
