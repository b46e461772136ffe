#include "supervisor/pool/worker.h"

#include "base/clock.h"
#include "model/judge.h"
#include "supervisor/pool/timeout.h"
#include "supervisor/process/checker_result.h"
#include "supervisor/process/crash_report.h"
#include "worker/child.h"
#include "worker/message.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A crash handler can deadlock on a lock that the crashed code holds. */
static const struct stall_limit handler_limit = {.asleep = 3, .computing = 3};

struct news worker_start(struct worker *worker, const struct device *device)
{
    char numbers[2][24];
    snprintf(numbers[0], sizeof numbers[0], "%zu", device->platform);
    snprintf(numbers[1], sizeof numbers[1], "%zu", device->position);
    const char *const arguments[] = {WORKER_COMMAND, numbers[0], numbers[1], NULL};
    *worker = (struct worker){.device = device};
    struct strbuf error = {0};
    struct news news = {0};
    if (process_start(&worker->process, arguments, device->driver->setting, &error)) {
        worker->state = WORKER_STARTING;
        stall_reset(&worker->stall, &worker->process);
    } else {
        news = (struct news){.type = NEWS_FAILED_START,
                             .result = result_observed(SYMPTOM_MISTAKE, "%s", strbuf_text(&error))};
    }
    strbuf_release(&error);
    return news;
}

void worker_run(struct worker *worker, const struct pool_job *job, uint64_t memory)
{
    json_t *order = job_to_json(&(struct job){.spec = job->spec,
                                              .seed = job->seed,
                                              .budget = memory,
                                              .unoptimised = job->unoptimised,
                                              .recording = job->recording,
                                              .replay = job->replay,
                                              .exchange = job->exchange,
                                              .allocation = job->allocation});
    process_send(&worker->process, order);
    json_decref(order);
    free(worker->last_test);
    worker->last_test = xstrdup(job->spec->id);
    worker->state = WORKER_BUSY;
    worker->job = *job;
    worker->calls_before = worker->process.shared->trace.begun;
    worker->since = clock_now();
    worker->longest_stall = 0;
    stall_reset(&worker->stall, &worker->process);
}

void worker_retire(struct worker *worker)
{
    if (worker->state == WORKER_ABSENT || worker->state == WORKER_DYING)
        return;
    process_kill(&worker->process);
    free(worker->last_test);
    worker->last_test = NULL;
    worker->state = WORKER_DYING;
    worker->since = clock_now();
}

static struct crash_scene scene_of(struct worker *worker)
{
    return (struct crash_scene){
        .process = &worker->process,
        .calls_before = worker->calls_before,
        .who =
            worker->state == WORKER_STARTING ? "a process that was opening the device" : "the test process",
        .rule = worker->state == WORKER_BUSY ? &worker->job.rule : NULL,
        .version = worker->device->info.version,
        .memory = worker->state == WORKER_BUSY ? worker->job.memory : 0,
    };
}

static void stamp(const struct worker *worker, struct result *result)
{
    result->seconds = round((clock_now() - worker->since) * 1e6) / 1e6;
}

/* The worker's last news, of the type that fits what it was doing. */
static struct news end_with(struct worker *worker, struct result *result)
{
    result = checker_result(&worker->process, result);
    struct news news = {.type = NEWS_RESULT, .result = result};
    if (worker->state == WORKER_BUSY) {
        stamp(worker, result);
    } else if (worker->state == WORKER_STARTING) {
        news.type = NEWS_FAILED_START;
    } else {
        news.type = NEWS_DIED_IDLE;
        result_add_detail(result, "no test was running; the last one was %s",
                          worker->last_test ? worker->last_test : "none");
    }
    worker_retire(worker);
    return news;
}

struct news worker_abort(struct worker *worker, struct result *result)
{
    const struct crash_scene scene = scene_of(worker);
    return end_with(worker, crash_report_attach(&scene, result));
}

