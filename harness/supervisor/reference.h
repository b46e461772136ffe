/* The jobs on the device of --reference. A worker sees one driver, so a test that compares with the reference
 * runs there first, in a worker of its own, and leaves its results in a file.
 *
 * Whatever goes wrong there is the test's `error` or `skip`: no pass, and no failure of the tested device.
 * Where the tested device differs, the reference runs again without optimisation, and has to agree with
 * itself before it is believed. */
#pragma once

#include "supervisor/discovery/labels.h"
#include "supervisor/run.h"
#include "supervisor/scratch_file.h"

/* Sets the run's `reference`, and takes it out of a selection that the user did not make. Returns false for
 * bad input, with the cause appended to `error`. */
bool reference_select(struct run *run, struct selection *selection, struct strbuf *error);

enum reference_stage {
    REFERENCE_IDLE,
    REFERENCE_RECORDS,
    REFERENCE_RECHECKS
};

/* Serves the jobs of one test. Zeroed or released, it is ready. */
struct reference {
    enum reference_stage stage; /* unless idle, the job that is running is the reference's */
    struct scratch_file file;
    const char *id;           /* of the test or shrunk test whose results the file has, or NULL */
    const char *obstacle;     /* why the reference cannot run the present job, or NULL */
    struct result *suspended; /* the tested device's, during the recheck */
    struct result *recheck;   /* how that ended, for the results in the file */
    struct arena arena;
};

/* Returns whether `first` has to run before the job. Its result goes to reference_learn(). */
bool reference_prepare(struct reference *reference, const struct run *run, const struct pool_job *job,
                       struct pool_job *first);
/* Lets the job find the reference's results. */
void reference_attach(const struct reference *reference, const struct run *run, struct pool_job *job);
/* Takes over the result of the job, or of one on the reference. Returns the job's final result, or else NULL:
 * then `next` has to run unless the stage is idle, and the job itself if it is. */
struct result *reference_learn(struct reference *reference, const struct run *run, const struct pool_job *job,
                               struct result *result, struct pool_job *next);
/* For a job on the reference that was dropped. */
void reference_cancel(struct reference *reference);
void reference_release(struct reference *reference);

/* For --in-process, which has no pool: runs what has to come before the job. Returns the job's result where
 * it cannot run. */
struct result *reference_run_alone(struct reference *reference, struct run *run, const struct pool_job *job);
