/* The result for a child that died or hung: whose fault it was, the call in flight, the stack, the output. */
#pragma once

#include "supervisor/process/process.h"

struct crash_scene {
    struct process *process;
    uint64_t calls_before;   /* trace.begun when the work in question started */
    const char *who;         /* for the message: "the worker" */
    const struct rule *rule; /* of the test, or NULL */
    uint64_t version;        /* of the device */
    uint64_t memory;         /* what the test needs of the host, by estimate */
};

/* For a process that has ended, or is stuck in its crash handler. It is a `crash`, or an `error` where the
 * harness gave up, a sanitizer objected, the process was killed from outside, or the host is to blame. */
struct result *crash_report_death(const struct crash_scene *scene);
/* For a process that is still there. It is a `timeout`, or an `error` where it was stopped from outside. */
struct result *crash_report_hang(const struct crash_scene *scene, double seconds);
/* Adds the last calls and the output to a result that the caller made, and returns it. */
struct result *crash_report_attach(const struct crash_scene *scene, struct result *result);
/* For a result that the child itself reported: host_trouble_check(). */
struct result *crash_report_check_host(const struct crash_scene *scene, struct result *result);
