/* Reads a call step's arguments by the types of their parameters, and supplies those that it leaves out. */
#include "kinds/steps/call.h"

#include "device/callbacks.h"

#include <string.h>

enum {
    USUAL_ROOM = 64 /* for the objects that a call gives */
};

static const uint32_t variables_of[OBJECT_TYPE_COUNT] = {
    [OBJECT_CONTEXT] = TYPE_BIT(VARIABLE_CONTEXT),
    [OBJECT_QUEUE] = TYPE_BIT(VARIABLE_QUEUE),
    [OBJECT_MEMORY] = TYPE_BIT(VARIABLE_BUFFER) | TYPE_BIT(VARIABLE_IMAGE),
    [OBJECT_SAMPLER] = TYPE_BIT(VARIABLE_SAMPLER),
    [OBJECT_PROGRAM] = TYPE_BIT(VARIABLE_PROGRAM),
    [OBJECT_KERNEL] = TYPE_BIT(VARIABLE_KERNEL),
    [OBJECT_EVENT] = TYPE_BIT(VARIABLE_EVENT),
};

const struct operand *operand_named(const struct call_step *call, const char *name)
{
    return &call->operands[parameter_named(call->id, name)];
}

static bool uses(const struct operand *operands, size_t count, const struct variable *variable)
{
    for (size_t k = 0; k < count; k++)
        if (operands[k].variable == variable || uses(operands[k].items, operands[k].count, variable))
            return true;
    return false;
}

bool call_uses(const struct call_step *call, const struct variable *variable)
{
    return variable && uses(call->operands, MOST_PARAMETERS, variable);
}

static const struct element *element_for(const char *name)
{
    if (strcmp(name, "size_t") == 0 || strcmp(name, "pointer") == 0)
        name = sizeof(size_t) == sizeof(uint64_t) ? "ulong" : "uint";
    return element_named(name);
}

const struct element *read_element(struct reader *reader, struct param name)
{
    struct suggestion suggestion = {.word = reader_text(reader, name)};
    if (element_for(suggestion.word))
        return element_for(suggestion.word);
    for (const char *const *known = element_names; *known; known++)
        suggestion_consider(&suggestion, *known);
    suggestion_consider(&suggestion, "size_t");
    suggestion_consider(&suggestion, "pointer");
    reader_unknown(reader, name, "type", &suggestion);
    return element_named("uchar");
}

static bool has_shape(struct param value, enum key_type shape)
{
    return param_present(value) && param_key(value)->type == shape;
}

static bool is_null(struct param value)
{
    return has_shape(value, KEY_TEXT) && strcmp(as_text(value), "null") == 0;
}

static struct operand fixed(uint64_t number)
{
    return (struct operand){.form = OPERAND_NUMBER, .number = number};
}

static struct operand list_of(struct reader *reader, struct param where, size_t count)
{
    return (struct operand){.form = OPERAND_LIST,
                            .where = where,
                            .count = count,
                            .items = arena_alloc(reader->arena, count + 1, sizeof(struct operand))};
}

static struct operand only(struct reader *reader, struct operand item)
{
    struct operand list = list_of(reader, item.where, 1);
    list.items[0] = item;
    return list;
}

/* A list of flags stands for their union. */
static struct operand read_number(struct reader *reader, struct param value, bool is_flags)
{
    struct operand number = {.form = OPERAND_NUMBER, .where = value};
    for (size_t k = 0; k < (is_flags ? min_u64(items_in(value), 64) : 1); k++) {
        struct expr *joined = arena_alloc(reader->arena, 1, sizeof *joined);
        *joined = (struct expr){.op = EXPR_BIT_OR,
                                .left = number.formula,
                                .right = reader_parse(reader, is_flags ? item_in(value, k) : value)};
        number.formula = k ? joined : joined->right;
    }
    if (expr_contains(number.formula, EXPR_INDEX) || expr_is_real(number.formula))
        reader_fail(reader, value, "this is one whole number, with no decimal and no index `i`");
    return number;
}

/* The variable that the text names or picks an item of, if any. */
static struct variable *variable_of(struct reader *reader, struct param value)
{
    const char *text = has_shape(value, KEY_TEXT) ? as_text(value) : "";
    return script_variable(reader->script, arena_strndup(reader->arena, text, strcspn(text, "[")));
}

