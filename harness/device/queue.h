/* Contexts, queues and events. A test starts with one in-order queue on the worker's context. */
#pragma once

#include "device/test.h"

struct queue;
struct event;

/* Where and when a command runs. NULL, or zeroed, means the test's own queue, no wait list, and blocking
 * where the call can block. */
struct order {
    struct queue *queue;
    struct event *const *wait;
    size_t wait_count;
    struct event **event; /* receives the command's event */
    bool nonblocking;
};

/* `device` is 0 unless the context has several. */
struct queue *queue_create(struct test *test, size_t device, cl_command_queue_properties properties);
void queue_release(struct test *test, struct queue *queue);
/* For these two, NULL is the test's own queue. */
void queue_flush(struct test *test, struct queue *queue);
/* One clFinish. Afterwards every command of that queue must have ended. */
void queue_finish(struct test *test, struct queue *queue);
/* Waits for every command of the test, one at a time, so that a slow device is seen to make progress.
 * While a user event is unset it waits for nothing, since that wait might never end. */
void test_finish(struct test *test);
/* A marker, or with `barrier` a barrier. From OpenCL 1.2. */
void queue_mark(struct test *test, bool barrier, const struct order *order);

struct event *event_create_user(struct test *test);
/* CL_COMPLETE or a negative status. After a negative one, failed commands are the kind's to judge, and the
 * worker is replaced. A user event that is still unset when the test ends is completed. */
void event_set_user(struct test *test, struct event *event, cl_int status);
void event_wait(struct test *test, struct event *const *events, size_t count);
/* CL_EVENT_COMMAND_EXECUTION_STATUS. */
cl_int event_status(struct test *test, const struct event *event);
void event_release(struct test *test, struct event *event);

/* Moves a test that has made nothing yet to a context of its own, with up to `most` devices of the platform,
 * the test's device first. Returns how many it has. */
size_t context_use_devices(struct test *test, size_t most);
/* Creates a further context, with a queue and a small buffer, and releases them again. */
void context_cycle(struct test *test);
