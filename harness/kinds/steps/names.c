/* The names in formulas: which are allowed, and what they stand for. */
#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"

#include <string.h>

static const char *const fixed_names[] = {"null", "false", "true", "version", "c_version", NULL};
static const char *const callback_fields[] = {"calls", "status", "order", NULL};

/* -1 where it is not among them. */
static int32_t place_among(const char *const *names, const char *name)
{
    for (int32_t k = 0; names[k]; k++)
        if (strcmp(names[k], name) == 0)
            return k;
    return -1;
}

enum object_type own_object_named(const char *name)
{
    for (enum object_type type = OBJECT_PLATFORM; type <= OBJECT_QUEUE; type++)
        if (strcmp(object_classes[type].name, name) == 0)
            return type;
    return OBJECT_CODE;
}

static bool is_extension(const char *name)
{
    return strncmp(name, "cl_", strlen("cl_")) == 0 ||
           strncmp(name, "__opencl_c_", strlen("__opencl_c_")) == 0;
}

/* `field` is what follows the name's dot, or NULL. */
static const struct variable *variable_in(const struct script *script, const char *name, const char **field)
{
    const size_t length = strcspn(name, ".");
    *field = name[length] ? name + length + 1 : NULL;
    for (size_t k = 0; k < script->variable_count; k++)
        if (strncmp(script->variables[k]->name, name, length) == 0 && !script->variables[k]->name[length])
            return script->variables[k];
    return NULL;
}

static bool has_elements(const struct variable *variable)
{
    return TYPE_BIT(variable->type) &
           (HOST_MEMORY_TYPES | TYPE_BIT(VARIABLE_VALUE) | TYPE_BIT(VARIABLE_LIST));
}

static void check_other_name(struct reader *reader, struct param where, const struct expr *node)
{
    const enum object_type own = own_object_named(node->name);
    if (own != OBJECT_CODE || place_among(fixed_names, node->name) >= 0 || is_extension(node->name)) {
        if (node->left && own != OBJECT_DEVICE)
            reader_fail(reader, where, "`%.64s` has no elements", node->name);
        return;
    }
    struct suggestion suggestion = {.word = node->name};
    for (size_t k = 0; k < reader->script->variable_count; k++)
        suggestion_consider(&suggestion, reader->script->variables[k]->name);
    for (size_t k = 0; k < SYMBOL_COUNT; k++)
        suggestion_consider(&suggestion, symbol_names[k]);
    strbuf_release(&suggestion.known);
    if (suggestion_is_near(&suggestion))
        reader_fail(reader, where, "no earlier step makes `%.64s`; did you mean `%s`?", node->name,
                    suggestion.nearest);
    reader_fail(reader, where, "no earlier step makes `%.64s`, and it is no symbol", node->name);
}

static void check_name(struct reader *reader, struct param where, const struct expr *node)
{
    const char *field = NULL;
    const struct variable *variable = variable_in(reader->script, node->name, &field);
    if (!variable) {
        check_other_name(reader, where, node);
    } else if (variable->type == VARIABLE_CALLBACK) {
        if (!field || node->left || place_among(callback_fields, field) < 0)
            reader_fail(reader, where, "the callback `%s` has `.calls`, `.status` and `.order`",
                        variable->name);
    } else if ((field || node->left) && !has_elements(variable)) {
        reader_fail(reader, where, "`%s` is %s, which has no elements on the host", variable->name,
                    variable_type_name(variable->type));
    } else if (field && (node->left || strcmp(field, "count") != 0)) {
        reader_fail(reader, where, "`%s` has elements and a `.count`, and nothing else", variable->name);
    } else if (node->left && (TYPE_BIT(variable->type) & HOST_MEMORY_TYPES)) {
        reader_find_named(reader, where, variable->name, HOST_MEMORY_TYPES);
        if (!reader_state(reader, variable)->ready)
            reader_fail(reader, where, "`%s` may not have arrived yet: wait for its event first",
                        variable->name);
    }
}

void reader_formula(struct reader *reader, struct param where, const struct expr *formula)
{
    if (!formula || !reader_ok(reader))
        return;
    if (formula->op == EXPR_NAME)
        check_name(reader, where, formula);
    reader_formula(reader, where, formula->left);
    reader_formula(reader, where, formula->right);
}

