/* Tells the host's troubles from the driver's defects. A failure is the host's only where two things agree:
 * the failure itself shows that the system refused the driver something (the errno of the call or thread that
 * failed, or the driver's own words), and the host, when asked, is short of that very thing. Neither is
 * enough alone: a driver can exhaust a sound host, and can have defects on a cramped one. */
#pragma once

#include "supervisor/process/process.h"

struct failure_site {
    const struct process *process;
    uint64_t calls_before; /* trace.begun when the work in question started */
    uint64_t memory;       /* what that work needs, by estimate */
};

/* Takes over a result that has its `output`. Returns it as it is, or where the host is to blame an `error`
 * that names the cause and keeps the evidence. Wrong data, wrong values and leaks are never the host's. */
struct result *host_trouble_check(const struct failure_site *site, struct result *result);

/* An `error` with `host_trouble` set to `name`, by which reports show all of one cause once. */
struct result *host_trouble_result(const char *name, const char *message);
