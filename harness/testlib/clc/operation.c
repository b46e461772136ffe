#include "testlib/clc/operation.h"

enum {
    INTEGERS = (1 << SCALAR_FLOAT) - 1,
    BELOW_64 = (1 << SCALAR_LONG) - 1,
    ONLY_32 = 1 << SCALAR_INT | 1 << SCALAR_UINT,
    DOUBLE = 1 << SCALAR_DOUBLE,
    REALS = 1 << SCALAR_FLOAT | DOUBLE,
    ALL = INTEGERS | REALS
};

#define BIT_OPS .version = 310, .extension = "cl_khr_extended_bit_ops"

const struct operation operations[OPERATION_COUNT] = {
    [OP_NEGATE] = {"negate", "-", 1, ALL, .result = TYPE_PROMOTED},
    [OP_COMPLEMENT] = {"complement", "~", 1, INTEGERS, .result = TYPE_PROMOTED},
    [OP_NOT] = {"not", "!", 1, INTEGERS, .result = TYPE_TRUTH},
    [OP_ADD] = {"add", "+", 2, ALL, TYPE_PROMOTED, .takes_scalars = true},
    [OP_SUBTRACT] = {"subtract", "-", 2, ALL, TYPE_PROMOTED, .takes_scalars = true},
    [OP_MULTIPLY] = {"multiply", "*", 2, ALL, TYPE_PROMOTED, .takes_scalars = true},
    [OP_DIVIDE] = {"divide", "/", 2, INTEGERS | DOUBLE, TYPE_PROMOTED, .takes_scalars = true},
    [OP_REMAINDER] = {"modulo", "%", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_AND] = {"and", "&", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_OR] = {"or", "|", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_XOR] = {"xor", "^", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_SHIFT_LEFT] = {"shift_left", "<<", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_SHIFT_RIGHT] = {"shift_right", ">>", 2, INTEGERS, TYPE_PROMOTED, .takes_scalars = true},
    [OP_LOGICAL_AND] = {"logical_and", "&&", 2, INTEGERS, .result = TYPE_TRUTH},
    [OP_LOGICAL_OR] = {"logical_or", "||", 2, INTEGERS, .result = TYPE_TRUTH},
    [OP_EQUAL] = {"equal", "==", 2, ALL, TYPE_TRUTH, .takes_scalars = true},
    [OP_NOT_EQUAL] = {"not_equal", "!=", 2, ALL, TYPE_TRUTH, .takes_scalars = true},
    [OP_LESS] = {"less", "<", 2, ALL, TYPE_TRUTH, .takes_scalars = true},
    [OP_LESS_EQUAL] = {"less_equal", "<=", 2, ALL, TYPE_TRUTH, .takes_scalars = true},
    [OP_GREATER] = {"greater", ">", 2, ALL, TYPE_TRUTH, .takes_scalars = true},
    [OP_GREATER_EQUAL] = {"greater_equal", ">=", 2, ALL, TYPE_TRUTH, .takes_scalars = true},

    [OP_ABS] = {"abs", .arity = 1, .types = INTEGERS, .result = TYPE_UNSIGNED},
    [OP_ABS_DIFF] = {"abs_diff", .arity = 2, .types = INTEGERS, .result = TYPE_UNSIGNED},
    [OP_ADD_SAT] = {"add_sat", .arity = 2, .types = INTEGERS},
    [OP_SUB_SAT] = {"sub_sat", .arity = 2, .types = INTEGERS},
    [OP_HADD] = {"hadd", .arity = 2, .types = INTEGERS},
    [OP_RHADD] = {"rhadd", .arity = 2, .types = INTEGERS},
    [OP_MIN] = {"min", .arity = 2, .types = INTEGERS, .takes_scalars = true},
    [OP_MAX] = {"max", .arity = 2, .types = INTEGERS, .takes_scalars = true},
    [OP_CLAMP] = {"clamp", .arity = 3, .types = INTEGERS, .version = 110, .takes_scalars = true},
    [OP_CLZ] = {"clz", .arity = 1, .types = INTEGERS},
    [OP_CTZ] = {"ctz", .arity = 1, .types = INTEGERS, .version = 200},
    [OP_POPCOUNT] = {"popcount", .arity = 1, .types = INTEGERS, .version = 120},
    [OP_ROTATE] = {"rotate", .arity = 2, .types = INTEGERS},
    [OP_MUL_HI] = {"mul_hi", .arity = 2, .types = INTEGERS},
    [OP_MAD_HI] = {"mad_hi", .arity = 3, .types = INTEGERS},
    [OP_MAD_SAT] = {"mad_sat", .arity = 3, .types = INTEGERS},
    [OP_MUL24] = {"mul24", .arity = 2, .types = ONLY_32},
    [OP_MAD24] = {"mad24", .arity = 3, .types = ONLY_32},
    [OP_UPSAMPLE] = {"upsample", NULL, 2, BELOW_64, TYPE_WIDER, .operands = {TYPE_SAME, TYPE_UNSIGNED}},
    [OP_BITSELECT] = {"bitselect", .arity = 3, .types = INTEGERS},
    [OP_SELECT] = {"select", NULL, 3, ALL, .operands = {TYPE_SAME, TYPE_SAME, TYPE_SIGNED}},

    [OP_BIT_REVERSE] = {"bit_reverse", NULL, 1, INTEGERS, BIT_OPS},
    [OP_BITFIELD_INSERT] = {"bitfield_insert",
                            NULL,
                            4,
                            INTEGERS,
                            TYPE_SAME,
                            {TYPE_SAME, TYPE_SAME, TYPE_SCALAR_UINT, TYPE_SCALAR_UINT},
                            BIT_OPS},
    [OP_BITFIELD_EXTRACT_SIGNED] = {"bitfield_extract_signed",
                                    NULL,
                                    3,
                                    INTEGERS,
                                    TYPE_SIGNED,
                                    {TYPE_SAME, TYPE_SCALAR_UINT, TYPE_SCALAR_UINT},
                                    BIT_OPS},
    [OP_BITFIELD_EXTRACT_UNSIGNED] = {"bitfield_extract_unsigned",
                                      NULL,
                                      3,
                                      INTEGERS,
                                      TYPE_UNSIGNED,
                                      {TYPE_SAME, TYPE_SCALAR_UINT, TYPE_SCALAR_UINT},
                                      BIT_OPS},

    [OP_FMA] = {"fma", .arity = 3, .types = REALS},
    [OP_FABS] = {"fabs", .arity = 1, .types = REALS},
    [OP_COPYSIGN] = {"copysign", .arity = 2, .types = REALS},
    [OP_FMIN] = {"fmin", .arity = 2, .types = REALS, .takes_scalars = true},
    [OP_FMAX] = {"fmax", .arity = 2, .types = REALS, .takes_scalars = true},
    [OP_FDIM] = {"fdim", .arity = 2, .types = REALS},
    [OP_FLOOR] = {"floor", .arity = 1, .types = REALS},
    [OP_CEIL] = {"ceil", .arity = 1, .types = REALS},
    [OP_TRUNC] = {"trunc", .arity = 1, .types = REALS},
    [OP_RINT] = {"rint", .arity = 1, .types = REALS},
    [OP_ROUND] = {"round", .arity = 1, .types = REALS},
    [OP_SQRT] = {"sqrt", .arity = 1, .types = DOUBLE},
    [OP_ISNAN] = {"isnan", .arity = 1, .types = REALS, .result = TYPE_TRUTH},
    [OP_ISINF] = {"isinf", .arity = 1, .types = REALS, .result = TYPE_TRUTH},
    [OP_ISFINITE] = {"isfinite", .arity = 1, .types = REALS, .result = TYPE_TRUTH},
    [OP_SIGNBIT] = {"signbit", .arity = 1, .types = REALS, .result = TYPE_TRUTH},
};