struct news worker_give_up(struct worker *worker)
{
    const struct crash_scene scene = scene_of(worker);
    return end_with(worker, worker->process.shared->crash.signal
                                ? crash_report_death(&scene)
                                : crash_report_hang(&scene, stall_seconds(&worker->stall)));
}

static struct news accept_result(struct worker *worker, struct result *result)
{
    /* A checker reports each site only once in a process, and the next test must not pass for that. */
    checker_log_flush(&worker->process.checkers);
    const bool unfit = result->tainted || worker->process.checkers.count ||
                       verdict_severity(result->verdict) > verdict_severity(VERDICT_WARN);
    result->tainted = false;
    stamp(worker, result);
    char *output = process_take_output(&worker->process);
    result->output = arena_strdup(&result->arena, output);
    free(output);
    const struct crash_scene scene = scene_of(worker);
    result = checker_result(&worker->process, crash_report_check_host(&scene, result));
    worker->state = WORKER_IDLE;
    if (unfit)
        worker_retire(worker);
    return (struct news){.type = NEWS_RESULT, .result = result};
}

static struct news fail_to_open(struct worker *worker, const char *cause)
{
    const struct crash_scene scene = scene_of(worker);
    struct result *result = result_observed(SYMPTOM_MISTAKE, "a worker cannot open the device: %s", cause);
    return end_with(worker, crash_report_check_host(&scene, crash_report_attach(&scene, result)));
}

/* What a checker reports while the driver loads is no part of the first test. */
static struct news accept_ready(struct worker *worker)
{
    worker->state = WORKER_IDLE;
    checker_log_flush(&worker->process.checkers);
    if (!worker->process.checkers.count)
        return (struct news){0};
    free(process_take_output(&worker->process));
    return (struct news){.type = NEWS_CHECKER_AT_START,
                         .result = checker_result(&worker->process, result_observed(SYMPTOM_NONE, "loaded"))};
}

/* Takes the message over. */
static struct news accept(struct worker *worker, struct record *message)
{
    const bool busy = worker->state == WORKER_BUSY;
    if (busy && (message->type == RECORD_RETRY || message->type == RECORD_MEASUREMENT))
        return (struct news){.type = NEWS_RECORD, .record = message};

    struct news news = {0};
    if (busy && message->type == RECORD_RESULT) {
        news = accept_result(worker, message->result);
        message->result = NULL;
    } else if (worker->state != WORKER_STARTING || message->type != RECORD_READY) {
        worker->process.garbled = true;
    } else if (*message->ready.error) {
        news = fail_to_open(worker, message->ready.error);
    } else {
        news = accept_ready(worker);
    }
    record_release(message);
    return news;
}

static struct news check_health(struct worker *worker)
{
    struct process *process = &worker->process;
    if (process->garbled)
        return worker_abort(worker, result_observed(SYMPTOM_MISTAKE, "the worker sent a damaged message"));
    if (process->ended) {
        const struct crash_scene scene = scene_of(worker);
        return end_with(worker, crash_report_death(&scene));
    }
    if (worker->state == WORKER_IDLE)
        return (struct news){0};
    stall_update(&worker->stall, process);
    const double stalled = stall_seconds(&worker->stall);
    if (stalled > worker->longest_stall && !is_setup_call(call_in_flight(process).name))
        worker->longest_stall = stalled;
    if (process->shared->crash.signal && stall_exceeds(&worker->stall, handler_limit))
        return worker_give_up(worker);
    return (struct news){0};
}

struct news worker_news(struct worker *worker)
{
    if (worker->state == WORKER_DYING &&
        (worker->process.ended || clock_now() - worker->since > PROCESS_DYING_SECONDS)) {
        process_release(&worker->process);
        worker->state = WORKER_ABSENT;
    }
    if (worker->state == WORKER_ABSENT || worker->state == WORKER_DYING)
        return (struct news){0};
    for (struct record *message = NULL; (message = process_receive(&worker->process));) {
        const struct news news = accept(worker, message);
        if (news.type != NEWS_NONE)
            return news;
    }
    return check_health(worker);
}
