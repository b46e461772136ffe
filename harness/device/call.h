/* Making any call of the table (calls.h) with any arguments, valid or not:
 *
 *     struct call call = {CALL_clCreateKernel, .arguments = {OBJECT(program), POINTER("scan")}};
 *     call_make(test, &call);
 *     kernel = call.object;
 *
 * The call is traced, recorded, injected into, retried and judged as device/test.h describes. What it creates
 * belongs to the test, a command's event is followed, and retains, releases, maps and user events are kept
 * count of, so that the test's end releases just what is left. A call that is newer than the device or the
 * ICD loader skips the test.
 *
 * The handles of the typed wrappers (struct buffer, queue, event, kernel and program) are objects: cast
 * either way. */
#pragma once

#include "device/calls.h"
#include "device/test.h"

struct object;

/* calls.h says which fields each type of parameter reads. A list of binaries may also have the program that
 * they came from as its `object`. A reproducer then asks its own driver for them. */
struct argument {
    uint64_t number;
    struct object *object;
    const void *pointer;
    size_t size;
    const struct argument *items; /* NULL passes NULL */
    size_t count;
};

/* clang-format off */
#define NUMBER(value) {.number = (uint64_t)(value)}
#define OBJECT(handle) {.object = (struct object *)(handle)}
#define POINTER(address) {.pointer = (address)}
#define BYTES(address, bytes) {.pointer = (address), .size = (bytes)}
#define LIST(...) {.items = (const struct argument[]){__VA_ARGS__}, \
                   .count = sizeof((const struct argument[]){__VA_ARGS__}) / sizeof(struct argument)}
#define SIZES(three) LIST(NUMBER((three)[0]), NUMBER((three)[1]), NUMBER((three)[2]))
/* clang-format on */

struct call {
    enum call_id id;
    /* One for each parameter. The last stays zero, so that MOST_PARAMETERS is an index too. */
    struct argument arguments[MOST_PARAMETERS + 1];
    bool (*is_handled)(cl_int); /* optional: outside a probe, the codes that are left to the caller */
    /* Optional: runs just before the driver is entered, and just after it returns. */
    void (*around_driver)(void *state, bool entering);
    void *around_state;
    bool joins; /* it is made at the same moment as the call before it */

    /* Set by call_make(). The objects are there even if the call failed, and then have no handle. They stay
     * until the test ends, also after a clRelease call. */
    bool made;
    cl_int code;
    struct object *object;   /* where the row returns one, shared virtual memory included */
    void *pointer;           /* a mapping, shared virtual memory or a function's address */
    struct object *event;    /* with EVENT_KEPT */
    struct object **objects; /* for a PARAMETER_OBJECTS_OUT, as many as there was room for */
};

/* Returns whether the call was made and succeeded. It is not made once the test has stopped. */
bool call_make(struct test *test, struct call *call);

enum {
    MOST_TOGETHER = 64
};

/* Makes from 1 to MOST_TOGETHER calls at the same moment, each on a thread of its own. */
void calls_make_together(struct test *test, struct call *calls, size_t count);

/* The platform, device, context or queue with which the test began. */
struct object *test_object(struct test *test, enum object_type type);
/* What the driver calls it, for comparing with a query's answer. NULL where its call failed. */
void *object_handle(const struct object *object);
enum object_type object_type(const struct object *object);
/* Gives up every reference that the test holds, and ends the object. It works after an observation and in a
 * failed probe. */
void object_release(struct test *test, struct object *object);
/* Gives up the reference through which a command's event is followed, so that the caller's is the last.
 * Nobody then sees how the command ends, or waits for it. */
void event_unfollow(struct test *test, const struct object *event);
/* Zeroed. It outlasts the test, as a callback may. */
struct callback_log *test_callback_log(struct test *test);

struct shown_arguments {
    char text[200];
};

/* "buffer of 4096, origin=2^64-128, size=256": what tells this call from others of its name. */
struct shown_arguments show_arguments(const struct call *call);