static enum object_type object_type_of(const struct variable *variable)
{
    for (enum object_type type = OBJECT_CONTEXT; type <= OBJECT_EVENT; type++)
        if (variables_of[type] & TYPE_BIT(variable->type))
            return type;
    return variable->type == VARIABLE_LIST ? variable->item_type : OBJECT_CODE;
}

static bool names_object(struct reader *reader, struct param value)
{
    const struct variable *variable = variable_of(reader, value);
    return variable ? object_type_of(variable) != OBJECT_CODE
                    : has_shape(value, KEY_TEXT) && own_object_named(as_text(value)) != OBJECT_CODE;
}

/* OBJECT_CODE takes any type, and so does a step that must be refused. */
static struct operand read_object(struct reader *reader, const struct step *step, struct param value,
                                  enum object_type wanted)
{
    if (is_null(value))
        return (struct operand){.where = value};
    const char *text = reader_text(reader, value);
    struct operand object = {.form = OPERAND_OBJECT, .where = value, .variable = variable_of(reader, value)};
    const enum object_type type = object.variable ? object_type_of(object.variable) : own_object_named(text);
    if (type == OBJECT_CODE || (wanted != OBJECT_CODE && type != wanted && step_must_be_possible(step)))
        reader_fail(reader, value,
                    object.variable || type != OBJECT_CODE
                        ? "`%.64s` is no %s"
                        : "no earlier step makes `%.64s`, which must be of the type %s",
                    text,
                    wanted == OBJECT_MEMORY ? "buffer or image"
                    : wanted == OBJECT_CODE ? "object"
                                            : object_classes[wanted].name);
    object.number = type;
    if (!object.variable || !reader_ok(reader))
        return object;
    object.variable->in_calls = true;
    if (object.variable->type != VARIABLE_LIST) {
        reader_find(reader, value, TYPE_BIT(object.variable->type));
        return object;
    }
    const struct expr *item = read_number(reader, value, false).formula;
    object.formula = item->op == EXPR_NAME ? item->left : NULL;
    if (!object.formula)
        reader_fail(reader, value, "`%s` is a list, and one of it is `%s[0]`", object.variable->name,
                    object.variable->name);
    return object;
}

static struct operand read_address(struct reader *reader, struct param value)
{
    if (is_null(value))
        return (struct operand){.where = value};
    struct operand address = {.form = OPERAND_ADDRESS, .where = value};
    const char *name = reader_text(reader, value);
    if (!script_variable(reader->script, name)) {
        address.formula = read_number(reader, value, false).formula;
        name = address_base(address.formula) ? address_base(address.formula)->name : name;
    }
    address.variable = reader_find_named(reader, value, name, HOST_MEMORY_TYPES | TYPE_BIT(VARIABLE_VALUE));
    return address;
}

/* {uint: [1, 2]} */
static struct operand read_data(struct reader *reader, struct param value)
{
    struct param values = param_item(value, 0);
    struct operand data = list_of(reader, value, items_in(values));
    data.form = OPERAND_DATA;
    data.element = param_count(value) == 1 ? element_for(param_name(values)) : NULL;
    if (!data.element || data.count == 0)
        reader_fail(reader, value, "data is one type with its values, such as {uint: [1, 2]}");
    for (size_t k = 0; k < data.count; k++)
        data.items[k] = (struct operand){.where = item_in(values, k),
                                         .formula = reader_parse(reader, item_in(values, k))};
    return data;
}

/* {from: names}: a text that is known only at run time, such as the answer to a query. */
static struct operand read_stored_text(struct reader *reader, struct param value)
{
    if (param_count(value) != 1 || strcmp(param_name(param_item(value, 0)), "from") != 0) {
        reader_fail(reader, value, "this is a text, or {from: NAME} for one that an earlier step has stored");
        return (struct operand){.where = value};
    }
    return read_address(reader, param_item(value, 0));
}

