/* Turns a call step's operands into arguments, and its results into the values of names. */
#include "kinds/steps/call.h"

#include "kinds/steps/kernel.h"
#include "kinds/steps/record.h"
#include "testlib/mismatch.h"

#include <string.h>

enum {
    MOST_ROOM = 4096 /* for the objects that a call gives */
};

/* A call step's `own` at run time. */
struct bound_call {
    struct call call;
    void *memory[MOST_PARAMETERS]; /* the same in every round, since a command may still use it */
};

static struct argument *new_items(struct interpreter *interpreter, struct argument *list, size_t count)
{
    struct argument *items = arena_alloc(&interpreter->scratch, count + 1, sizeof *items);
    *list = (struct argument){.items = items, .count = count};
    return items;
}

static uint64_t number_of(struct interpreter *interpreter, const struct operand *operand)
{
    if (!operand->formula)
        return operand->number;
    const struct expr_value value = run_value(interpreter, operand->where, operand->formula, 0);
    if (value.is_real || value.integer < INT64_MIN || value.integer > UINT64_MAX)
        run_mistake(interpreter, operand->where, "%g is no whole number of 64 bits", expr_value_real(value));
    return (uint64_t)value.integer;
}

static struct object *object_of(struct interpreter *interpreter, const struct operand *operand)
{
    const struct variable *variable = operand->variable;
    if (!variable)
        return test_object(interpreter->test, (enum object_type)operand->number);
    if (variable->type == VARIABLE_PROGRAM)
        return (struct object *)program_of(interpreter, variable);
    const struct handle *handle = run_handle(interpreter, variable);
    if (variable->type != VARIABLE_LIST)
        return handle->object;
    const uint64_t index = number_of(interpreter, operand);
    if (index < handle->count)
        return handle->objects[index];
    run_mistake(interpreter, operand->where, "`%s` has %zu objects, too few for the index %" PRIu64,
                variable->name, handle->count, index);
    return NULL;
}

static struct callback_log *log_of(struct interpreter *interpreter, const struct variable *variable)
{
    if (!variable)
        return test_callback_log(interpreter->test);
    struct handle *handle = run_handle(interpreter, variable);
    if (!handle->callback)
        handle->callback = test_callback_log(interpreter->test);
    return handle->callback;
}

static struct argument bind_memory(struct interpreter *interpreter, const struct operand *operand,
                                   void **memory)
{
    const size_t unit = operand->element->size;
    const size_t size = unit * max_u64(operand->count, 1);
    if (!*memory)
        *memory = test_host_array(interpreter->test, size);
    if (operand->form == OPERAND_RESULT)
        memset(*memory, POISON_BYTE, size);
    for (size_t k = 0; k < operand->count; k++)
        run_formula(interpreter, operand->items[k].where, operand->items[k].formula, operand->element, k, 1,
                    (char *)*memory + k * unit);
    recorder_store(interpreter->test, *memory, size);
    return (struct argument){.pointer = *memory, .size = size};
}

static struct argument bind_operand(struct interpreter *interpreter, const struct operand *operand)
{
    struct argument argument = {0};
    if (operand->form == OPERAND_NUMBER) {
        argument.number = number_of(interpreter, operand);
    } else if (operand->form == OPERAND_OBJECT) {
        argument.object = object_of(interpreter, operand);
    } else if (operand->form == OPERAND_ADDRESS) {
        argument = run_pointer(interpreter, operand->where, operand->variable, operand->formula);
    } else if (operand->form == OPERAND_TEXT) {
        argument.pointer = operand->text;
    } else if (operand->form == OPERAND_CALLBACK) {
        argument.pointer = log_of(interpreter, operand->variable);
    } else if (operand->form == OPERAND_LIST && operand->variable) {
        const struct handle *list = run_handle(interpreter, operand->variable);
        struct argument *items = new_items(interpreter, &argument, list->count);
        for (size_t k = 0; k < list->count; k++)
            items[k].object = list->objects[k];
    } else if (operand->form == OPERAND_LIST) {
        struct argument *items = new_items(interpreter, &argument, operand->count);
        for (size_t k = 0; k < operand->count; k++)
            items[k] = bind_operand(interpreter, &operand->items[k]);
    }
    return argument;
}

/* In items for a count, and in bytes for a size. */
static uint64_t length_of(const struct call_parameter *parameter, const struct argument *argument)
{
    const bool in_bytes = parameter->type == PARAMETER_VALUE || parameter->type == PARAMETER_OUTPUT;
    return argument->items ? argument->count * (in_bytes ? sizeof(void *) : 1) : argument->size;
}

