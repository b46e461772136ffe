/* The `args` of a launch. */
#include "kinds/steps/kernel.h"

#include "kinds/steps/family.h"
#include "kinds/steps/formula.h"
#include "kinds/steps/record.h"

#include <string.h>

/* clang-format off */
#define VALUE(type) ITEMS(type, a_formula, "A value of this type, or a list for a vector.")

static const struct key value_keys[] = {
    INTEGER("local", "Bytes of local memory."),
    INTEGER("local_per_item", "Bytes of local memory for each work-item of a group."),
    TABLE("struct", "A struct that holds one array, by value.",
          TYPE, {"count", KEY_INTEGER, "How many elements.", .required = true, .max = LARGEST_ARGUMENT}, FILL),
    VALUE("char"), VALUE("uchar"), VALUE("short"), VALUE("ushort"), VALUE("int"), VALUE("uint"),
    VALUE("long"), VALUE("ulong"), VALUE("float"), VALUE("double"),
    {0},
};

const struct key a_kernel_argument = {"argument", KEY_EITHER, .keys = (const struct key[]){
    {"buffer", KEY_TEXT, .help = "The name of a buffer, an image or a sampler, an address in SVM such as `p+64`, or `null`."},
    {"value", KEY_ONE_OF, "A value, or local memory.", .keys = value_keys},
    {0},
}};
/* clang-format on */

static void read_value(struct reader *reader, struct kernel_argument *argument, struct param value)
{
    const char *name = param_name(value);
    if (strcmp(name, "struct") == 0) {
        argument->type = ARGUMENT_STRUCT;
        argument->element = element_named(as_text(param_at(value, "type")));
        argument->amount = param_at(value, "count");
        argument->values = param_at(value, "fill");
        argument->size = reader_bytes(reader, argument->amount, argument->element);
        reader_values(reader, argument->values, argument->element, argument->size / argument->element->size);
    } else if (element_named(name)) {
        size_t lanes = param_count(value);
        argument->type = ARGUMENT_VALUE;
        argument->element = element_named(name);
        argument->values = value;
        argument->size = (lanes == 3 ? 4 : lanes) * argument->element->size;
        reader_values(reader, value, argument->element, lanes);
        for (size_t k = 0; k < lanes && reader->device && !param_present(reader->script->wrapped); k++)
            if (formula_wraps(as_expr(param_item(value, k)), value.symbols, argument->element, k))
                reader->script->wrapped = param_item(value, k);
        if (lanes > 4 && lanes != 8 && lanes != 16)
            reader_fail(reader, value, "a vector has 2, 3, 4, 8 or 16 values");
    } else {
        argument->type = strcmp(name, "local") == 0 ? ARGUMENT_LOCAL : ARGUMENT_LOCAL_PER_ITEM;
        argument->amount = value;
        argument->size = reader_number(reader, value);
    }
}

static void read_named(struct reader *reader, struct kernel_argument *argument, struct param item)
{
    const char *name = as_text(item);
    if (strchr(name, '+')) {
        argument->address = reader_parse(reader, item);
        name = address_base(argument->address) ? address_base(argument->address)->name : name;
    }
    struct variable *variable = reader_find_named(
        reader, item, name,
        TYPE_BIT(VARIABLE_SVM) | (argument->address ? 0
                                                    : TYPE_BIT(VARIABLE_BUFFER) | TYPE_BIT(VARIABLE_IMAGE) |
                                                          TYPE_BIT(VARIABLE_SAMPLER)));
    if (variable->type == VARIABLE_BUFFER) {
        argument->buffer = variable;
        argument->unwritten = !variable->by_call && contents_are_empty(reader, variable);
    } else {
        argument->type = variable->type == VARIABLE_SVM ? ARGUMENT_SVM : ARGUMENT_OPAQUE;
        argument->other = variable;
    }
}

void read_kernel_arguments(struct reader *reader, struct step *step)
{
    struct param list = param_at(step->keys, "args");
    step->argument_count = param_count(list);
    step->arguments = arena_alloc(reader->arena, step->argument_count, sizeof *step->arguments);
    for (size_t k = 0; k < step->argument_count; k++) {
        struct kernel_argument *argument = &step->arguments[k];
        struct param item = param_item(list, k);
        if (strcmp(param_shape(item), "buffer") != 0) {
            read_value(reader, argument, param_item(item, 0));
            if (argument->size == 0 && reader->device && !step->may_be_invalid &&
                reader->device->version < 310)
                reader_fail(reader, item, "an argument cannot have 0 bytes");
        } else if (strcmp(as_text(item), "null") != 0) {
            read_named(reader, argument, item);
        }
    }
}

uint64_t group_of(const struct range *range)
{
    uint64_t items = 1;
    for (uint32_t k = 0; k < range->dimensions; k++)
        items = capped_product(items, range->local[k]);
    return items;
}

