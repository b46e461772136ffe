/* What a call step does to queues, events, contents and lifetimes, as far as the model follows them. */
#include "kinds/steps/call.h"

#include <string.h>

static struct variable *variable_if(const struct operand *operand, enum variable_type type)
{
    return operand->variable && operand->variable->type == type ? operand->variable : NULL;
}

/* `otherwise` where only running can tell. */
static int128_t number_or(const struct reader *reader, const struct operand *operand, int128_t otherwise)
{
    int128_t value = operand->number;
    const char *word = operand->formula && operand->formula->op == EXPR_NAME ? operand->formula->name : "";
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
        return word[0] == 't';
    return !operand->formula || reader_constant(reader, operand->formula, &value) ? value : otherwise;
}

static void list_events(struct reader *reader, struct step *step, const struct operand *list)
{
    step->list = arena_alloc(reader->arena, list->count, sizeof(struct variable *));
    for (size_t k = 0; k < list->count; k++)
        if (variable_if(&list->items[k], VARIABLE_EVENT))
            step->list[step->list_count++] = list->items[k].variable;
}

static void order_as_command(struct reader *reader, struct step *step, struct call_step *call)
{
    struct operand *event = &call->operands[parameter_of_type(call->id, PARAMETER_EVENT_OUT)];
    const bool has_event = event->number != EVENT_NONE;
    list_events(reader, step, operand_named(call, "event_wait_list"));
    step->blocking =
        number_or(reader, &call->operands[parameter_of_type(call->id, PARAMETER_BLOCKING)], 0) != 0;
    step->fences = call->id == CALL_clEnqueueBarrierWithWaitList;
    step->joins = step->fences || call->id == CALL_clEnqueueMarkerWithWaitList;
    order_command(reader, step, has_event ? param_find(step->keys, "event") : (struct param){0});
    step->settles &= has_event;
    reader->script->loses_commands |= !has_event;
    if (step->settles)
        *event = (struct operand){.form = OPERAND_NUMBER, .number = EVENT_KEPT};
}

static bool asks_for_any_order(const struct reader *reader, const struct operand *properties)
{
    for (size_t k = 0; k + 1 < properties->count; k += 2)
        if (number_or(reader, &properties->items[k], 0) == CL_QUEUE_PROPERTIES)
            return asks_for_any_order(reader, &properties->items[k + 1]);
    return number_or(reader, properties, 0) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

/* The harness holds a reference of its own to a test's first objects, and to the programs that tests share.
 */
static void count_reference(struct reader *reader, const struct step *step, struct call_step *call,
                            enum object_type type)
{
    const struct operand *object = &call->operands[0];
    struct variable *variable = object->variable;
    if (object->form != OPERAND_OBJECT || type == OBJECT_DEVICE ||
        (variable && variable->type == VARIABLE_LIST))
        return;
    uint64_t *retains = variable ? &reader_state(reader, variable)->retains : &reader->own_retains[type];
    if (call->id == object_classes[type].retain) {
        ++*retains;
    } else if (*retains > 0) {
        --*retains;
    } else if (!variable || (variable->type == VARIABLE_PROGRAM && !variable->by_call)) {
        reader_fail(reader, step->keys, "tests share this %s, so a case may release it only after a retain",
                    object_classes[type].name);
    } else {
        order_release(reader, variable, object->where);
        call->ended = variable;
        reader->script->loses_commands |= type == OBJECT_EVENT;
    }
}

static void end_memory(struct reader *reader, struct call_step *call, const struct operand *pointer,
                       enum variable_type type)
{
    call->ended = variable_if(pointer, type);
    if (call->ended)
        reader_end(reader, call->ended, pointer->where, type == VARIABLE_SVM ? "freed" : "unmapped");
}

static void follow_lifetimes(struct reader *reader, const struct step *step, struct call_step *call)
{
    for (enum object_type type = OBJECT_DEVICE; type <= OBJECT_EVENT; type++)
        if (call->id == object_classes[type].retain || call->id == object_classes[type].release)
            count_reference(reader, step, call, type);
    if (call->id == CALL_clEnqueueUnmapMemObject)
        end_memory(reader, call, operand_named(call, "mapped_ptr"), VARIABLE_MAPPING);
    if (call->id == CALL_clSVMFree)
        end_memory(reader, call, operand_named(call, "svm_pointer"), VARIABLE_SVM);
    const struct operand *freed = operand_named(call, "svm_pointers");
    /* With a callback, freeing is left to the case. */
    for (size_t k = 0; call->id == CALL_clEnqueueSVMFree && !operand_named(call, "pfn_free_func")->variable &&
                       k < freed->count;
         k++)
        end_memory(reader, call, &freed->items[k], VARIABLE_SVM);
}

/* A call may write to a buffer, or make an object through which others do. */
static void follow_contents(struct reader *reader, const struct operand *operand, bool writes)
{
    struct variable *buffer = variable_if(operand, VARIABLE_BUFFER);
    if (buffer && writes && !buffer->by_call)
        contents_write_within(reader, buffer, 0, buffer->size);
    for (size_t k = 0; k < operand->count; k++)
        follow_contents(reader, &operand->items[k], writes);
}

static void need_own_program(struct reader *reader, const struct step *step, const struct call_step *call)
{
    const struct variable *program = variable_if(&call->operands[0], VARIABLE_PROGRAM);
    if ((call->id == CALL_clBuildProgram || call->id == CALL_clCompileProgram) && program &&
        !program->by_call)
        reader_fail(reader, step->keys,
                    "tests share the program `%s`, so this call needs one from clCreateProgramWithSource",
                    program->name);
}

void order_call(struct reader *reader, struct step *step, struct call_step *call)
{
    const struct call_row *row = &call_rows[call->id];
    step->queue = variable_if(operand_named(call, "command_queue"), VARIABLE_QUEUE);
    need_own_program(reader, step, call);
    if (call_is_command(call->id))
        order_as_command(reader, step, call);
    if (call->id == CALL_clWaitForEvents) {
        list_events(reader, step, operand_named(call, "event_list"));
        order_wait(reader, step);
    }
    if (!step->may_succeed)
        return;
    for (size_t k = 0; k < row->count; k++)
        follow_contents(reader, &call->operands[k],
                        row->parameters[k].is_written || row->returns != OBJECT_CODE ||
                            call->id == CALL_clSetKernelArg);
    follow_lifetimes(reader, step, call);

    if (row->returns == OBJECT_QUEUE && step->made) {
        step->made->flags = asks_for_any_order(reader, operand_named(call, "properties"))
                                ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                                : 0;
        reader->script->has_queues = true;
    } else if (call->id == CALL_clCreateUserEvent && step->made) {
        order_user_event(reader, step);
    } else if (call->id == CALL_clSetUserEventStatus && variable_if(&call->operands[0], VARIABLE_EVENT)) {
        step->subject = call->operands[0].variable;
        order_signal(reader, step, call->operands[0].where,
                     number_or(reader, &call->operands[1], -1) != CL_COMPLETE);
    } else if (call->id == CALL_clFinish) {
        order_finish(reader, step);
    }
}