bool operation_takes(enum operation_id id, enum scalar_type type)
{
    return operations[id].types >> type & 1;
}

static enum scalar_type type_by_rule(enum type_rule rule, enum scalar_type type, bool vector)
{
    const uint32_t width = scalar_width(type);
    switch (rule) {
    case TYPE_UNSIGNED:
    case TYPE_SIGNED:
        return scalar_integer(width, rule == TYPE_SIGNED);
    case TYPE_WIDER:
        return scalar_integer(2 * width, scalar_is_signed(type));
    case TYPE_PROMOTED:
        return !vector && width < 32 ? SCALAR_INT : type;
    case TYPE_TRUTH:
        return vector ? scalar_integer(width, true) : SCALAR_INT;
    case TYPE_SCALAR_UINT:
        return SCALAR_UINT;
    default:
        return type;
    }
}

enum scalar_type operation_operand_type(enum operation_id id, enum scalar_type type, uint32_t operand)
{
    return type_by_rule(operations[id].operands[operand], type, false);
}

enum scalar_type operation_result_type(enum operation_id id, enum scalar_type type, bool vector)
{
    return type_by_rule(operations[id].result, type, vector);
}

void operation_add_call(struct strbuf *source, enum operation_id id, const char *const *operands)
{
    const struct operation *operation = &operations[id];
    if (operation->symbol && operation->arity == 1) {
        strbuf_printf(source, "(%s%s)", operation->symbol, operands[0]);
    } else if (operation->symbol) {
        strbuf_printf(source, "(%s %s %s)", operands[0], operation->symbol, operands[1]);
    } else {
        strbuf_add(source, operation->name);
        for (uint32_t i = 0; i < operation->arity; i++)
            strbuf_printf(source, "%s%s", i ? ", " : "(", operands[i]);
        strbuf_add_char(source, ')');
    }
}
