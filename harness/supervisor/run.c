#include "supervisor/run.h"

#include "base/clock.h"
#include "supervisor/after.h"
#include "supervisor/complain.h"
#include "supervisor/discovery/environment.h"
#include "supervisor/discovery/labels.h"
#include "supervisor/records.h"
#include "supervisor/resume.h"
#include "supervisor/supervisor.h"

#include <string.h>

static bool baseline_is_sound(const struct run *run, const char *owner, struct strbuf *error)
{
    struct baseline baseline;
    if (!run->request->baseline)
        return true;
    if (!baseline_load(&baseline, run->request->baseline, owner, "", error))
        return false;
    baseline_release(&baseline);
    return true;
}

/* All that can be found wrong without loading a driver. */
static enum exit_status check_input(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    run->plan = plan_load(&request->plan, error);
    if (!run->plan || !load_after(run, error) || !baseline_is_sound(run, "host", error))
        return EXIT_BAD_INPUT;
    return journal_open(&run->journal, request->out, request->junit, error);
}

static bool add_target(struct run *run, const struct device *device, struct strbuf *error)
{
    struct baseline baseline = {0};
    const char *path = run->request->baseline;
    if (path && !baseline_load(&baseline, path, device->label, device->info.driver_version, error))
        return false;
    run->targets[run->target_count++] = (struct target){.device = device,
                                                        .baseline = baseline,
                                                        .finished = json_object(),
                                                        .confirmed = json_object(),
                                                        .findings = json_object(),
                                                        .hung_calls = json_object(),
                                                        .hung_cases = json_object()};
    return true;
}

/* Having no device is one of the run's problems, and no failure here: there are still reports to write. */
static bool find_targets(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    const struct inventory_request search = request_inventory(request, &run->signals);
    if (!inventory_take(&run->inventory, &search, error))
        return false;
    run->environment = driver_environment(&run->inventory);
    for (size_t i = 0; i < run->inventory.driver_count; i++)
        if (!baseline_is_sound(run, run->inventory.drivers[i].icd.name, error))
            return false;

    struct selection selection;
    struct strbuf problem = {0};
    if (!select_devices(&run->inventory, request->devices, request->all_devices, &selection, &problem) &&
        !run->signals.stop)
        json_array_append_new(run->problems, json_text(strbuf_text(&problem)));
    strbuf_release(&problem);
    run->targets = arena_alloc(&run->arena, selection.count, sizeof *run->targets);
    for (size_t i = 0; i < selection.count; i++)
        if (!add_target(run, selection.devices[i], error))
            return false;
    return true;
}

static enum exit_status begin_journal(struct run *run, struct strbuf *error)
{
    const struct run_request *request = run->request;
    const bool resumes = request->resume && !journal_is_empty(&run->journal);
    uint64_t kept_bytes = 0;
    if (resumes && !run->target_count) {
        strbuf_printf(error, "clconform: cannot resume: %s\n",
                      run->signals.stop ? "a signal came first"
                                        : json_string_value(json_array_get(run->problems, 0)));
        return EXIT_INCOMPLETE;
    }
    if (resumes && !resume_check(run, &kept_bytes, error))
        return EXIT_BAD_INPUT;
    journal_begin(&run->journal, request->out, request->junit, kept_bytes);
    if (resumes) {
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
    if (run->target_count)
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
                                                  .terminal = stdout});
}

static void release(struct run *run)
{
    for (size_t i = 0; i < run->target_count; i++) {
        struct target *target = &run->targets[i];
        baseline_release(&target->baseline);
        json_decref(target->finished);
        json_decref(target->confirmed);
        json_decref(target->findings);
        json_decref(target->hung_calls);
        json_decref(target->hung_cases);
    }
    journal_close(&run->journal);
    inventory_release(&run->inventory);
    plan_free(run->after_plan);
    plan_free(run->plan);
    json_decref(run->environment);
    json_decref(run->incidents);
    json_decref(run->problems);
    arena_release(&run->arena);
}

int run_all(const struct run_request *request)
{
    struct run run = {.request = request,
                      .limits = request_limits(request),
                      .incidents = json_object(),
                      .problems = json_array(),
                      .started = clock_now(),
                      .round = 1};
    struct strbuf error = {0};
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
