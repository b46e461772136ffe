/* What the files of the device layer share. Nothing outside device/ includes this. */
#pragma once

#include "device/call.h"
#include "device/execution.h"
#include "device/kernel.h"
#include "device/recording.h"

#include <pthread.h>

enum {
    MOST_CONTEXT_DEVICES = 16
};

/* A test releases what it still owns from newest to oldest. */
struct object {
    enum object_type type;
    void *handle;
    uint32_t references; /* that we hold */
    bool is_kept;        /* it outlasts the test, and so is not on its list */
    struct object *older;
    struct object *newer;
    struct object *next; /* among the test's queues, or its held buffers */
    cl_context context;
    struct object *device;    /* of a queue */
    const char *size_formula; /* in the recording, or NULL */
    uint32_t node;            /* in the recording */

    cl_mem_flags flags;
    uint64_t size;
    uint64_t footprint;       /* 0 for a sub-buffer */
    bool unset;               /* a user event that still holds its commands back */
    char name[64];            /* of a kernel */
    uint64_t local_arguments; /* of a kernel, in bytes */
};

struct kept_program {
    struct kept_program *older;
    struct object *object;
    char *text;
    char *options;
    enum route route;
};

struct context {
    struct object *object;
    struct argument devices[MOST_CONTEXT_DEVICES];
    size_t device_count;
    struct kept_program *programs;
    size_t program_count;
};

struct session {
    struct object platform;
    struct object device;
    void *functions[CALL_COUNT]; /* NULL where the loader lacks one */
    struct device_info info;
    struct arena arena;
    struct trace *trace;
    struct context context;
    int recording_file;        /* or 0 */
    struct recorder *recorder; /* or NULL */
    _Atomic int64_t live_objects;
    pthread_mutex_t lock; /* for what a test's threads share: the execution, the programs and the arena */
};

struct mapping {
    struct mapping *next;
    const struct object *buffer;
    void *pointer;
};

/* An enqueued command whose end has not been seen yet. */
struct command {
    cl_event event;
    const char *call;
    const struct object *queue;
    uint32_t entry; /* in the recording */
    bool modest;
    bool probed;
    bool excused;    /* the kind has been told that it may have failed */
    cl_int injected; /* the status to pretend, or CL_SUCCESS */
};

struct failure {
    const char *call;
    struct shown_arguments arguments;
    uint32_t entry; /* in the recording */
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
    struct execution *execution;
    struct context *context;
    struct context private_context;
    struct arena arena;
    struct outcome outcome;

    struct object *newest;
    struct object *queue; /* the test's own */
    struct object *queues;
    struct object *held;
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
    bool is_beside;    /* on a further thread */
    bool shares_event; /* within event_share() */