/* A call that may succeed must not be told of more than there is. */
static void set_lengths(struct interpreter *interpreter, const struct step *step, struct call *call)
{
    const struct call_step *written = step->own;
    const struct call_row *row = &call_rows[call->id];
    for (size_t k = 0; k < row->count; k++) {
        const struct operand *operand = &written->operands[k];
        struct argument *argument = &call->arguments[k];
        if (operand->form == OPERAND_ADDRESS && row->parameters[k].type == PARAMETER_TEXT &&
            argument->pointer && !memchr(argument->pointer, 0, argument->size))
            run_mistake(interpreter, operand->where, "`%s` is no text: it has no final 0",
                        operand->variable->name);
        if (operand->form == OPERAND_OBJECTS) {
            argument->count = min_u64(max_u64(argument[-1].number, 1), MOST_ROOM);
            if (argument[-1].number > MOST_ROOM)
                run_mistake(interpreter, operand->where, "there is room for at most %d objects", MOST_ROOM);
        }
        if (operand->form != OPERAND_LENGTH &&
            (operand->form != OPERAND_NUMBER || !operand->formula || operand->number >= row->count))
            continue;
        const struct argument *measured = &call->arguments[operand->number];
        const uint64_t length = length_of(&row->parameters[operand->number], measured);
        if (operand->form == OPERAND_LENGTH)
            argument->number = length;
        else if ((measured->items || measured->pointer) && argument->number > length && step->may_succeed)
            run_mistake(interpreter, operand->where, "`%s` is %" PRIu64 ", and `%s` has only %" PRIu64,
                        row->parameters[k].name, argument->number,
                        parameter_label(&row->parameters[operand->number]), length);
    }
}

/* A reproducer's host data has this device's size, so such a call must keep its numbers too. */
static bool reaches_host(const struct call *call)
{
    for (size_t k = 0; k < call_rows[call->id].count; k++)
        if (call->arguments[k].size > 0 && call_rows[call->id].parameters[k].type != PARAMETER_VALUE)
            return true;
    return call_rows[call->id].returns == OBJECT_MAPPING || call->id == CALL_clSVMAlloc;
}

static void record_numbers(struct interpreter *interpreter, const struct operand *operands,
                           const struct argument *arguments, size_t count, bool may_vary)
{
    for (size_t k = 0; k < count && arguments; k++)
        if (operands[k].form == OPERAND_NUMBER && operands[k].formula)
            record_argument(interpreter, operands[k].formula, arguments[k].number, may_vary);
        else if (operands[k].form == OPERAND_LIST)
            record_numbers(interpreter, operands[k].items, arguments[k].items, operands[k].count, may_vary);
}

struct call *bind_call(struct interpreter *interpreter, const struct step *step)
{
    const struct call_step *written = step->own;
    struct kept *kept = &interpreter->kept[step->index];
    if (!kept->own)
        kept->own = arena_alloc(test_arena(interpreter->test), 1, sizeof(struct bound_call));
    struct bound_call *bound = kept->own;
    bound->call = (struct call){.id = written->id};
    for (size_t k = 0; k < call_rows[written->id].count; k++) {
        const struct operand *operand = &written->operands[k];
        bound->call.arguments[k] = operand->element ? bind_memory(interpreter, operand, &bound->memory[k])
                                                    : bind_operand(interpreter, operand);
    }
    set_lengths(interpreter, step, &bound->call);
    if (recorder_is_on(interpreter->test))
        record_numbers(interpreter, written->operands, bound->call.arguments, MOST_PARAMETERS,
                       !step->may_succeed || !reaches_host(&bound->call));
    return &bound->call;
}

static uint64_t size_made_by(const struct call *call)
{
    if (call->id == CALL_clCreateSubBuffer) {
        const struct argument *region = &call->arguments[parameter_of_type(call->id, PARAMETER_STRUCT)];
        return region->items ? region->items[1].number : 0;
    }
    const size_t index = parameter_named(call->id, "size");
    return index < MOST_PARAMETERS ? call->arguments[index].number : UNKNOWN_SIZE;
}

static void take_list(struct handle *list, const struct call *call, size_t room)
{
    *list = (struct handle){.objects = call->objects};
    while (call->objects && list->count < room && object_handle(call->objects[list->count]))
        list->count++;
}

void take_results(struct interpreter *interpreter, const struct step *step, const struct call *call)
{
    const struct call_step *written = step->own;
    for (size_t k = 0; k < call_rows[call->id].count; k++) {
        const struct operand *operand = &written->operands[k];
        const struct argument *argument = &call->arguments[k];
        if (operand->form == OPERAND_OBJECTS)
            take_list(run_handle(interpreter, operand->variable), call, argument->count);
        else if (operand->form == OPERAND_RESULT && operand->variable)
            *run_handle(interpreter, operand->variable) = (struct handle){
                .memory = (void *)argument->pointer, .size = argument->size, .element = operand->element};
    }
    if (step->made && step->made->type == VARIABLE_VALUE)
        *run_handle(interpreter, step->made) =
            (struct handle){.number = {.integer = (uintptr_t)call->pointer}, .has_number = true};
    else if (step->made)
        *run_handle(interpreter, step->made) =
            (struct handle){.object = call->object, .memory = call->pointer, .size = size_made_by(call)};
    if (written->ended && call->made && call->code == CL_SUCCESS) {
        struct object *ended = run_handle(interpreter, written->ended)->object;
        run_forget(interpreter, written->ended);
        if (ended)
            object_release(interpreter->test, ended);
    }
    interpreter->event = (struct event *)call->event;
}
