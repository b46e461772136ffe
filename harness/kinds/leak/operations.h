/* The operations that a leak test repeats. Each round delivers one word, and every word is checked. */
#pragma once

#include "device/kernel.h"

enum operation {
    PER_LAUNCH,
    PER_WRITE,
    PER_READ,
    PER_COPY,
    PER_FILL,
    PER_MAP,
    PER_BUFFER,
    PER_KERNEL,
    PER_EVENT,
    PER_QUEUE,
    PER_CONTEXT,
    PER_SVM,
    PER_SVM_QUEUED_FREE,
    PER_SUB_BUFFER,
    PER_IMAGE,
    PER_SAMPLER,
    PER_PROGRAM,
    PER_BUILD,
    PER_CALLBACK
};

/* By `enum operation`, then NULL. */
extern const char *const operation_names[];

struct repeater;

bool operation_needs_kernels(enum operation operation);
struct repeater *repeater_open(struct test *test, enum operation operation, uint64_t stream);
/* Returns with nothing queued, and with no more objects or memory of the harness's own than before. */
void repeater_run(struct repeater *repeater, uint64_t rounds);
