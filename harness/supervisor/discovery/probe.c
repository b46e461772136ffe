#include "supervisor/discovery/probe.h"

#include "base/clock.h"
#include "model/result.h"
#include "supervisor/process/crash_report.h"
#include "supervisor/process/stall.h"
#include "worker/child.h"
#include "worker/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_AT_ONCE = 16
};

struct attempt {
    struct process process;
    struct stall stall;
    double killed; /* when, or 0 */
};

static void start(struct attempt *attempt, struct probe_run *probe)
{
    char supervisor[16];
    snprintf(supervisor, sizeof supervisor, "%d", (int)getpid());
    const char *const arguments[] = {PROBE_COMMAND, supervisor, probe->library,
                                     probe->is_optional ? "optional" : NULL, NULL};
    struct strbuf error = {0};
    if (process_start(&attempt->process, arguments, probe->vendors, &error))
        stall_reset(&attempt->stall, &attempt->process);
    else
        probe->failure = result_observed(SYMPTOM_MISTAKE, "%s", strbuf_text(&error));
    strbuf_release(&error);
}

/* An `error` where the host kept the driver from loading or from listing its devices, and otherwise NULL. */
static json_t *host_failure(const struct crash_scene *scene, const json_t *survey)
{
    const json_t *platforms = json_object_get(survey, "platforms");
    const char *error = field_text(survey, "load_error");
    for (size_t i = 0; i < json_array_size(platforms) && !error[0]; i++)
        error = field_text(json_array_get(platforms, i), "error");
    if (!error[0])
        return NULL;
    json_t *result = crash_report_check_host(
        scene, crash_report_attach(scene, result_observed(SYMPTOM_MISTAKE, "%s", error)));
    if (json_object_get(result, "host_trouble"))
        return result;
    json_decref(result);
    return NULL;
}

static void examine(struct attempt *attempt, struct probe_run *probe, double timeout)
{
    struct process *process = &attempt->process;
    const struct crash_scene scene = {.process = process, .subject = probe->subject};
    json_t *message = process_receive(process);
    stall_update(&attempt->stall, process);
    const bool stalled = stall_exceeds(&attempt->stall, stall_limit_for_setup(timeout));
    if (message_is(message, "survey")) {
        probe->failure = host_failure(&scene, message);
        probe->survey = probe->failure ? NULL : json_incref(message);
    } else if (message || process->garbled) {
        probe->failure = result_observed(SYMPTOM_MISTAKE, "%s sent a damaged message", probe->subject);
    } else if (process->ended || (stalled && process->shared->crash.signal)) {
        probe->failure = crash_report_death(&scene);
    } else if (stalled) {
        probe->failure = crash_report_hang(&scene, stall_seconds(&attempt->stall));
    }
    json_decref(message);
}

static void advance(struct attempt *attempt, struct probe_run *probe, double timeout, bool stop)
{
    struct process *process = &attempt->process;
    process_pump(process);
    if (attempt->killed == 0 && !stop)
        examine(attempt, probe, timeout);
    if (attempt->killed == 0 && (stop || probe->survey || probe->failure)) {
        process_kill(process);
        attempt->killed = clock_now();
    }
    if (attempt->killed > 0 && (process->ended || clock_now() - attempt->killed > PROCESS_DYING_SECONDS))
        process_release(process);
}

static void run_together(struct probe_run *probes, size_t count, double timeout, struct signals *signals)
{
    struct attempt attempts[MOST_AT_ONCE] = {0};
    struct pollfd entries[MOST_AT_ONCE * PROCESS_POLL_ENTRIES + 1];
    for (size_t i = 0; i < count; i++)
        start(&attempts[i], &probes[i]);
    for (bool running = true; running;) {
        for (size_t i = 0; i < count; i++)
            process_poll_entries(&attempts[i].process, &entries[i * PROCESS_POLL_ENTRIES]);
        signals_wait(signals, entries, count * PROCESS_POLL_ENTRIES, 0.05);
        running = false;
        for (size_t i = 0; i < count; i++) {
            if (attempts[i].process.pid)
                advance(&attempts[i], &probes[i], timeout, signals->stop);
            running |= attempts[i].process.pid != 0;
        }
    }
}

void probes_run(struct probe_run *probes, size_t count, double timeout, struct signals *signals)
{
    for (size_t done = 0; done < count && !signals->stop; done += MOST_AT_ONCE)
        run_together(probes + done, min_u64(count - done, MOST_AT_ONCE), timeout, signals);
}
