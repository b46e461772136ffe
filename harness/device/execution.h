/* The runner's side of a test: the terms on which it runs, and what came of it. Kinds do not see this. */
#pragma once

#include "base/allocator.h"
#include "base/strbuf.h"
#include "device/host_block.h"
#include "device/session.h"
#include "device/test.h"

/* From mild to drastic. The first two repeat the refused call; the others start the test again. */
enum remedy {
    REMEDY_DRAIN,
    REMEDY_RELEASE,
    REMEDY_SMALLER_GROUP,
    REMEDY_SMALLER_SIZE,
    REMEDY_NEW_QUEUE,
    REMEDY_NEW_CONTEXT,
};

/* By `enum remedy`, then NULL. */
extern const char *const remedy_names[];

struct retry_policy {
    uint32_t attempts; /* the first one included */
    double backoff;
    const cl_int *errors;
    size_t error_count;
    const enum remedy *remedies;
    size_t remedy_count;
};

/* How far the retries of one call have got. */
struct ladder {
    uint32_t refusals;
    size_t rung; /* the next remedy */
};

struct injection {
    const char *call; /* NULL for any */
    cl_int error;
    uint64_t after; /* matching calls that go through first */
    uint64_t times; /* 0 injects nothing */
    bool in_event;
    bool spares_probes; /* leave alone the calls whose code the kind judges itself */
    uint64_t seen;      /* matching calls so far */
};

/* How each program of a test gets from its source to an executable. */
enum route {
    ROUTE_SOURCE,
    ROUTE_BINARY,
    ROUTE_LINKED,
    ROUTE_LIBRARY
};

/* By `enum route`, then NULL. */
extern const char *const route_names[];

/* Lasts over every start of one test. */
struct execution {
    struct retry_policy policy;
    struct injection injection;
    struct allocation_watch *watch; /* or NULL: is asked about each allocation in `watched_call` */
    const char *watched_call;       /* NULL for any */
    enum guard guard;
    enum route route;
    struct rule rule;
    struct rule case_rule;
    struct data_exchange exchange;
    uint64_t budget;
    bool builtin;
    bool unoptimised;
    bool group_scales;
    bool size_scales;
    void (*record)(void *listener, const struct record *record);
    void *listener;

    struct ladder ladder; /* where each call's retries begin */
    bool was_watched;
    uint64_t real_retries;
    uint64_t injected_retries;
    bool tainted;
};

/* A failure that is being answered with a remedy. */
struct retry {
    const char *call;
    cl_int code;
    bool injected;
    bool in_event;
    enum remedy remedy;
    struct ladder ladder; /* with this refusal and remedy counted */
};

/* What came of one start. */
struct outcome {
    struct observation observation;
    struct arena texts;    /* what the observation points to */
    struct strbuf details; /* lines */
    struct strbuf warning;
    uint64_t bytes_checked;
    uint64_t facts_checked;
    uint64_t largest_group;
    bool abandoned;       /* the driver's state is past trusting, so nothing is released */
    struct retry restart; /* its call is NULL unless the test must start again */
};

void outcome_release(struct outcome *outcome);
/* Replaces whatever the outcome has observed. */
void outcome_observe(struct outcome *outcome, enum symptom symptom, const struct rule *rule,
                     const char *format, ...) PRINTF_LIKE(4);

struct test *test_begin(struct session *session, struct execution *execution);
/* Waits for what is still queued, releases everything, and frees the test. The caller releases the outcome.
 */
struct outcome test_end(struct test *test);

/* Sleeps for this retry's backoff. */
void retry_wait(struct session *session, const struct execution *execution, const struct retry *retry);
/* Counts the retry and puts it on record. `code` is what the next attempt ended in. */
void retry_record(struct session *session, struct execution *execution, const struct retry *retry,
                  cl_int code);

/* Releases the worker's context and programs. The next test makes new ones. */
void session_drop_context(struct session *session);
/* The OpenCL objects that tests have created and not released, apart from the kept context and programs. */
int64_t session_stray_objects(const struct session *session);