static struct operand read_item(struct reader *reader, const struct step *step,
                                const struct call_parameter *parameter, struct param item)
{
    switch (parameter->type) {
    case PARAMETER_OBJECT:
    case PARAMETER_OBJECTS:
        return read_object(reader, step, item, parameter->object);
    case PARAMETER_TEXT:
    case PARAMETER_TEXTS:
        return (struct operand){.form = is_null(item) ? OPERAND_NULL : OPERAND_TEXT,
                                .where = item,
                                .text = reader_text(reader, item)};
    case PARAMETER_PROPERTIES:
        return names_object(reader, item) ? read_object(reader, step, item, OBJECT_CODE)
                                          : read_number(reader, item, false);
    case PARAMETER_VALUE:
        return names_object(reader, item) ? read_object(reader, step, item, OBJECT_CODE)
                                          : read_address(reader, item);
    case PARAMETER_OUTPUT:
    case PARAMETER_POINTERS:
        return read_address(reader, item);
    default:
        return read_number(reader, item, parameter->type == PARAMETER_FLAGS);
    }
}

/* An origin or a region has three numbers, and a list of properties ends in 0. */
static struct operand read_items(struct reader *reader, const struct step *step,
                                 const struct call_parameter *parameter, struct param value)
{
    const size_t given = items_in(value);
    const bool is_region = strcmp(parameter->name, "region") == 0;
    const bool has_three = is_region || strstr(parameter->name, "origin");
    if (has_three && given > 3)
        reader_fail(reader, value, "there are at most 3 dimensions");
    struct operand list =
        list_of(reader, value, has_three ? 3 : given + (parameter->type == PARAMETER_PROPERTIES));
    for (size_t k = 0; k < list.count; k++)
        list.items[k] = k < given ? read_item(reader, step, parameter, item_in(value, k)) : fixed(is_region);
    return list;
}

static struct operand read_struct(struct reader *reader, const struct step *step,
                                  const struct call_parameter *parameter, struct param value)
{
    const struct call_parameter *fields = parameter->fields;
    size_t count = 0;
    while (fields[count].name)
        count++;
    const bool by_name = has_shape(value, KEY_MAP);
    if (!by_name && (items_in(value) > count || !has_shape(value, KEY_LIST)))
        reader_fail(reader, value, "a %s is a mapping of its fields, or a list of up to %zu",
                    parameter->c_type, count);
    struct operand list = list_of(reader, value, count);
    for (size_t k = 0; reader_ok(reader) && k < param_count(value); k++) {
        struct param item = param_item(value, k);
        size_t place = by_name ? 0 : k;
        while (by_name && place < count && strcmp(fields[place].name, param_name(item)) != 0)
            place++;
        if (place < count) {
            list.items[place] = read_item(reader, step, &fields[place], item);
            continue;
        }
        struct suggestion suggestion = {.word = param_name(item)};
        for (place = 0; place < count; place++)
            suggestion_consider(&suggestion, fields[place].name);
        reader_unknown(reader, item, "field", &suggestion);
    }
    return list;
}

/* The type of an output that is one number, or NULL. */
static const struct element *result_element(const struct call_parameter *parameter)
{
    const char *name = parameter->name;
    if (parameter->type != PARAMETER_OUTPUT)
        return NULL;
    if (strncmp(name, "num_", strlen("num_")) == 0)
        return element_named("uint");
    if (strstr(name, "_timestamp"))
        return element_named("ulong");
    return strstr(name, "_pitch") || strstr(name, "_size_ret") ? element_for("size_t") : NULL;
}

static struct operand read_memory(struct reader *reader, const struct step *step,
                                  const struct call_parameter *parameter, struct param value)
{
    const bool takes_items = parameter->type == PARAMETER_VALUE || parameter->type == PARAMETER_OUTPUT;
    if (result_element(parameter))
        return (struct operand){.form = OPERAND_RESULT,
                                .where = value,
                                .element = result_element(parameter),
                                .variable = reader_define_value(reader, step, value)};
    if (has_shape(value, KEY_MAP) && parameter->type != PARAMETER_POINTER)
        return read_data(reader, value);
    if (takes_items && (has_shape(value, KEY_LIST) || names_object(reader, value)))
        return read_items(reader, step, parameter, value);
    return read_address(reader, value);
}