void reader_scalar(struct reader *reader, struct param where, const struct expr *formula)
{
    reader_formula(reader, where, formula);
    if (expr_contains(formula, EXPR_INDEX))
        reader_fail(reader, where, "this is one value, so it has no index `i`");
}

const struct expr *reader_parse(struct reader *reader, struct param text)
{
    static const struct expr zero = {.op = EXPR_INTEGER};
    struct expr_error error;
    const char *written = reader_text(reader, text);
    const struct expr *formula = expr_parse(reader->arena, written, true, &error);
    if (!formula)
        reader_fail(reader, text, "%s, in '%.80s'", error.message, written);
    for (enum symbol own = SYMBOL_GROUP; own < SYMBOL_COUNT; own++)
        if ((expr_symbols(formula) >> own & 1) && !param_present(param_find(reader->keys, symbol_names[own])))
            reader_fail(reader, text, "'%.80s' cannot use the symbol %s: this test has no such number",
                        written, symbol_names[own]);
    reader_formula(reader, text, formula);
    return reader_ok(reader) ? formula : &zero;
}

bool reader_constant(const struct reader *reader, const struct expr *formula, int128_t *value)
{
    struct expr_error unused;
    return expr_evaluate(formula, reader->device ? reader->keys.symbols : NULL, value, &unused);
}

const struct expr *address_base(const struct expr *formula)
{
    while (formula->op == EXPR_ADD || formula->op == EXPR_SUBTRACT)
        formula = formula->left;
    return formula->op == EXPR_NAME && !formula->left ? formula : NULL;
}

uintptr_t run_address(struct interpreter *interpreter, const struct variable *variable)
{
    const struct handle *handle = run_handle(interpreter, variable);
    if (handle->memory)
        return (uintptr_t)handle->memory;
    return handle->object ? (uintptr_t)object_handle(handle->object) : handle->former;
}

struct argument run_pointer(struct interpreter *interpreter, struct param where,
                            const struct variable *variable, const struct expr *address)
{
    const struct handle *handle = run_handle(interpreter, variable);
    int128_t offset = 0;
    if (address && address != address_base(address)) {
        const struct expr_value sum = run_value(interpreter, where, address, 0);
        offset =
            sum.is_real ? -1 : sum.integer - run_value(interpreter, where, address_base(address), 0).integer;
    }
    if (!handle->memory)
        run_mistake(interpreter, where, "`%s` has no memory to point to", variable->name);
    else if (offset < 0 || offset > handle->size)
        run_mistake(interpreter, where, "the address is outside `%s`", variable->name);
    else
        return (struct argument){.pointer = (char *)handle->memory + (size_t)offset,
                                 .size = handle->size - (size_t)offset};
    return (struct argument){0};
}

static bool is_invalid_value(cl_int code)
{
    return code == CL_INVALID_VALUE;
}

/* 0 where the device does not know the query, or its answer is no one number. */
static uint64_t device_number(struct test *test, uint64_t name)
{
    uint64_t value = 0;
    size_t size = 0;
    struct call call = {CALL_clGetDeviceInfo,
                        .arguments = {OBJECT(test_object(test, OBJECT_DEVICE)), NUMBER(name),
                                      NUMBER(sizeof value), BYTES(&value, sizeof value),
                                      BYTES(&size, sizeof size)},
                        .is_handled = is_invalid_value};
    return call_make(test, &call) ? element_bits(&value, size == sizeof(cl_uint) ? size : sizeof value) : 0;
}

static uint64_t other_value(struct test *test, const char *name, const int128_t *index)
{
    const struct device_info *device = test_device(test);
    const uint64_t fixed[] = {0, 0, 1, device->version, device->c_version};
    if (index)
        return device_number(test, (uint64_t)*index);
    if (own_object_named(name) != OBJECT_CODE)
        return (uintptr_t)object_handle(test_object(test, own_object_named(name)));
    return is_extension(name) ? device_has(device, name) : fixed[place_among(fixed_names, name)];
}

struct expr_value element_value(const struct element *element, const void *at)
{
    const uint64_t bits = element_bits(at, element->size);
    if (element->class == ELEMENT_FLOAT)
        return (struct expr_value){.is_real = true, .real = element_real(at, element->size)};
    return (struct expr_value){.integer = element->class == ELEMENT_SIGNED
                                              ? (int128_t)element_signed(bits, element->size)
                                              : (int128_t)bits};
}

