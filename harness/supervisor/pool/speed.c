#include "supervisor/pool/speed.h"

#include "supervisor/pool/timeout.h"

#include <math.h>

/* The first test pays for the build. Each later one does 16 times the work of the one before. */
static const char speed_cases[] =
    "version: 1\n"
    "suite: speed\n"
    "cases:\n"
    "  - &spin\n"
    "    name: build\n"
    "    kind: steps\n"
    "    source: |\n"
    "      kernel void spin(global uint *done, global uint *sink, uint turns) {\n"
    "          uint id = get_global_id(0), x = id;\n"
    "          for (uint t = 0; t < turns; t++) x = x * 1664525u + (x >> 7);\n"
    "          sink[id] = x;\n"
    "          done[id] = 1;\n"
    "      }\n"
    "    steps:\n"
    "      - &done {buffer: {name: done, type: uint, count: 256, fill: 0}}\n"
    "      - &sink {buffer: {name: sink, type: uint, count: 256, fill: 0}}\n"
    "      - launch: {kernel: spin, global: 256, args: [done, sink, {uint: 1}]}\n"
    "      - &check {check: {buffer: done, equals: 1}}\n"
    "  - {<<: *spin, name: small, steps: [*done, *sink,\n"
    "     {launch: {kernel: spin, global: 256, args: [done, sink, {uint: 2^10}]}}, *check]}\n"
    "  - {<<: *spin, name: medium, steps: [*done, *sink,\n"
    "     {launch: {kernel: spin, global: 256, args: [done, sink, {uint: 2^14}]}}, *check]}\n"
    "  - {<<: *spin, name: large, steps: [*done, *sink,\n"
    "     {launch: {kernel: spin, global: 256, args: [done, sink, {uint: 2^18}]}}, *check]}\n";

/* What two CPU cores take for each, at about a nanosecond a turn. */
static const double usual_seconds[] = {INFINITY, 0.00026, 0.0042, 0.067};
/* Below this, a test's time is mostly not its kernel's. */
static const double long_enough = 0.25;
/* No test follows one that was long enough, so none should take over 16 times that. */
static const struct stall_limit kernel_limit = {.asleep = 5, .computing = 10};

void speed_test_start(struct speed_test *test, const struct device *device)
{
    struct strbuf error = {0};
    const struct plan_request request = {.profile = PROFILE_FULL};
    *test = (struct speed_test){
        .device = device,
        .plan = plan_load_text(&request, "speed.yaml", speed_cases, sizeof speed_cases - 1, &error),
        .slowness = 1};
    strbuf_release(&error);
    if (test->plan)
        result_free(worker_start(&test->worker, device).result);
}

void speed_test_stop(struct speed_test *test)
{
    worker_retire(&test->worker);
    plan_free(test->plan);
    arena_release(&test->arena);
    test->plan = NULL;
    test->device = NULL;
}

static void learn(struct speed_test *test, const struct result *result)
{
    const double seconds = result->seconds;
    const bool passed = result->verdict == VERDICT_PASS;
    const bool telling = test->next > 1 && seconds >= long_enough;
    if (passed && telling)
        test->slowness = fmax(1, seconds / usual_seconds[test->next - 1]);
    if (!passed || telling || test->next == COUNT_OF(usual_seconds))
        worker_retire(&test->worker);
}

double speed_test_advance(struct speed_test *test, double timeout)
{
    struct worker *worker = &test->worker;
    process_pump(&worker->process);
    for (struct news news = worker_news(worker); news.type != NEWS_NONE; news = worker_news(worker)) {
        if (news.type == NEWS_RESULT)
            learn(test, news.result);
        result_free(news.result);
        record_release(news.record);
    }
    if (!test->device)
        return 0;
    if (worker->state == WORKER_IDLE) {
        const struct pool_job job = {.device = test->device,
                                     .spec = plan_spec(test->plan, test->next++, &test->arena),
                                     .rule.type = RULE_ROBUSTNESS};
        worker_run(worker, &job, MIB);
    }
    const bool working = worker->state == WORKER_STARTING || worker->state == WORKER_BUSY;
    const bool in_setup =
        working && (worker->state == WORKER_STARTING || is_setup_call(call_in_flight(&worker->process).name));
    if (working && !stall_exceeds(&worker->stall, in_setup ? stall_limit_for_setup(timeout) : kernel_limit))
        return 0;
    speed_test_stop(test);
    return test->slowness;
}
