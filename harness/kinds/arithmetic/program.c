#include "kinds/arithmetic/program.h"

enum {
    LARGEST_VECTOR = 128 /* bytes */
};

uint64_t array_offset(const struct array *array, size_t call, uint32_t lane)
{
    const uint32_t stride = array->lanes == 3 ? 4 : array->lanes;
    return array->offset + (call * stride + lane) * scalar_element(array->type)->size;
}

static struct array place_array(uint64_t *end, enum scalar_type type, uint32_t lanes, size_t calls)
{
    const struct array array = {*end, type, lanes};
    *end = round_up(array_offset(&array, calls, 0), LARGEST_VECTOR);
    return array;
}

static const char *type_name(const struct array *array, struct arena *arena)
{
    return array->lanes == 1 ? scalar_name(array->type)
                             : arena_printf(arena, "%s%" PRIu32, scalar_name(array->type), array->lanes);
}

void statement_add_signature(struct strbuf *text, const struct statement *statement, struct arena *arena)
{
    const char *types[OPERATION_MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < overload_arity(statement->table.overload); i++)
        types[i] = type_name(&statement->operands[i], arena);
    overload_add_call(text, statement->table.overload, types);
}

static void add_statement(struct strbuf *source, const struct statement *statement, struct arena *arena)
{
    const char *operands[OPERATION_MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < overload_arity(statement->table.overload); i++)
        operands[i] = arena_printf(arena, "IN(%s, %" PRIu64 ")", type_name(&statement->operands[i], arena),
                                   statement->operands[i].offset);
    strbuf_printf(source, "    if (i < %zu)\n        OUT(%s, %" PRIu64 ") = ", statement->table.calls,
                  type_name(&statement->result, arena), statement->result.offset);
    overload_add_call(source, statement->table.overload, operands);
    strbuf_add(source, ";\n");
}

static bool uses_doubles(const struct arithmetic_program *program)
{
    for (size_t i = 0; i < program->count; i++)
        if (program->statements[i].operands[0].type == SCALAR_DOUBLE ||
            program->statements[i].result.type == SCALAR_DOUBLE)
            return true;
    return false;
}

static const char *source_of(const struct arithmetic_program *program, struct arena *arena)
{
    struct strbuf source = {0};
    if (uses_doubles(program))
        strbuf_add(&source, "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n");
    strbuf_add(&source, "#define IN(type, offset) ((global const type *)(in + offset))[i]\n"
                        "#define OUT(type, offset) ((global type *)(out + offset))[i]\n");
    for (size_t i = 0; i < program->count; i++) {
        if (i % STATEMENTS_PER_KERNEL == 0)
            strbuf_printf(&source,
                          "\nkernel void part%zu(global uchar *out, global const uchar *in)\n{\n"
                          "    size_t i = get_global_id(0);\n",
                          i / STATEMENTS_PER_KERNEL);
        add_statement(&source, &program->statements[i], arena);
        if ((i + 1) % STATEMENTS_PER_KERNEL == 0 || i + 1 == program->count)
            strbuf_add(&source, "}\n");
    }
    const char *text = arena_strdup(arena, strbuf_text(&source));
    strbuf_release(&source);
    return text;
}

/* A build is OpenCL C 1.x unless it asks for more, and a device of 3.0 need not take 2.0. */
static const char *options_of(struct overloads overloads, const struct device_info *device)
{
    uint32_t version = 0;
    for (size_t i = 0; i < overloads.count; i++) {
        const struct operation *operation = &operations[overloads.items[i].operation];
        const bool by_extension = operation->extension && device_has(device, operation->extension);
        if (!overloads.items[i].is_conversion && !by_extension && operation->version > version)
            version = operation->version;
    }
    return version <= 120             ? ""
           : version > 300            ? "-cl-std=CL3.1"
           : device->c_version >= 300 ? "-cl-std=CL3.0"
                                      : "-cl-std=CL2.0";
}

struct arithmetic_program arithmetic_program_of(struct overloads overloads, const struct device_info *device,
                                                struct arena *arena)
{
    struct arithmetic_program program = {
        .statements = arena_alloc(arena, overloads.count + 1, sizeof(struct statement)),
        .count = overloads.count,
        .options = options_of(overloads, device),
    };
    for (size_t i = 0; i < overloads.count; i++) {
        const struct overload *overload = &overloads.items[i];
        struct statement *statement = &program.statements[i];
        statement->table = operand_table_of(overload, arena);
        const size_t calls = statement->table.calls;
        for (uint32_t k = 0; k < overload_arity(overload); k++)
            statement->operands[k] = place_array(&program.in_bytes, overload_operand_type(overload, k),
                                                 overload_operand_lanes(overload, k), calls);
        statement->result =
            place_array(&program.out_bytes, overload_result_type(overload), overload->lanes, calls);
    }
    program.source = source_of(&program, arena);
    return program;
}