static const char *look_inside(struct interpreter *interpreter, const struct variable *variable,
                               bool wants_count, int128_t index, struct expr_value *value)
{
    const struct handle *handle = run_handle(interpreter, variable);
    const struct element *element = handle->element ? handle->element : variable->element;
    const uint64_t count =
        handle->memory ? handle->size / element->size * element->lanes : handle->count + handle->has_number;
    if (wants_count)
        value->integer = count;
    else if (index < 0 || index >= count)
        return arena_printf(test_arena(interpreter->test),
                            "`%s` has %" PRIu64 " elements, too few for the index %.0f", variable->name,
                            count, (double)index);
    else if (handle->memory)
        *value = element_value(element_lane(element),
                               (const char *)handle->memory + element_lane_offset(element, (uint64_t)index));
    else if (handle->has_number)
        *value = handle->number;
    else
        value->integer = (uintptr_t)object_handle(handle->objects[(size_t)index]);
    return NULL;
}

static const _Atomic int32_t *callback_field(const struct callback_log *log, const char *field)
{
    if (!field || strcmp(field, "calls") == 0)
        return &log->calls;
    return strcmp(field, "status") == 0 ? &log->status : &log->after;
}

const char *run_look_up(void *names, const char *name, const int128_t *index, struct expr_value *value)
{
    struct interpreter *interpreter = names;
    const char *field = NULL;
    const struct variable *variable = variable_in(interpreter->script, name, &field);
    if (!variable) {
        value->integer = other_value(interpreter->test, name, index);
    } else if (variable->type == VARIABLE_CALLBACK) {
        const struct callback_log *log = run_handle(interpreter, variable)->callback;
        if (!log)
            return "a callback that was never set";
        value->integer = *callback_field(log, field);
    } else if (field || index || variable->type == VARIABLE_VALUE || variable->type == VARIABLE_LIST) {
        return look_inside(interpreter, variable, field != NULL, index ? *index : 0, value);
    } else {
        value->integer = run_address(interpreter, variable);
    }
    return NULL;
}

static struct origin other_origin(struct interpreter *interpreter, const char *name, const int128_t *index)
{
    struct arena *arena = &interpreter->scratch;
    const char *query = index ? constant_name(SET_DEVICE_INFO, (int64_t)*index) : NULL;
    if (index)
        return (struct origin){
            .text = arena_printf(arena, "device_number(%s)",
                                 query ? query : arena_printf(arena, "%#" PRIx32, (uint32_t)*index))};
    if (own_object_named(name) != OBJECT_CODE)
        return (struct origin){.text = "(uintptr_t)$o",
                               .place = test_object(interpreter->test, own_object_named(name))};
    if (strncmp(name, "cl_", strlen("cl_")) == 0)
        return (struct origin){.text = arena_printf(arena, "has_extension(\"%s\")", name)};
    return (struct origin){.text = strcmp(name, "version") == 0 ? "version()" : NULL};
}

struct origin run_origin(struct interpreter *interpreter, const char *name, const int128_t *index)
{
    const char *field = NULL;
    const struct variable *variable = variable_in(interpreter->script, name, &field);
    if (!variable)
        return other_origin(interpreter, name, index);
    const struct handle *handle = run_handle(interpreter, variable);
    const struct element *element = handle->element ? handle->element : variable->element;
    const uint64_t at = index ? (uint64_t)*index : 0;
    if (handle->callback)
        return (struct origin){element_named("int"),
                               .place = (const void *)callback_field(handle->callback, field)};
    if (field && handle->size_at)
        return (struct origin){
            .text = arena_printf(&interpreter->scratch, "(*(size_t *)($p) / %zu)", element->size),
            .place = handle->size_at};
    if (field || handle->has_number)
        return (struct origin){0};
    if (handle->memory && (index || variable->type == VARIABLE_VALUE))
        return (struct origin){
            element_lane(element),
            .place =
                (const char *)handle->memory +
                element_lane_offset(element, min_u64(at, handle->size / element->size * element->lanes))};
    if (handle->memory)
        return (struct origin){.text = "(uintptr_t)($p)", .place = handle->memory};
    const struct object *object = at < handle->count ? handle->objects[at] : handle->object;
    return (struct origin){.text = object ? "(uintptr_t)$o" : NULL, .place = object};
}
