/* A job is one run of a test, on a device and with a seed. This is all that a worker needs, and all that it
 * takes from the machine. */
#pragma once

#include "device/recording.h"
#include "model/exchange.h"
#include "model/kind.h"
#include "supervisor/discovery/inventory.h"

/* The failed allocation that an earlier job of the test ended worst with. */
struct suspect {
    uint64_t allocation;
    enum verdict verdict;
};

struct pool_job {
    const struct device *device;
    const struct spec *spec;
    uint64_t seed;
    struct demand demand;
    uint64_t memory; /* of the host, by estimate */
    /* The same plus what should be refused, or for a test that exhausts its device all that it may have. */
    uint64_t most_memory;
    double timeout;   /* the case's own, or 0 */
    struct rule rule; /* for a crash or a hang: the case's own, since the kind's is about data */
    bool fails_allocations;
    uint64_t only_allocation; /* the case's `nth`, or 0 */
    struct suspect suspect;   /* is tried first, and is enough if it ends as it did */
    uint64_t allocation;      /* the pool sets these two as it goes through them */
    double longest_sleep;     /* in place of the default timeout; 0 for that */
    bool unoptimised;
    const char *recording; /* this and `replay` as in struct job */
    struct replay_choice replay;
    struct data_exchange exchange;
    bool expects_hang; /* a baseline lists it as a hang, or it is a hang being shrunk */
    bool continues;    /* it must follow the slot's last job in the same worker */
};

/* Returns NULL where the job can run. Otherwise it returns the result: a `skip` with what the device lacks
 * or the figures of the memory budget, or an `error` where a value does not fit this device. */
struct result *job_prepare(struct pool_job *job, const struct spec *spec, const struct device *device,
                           uint64_t seed, uint64_t budget);
/* spec_bind() for the job's device and seed. */
bool job_bind(const struct pool_job *job, struct symbols *symbols, struct param *keys);
/* Where the test has a number for this key, gives it. */
bool job_number(const struct pool_job *job, const char *key, uint64_t *number);
/* Whether the job runs alone in a way that leaves no room for work on that device. */
bool job_excludes(const struct pool_job *job, const struct device *other_device);

/* Of the run's memory budget, what is set aside for a worker's driver and compiler, and what is left for the
 * one test that has all the rest. */
uint64_t worker_overhead(uint64_t budget);
uint64_t usable_memory(uint64_t budget);
