#include "supervisor/discovery/probe.h"

#include "base/clock.h"
#include "model/judge.h"
#include "supervisor/process/checker_result.h"
#include "supervisor/process/crash_report.h"
#include "supervisor/process/stall.h"
#include "worker/child.h"

#include <stdlib.h>

enum {
    MOST_AT_ONCE = 16
};

struct child {
    struct process process;
    struct stall stall;
    double killed; /* when, or 0 */
};

static void start(struct child *child, struct probe_run *probe)
{
    const char *const arguments[] = {PROBE_COMMAND, probe->library, probe->is_optional ? "optional" : NULL,
                                     NULL};
    struct strbuf error = {0};
    if (process_start(&child->process, arguments, probe->setting, &error))
        stall_reset(&child->stall, &child->process);
    else
        probe->failure = result_observed(SYMPTOM_MISTAKE, "%s", strbuf_text(&error));
    strbuf_release(&error);
}

/* An `error` where the host kept the driver from loading or from listing its devices, and otherwise NULL. */
static struct result *host_failure(const struct crash_scene *scene, const struct survey *survey)
{
    const char *error = survey->load_error;
    for (size_t i = 0; i < survey->platforms.count && !error[0]; i++)
        error = survey->platforms.items[i].error;
    if (!error[0])
        return NULL;
    struct result *result = crash_report_check_host(
        scene, crash_report_attach(scene, result_observed(SYMPTOM_MISTAKE, "%s", error)));
    if (*result->host_trouble)
        return result;
    result_free(result);
    return NULL;
}

static void examine(struct child *child, struct probe_run *probe, double timeout)
{
    struct process *process = &child->process;
    const struct crash_scene scene = {.process = process, .who = probe->who};
    struct record *message = process_receive(process);
    stall_update(&child->stall, process);
    const bool stalled = stall_exceeds(&child->stall, stall_limit_for_setup(timeout));
    if (message && message->type == RECORD_SURVEY) {
        probe->failure = host_failure(&scene, &message->survey);
        probe->survey = probe->failure ? NULL : record_keep(message);
    } else if (message || process->garbled) {
        probe->failure = result_observed(SYMPTOM_MISTAKE, "%s sent a damaged message", probe->who);
    } else if (process->ended || (stalled && process->shared->crash.signal)) {
        probe->failure = checker_result(process, crash_report_death(&scene));
    } else if (stalled) {
        probe->failure = crash_report_hang(&scene, stall_seconds(&child->stall));
    }
    record_release(message);
}

static void advance(struct child *child, struct probe_run *probe, double timeout, bool stop)
{
    struct process *process = &child->process;
    process_pump(process);
    if (child->killed == 0 && !stop)
        examine(child, probe, timeout);
    if (child->killed == 0 && (stop || probe->survey || probe->failure)) {
        process_kill(process);
        child->killed = clock_now();
    }
    if (child->killed > 0 && (process->ended || clock_now() - child->killed > PROCESS_DYING_SECONDS))
        process_release(process);
}

static void run_together(struct probe_run *probes, size_t count, double timeout, struct signals *signals)
{
    struct child children[MOST_AT_ONCE] = {0};
    struct pollfd entries[MOST_AT_ONCE * PROCESS_POLL_ENTRIES + 1];
    for (size_t i = 0; i < count; i++)
        start(&children[i], &probes[i]);
    for (bool running = true; running;) {
        for (size_t i = 0; i < count; i++)
            process_poll_entries(&children[i].process, &entries[i * PROCESS_POLL_ENTRIES]);
        signals_wait(signals, entries, count * PROCESS_POLL_ENTRIES, 0.05);
        running = false;
        for (size_t i = 0; i < count; i++) {
            if (children[i].process.pid)
                advance(&children[i], &probes[i], timeout, signals->stop);
            running |= children[i].process.pid != 0;
        }
    }
}

void probes_run(struct probe_run *probes, size_t count, double timeout, struct signals *signals)
{
    for (size_t done = 0; done < count && !signals->stop; done += MOST_AT_ONCE)
        run_together(probes + done, min_u64(count - done, MOST_AT_ONCE), timeout, signals);
}