/* A name, or {name: NAME, does: ACTION}. */
static struct operand read_callback(struct reader *reader, const struct step *step, enum callback_type type,
                                    struct param value)
{
    uint64_t function = 1;
    if (has_shape(value, KEY_MAP)) {
        struct param does = param_find(value, "does");
        if (param_count(value) != 2 || !param_present(does) || !param_present(param_find(value, "name"))) {
            reader_fail(reader, value, "a callback is a name, or a mapping with `name` and `does`");
            return fixed(0);
        }
        function = callback_with_action(type, reader_text(reader, does));
        if (!function)
            reader_fail(reader, does,
                        "an event's callback can do query, profile, retain, signal or enqueue, and a build's "
                        "can do query");
        value = param_find(value, "name");
    }
    struct variable *callback = script_variable(reader->script, reader_text(reader, value));
    if (!callback || callback->type != VARIABLE_CALLBACK)
        callback = reader_define_visible(reader, step, value, VARIABLE_CALLBACK);
    return (struct operand){.form = OPERAND_NUMBER, .number = function, .variable = callback};
}

static struct operand read_given(struct reader *reader, const struct step *step,
                                 const struct call_parameter *parameter, struct param value)
{
    struct variable *list = NULL;
    switch (parameter->type) {
    case PARAMETER_OBJECTS:
        list = has_shape(value, KEY_TEXT) ? script_variable(reader->script, as_text(value)) : NULL;
        if (list && list->type == VARIABLE_LIST && list->item_type == parameter->object)
            return (struct operand){.form = OPERAND_LIST, .where = value, .variable = list};
        return read_items(reader, step, parameter, value);
    case PARAMETER_SIZES:
    case PARAMETER_PROPERTIES:
    case PARAMETER_TEXTS:
    case PARAMETER_POINTERS:
        return read_items(reader, step, parameter, value);
    case PARAMETER_OBJECTS_OUT:
        list = reader_define_visible(reader, step, value, VARIABLE_LIST);
        list->item_type = parameter->object;
        return (struct operand){.form = OPERAND_OBJECTS, .where = value, .variable = list};
    case PARAMETER_STRUCT:
        return read_struct(reader, step, parameter, value);
    case PARAMETER_INPUT:
    case PARAMETER_OUTPUT:
    case PARAMETER_HOST_PTR:
    case PARAMETER_VALUE:
    case PARAMETER_POINTER:
        return read_memory(reader, step, parameter, value);
    case PARAMETER_TEXT:
        return has_shape(value, KEY_MAP) ? read_stored_text(reader, value)
                                         : read_item(reader, step, parameter, value);
    case PARAMETER_CALLBACK:
        return read_callback(reader, step, parameter->callback, value);
    case PARAMETER_USER_DATA:
        return (struct operand){.form = OPERAND_CALLBACK};
    case PARAMETER_EVENT_OUT:
        return fixed(EVENT_KEPT);
    case PARAMETER_ERRCODE:
        reader_fail(reader, value, "`errcode_ret` can only be `null`; the code goes to `expect`");
        return fixed(0);
    default:
        return read_item(reader, step, parameter, value);
    }
}

static bool is_memory(enum parameter_type type)
{
    return type >= PARAMETER_INPUT && type <= PARAMETER_POINTER;
}

/* The memory that a parameter such as `size` or `arg_size` measures, or MOST_PARAMETERS. */
static size_t measured_by(const struct call_row *row, size_t index)
{
    const char *name = row->parameters[index].name;
    if (row->parameters[index].type != PARAMETER_NUMBER ||
        (!strstr(name, "size") && strcmp(name, "length") != 0))
        return MOST_PARAMETERS;
    if (index + 1 < row->count && is_memory(row->parameters[index + 1].type))
        return index + 1;
    return index > 0 && is_memory(row->parameters[index - 1].type) ? index - 1 : MOST_PARAMETERS;
}

static struct operand length_of(size_t index)
{
    return (struct operand){.form = OPERAND_LENGTH, .number = index};
}