    bool probing;
    enum probe_mode probe_mode;
    uint32_t probe_start;  /* its first entry in the recording */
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

/* invoke.c */
/* What the driver gave back. The caller frees `handles`. */
struct answer {
    cl_int code;
    void *result;
    cl_event event;
    void **handles; /* for a PARAMETER_OBJECTS_OUT */
};

void find_functions(struct session *session);
struct answer call_invoke(const struct session *session, const struct call *call);

/* call.c */
bool call_blocks(const struct call *call);
/* The rule that a valid call breaks by failing. */
struct rule valid_call_rule(const struct test *test, const char *call);

/* object.c */
/* With one reference, unless `handle` is NULL. */
struct object *object_own(struct test *test, enum object_type type, void *handle);
/* Takes an object from the test. The caller releases and frees it. */
void object_keep(struct test *test, struct object *object);
/* Sets the call's objects and pointer, and counts what it has created, retained, released and mapped. */
void objects_take_in(struct test *test, struct call *call, const struct answer *answer, bool succeeded);
/* Notes what the call asks of the device, and tells whether that is below an eighth of every limit. */
bool usage_is_modest(struct test *test, const struct call *call);
/* These releases are made whatever the test has observed, and are neither injected into nor retried. */
cl_int release_once(struct session *session, const struct object *object);
void release_and_judge(struct test *test, struct object *object);
void complete_user_events(struct test *test);
/* A reference of the kind's own to a command's event, which may be NULL. */
struct object *event_share(struct test *test, cl_event handle, uint32_t node);

/* queue.c, for the typed wrappers */
/* Makes the call, and returns its object. */
void *object_create(struct test *test, struct call *call);
/* A clGet...Info call whose parameters begin with the object and the name. */
void object_query(struct test *test, enum call_id id, const void *object, cl_uint name, void *value,
                  size_t size);
/* `others` are the arguments that `order` does not give. */
struct call command_enqueue(struct test *test, enum call_id id, const struct order *order,
                            const struct argument *others);
#define ENQUEUE(id, ...) command_enqueue(test, id, order, (const struct argument[]){__VA_ARGS__})

/* recorder.c */
enum region_type {
    REGION_PASSING, /* what one call was given */
    REGION_BLOCK,   /* of test_host_memory() */
    REGION_WRITE_MAP,
    REGION_SHARED,
    REGION_LOG
};

struct recorded_call {
    struct entry entry; /* zeroed where nothing is recorded */
    uint32_t index;
    uint64_t offset;
};

/* Starts the recording afresh, if the session has one. */
void recorder_begin(struct session *session);
void recorder_add_region(struct test *test, const void *start, uint64_t size, enum region_type type);
void recorder_end_region(struct test *test, const void *start);
/* Before the call is made, and once its code and objects are set. */
struct recorded_call recorder_call(struct test *test, const struct call *call);
void recorder_return(struct test *test, const struct call *call, struct recorded_call *recorded);
/* The index of the next entry. */
uint32_t recorder_position(const struct test *test);
/* That the calls from entry `first` to the one that failed should have ended in one of `codes`. */
void recorder_expect_codes(struct test *test, const struct failure *failure, uint32_t first,
                           const cl_int *codes, size_t count);

/* lifetime.c */
/* A test for one of `threads` further threads, on the same context and terms. */
struct test *test_begin_beside(const struct test *parent, size_t threads);

/* test.c */
void execution_record(struct session *session, const struct execution *execution,
                      const struct record *record);
/* Whether the test's memory, with `more` bytes in one further buffer, is below an eighth of the limits. */
bool memory_is_modest(const struct test *test, uint64_t more);

/* retry.c */
/* Decides on a failed call or event. Returns true, with `retry` filled and its remedy applied, where the call
 * is to be repeated. Otherwise the failure has gone to the probe, asked for a restart, or been observed. */
bool failure_handle(struct test *test, const struct failure *failure, struct retry *retry);

/* inject.c */
/* Counts a call, and tells whether it is to fail. */
bool injection_strikes(struct test *test, const char *call, bool in_event);
/* What is to be asked about the allocations in this call, or NULL. */
struct allocation_watch *watch_for(struct test *test, const char *call);
/* Counts calls that kept results make needless, unless one of them is to fail. `calls` ends in NULL. */
bool injection_passes_over(struct test *test, const char *const *calls);

/* command.c */
/* Takes the event over. */
void command_follow(struct test *test, const struct call *call, cl_event event, bool modest, uint32_t entry);
/* After a clFinish. */
void commands_must_have_ended(struct test *test, const struct object *queue);
/* Lets go of the commands that have ended, and handles the first that failed. */
void commands_retire(struct test *test);
/* Waits until nothing is queued, where no user event stands in the way. Judges nothing. */
void commands_drain(struct test *test);
void commands_release(struct test *test);

/* route.c */
/* An executable, by the test's route. With `by_user`, a source that does not build is the case's mistake. */
struct object *route_build(struct test *test, const char *text, const char *options, bool by_user);
/* The calls that route_build() makes, then NULL. */
const char *const *route_calls(enum route route);

/* context.c */
void context_create(struct test *test, struct context *context);
void context_release(struct session *session, struct context *context);
/* Makes room where the context keeps too many programs. No kernel of them may be alive. */
void context_trim(struct session *session, struct context *context);

/* buffer.c */
void release_held_buffers(struct test *test);
/* query.c. With no device, only the platform's fields are set. */
void query_device(struct trace *trace, cl_platform_id platform, cl_device_id device, struct arena *arena,
                  struct device_info *info);
