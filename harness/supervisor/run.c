#include "supervisor/run.h"

#include "base/clock.h"
#include "supervisor/after.h"
#include "supervisor/complain.h"
#include "supervisor/discovery/environment.h"
#include "supervisor/discovery/labels.h"
#include "supervisor/in_process.h"
#include "supervisor/lists.h"
#include "supervisor/records.h"
#include "supervisor/reference.h"
#include "supervisor/resume.h"
#include "supervisor/supervisor.h"
#include "supervisor/triage/interrupted.h"

#include <string.h>

bool load_baseline(const struct run *run, const char *label, const char *version, struct baseline *baseline,
                   struct strbuf *error)
{
    *baseline = (struct baseline){0};
    for (size_t i = 0; i < run->request->baselines.count; i++)
        if (!baseline_load(baseline, run->request->baselines.items[i], label, version, error))
            return false;
    if (run->request->plan.edition == FIRST_EDITION)
        baseline_excuse_corrected(baseline);
    return true;
}

static bool baseline_is_sound(const struct run *run, const char *owner, struct strbuf *error)
{
    struct baseline baseline;
    const bool loaded = load_baseline(run, owner, "", &baseline, error);
    baseline_release(&baseline);
    return loaded;
}

static bool fits_in_process(const struct run *run, size_t count, const char *what, struct strbuf *error)
{
    if (run->request->in_process && count > 1)
        strbuf_printf(error, "clconform: --in-process runs one test on one device, and %zu %s\n", count,
                      what);
    return !run->request->in_process || count <= 1;
}

/* All that can be found wrong without loading a driver. */
static enum exit_status check_input(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    run->plan = plan_load(&request->plan, error);
    complain(error);
    if (!run->plan || !load_after(run, error) || !lists_load(run, error) ||
        !baseline_is_sound(run, "host", error) ||
        !fits_in_process(run, plan_count(run->plan), "tests are selected: give --filter a whole id", error))
        return EXIT_BAD_INPUT;
    for (size_t i = 0; i < request->baselines.count; i++)
        output_protect_baseline(&run->output, request->baselines.items[i]);
    return output_open(&run->output, request->out, request->junit, error);
}

static bool add_target(struct run *run, const struct device *device, struct strbuf *error)
{
    struct baseline baseline;
    if (!load_baseline(run, device->label, device->info.driver_version, &baseline, error))
        return false;
    lists_warn_of_skip_lines(run, &baseline);
    lists_excuse_flakes(run, &baseline);
    run->targets[run->target_count++] = (struct target){.device = device, .baseline = baseline};
    return true;
}

/* Having no device is one of the run's problems, and no failure here: there are still reports to write. */
static bool find_targets(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    const struct inventory_request search = request_inventory(request, &run->signals);
    if (!inventory_take(&run->inventory, &search, error))
        return false;
    run->environment = driver_environment(&run->inventory, &run->arena);
    for (size_t i = 0; i < run->inventory.driver_count; i++)
        if (!baseline_is_sound(run, run->inventory.drivers[i].icd.name, error))
            return false;

    struct selection selection;
    struct strbuf problem = {0};
    if (!select_devices(&run->inventory, request->devices, request->all_devices, &selection, &problem) &&
        !run->signals.stop)
        text_list_add(&run->problems, &run->arena, strbuf_text(&problem));
    strbuf_release(&problem);
    if (!reference_select(run, &selection, error) ||
        !fits_in_process(run, selection.count, "devices are selected: choose one with --device", error))
        return false;
    run->targets = arena_alloc(&run->arena, selection.count, sizeof *run->targets);
    for (size_t i = 0; i < selection.count; i++)
        if (!add_target(run, selection.devices[i], error))
            return false;
    if (request->plan.shard <= 1 && !request->in_process && !run->signals.stop)
        run->shared_process = inventory_try_together(&run->inventory, &search);
    return true;
}

static enum exit_status begin_journal(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    const bool has_earlier_run = output_has_journal(&run->output);
    const bool resumes = request->resume && has_earlier_run;
    uint64_t kept_bytes = 0;
    if (has_earlier_run && (run->signals.stop || !run->target_count)) {
        strbuf_printf(error, "clconform: %s%s\n", resumes ? "cannot resume: " : "",
                      run->signals.stop ? "a signal came before the first test" : run->problems.items[0]);
        strbuf_printf(
            error,
            "clconform: no test ran. The reports in %s%s%s are old: they are those of an earlier run\n",
            request->out, request->junit ? " and " : "", request->junit ? request->junit : "");
        return EXIT_INCOMPLETE;
    }
    if (resumes && !resume_check(run, &kept_bytes, error))
        return EXIT_BAD_INPUT;
    file_collect_inputs(NULL);
    journal_begin(&run->journal, &run->output, kept_bytes);
    if (kept_bytes) {
        resume_restore(run);
    } else {
        record_header(run, false);
        record_stale_lines(run);
    }
    journal_flush(&run->journal, true);
    return EXIT_AS_EXPECTED;
}

static enum exit_status test_and_report(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    record_discovery(run);
    if (run->target_count && request->in_process && plan_count(run->plan) && !run->signals.stop)
        run_in_process(run);
    else if (run->target_count)
        supervise(run);
    if (run->signals.stop)
        run->stop = STOP_SIGNAL;
    record_end(run);
    journal_finish(&run->journal);
    if (run->journal.failure) {
        strbuf_printf(error, "clconform: cannot write %s: %s; the run is incomplete\n", run->journal.path,
                      strerror(run->journal.failure));
        return EXIT_INCOMPLETE;
    }
    return reports_write(&(struct report_request){.folders = &request->out,
                                                  .folder_count = 1,
                                                  .out = request->out,
                                                  .junit = request->junit,
                                                  .baselines_to_update = request->update_baseline
                                                                             ? request->baselines
                                                                             : (struct text_list){0},
                                                  .terminal = stdout,
                                                  .verbose = request->verbose},
                         &run->output);
}

static void release(struct run *run)
{
    for (size_t i = 0; i < run->target_count; i++) {
        struct target *target = &run->targets[i];
        baseline_release(&target->baseline);
        text_table_release(&target->resumed);
        text_table_release(&target->confirmed);
        text_table_release(&target->findings);
        text_table_release(&target->finding_impacts);
        interrupted_free(target->interrupted);
    }
    file_collect_inputs(NULL);
    journal_close(&run->journal);
    output_release(&run->output);
    result_free(run->shared_process);
    inventory_release(&run->inventory);
    id_patterns_release(&run->skips);
    id_patterns_release(&run->flakes);
    plan_free(run->after_plan);
    plan_free(run->plan);
    text_table_release(&run->incidents);
    symbolizer_release(&run->symbolizer);
    arena_release(&run->arena);
}

int run_all(const struct run_request *request)
{
    struct run run = {.request = request,
                      .limits = request_limits(request),

                      .started = clock_now(),
                      .round = 1};
    struct strbuf error = {0};
    file_collect_inputs(&run.output.inputs);
    enum exit_status status = check_input(&run, &error);
    if (status == EXIT_AS_EXPECTED) {
        signals_open(&run.signals);
        status = find_targets(&run, &error) ? begin_journal(&run, &error) : EXIT_BAD_INPUT;
    }
    if (status == EXIT_AS_EXPECTED)
        status = test_and_report(&run, &error);
    complain(&error);
    release(&run);
    return run.signals.stop ? 128 + run.signals.stop : (int)status;
}