/* Returns whether there is one. */
static bool usual_number(const struct call_step *call, size_t index, struct operand *usual)
{
    const struct call_row *row = &call_rows[call->id];
    const struct call_parameter *parameter = &row->parameters[index];
    const struct constant *choices = constant_sets[parameter->set];
    const size_t measured = measured_by(row, index);
    if (parameter->type == PARAMETER_COUNT)
        *usual = call->operands[index + 1].form == OPERAND_OBJECTS ? fixed(USUAL_ROOM) : length_of(index + 1);
    else if (strcmp(parameter->name, "work_dim") == 0)
        *usual = length_of(parameter_named(call->id, "global_work_size"));
    else if (measured < MOST_PARAMETERS &&
             (call->operands[measured].form != OPERAND_NULL || call_is_query(call->id)))
        *usual = length_of(measured);
    else if (parameter->type == PARAMETER_ENUM && !choices[1].name)
        *usual = fixed((uint64_t)choices[0].value);
    else if (parameter->type == PARAMETER_ENUM ? !constant_name(parameter->set, 0)
                                               : strstr(parameter->name, "size") != NULL)
        return false;
    else
        *usual = fixed(parameter->type == PARAMETER_BLOCKING);
    return true;
}

static bool usual_other(struct reader *reader, const struct step *step, const struct call_step *call,
                        size_t index, struct operand *usual)
{
    const struct call_parameter *parameter = &call_rows[call->id].parameters[index];
    const struct operand own = {.form = OPERAND_OBJECT, .number = parameter->object};
    if (parameter->type == PARAMETER_OBJECT && parameter->object == OBJECT_PROGRAM) {
        *usual = own;
        usual->variable = reader_find_named(reader, step->keys, DEFAULT_PROGRAM, TYPE_BIT(VARIABLE_PROGRAM));
    } else if (parameter->type == PARAMETER_OBJECT) {
        *usual = own;
        return parameter->object <= OBJECT_QUEUE;
    } else if (parameter->type == PARAMETER_OBJECTS && parameter->object == OBJECT_DEVICE &&
               call_rows[call->id].returns != OBJECT_CODE) {
        *usual = only(reader, own);
    } else if (strcmp(parameter->name, "strings") == 0) {
        const struct variable *program = script_variable(reader->script, DEFAULT_PROGRAM);
        if (!program || program->type != VARIABLE_PROGRAM || program->by_call)
            return false;
        *usual = only(reader, (struct operand){.form = OPERAND_TEXT, .text = program_source_of(program)});
    } else if (strstr(parameter->name, "origin")) {
        *usual = read_items(reader, step, parameter, (struct param){0});
    } else if (result_element(parameter)) {
        *usual = (struct operand){.form = OPERAND_RESULT, .element = result_element(parameter)};
    } else if (parameter->type == PARAMETER_USER_DATA && call->operands[index - 1].variable) {
        *usual = (struct operand){.form = OPERAND_CALLBACK, .variable = call->operands[index - 1].variable};
    }
    return parameter->type != PARAMETER_STRUCT && strcmp(parameter->name, "region") != 0;
}

static struct operand null_for(const struct call_parameter *parameter)
{
    if (parameter->type == PARAMETER_EVENT_OUT)
        return fixed(EVENT_NONE);
    return parameter->type == PARAMETER_ERRCODE ? fixed(1) : (struct operand){0};
}

/* Numbers come last, since one that is left out may be the length of a later argument. */
void read_operands(struct reader *reader, struct step *step, struct call_step *call)
{
    const struct call_row *row = &call_rows[call->id];
    for (size_t turn = 0; turn < 2 * row->count && reader_ok(reader); turn++) {
        const size_t index = turn % row->count;
        const struct call_parameter *parameter = &row->parameters[index];
        const bool is_number = parameter->type <= PARAMETER_BLOCKING;
        struct operand *operand = &call->operands[index];
        struct param value = param_find(step->keys, parameter_label(parameter));
        if (is_number != (turn >= row->count))
            continue;
        if (param_present(value))
            *operand = is_null(value) ? null_for(parameter) : read_given(reader, step, parameter, value);
        else if (!(is_number ? usual_number(call, index, operand)
                             : usual_other(reader, step, call, index, operand)))
            reader_fail(reader, step->keys, "%s needs the key '%s'", row->name, parameter_label(parameter));
        if (operand->form == OPERAND_NUMBER && operand->formula)
            operand->number = parameter->type == PARAMETER_COUNT ? index + 1 : measured_by(row, index);
    }
}
