#include "device/trace.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void copy_text(char *to, size_t room, const char *from)
{
    const size_t length = strnlen(from, room - 1);
    memcpy(to, from, length);
    to[length] = '\0';
}

struct trace_call *trace_begin(struct trace *trace, const char *name, const char *arguments)
{
    struct trace_call *call = &trace->calls[trace->begun++ % TRACE_SLOTS];
    call->returned = false;
    copy_text(call->name, sizeof call->name, name);
    copy_text(call->arguments, sizeof call->arguments, arguments);
    errno = 0;
    return call;
}

void trace_end(struct trace *trace, struct trace_call *call, int32_t code)
{
    if (code != 0) {
        trace->failed_errno = errno;
        trace->failed_call = trace->begun;
    }
    call->code = code;
    call->returned = true;
    trace->progress++;
}

void trace_end_routine(struct trace *trace, struct trace_call *call, int32_t code)
{
    trace_end(trace, call, code);
    uint64_t begun = trace->begun;
    if (code == 0 && call == &trace->calls[(begun - 1) % TRACE_SLOTS])
        atomic_compare_exchange_strong(&trace->begun, &begun, begun - 1);
}

size_t trace_read(const struct trace *trace, uint64_t since, struct trace_call *calls, size_t most)
{
    const uint64_t begun = trace->begun;
    /* The slot after the newest may hold a routine call that has left the ring. */
    const size_t count = begun > since ? min_u64(begun - since, min_u64(most, TRACE_SLOTS - 1)) : 0;
    for (size_t i = 0; i < count; i++) {
        const struct trace_call *call = &trace->calls[(begun - count + i) % TRACE_SLOTS];
        uint8_t returned = 0;
        memcpy(&returned, &call->returned, 1);
        calls[i] = (struct trace_call){.code = call->code, .returned = returned != 0};
        copy_text(calls[i].name, sizeof calls[i].name, call->name);
        copy_text(calls[i].arguments, sizeof calls[i].arguments, call->arguments);
    }
    return count;
}

void trace_guard(struct trace *trace, const void *memory, size_t size)
{
    trace->guarded[trace->guarded_count++ % TRACE_GUARDED] = (struct guarded_block){(uintptr_t)memory, size};
}

struct guarded_block trace_guarded_by(const struct trace *trace, uint64_t address)
{
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t count = trace->guarded_count;
    for (uint64_t age = 1; age <= min_u64(count, TRACE_GUARDED); age++) {
        const struct guarded_block block = trace->guarded[(count - age) % TRACE_GUARDED];
        if (address / page == block.address / page - 1 ||
            address / page == divide_up(block.address + block.size, page))
            return block;
    }
    return (struct guarded_block){0};
}
