#include "supervisor/in_process.h"

#include "base/clock.h"
#include "supervisor/failure_data.h"
#include "supervisor/pool/allocation_sweep.h"
#include "supervisor/records.h"
#include "supervisor/reference.h"

struct listener {
    struct run *run;
    const struct planned_test *test; /* NULL for a test of --after */
    struct data_exchange exchange;
};

static void take_record(void *state, const struct record *record)
{
    const struct listener *listener = state;
    if (listener->test)
        record_about(listener->run, listener->test, *record);
}

/* `job` becomes the test's. */
static struct result *run_one(struct session *session, const struct spec *spec, struct pool_job *job,
                              struct listener listener)
{
    const struct run *run = listener.run;
    struct result *result = job_prepare(job, spec, run->targets->device, run_seed(run), run->limits.memory);
    if (result)
        return result;
    if (listener.test)
        record_about(listener.run, listener.test, (struct record){.type = RECORD_START});
    journal_flush(&listener.run->journal, false);
    struct allocation_note note = {0};
    struct allocation_sweep sweep = {0};
    allocation_sweep_begin(&sweep, job);
    while (!result) {
        const double started = clock_now();
        result = run_test(session, &(struct job){.spec = spec,
                                                 .seed = job->seed,
                                                 .budget = usable_memory(run->limits.memory),
                                                 .exchange = listener.exchange,
                                                 .allocation = sweep.allocation,
                                                 .allocation_note = &note,
                                                 .record = take_record,
                                                 .listener = &listener});
        result->seconds = clock_now() - started;
        result = allocation_sweep_learn(&sweep, job, result, &note);
    }
    return result;
}

static void run_here(struct run *run, struct planned_test *test, struct data_exchange exchange)
{
    /* The driver's threads may use these until the process ends. */
    static struct trace trace;
    static struct session *session;
    const struct device *device = run->targets->device;
    struct strbuf error = {0};
    signals_close(&run->signals);
    show_vendors_to_self(device->driver->setting.vendors);
    session = session_open(device->platform, device->position, &trace, &error);
    /* The loader has read it, and a crash would leave it behind. */
    inventory_remove_folder(&run->inventory);
    if (!session) {
        text_list_add(&run->problems, &run->arena, strbuf_text(&error));
        strbuf_release(&error);
        return;
    }

    const struct spec *spec = test->job.spec;
    struct scratch_file failure_data = {0};
    exchange.failure_file = failure_data_prepare(&failure_data, test);
    for (size_t i = 0; i < run->after.count; i++)
        result_free(run_one(session, plan_spec(run->after.plan, run->after.tests[i], &run->arena), &test->job,
                            (struct listener){.run = run}));
    struct result *result = run_one(session, spec, &test->job, (struct listener){run, test, exchange});
    failure_data_keep(&failure_data, run, test, result);
    scratch_file_release(&failure_data);
    /* A driver in a bad state may not survive a clean-up, and the reports are still to be written. */
    const bool is_sound = !result->tainted && !result_went_wrong(result) && !test->job.fails_allocations;
    result->tainted = false;
    record_result(run, test, result, run->after);
    result_free(result);
    if (is_sound)
        session_close(session);
}

void run_in_process(struct run *run)
{
    struct planned_test test = {.target = run->targets};
    struct reference reference = {0};
    result_free(job_prepare(&test.job, plan_spec(run->plan, 0, &run->arena), run->targets->device,
                            run_seed(run), run->limits.memory));
    struct result *obstacle = reference_run_alone(&reference, run, &test.job);
    reference_attach(&reference, run, &test.job);
    if (obstacle)
        record_result(run, &test, obstacle, run->after);
    else
        run_here(run, &test, test.job.exchange);
    result_free(obstacle);
    reference_release(&reference);
}
