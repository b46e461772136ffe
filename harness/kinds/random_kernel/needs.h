/* What a program asks of a device. */
#pragma once

#include "kinds/random_kernel/ast.h"
#include "model/info.h"

struct program_needs {
    uint32_t version; /* of OpenCL C */
    uint32_t records; /* bit N: it uses records[N] */
    bool longs;
    bool reals;
    bool doubles;
    bool unions;
    bool work_group_functions;
    bool sub_groups;
};

struct program_needs program_needs(const struct ast_program *program);
/* NULL where the device can run the program, and otherwise what it lacks: "double precision". */
const char *device_lacks(const struct ast_program *program, const struct device_info *device);
/* The build options, which are "" for OpenCL C 1.2 and before. */
const char *program_options(const struct ast_program *program, const struct device_info *device);
