/* Makes the reproducer of a failure. Unless its kind has a template, the test runs once more and is recorded,
 * and then parts of the recording are replayed to find the calls that the failure needs. The caller runs each
 * job and hands back its result. */
#pragma once

#include "repro/choice.h"
#include "supervisor/triage/job_sequence.h"

enum reproducer_stage {
    REPRODUCER_RECORD,
    REPRODUCER_TRY_LEAST, /* only the calls that must be there, and shortened: this is mostly enough */
    REPRODUCER_TRY_ALL,
    REPRODUCER_TRY_SHORTENED,
    REPRODUCER_TRY_WITHOUT, /* ever shorter runs of calls */
    REPRODUCER_DONE
};

/* Zeroed, it is ready. It must be released. */
struct reproducer {
    enum reproducer_stage stage;
    uint32_t job_count;
    bool has_file;
    int file;
    char path[64];
    struct result *recorded;   /* how the recorded run failed */
    struct replay_choice best; /* the least that is known to fail */
    struct replay_choice candidate;
    bool is_doubtful; /* a replay of all its calls did not fail */
    size_t run_start;
    size_t run_length;
    size_t entries_read;
    struct arena arena;
};

/* Turns `job`, which has failed with `failure`, into the next one to run, or returns false. Without
 * `may_replay` it only records. */
bool reproducer_next(struct reproducer *reproducer, struct pool_job *job, const struct result *failure,
                     bool may_replay);
/* `result` is NULL where the job ran out of time. */
void reproducer_learn(struct reproducer *reproducer, const struct result *failure,
                      const struct result *result);
/* At any stage. Gives the finding its reproducer and that one's data file, or a line on why there is none. */
void reproducer_write(struct reproducer *reproducer, const struct pool_job *job,
                      const struct job_outcome *failure, struct output *output, struct record *finding);
void reproducer_release(struct reproducer *reproducer);
