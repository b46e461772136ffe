#include "device/replay.h"

#include "base/clock.h"
#include "device/recorder.h"
#include "device/state.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct replay {
    struct session *session;
    enum guard guard;
    struct object *nodes; /* the handle of memory is its address */
    struct arena arena;
    cl_int judged; /* the first error of the calls that are judged */
};

static char *address_of(const struct replay *replay, const struct operand *operand)
{
    return (char *)replay->nodes[operand->node].handle + operand->number;
}

static struct argument argument_of(struct replay *replay,
                                   const struct operand *operand) /* NOLINT(misc-no-recursion) */
{
    struct argument *items =
        operand->items ? arena_alloc(&replay->arena, operand->count + 1, sizeof *items) : NULL;
    for (size_t i = 0; items && i < operand->count; i++)
        items[i] = argument_of(replay, &operand->items[i]);
    struct object *node = &replay->nodes[operand->node];
    if (operand->node && node->type >= OBJECT_SVM)
        return (struct argument){.pointer = address_of(replay, operand)};
    if (operand->node)
        return (struct argument){.object = node};
    /* In the file it may be at any alignment. */
    char *bytes = operand->data.bytes ? arena_alloc(&replay->arena, operand->data.size + 1, 1) : NULL;
    data_fill(&operand->data, bytes);
    return (struct argument){operand->number, .pointer = bytes, .items = items,
                             .count = items ? operand->count : operand->number};
}

/* Gives a clCreateProgramWithBinary the binary that the program has in this process. */
static void fetch_binary(struct replay *replay, cl_program program, struct call *call)
{
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    void *binary = arena_alloc(&replay->arena, size + 1, 1);
    if (size)
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL);
    struct argument *items = arena_alloc(&replay->arena, 2, sizeof *items);
    items[0].number = size;
    items[1].pointer = binary;
    call->arguments[3] = (struct argument){.items = &items[0], .count = 1};
    call->arguments[4] = (struct argument){.items = &items[1], .count = 1};
}

/* Returns whether the call ended as it did in the recording. */
static bool make_call(struct replay *replay, const struct entry *entry)
{
    const struct call_row *row = &call_rows[entry->call];
    struct call call = {.id = entry->call};
    for (size_t i = 0; i < row->count; i++)
        call.arguments[i] = argument_of(replay, &entry->operands[i]);
    struct trace_call *traced = trace_begin(replay->session->trace, row->name, "");
    if (reloaded_program(entry))
        fetch_binary(replay, replay->nodes[reloaded_program(entry)].handle, &call);
    const struct answer answer = call_invoke(replay->session, &call);
    trace_end(replay->session->trace, traced, answer.code);

    for (size_t i = 0; i < entry_made_count(entry); i++)
        replay->nodes[entry->made + i] =
            (struct object){row->returns, .handle = answer.handles ? answer.handles[i] : answer.result};
    free((void *)answer.handles);
    if (row->returns >= OBJECT_SVM)
        replay->session->trace->has_driver_memory = true;
    if (entry->event)
        replay->nodes[entry->event].handle = answer.event;
    if (entry->flags & ENTRY_JUDGED)
        replay->judged = answer.code;
    return entry->flags & ENTRY_JUDGED || !answer.code == !entry->code;
}

static bool make_entry(struct replay *replay, const struct entry *entry)
{
    const struct operand *first = &entry->operands[0];
    if (entry->type == ENTRY_CALL)
        return replay->judged || make_call(replay, entry);
    if (entry->type == ENTRY_STORE)
        data_fill(&first->data, address_of(replay, first));
    if (entry->type == ENTRY_PAUSE)
        clock_sleep((double)first->number / 1e6);
    if (entry->type != ENTRY_HOST_MEMORY)
        return true;
    void *memory = host_block_map(first->number, replay->guard, replay->session->trace).memory;
    replay->nodes[entry->made] = (struct object){OBJECT_ADDRESS, .handle = memory};
    return memory != NULL;
}

static cl_int first_error(struct replay *replay, const struct recording *recording)
{
    for (const struct entry *entry = recording->entries; !replay->judged && entry < recording->check;
         entry++) {
        cl_int status = CL_COMPLETE;
        if (entry->flags & ENTRY_JUDGED && replay->nodes[entry->event].handle)
            clGetEventInfo(replay->nodes[entry->event].handle, CL_EVENT_COMMAND_EXECUTION_STATUS,
                           sizeof status, &status, NULL);
        replay->judged = status < 0 ? status : CL_SUCCESS;
    }
    return replay->judged;
}

static long double number_at(const void *place, size_t size, enum number_class class)
{
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } value = {0};
    memcpy(&value, place, size);
    if (class == NUMBER_FLOAT && size == sizeof(cl_half))
        return cl_half_to_float((cl_half)value.bits);
    if (class == NUMBER_FLOAT)
        return size == sizeof(float) ? value.narrow : value.wide;
    const bool is_negative = class == NUMBER_SIGNED && value.bits >> (8 * size - 1);
    return (long double)value.bits - (is_negative ? ldexpl(1, 8 * (int)size) : 0);
}

static bool holds(struct replay *replay, const struct entry *check)
{
    const struct operand *place = &check->operands[0];
    if (check->type == ENTRY_CHECK_BYTES) {
        void *wanted = arena_alloc(&replay->arena, place->size, 1);
        data_fill(&place->data, wanted);
        return memcmp(address_of(replay, place), wanted, place->size) == 0;
    }
    long double bounds[2];
    data_fill(&check->operands[2].data, bounds);
    const long double got =
        number_at(address_of(replay, place), place->size, (enum number_class)check->operands[1].number);
    return isnan(bounds[0]) ? isnan(got) : bounds[0] <= got && got <= bounds[1];
}

bool replay_fails(struct session *session, const struct recording *recording, const bool *kept,
                  enum guard guard)
{
    struct replay replay = {.session = session, .guard = guard};
    replay.nodes = arena_alloc(&session->arena, recording->node_count, sizeof *replay.nodes);
    replay.nodes[NODE_PLATFORM] = session->platform;
    replay.nodes[NODE_DEVICE] = session->device;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < recording->count; i++)
        goes_on = !kept[i] || make_entry(&replay, &recording->entries[i]);

    const struct entry *check = recording->check;
    bool fails = goes_on && check && check->type != ENTRY_CHECK_THAT;
    if (fails && check->flags & ENTRY_WAITS)
        clock_sleep(0.5);
    if (fails && check->type == ENTRY_CHECK_CODES) {
        const cl_int code = first_error(&replay, recording);
        fails = !check_allows(check, code) && (code == check->code || check->flags & ENTRY_IN_EVENT);
    } else if (fails) {
        fails = !holds(&replay, check);
    }
    arena_release(&replay.arena);
    return fails;
}
