/* One overload of an operator, a built-in function or a conversion, and the overloads that a test covers. */
#pragma once

#include "base/arena.h"
#include "model/info.h"
#include "testlib/clc/operation.h"

struct overload {
    const char *name; /* without a vector width: "rotate", "shift_left", "convert_uchar_sat_rte" */
    enum scalar_type type;
    uint32_t lanes;
    bool is_conversion;
    struct conversion conversion;
    enum operation_id operation;
    bool scalar_operands; /* those after the first are scalars beside a vector: clamp(v, 0, 9) */
};

uint32_t overload_arity(const struct overload *overload);
enum scalar_type overload_operand_type(const struct overload *overload, uint32_t operand);
uint32_t overload_operand_lanes(const struct overload *overload, uint32_t operand);
enum scalar_type overload_result_type(const struct overload *overload);
/* The result in one lane. */
struct outcome overload_apply(const struct overload *overload, const uint64_t *operands);
/* Adds the call or the expression, given the text of each operand. */
void overload_add_call(struct strbuf *source, const struct overload *overload, const char *const *operands);

enum {
    EVERY_TYPE = SCALAR_TYPE_COUNT,
    EVERY_WIDTH = 0,
    /* Each function and type has one width, and they take turns. */
    MIXED_WIDTHS = UINT32_MAX
};

struct coverage {
    const char *const *functions; /* names of functions and of their families */
    size_t function_count;
    uint32_t type;  /* a scalar_type, or EVERY_TYPE */
    uint32_t lanes; /* or EVERY_WIDTH or MIXED_WIDTHS */
};

struct overloads {
    struct overload *items; /* those of one name are together */
    size_t count;
    size_t left_out; /* how many more the device lacks */
};

/* With no device, those of any device. */
struct overloads overloads_covered(const struct coverage *coverage, const struct device_info *device,
                                   struct arena *arena);