/* A value is computed once, unless its formulas have names. */
static void bind_value(struct interpreter *interpreter, const struct kernel_argument *argument,
                       struct arg *arg)
{
    if (arg->value && !values_vary(argument->values))
        return;
    struct values values = {interpreter, argument->values, argument->element, 0};
    void *bytes =
        arg->value ? (void *)arg->value : arena_alloc(test_arena(interpreter->test), argument->size + 1, 1);
    values_fill(&values, 0,
                argument->type == ARGUMENT_STRUCT ? as_u64(argument->amount) : param_count(values.list),
                bytes);
    *arg = ARG_BYTES(bytes, argument->size);
}

uint64_t bind_args(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    uint64_t local_bytes = 0;
    if (!kept->args)
        kept->args = arena_alloc(test_arena(interpreter->test), step->argument_count, sizeof *kept->args);
    for (size_t k = 0; k < step->argument_count; k++) {
        const struct kernel_argument *argument = &step->arguments[k];
        if (argument->type == ARGUMENT_BUFFER) {
            kept->args[k] =
                ARG_BUFFER(argument->buffer ? run_handle(interpreter, argument->buffer)->buffer : NULL);
        } else if (argument->type == ARGUMENT_OPAQUE) {
            kept->args[k] = ARG_BUFFER(run_handle(interpreter, argument->other)->buffer);
        } else if (argument->element) {
            bind_value(interpreter, argument, &kept->args[k]);
        } else if (argument->type != ARGUMENT_SVM) {
            uint64_t items = argument->type == ARGUMENT_LOCAL ? 1 : group_of(&kept->range);
            kept->args[k] = ARG_LOCAL(capped_product(argument->size, items));
            local_bytes = capped_sum(local_bytes, kept->args[k].size);
        }
    }
    return local_bytes;
}

static void record_kernel_argument(struct interpreter *interpreter, const struct step *step, size_t index)
{
    const struct kept *kept = &interpreter->kept[step->index];
    const struct kernel_argument *argument = &step->arguments[index];
    const struct arg *arg = &kept->args[index];
    if (argument->type == ARGUMENT_LOCAL || argument->type == ARGUMENT_LOCAL_PER_ITEM) {
        const char *text = limit_in_c(interpreter, argument->amount);
        uint64_t bytes = argument->size;
        for (uint32_t k = 0; argument->type == ARGUMENT_LOCAL_PER_ITEM && k < kept->range.dimensions; k++) {
            text = product_in_c(interpreter, bytes, text, kept->range.local[k], kept->local_in_c[k]);
            bytes *= kept->range.local[k];
        }
        record_limit(interpreter, arg->size, text, kept->kernel);
    } else if (argument->type == ARGUMENT_VALUE && argument->element->class != ELEMENT_FLOAT &&
               param_count(argument->values) == 1) {
        record_argument(interpreter, as_expr(param_item(argument->values, 0)),
                        element_bits(arg->value, arg->size), true);
    }
}

static void pass_args(struct interpreter *interpreter, const struct step *step)
{
    const struct kept *kept = &interpreter->kept[step->index];
    for (size_t k = 0; k < step->argument_count; k++) {
        const struct kernel_argument *argument = &step->arguments[k];
        const struct arg *arg = &kept->args[k];
        const struct argument handle = LIST(OBJECT(arg->buffer));
        struct call call = {
            CALL_clSetKernelArg,
            .arguments = {OBJECT(kept->kernel), NUMBER(k), NUMBER(arg->size), BYTES(arg->value, arg->size)}};
        if (argument->type == ARGUMENT_SVM) {
            call.id = CALL_clSetKernelArgSVMPointer;
            call.arguments[2] = run_pointer(interpreter, step->keys, argument->other, argument->address);
        } else if (arg->type == ARG_TYPE_BUFFER) {
            call.arguments[2].number = sizeof(cl_mem);
            call.arguments[3] = handle;
        }
        if (recorder_is_on(interpreter->test))
            record_kernel_argument(interpreter, step, k);
        call_make(interpreter->test, &call);
        record_plain_numbers(interpreter);
    }
}

/* Where a parameter's type could not be told, the driver's objection to an argument is believed. */
void set_args(struct interpreter *interpreter, const struct step *step)
{
    struct test *test = interpreter->test;
    struct kept *kept = &interpreter->kept[step->index];
    bind_args(interpreter, step);
    if (kept->suits || step->code_count) {
        pass_args(interpreter, step);
        return;
    }
    probe_begin(test, PROBE_RETRIED);
    pass_args(interpreter, step);
    struct probe probe = probe_end(test);
    if (probe.code == CL_INVALID_ARG_SIZE || probe.code == CL_INVALID_ARG_VALUE ||
        probe.code == CL_INVALID_MEM_OBJECT || probe.code == CL_INVALID_SAMPLER)
        run_mistake(interpreter, step->keys,
                    "an argument does not suit its parameter: clSetKernelArg returned %s",
                    show_code(probe.code).text);
    else if (probe.code != CL_SUCCESS)
        probe_escalate(test, probe);
}
