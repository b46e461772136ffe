#include "model/judge.h"
#include "supervisor/triage/reruns.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    TESTS = 21 /* the last one is under test, and the others came before it */
};

/* A letter stands for a result: `p`ass, `f`ail, `c`rash, `t`imeout, `r`efused, `e`rror, over `b`udget. */
static struct job_outcome outcome_of(char letter)
{
    static const char letters[] = "pfctreb";
    static const enum symptom symptoms[] = {SYMPTOM_NONE,    SYMPTOM_WRONG_DATA, SYMPTOM_CRASH,  SYMPTOM_HANG,
                                            SYMPTOM_REFUSED, SYMPTOM_MISTAKE,    SYMPTOM_MISTAKE};
    struct result *result = result_observed(symptoms[strchr(letters, letter) - letters], "seen");
    if (letter == 'r')
        result->verdict = VERDICT_FAIL;
    if (letter == 'b')
        result->over_budget = true;
    return (struct job_outcome){.result = result};
}

struct fixture {
    struct arena arena;
    struct run_request request;
    struct run run;
    struct device device;
    struct target target;
    struct planned_test test;
    uint32_t earlier[TESTS - 1];
    struct reruns reruns;
};

/* `status` is the test's in the baseline. */
static void begin(struct fixture *fixture, const char *status, size_t earlier_count, char first)
{
    static const char cases[] = "{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 1..21}]}";
    struct strbuf error = {0};
    *fixture = (struct fixture){.request.shrink_time = 1000};
    struct plan *plan = plan_load_text(&(struct plan_request){.profile = PROFILE_DEFAULT}, "s.yaml", cases,
                                       strlen(cases), &error);
    const char *line = arena_printf(&fixture->arena, "s/a/size=21,%s\n", status);
    cr_assert(plan && baseline_parse(&fixture->target.baseline, "known.csv", line, strlen(line), &error));
    fixture->run = (struct run){.request = &fixture->request, .plan = plan, .limits.slots = 2};
    fixture->test = (struct planned_test){
        .target = &fixture->target,
        .job = {.device = &fixture->device, .spec = plan_spec(plan, TESTS - 1, &fixture->arena)}};
    for (uint32_t i = 0; i < COUNT_OF(fixture->earlier); i++)
        fixture->earlier[i] = i;
    reruns_begin(&fixture->reruns, &fixture->run, &fixture->test, outcome_of(first),
                 (struct prelude){plan, fixture->earlier, earlier_count});
}

/* The final verdict, or "none". */
static const char *end(struct fixture *fixture)
{
    struct job_outcome outcome = reruns_end(&fixture->reruns);
    const char *verdict = outcome.result ? verdict_name(outcome.result->verdict) : "none";
    job_outcome_release(&outcome);
    baseline_release(&fixture->target.baseline);
    text_table_release(&fixture->target.confirmed);
    plan_free(fixture->run.plan);
    arena_release(&fixture->arena);
    return verdict;
}

Test(reruns, end_in_the_right_verdict_after_the_fewest_jobs)
{
    static const struct {
        const char *listed;
        size_t earlier;
        const char *results; /* of every job that must be asked for, the first included */
        const char *verdict;
    } rows[] = {
        {"Pass", 0, "p", "pass"},      {"Pass", 0, "fff", "fail"},     {"Pass", 0, "tt", "timeout"},
        {"Pass", 0, "fp", "flaky"},    {"Pass", 5, "ffp", "flaky"},    {"Pass", 0, "cp", "flaky"},
        {"Pass", 0, "fe", "fail"},     {"Pass", 0, "rp", "pass"},      {"Pass", 0, "rrr", "fail"},
        {"Pass", 0, "rcc", "crash"},   {"Pass", 0, "bp", "pass"},      {"Pass", 0, "bb", "error"},
        {"Pass", 0, "bfff", "fail"},   {"Pass", 1, "fpp", "flaky"},    {"Pass", 5, "fppp", "flaky"},
        {"Pass", 5, "fpff", "fail"},   {"Pass", 5, "fpfp", "flaky"},   {"Fail", 0, "f", "fail"},
        {"Fail", 0, "ppp", "pass"},    {"Fail", 0, "ppf", "flaky"},    {"Fail", 0, "pc", "crash"},
        {"Fail", 0, "ppt", "timeout"}, {"Fail", 0, "cp", "crash"},     {"Fail", 5, "tppp", "timeout"},
        {"Crash", 0, "pc", "flaky"},   {"Flake", 5, "fffcp", "flaky"}, {"Flake", 0, "ffffff", "fail"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct fixture fixture;
        struct job_sequence sequence;
        begin(&fixture, rows[i].listed, rows[i].earlier, rows[i].results[0]);
        for (const char *next = rows[i].results + 1; *next; next++) {
            cr_assert(reruns_next(&fixture.reruns, &sequence), "%s %s", rows[i].listed, rows[i].results);
            reruns_learn(&fixture.reruns, outcome_of(*next), 0);
        }
        cr_expect_not(reruns_next(&fixture.reruns, &sequence), "%s %s", rows[i].listed, rows[i].results);
        cr_expect_str_eq(end(&fixture), rows[i].verdict, "%s %s", rows[i].listed, rows[i].results);
    }
}

static bool holds(struct prelude prelude, uint32_t test)
{
    return prelude.count > 0 && prelude.tests[0] <= test && test <= prelude.tests[prelude.count - 1];
}

Test(reruns, name_the_earlier_tests_that_a_failure_needs)
{
    for (uint32_t oldest = 0; oldest < TESTS - 1; oldest++) {
        for (size_t needs_last = 0; needs_last < 2; needs_last++) {
            struct fixture fixture;
            struct job_sequence sequence;
            begin(&fixture, "Pass", TESTS - 1, 'f');
            while (reruns_next(&fixture.reruns, &sequence)) {
                const bool fails =
                    holds(sequence.prelude, oldest) && (!needs_last || holds(sequence.prelude, TESTS - 2));
                reruns_learn(&fixture.reruns, outcome_of(fails ? 'f' : 'p'), 0);
            }
            cr_assert_eq(fixture.reruns.prelude.tests[0], oldest);
            cr_assert_eq(fixture.reruns.prelude.count, needs_last ? TESTS - 1 - oldest : 1);
            cr_assert_str_eq(end(&fixture), "fail");
        }
    }
}

Test(reruns, that_are_stopped_leave_no_result_that_needed_one)
{
    static const char *const rows[][2] = {{"f", "fail"}, {"r", "none"}, {"b", "none"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct fixture fixture;
        begin(&fixture, "Pass", 0, rows[i][0][0]);
        cr_expect_str_eq(end(&fixture), rows[i][1]);
    }
}
