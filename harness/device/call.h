/* How the device layer makes an OpenCL call, so that it is traced, injected into, retried and judged:
 *
 *     struct call call = call_begin(test, "clCreateKernel", "%s", name);
 *     while (call_attempt(&call))
 *         kernel->handle = clCreateKernel(program->handle, name, &call.code);
 *     call_created(&call, kernel->handle);
 *
 * The loop's body is not entered once the test has stopped. */
#pragma once

#include "device/state.h"

struct call {
    cl_int code; /* the body sets it */

    /* The caller may set these before the loop. */
    bool modest;                /* preset from the test's memory */
    cl_int other_refusal;       /* a further code that means that something ran out */
    bool (*is_handled)(cl_int); /* outside a probe, codes that are left to the caller */

    /* For commands: what to pass to the driver. */
    cl_command_queue queue;
    cl_bool blocking;
    cl_uint wait_count;
    const cl_event *wait;
    cl_event event;

    struct test *test;
    const char *name;
    char arguments[sizeof((struct trace_call *)0)->arguments];
    const struct order *order;
    bool made;
    struct trace_call *in_flight;
    struct retry retry;
};

/* `name` must be a literal. The format shows the arguments, for a crash report. */
struct call call_begin(struct test *test, const char *name, const char *format, ...) PRINTF_LIKE(3);
bool call_attempt(struct call *call);
bool call_succeeded(const struct call *call);
/* After a call that returns an object: counts it, and observes NULL with success. Returns whether there is
 * one. */
bool call_created(struct call *call, const void *handle);

/* Around the loop of a call that enqueues a command. In the body, pass call.queue, call.blocking,
 * call.wait_count, call.wait and &call.event. */
void command_prepare(struct call *call, const struct order *order, bool can_block);
void command_enqueued(struct call *call);

/* Releases are made whatever the test has observed, and are neither injected into nor retried:
 *
 *     struct trace_call *release = release_begin(test, "clReleaseKernel", kernel->handle);
 *     if (release)
 *         release_end(test, release, clReleaseKernel(kernel->handle));
 */
struct trace_call *release_begin(struct test *test, const char *name, const void *handle);
void release_end(struct test *test, struct trace_call *release, cl_int code);

/* The rule that a valid call breaks by failing. */
struct rule valid_call_rule(const struct test *test, const char *call);
