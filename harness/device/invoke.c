/* From a call's arguments to the words that the driver gets. */
#include "device/callbacks.h"
#include "device/state.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Zeros after each list, for a driver that reads three sizes where it is given fewer. */
    SPARE_WORDS = 3,
    WORDS_ON_STACK = 64
};

static void store_item(void *to, size_t size, const struct argument *item)
{
    const uint64_t wide = item->object    ? (uintptr_t)item->object->handle
                          : item->pointer ? (uintptr_t)item->pointer
                                          : item->number;
    const uint32_t narrow = (uint32_t)wide;
    memcpy(to, size == sizeof narrow ? (const void *)&narrow : &wide, size);
}

static size_t words_for(const struct call_parameter *parameter, const struct argument *argument)
{
    return argument->items ? argument->count + (parameter->fields ? parameter->size : SPARE_WORDS) : 0;
}

static void store_items(void *to, const struct call_parameter *parameter, const struct argument *list)
{
    const size_t size = parameter->size ? parameter->size : sizeof(void *);
    const struct call_parameter *field = parameter->fields;
    for (size_t i = 0; i < list->count && (!field || field[i].name); i++)
        store_item((char *)to + (field ? field[i].offset : i * size), field ? field[i].size : size,
                   &list->items[i]);
}

static union word word_of(const struct call_parameter *parameter, const struct argument *argument,
                          struct answer *answer)
{
    switch (parameter->type) {
    case PARAMETER_NUMBER:
    case PARAMETER_COUNT:
    case PARAMETER_ENUM:
    case PARAMETER_FLAGS:
    case PARAMETER_BLOCKING:
        return (union word){.number = argument->number};
    case PARAMETER_OBJECT:
        return (union word){.pointer = argument->object ? argument->object->handle : NULL};
    case PARAMETER_OBJECTS_OUT:
        answer->handles = argument->count ? xcalloc(argument->count, sizeof(void *)) : NULL;
        return (union word){.pointer = (void *)answer->handles};
    case PARAMETER_CALLBACK:
        return (union word){
            .pointer =
                argument->number ? callback_function(parameter->callback, argument->number)->function : NULL};
    case PARAMETER_EVENT_OUT:
        return (union word){.pointer = argument->number == EVENT_NONE ? NULL : (void *)&answer->event};
    case PARAMETER_ERRCODE:
        return (union word){.pointer = argument->number ? NULL : &answer->code};
    default:
        return (union word){.pointer = (void *)argument->pointer};
    }
}

void find_functions(struct session *session)
{
    for (size_t id = 0; id < CALL_COUNT; id++)
        session->functions[id] = dlsym(RTLD_DEFAULT, call_rows[id].name);
}

struct answer call_invoke(const struct session *session, const struct call *call)
{
    const struct call_row *row = &call_rows[call->id];
    size_t needed = 0;
    for (size_t i = 0; i < row->count; i++)
        needed += words_for(&row->parameters[i], &call->arguments[i]);
    uint64_t on_stack[WORDS_ON_STACK] = {0};
    uint64_t *on_heap = needed > WORDS_ON_STACK ? xcalloc(needed, sizeof *on_heap) : NULL;
    uint64_t *lists = on_heap ? on_heap : on_stack;

    struct answer answer = {0};
    union word words[MOST_PARAMETERS];
    for (size_t i = 0; i < row->count; i++) {
        const struct argument *argument = &call->arguments[i];
        words[i] = word_of(&row->parameters[i], argument, &answer);
        if (argument->items) {
            store_items(lists, &row->parameters[i], argument);
            words[i].pointer = lists;
            lists += words_for(&row->parameters[i], argument);
        }
    }
    if (call->around_driver)
        call->around_driver(call->around_state, true);
    const union word result = row->invoke(session->functions[call->id], words);
    if (call->around_driver)
        call->around_driver(call->around_state, false);
    free(on_heap);

    if (row->returns == OBJECT_CODE)
        answer.code = (cl_int)result.number;
    else if (row->returns != OBJECT_NOTHING)
        answer.result = result.pointer;
    const bool has_no_code =
        row->returns == OBJECT_SVM || call->arguments[parameter_of_type(call->id, PARAMETER_ERRCODE)].number;
    if (has_no_code && !answer.result)
        answer.code = CL_OUT_OF_RESOURCES;
    return answer;
}
