/* What came of one job, and in the end of one test. docs/reports.md describes the fields as the journal has
 * them. Text is never NULL, and lives in the result's arena or longer. */
#pragma once

#include "base/fields.h"
#include "model/impact.h"
#include "model/observation.h"
#include "model/verdict.h"

/* Why a run ended early. */
enum stop {
    STOP_NONE,
    STOP_FAIL_FAST,
    STOP_TIME_LIMIT,
    STOP_SIGNAL,
    STOP_ERROR /* the journal cannot be written */
};

/* By `enum stop`, then NULL. */
extern const char *const stop_names[];

struct retry_counts {
    uint64_t real;
    uint64_t injected;
};

/* Of a test with `fail_allocation`. The last five count what followed the allocations that were failed. */
struct allocation_counts {
    uint64_t made;
    uint64_t worst; /* the number of the one that the result is about */
    uint64_t recovered;
    uint64_t other_error;
    uint64_t crashed;
    uint64_t hung;
    uint64_t wrong_result;
};

/* The line of a baseline that lists a test. */
struct listing {
    const char *file;
    uint64_t line;
    const char *status;
    const char *reason;
};

struct result {
    /* From the judge. */
    enum verdict verdict;
    enum symptom symptom;
    const char *message;
    const char *call;
    const char *code;
    struct rule rule; /* its link is a whole URL, or "" */
    bool has_rule;

    /* From the worker. */
    struct text_list details;
    uint64_t bytes_checked;
    struct retry_counts retries;
    uint64_t group; /* the largest work-group that it launched */
    uint64_t size;
    bool has_size;
    bool differs_from_reference;
    bool tainted; /* the worker must be replaced whatever the verdict */

    /* From the supervisor, as it watches the worker. */
    double seconds;
    const char *signal;
    struct text_list calls;
    struct text_list backtrace;
    const char *output;
    const char *host_trouble;
    struct allocation_counts allocations;
    bool over_budget;  /* the worker was killed to hold the memory budget */
    bool other_thread; /* it crashed on a thread that the call in flight may have no part in */

    /* From triage, and as it is recorded. */
    bool after_earlier;
    enum stop not_run;
    const char *kind;
    const char *about;
    const char *cause;
    enum impact impact;
    uint64_t edition;
    uint64_t seed;
    bool has_seed;
    const char *signature;
    const char *rerun;
    const char *data_file; /* in repro/: what the device gave in the failed check */
    enum standing standing;
    struct listing baseline;
    bool is_listed;
    bool is_recorded; /* --resume read it from the journal */

    struct arena arena;
};

/* The view (base/fields.h) of what a worker may say. */
enum {
    FROM_WORKER = FIELD_FIRST_VIEW
};

json_t *result_to_json(const struct result *result);
/* `json` may be NULL. A verdict that is missing or unknown reads as `error`, never as a pass. */
struct result *result_from_json(const json_t *json, uint32_t view);
struct result *result_copy(const struct result *result);
/* `result` may be NULL. */
void result_free(struct result *result);

void result_add_detail(struct result *result, const char *format, ...) PRINTF_LIKE(2);
/* Copies the last calls and the driver's output. */
void result_copy_evidence(struct result *to, const struct result *from);

/* A `fail`, `crash` or `timeout`. */
bool result_went_wrong(const struct result *result);
bool result_was_injected(const struct result *result);
