/* The last OpenCL calls of a process, in a fixed ring that can sit in shared memory. Another process reads it
 * to see progress, and to name the call in flight after a crash or a SIGKILL. Zeroed memory is an empty ring.
 */
#pragma once

#include "base/base.h"

#include <stdatomic.h>

enum {
    TRACE_SLOTS = 32,
    TRACE_GUARDED = 64
};

struct trace_call {
    char name[40];
    char arguments[200];
    int32_t code;
    bool returned;
};

struct guarded_block {
    uint64_t address;
    uint64_t size;
};

struct trace {
    _Atomic uint64_t begun;
    _Atomic uint64_t progress; /* rises whenever a call returns or the harness itself gets on with a test */
    /* Of the last call that failed: `begun` at its end, and the errno that the driver left. */
    _Atomic uint64_t failed_call;
    _Atomic int32_t failed_errno;
    struct trace_call calls[TRACE_SLOTS];
    /* The test has been given a mapping or SVM, so the harness itself may follow a driver's pointer. */
    _Atomic bool has_driver_memory;
    _Atomic uint64_t guarded_count;
    struct guarded_block guarded[TRACE_GUARDED]; /* a ring too */
};

/* Returns the slot to give to trace_end(), and clears errno. Safe from several threads. */
struct trace_call *trace_begin(struct trace *trace, const char *name, const char *arguments);
void trace_end(struct trace *trace, struct trace_call *call, int32_t code);
/* For bookkeeping calls, which would crowd out the telling ones: one that succeeded leaves the ring again. */
void trace_end_routine(struct trace *trace, struct trace_call *call, int32_t code);

/* Copies up to `most` of the newest calls begun since `trace->begun` was `since`, oldest first, and returns
 * how many. The strings are terminated whatever a driver has scribbled over the ring. */
size_t trace_read(const struct trace *trace, uint64_t since, struct trace_call *calls, size_t most);

/* Notes a block of host memory that lies between guard pages. */
void trace_guard(struct trace *trace, const void *memory, size_t size);
/* The newest such block that has the address in one of its guard pages, or one of size 0. */
struct guarded_block trace_guarded_by(const struct trace *trace, uint64_t address);
