/* OpenCL's error codes by name. Calls no driver. */
#pragma once

#include "base/units.h"

#include <CL/cl.h>

struct error_code {
    const char *name;
    cl_int code;
};

/* CL_SUCCESS first. The last entry's name is NULL. */
extern const struct error_code error_codes[];

/* "CL_OUT_OF_RESOURCES", or "error -9999" for a code that OpenCL does not define. */
struct shown show_code(cl_int code);
/* CL_SUCCESS for a name that is not in error_codes. */
cl_int code_named(const char *name);
/* One of the three errors by which a driver says that something ran out. */
bool is_resource_error(cl_int code);
