/* Runs the short-lived processes that load drivers and say what they show. */
#pragma once

#include "model/record.h"
#include "supervisor/process/command.h"
#include "supervisor/process/signals.h"

struct probe_run {
    struct child_setting setting;
    const char *library; /* the one driver in its folder of vendors, or NULL */
    bool is_optional;    /* the loader may pass over that driver, which is then not loaded */
    const char *who;     /* what a failure's message calls the process */
    /* The caller receives one of these two, or neither after a stop signal. */
    struct record *survey;
    struct result *failure;
};

/* All at once. It returns when each has ended, or has been killed for making no progress in `timeout`. */
void probes_run(struct probe_run *probes, size_t count, double timeout, struct signals *signals);
