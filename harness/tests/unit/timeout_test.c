#include "supervisor/pool/timeout.h"

#include <criterion/criterion.h>

static const struct pool_limits usual = {.timeout = 30};
static const struct pool_limits fixed = {.timeout = 30, .timeout_is_fixed = true};
static const struct spec spec = {.suite = "s", .name = "a"};
static const struct pool_job plain = {.spec = &spec};

static enum timeout_state asleep(const struct timing *timing, const struct pool_limits *limits,
                                 const struct pool_job *job, const char *call, double seconds)
{
    return timeout_check(timing, limits, job, call, &(struct stall){.asleep = seconds});
}

static enum timeout_state computing(const struct timing *timing, const struct pool_limits *limits,
                                    const struct pool_job *job, const char *call, double seconds)
{
    return timeout_check(timing, limits, job, call, &(struct stall){.computing = seconds});
}

static void learn(struct timing *timing, const struct pool_job *job, enum verdict verdict, size_t times,
                  double seconds)
{
    const struct result result = {.verdict = verdict, .call = "clFinish", .seconds = seconds};
    for (size_t i = 0; i < times; i++)
        timing_learn(timing, job, &result, seconds);
}

Test(timeout, grows_for_a_slow_device_only_while_it_computes)
{
    const struct pool_job job = {.spec = &spec, .demand.seconds = 0.5};
    const struct timing unknown = {0};
    const struct timing slow = {.slowness = 1000};
    cr_assert_eq(computing(&unknown, &usual, &job, "clFinish", 29), TIMEOUT_NOT_REACHED);
    cr_assert_eq(computing(&unknown, &usual, &job, "clFinish", 30), TIMEOUT_NEEDS_SPEED);
    cr_assert_eq(asleep(&unknown, &usual, &job, "clFinish", 30), TIMEOUT_REACHED);
    cr_assert_eq(computing(&(struct timing){.slowness = 1}, &usual, &job, "clFinish", 33), TIMEOUT_REACHED);
    cr_assert_eq(computing(&slow, &usual, &job, "clFinish", 2299), TIMEOUT_NOT_REACHED);
    cr_assert_eq(computing(&slow, &usual, &job, "clFinish", 2300), TIMEOUT_REACHED);
    cr_assert_eq(asleep(&slow, &usual, &job, "clFinish", 30), TIMEOUT_REACHED);
    cr_assert_eq(computing(&slow, &fixed, &job, "clFinish", 30), TIMEOUT_REACHED);
}

Test(timeout, leaves_a_build_its_time_however_short_it_is)
{
    const struct timing timing = {0};
    const struct pool_limits brief = {.timeout = 0.2, .timeout_is_fixed = true};
    cr_assert_eq(computing(&timing, &brief, &plain, "clBuildProgram", 19), TIMEOUT_NOT_REACHED);
    cr_assert_eq(computing(&timing, &brief, &plain, "clBuildProgram", 20), TIMEOUT_REACHED);
    const struct pool_job own = {.spec = &spec, .timeout = 0.2};
    cr_assert_eq(asleep(&timing, &usual, &own, "clCreateKernel", 29), TIMEOUT_NOT_REACHED);
    const struct pool_job listed = {.spec = &spec, .expects_hang = true};
    cr_assert_eq(computing(&timing, &usual, &listed, "clBuildProgram", 119), TIMEOUT_NOT_REACHED);
}

Test(timeout, is_short_for_a_listed_hang_which_says_nothing_of_other_tests)
{
    struct timing timing = {.slowness = 1};
    const struct pool_job listed = {.spec = &spec, .expects_hang = true};
    cr_assert_eq(asleep(&timing, &usual, &listed, "clFinish", 1), TIMEOUT_REACHED);
    cr_assert_eq(computing(&timing, &usual, &listed, "clFinish", 5), TIMEOUT_REACHED);
    cr_assert_eq(asleep(&timing, &fixed, &listed, "clFinish", 29), TIMEOUT_NOT_REACHED);
    learn(&timing, &listed, VERDICT_TIMEOUT, 100, 30);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clFinish", 29), TIMEOUT_NOT_REACHED);
    cr_assert_null(timing_rule_out(&timing, &plain));
    timing_release(&timing);
}

Test(timeout, is_short_only_in_a_call_that_keeps_hanging)
{
    struct timing timing = {.slowness = 1};
    learn(&timing, &(struct pool_job){.spec = &spec, .timeout = 1}, VERDICT_TIMEOUT, 10, 1);
    learn(&timing, &plain, VERDICT_TIMEOUT, 3, 30);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clFinish", 29), TIMEOUT_NOT_REACHED);
    learn(&timing, &plain, VERDICT_TIMEOUT, 1, 30);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clFinish", 1), TIMEOUT_REACHED);
    cr_assert_eq(computing(&timing, &usual, &plain, "clFinish", 10), TIMEOUT_NOT_REACHED);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clWaitForEvents", 29), TIMEOUT_NOT_REACHED);
    learn(&timing, &plain, VERDICT_PASS, 1, 2);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clFinish", 10), TIMEOUT_NOT_REACHED);
    cr_assert_eq(asleep(&timing, &usual, &plain, "clFinish", 11), TIMEOUT_REACHED);
    timing_release(&timing);
}

Test(timeout, rules_out_the_cases_that_keep_hanging_once_the_budget_is_spent)
{
    struct timing timing = {0};
    const struct pool_job other = {.spec = &(struct spec){.suite = "s", .name = "b"}};
    learn(&timing, &plain, VERDICT_TIMEOUT, 4, 100);
    cr_assert_null(timing_rule_out(&timing, &plain));
    learn(&timing, &other, VERDICT_TIMEOUT, 2, 100);
    struct result *skip = timing_rule_out(&timing, &plain);
    cr_assert_eq(skip->verdict, VERDICT_SKIP);
    cr_assert_null(timing_rule_out(&timing, &other));
    result_free(skip);
    timing_release(&timing);
}
