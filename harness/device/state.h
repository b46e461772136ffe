/* What the files of the device layer share. Nothing outside device/ includes this. */
#pragma once

#include "device/kernel.h"
#include "device/trial.h"

#include <pthread.h>

enum {
    MOST_CONTEXT_DEVICES = 16
};

struct program {
    struct program *older;
    cl_program handle;
    char *text;
    char *options;
};

struct context {
    cl_context handle;
    cl_device_id devices[MOST_CONTEXT_DEVICES];
    size_t device_count;
    struct program *programs;
    size_t program_count;
};

struct session {
    cl_platform_id platform;
    cl_device_id device;
    struct device_info info;
    struct arena arena;
    struct trace *trace;
    struct context context;
    _Atomic int64_t live_objects;
    pthread_mutex_t lock; /* for what a test's threads share: the trial and the programs */
};

/* The head of every handle. A test releases what it still owns from newest to oldest. */
struct owned {
    struct owned *older;
    struct owned *newer;
    void (*release)(struct test *test, struct owned *owned);
};

/* A zeroed handle of `size` bytes that begins with `struct owned`. */
void *own(struct test *test, size_t size, void (*release)(struct test *test, struct owned *owned));
/* Calls the handle's release function, and frees it. */
void disown(struct test *test, struct owned *owned);

struct queue {
    struct owned owned;
    cl_command_queue handle;
    struct queue *next;
};

struct event {
    struct owned owned;
    cl_event handle;
    bool unset; /* a user event that still holds its commands back */
};

struct buffer {
    struct owned owned;
    cl_mem handle;
    cl_mem_flags flags;
    uint64_t size;
    uint64_t footprint; /* 0 for a sub-buffer */
    struct buffer *next_held;
};

struct kernel {
    struct owned owned;
    cl_kernel handle;
    char name[64];
    uint64_t local_arguments; /* bytes */
};

struct mapping {
    struct mapping *next;
    const struct buffer *buffer;
    void *pointer;
};

/* An enqueued command whose end has not been seen yet. */
struct command {
    cl_event event;
    const char *call;
    const struct queue *queue;
    bool modest;
    bool probed;
    bool excused;    /* the kind has been told that it may have failed */
    cl_int injected; /* the status to pretend, or CL_SUCCESS */
};

struct failure {
    const char *call;
    const char *arguments; /* or NULL */
    cl_int code;
    bool refusal; /* the code means that something ran out */
    bool in_event;
    bool blocking;
    bool injected;
    bool modest;
    struct ladder ladder; /* before this failure */
};

struct test {
    struct session *session;
    struct trial *trial;
    struct context *context;
    struct context private_context;
    struct arena arena;
    struct outcome outcome;

    struct owned *newest;
    struct queue *queue; /* the test's own */
    struct queue *queues;
    struct buffer *held;
    struct mapping *mappings;
    struct host_block *host_blocks;
    uint64_t released_host_bytes; /* in those of the blocks that wait to be freed */
    struct command *commands;
    size_t command_count;
    size_t command_capacity;

    size_t unset_events;
    uint64_t live_bytes;
    uint64_t largest_buffer;
    uint64_t other_threads; /* which are taken to hold as much memory as this one */
    bool dependency_failed;

    bool probing;
    enum probe_mode probe_mode;
    bool probe_enqueues;   /* it has a command of its own, and so does not answer for earlier ones */
    struct failure probed; /* its code is CL_SUCCESS until a call of the probe fails */
    bool diagnosing;
    bool diagnosis_failed;
};

/* Whether the probe in progress has met its failure. */
static inline bool probe_has_failed(const struct test *test)
{
    return test->probing && test->probed.code != CL_SUCCESS;
}

/* lifetime.c */
/* A test for one of `threads` further threads, on the same context and terms. */
struct test *test_begin_beside(const struct test *parent, size_t threads);

/* test.c */
/* Takes the record over. */
void trial_record(struct session *session, const struct trial *trial, json_t *record);
/* Whether the test's memory, with `more` bytes in one further buffer, is below an eighth of the limits. */
bool memory_is_modest(const struct test *test, uint64_t more);

/* retry.c */
/* Decides on a failed call or event. Returns true, with `retry` filled and its remedy applied, where the call
 * is to be repeated. Otherwise the failure has gone to the probe, asked for a restart, or been observed. */
bool failure_handle(struct test *test, const struct failure *failure, struct retry *retry);

/* inject.c */
/* Counts a call, and tells whether it is to fail. */
bool injection_strikes(struct test *test, const char *call, bool in_event);
/* Counts calls that kept results make needless, unless one of them is to fail. `calls` ends in NULL. */
bool injection_passes_over(struct test *test, const char *const *calls);

/* command.c */
/* Lets go of the commands that have ended, and handles the first that failed. */
void commands_retire(struct test *test);
/* Waits until nothing is queued, where no user event stands in the way. Judges nothing. */
void commands_drain(struct test *test);
void commands_release(struct test *test);

/* context.c */
void context_create(struct test *test, struct context *context);
void context_release(struct session *session, struct context *context);
/* Makes room where the context keeps too many programs. No kernel of them may be alive. */
void context_trim(struct session *session, struct context *context);

/* buffer.c */
void release_held_buffers(struct test *test);
/* transfer.c */
void unmap_what_is_left(struct test *test, const struct buffer *buffer);
/* event.c */
void complete_user_events(struct test *test);
/* A handle for the kind on a command's event, which may be NULL. */
struct event *event_share(struct test *test, cl_event handle);
/* NULL for none. The caller frees the list. */
cl_event *event_handles(struct event *const *events, size_t count);
/* session.c */
struct device_list {
    cl_device_id ids[256];
    cl_uint count;
    cl_int code;
};
struct device_list list_devices(struct trace *trace, cl_platform_id platform);
/* query.c. With no device, only the platform's fields are set. */
void query_device(struct trace *trace, cl_platform_id platform, cl_device_id device, struct arena *arena,
                  struct device_info *info);
