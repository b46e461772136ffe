#include "model/judge.h"
#include "plan/plan.h"
#include "supervisor/triage/finding.h"
#include "supervisor/triage/shrink_numbers.h"
#include "supervisor/triage/shrinker.h"
#include "supervisor/triage/signature.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A test of the kind `sort`, whose descriptor a unit test may change. */
struct fixture {
    struct arena arena;
    struct plan *plan;
    struct device device;
    struct kind kind;
    struct spec spec;
    struct pool_job job;
};

static void set_up(struct fixture *fixture)
{
    static const char cases[] =
        "{version: 1, suite: s, cases: [{name: c, kind: sort, type: uint, size: 5000, group: 64}]}";
    struct strbuf error = {0};
    *fixture = (struct fixture){.plan = plan_load_text(&(struct plan_request){.profile = PROFILE_DEFAULT},
                                                       "s.yaml", cases, strlen(cases), &error)};
    cr_assert_not_null(fixture->plan, "%s", strbuf_text(&error));
    json_t *info =
        json_pack("{ss sb si si si si si si}", "type", "gpu", "available", true, "version", 120, "global_mem",
                  1 << 30, "max_alloc", 1 << 28, "local_mem", 1 << 16, "max_wg", 256, "max_wg_x", 256);
    device_info_from_json(info, &fixture->arena, &fixture->device.info);
    json_decref(info);
    fixture->spec = *plan_spec(fixture->plan, 0, &fixture->arena);
    fixture->kind = *fixture->spec.kind;
    fixture->spec.kind = &fixture->kind;
    cr_assert_null(job_prepare(&fixture->job, &fixture->spec, &fixture->device, 1, GIB));
}

static void tear_down(struct fixture *fixture)
{
    plan_free(fixture->plan);
    arena_release(&fixture->arena);
}

static uint64_t number_of(const struct pool_job *job, const char *key)
{
    uint64_t number = 0;
    cr_assert(job_number(job, key, &number));
    return number;
}

static struct job_outcome outcome_of(bool fails)
{
    return (struct job_outcome){.result = result_observed(fails ? SYMPTOM_WRONG_DATA : SYMPTOM_NONE, "seen")};
}

static struct result *crash_at(const char *frame)
{
    struct result *result = result_observed(SYMPTOM_CRASH, "seen");
    result->call = "clFinish";
    text_list_add(&result->backtrace, &result->arena, "#0 libc.so.6+0x10 abort");
    text_list_add(&result->backtrace, &result->arena, frame);
    text_list_add(&result->backtrace, &result->arena, "#2 libdriver.so+0x99");
    return result;
}

Test(shrinker, shrinks_size_then_group_then_size_again)
{
    struct fixture fixture;
    set_up(&fixture);
    struct shrinker shrinker;
    shrinker_init(&shrinker, &fixture.job, outcome_of(true), GIB);
    while (shrinker_next(&shrinker)) {
        const uint64_t group = number_of(&shrinker.candidate, "group");
        shrinker_learn(&shrinker, outcome_of(group >= 2 && number_of(&shrinker.candidate, "size") > group));
    }
    cr_assert_str_eq(pairs_get(shrinker.settings, "size"), "3");
    cr_assert_str_eq(pairs_get(shrinker.settings, "group"), "2");
    struct text_list lines = {0};
    shrink_numbers_report(&shrinker.shrink, &lines, &fixture.arena);
    cr_assert_eq(lines.count, 3);
    cr_expect_str_eq(lines.items[0], "fails with size 65, passes with 64");
    cr_expect_str_eq(lines.items[1], "fails with work-group size 2, passes with 1 (size 65)");
    cr_expect_str_eq(lines.items[2], "fails with size 3, passes with 2 (work-group size 2)");
    shrinker_release(&shrinker);
    tear_down(&fixture);
}

/* Offers a value that its key does not take, and then halves two keys at once for as long as that fails. */
static bool halve(struct shrink *shrink, struct param keys)
{
    static const enum shrink_outcome expected[] = {SHRINK_FIRST, SHRINK_NEITHER, SHRINK_FAILS, SHRINK_FAILS,
                                                   SHRINK_PASSES};
    cr_assert_eq(shrink->last, expected[shrink->cursor]);
    const uint64_t size = as_u64(param_at(keys, "size"));
    shrink_set(shrink, "size",
               shrink->cursor++ ? arena_printf(shrink->arena, "%" PRIu64 "/2", size) : "no number");
    shrink_set(shrink, "group", arena_printf(shrink->arena, "%" PRIu64, as_u64(param_at(keys, "group")) / 2));
    return shrink->last != SHRINK_PASSES;
}

Test(shrinker, runs_what_a_kind_offers_and_tells_it_each_outcome)
{
    struct fixture fixture;
    set_up(&fixture);
    fixture.kind.shrink = halve;
    struct shrinker shrinker;
    shrinker_init(&shrinker, &fixture.job, outcome_of(true), GIB);
    while (shrinker_next(&shrinker))
        shrinker_learn(&shrinker, outcome_of(number_of(&shrinker.candidate, "size") > 1000));
    cr_assert(shrinker.exhausted);
    cr_assert_eq(number_of(&shrinker.smallest, "size"), 1250);
    cr_assert_str_eq(pairs_get(shrinker.settings, "size"), "2500/2");
    cr_assert_str_eq(pairs_get(shrinker.settings, "group"), "16");
    shrinker_release(&shrinker);
    tear_down(&fixture);
}

static void describe_size(struct description *description, struct param keys,
                          const struct device_info *device)
{
    (void)device;
    strbuf_add(&description->program, "kernel void k() {}\n");
    strbuf_add(&description->case_file, "version: 1\n");
    strbuf_printf(&description->cause, "size %" PRIu64, as_u64(param_at(keys, "size")));
}

Test(signature, of_a_generated_test_is_its_crash_site_where_that_is_in_the_driver)
{
    struct fixture fixture;
    set_up(&fixture);
    struct result *here = crash_at("#1 libdriver.so+0x20 split_region");
    struct result *there = crash_at("#1 libdriver.so+0x30");
    struct result *in_kernel = crash_at("#1 kernel.so+0x40");
    cr_assert(same_failure(&fixture.kind, here, there));
    cr_assert_not(signature_needs_shrinking(in_kernel, &fixture.job));

    fixture.kind.describe = describe_size;
    char *signature = signature_of(here, &fixture.job, NULL);
    cr_assert_str_eq(signature, "crash crash at libdriver.so+0x20 < libdriver.so+0x99");
    cr_assert(same_failure(&fixture.kind, here, here));
    cr_assert_not(same_failure(&fixture.kind, here, there));
    cr_assert_not(signature_needs_shrinking(here, &fixture.job));
    cr_assert(signature_needs_shrinking(in_kernel, &fixture.job));
    free(signature);
    result_free(here);
    result_free(there);
    result_free(in_kernel);
    tear_down(&fixture);
}

static bool share_a_signature(const struct pool_job *job, const char *output, const char *other_output)
{
    struct result *one = crash_at("#1 libdriver.so+0x20");
    struct result *other = crash_at("#1 libdriver.so+0x30");
    one->output = output;
    other->output = other_output;
    char *signatures[] = {signature_of(one, job, NULL), signature_of(other, job, NULL)};
    const bool same = strcmp(signatures[0], signatures[1]) == 0;
    free(signatures[0]);
    free(signatures[1]);
    result_free(one);
    result_free(other);
    return same;
}

Test(signature, of_a_crash_is_its_assertion_before_its_frames_and_neither_in_a_damaged_heap)
{
    static const char assertion[] = "x: a.c:1: fill: Assertion `a <= b' failed.\n";
    struct fixture fixture;
    set_up(&fixture);
    cr_expect_not(share_a_signature(&fixture.job, "", ""));
    cr_expect(share_a_signature(&fixture.job, assertion, "log\nx: a.c:9: fill: Assertion `a<=b' failed."));
    cr_expect_not(share_a_signature(&fixture.job, assertion, "x: a.c:9: copy: Assertion `a <= b' failed."));
    cr_expect_not(share_a_signature(&fixture.job, assertion, "x: a.c:1: fill: Assertion `a' failed."));
    cr_expect(share_a_signature(&fixture.job, "free(): invalid pointer", "malloc(): corrupted top size"));
    tear_down(&fixture);
}

/* Counts the size down from 9. Once two causes are known, it takes any failure for the first of them. */
static bool count_down(struct shrink *shrink, struct param keys)
{
    (void)keys;
    if (shrink->known_count == 2)
        shrink->same_cause = shrink->known_causes[0];
    shrink_set(shrink, "size", arena_printf(shrink->arena, "%" PRIu64, 9 - shrink->cursor++));
    return shrink->last != SHRINK_PASSES && !shrink->same_cause;
}

/* Triages a test that fails from size `threshold` on, for at most `jobs` jobs. Returns its last record of
 * each type, and leaves in `jobs` how many were run. */
static json_t *triage(struct run *run, const struct planned_test *test, uint64_t threshold, size_t *jobs)
{
    struct finding finding;
    struct job_sequence sequence;
    const size_t most_jobs = *jobs;
    cr_assert(finding_begin(&finding, run, test, outcome_of(true), (struct prelude){0}));
    for (*jobs = 0; *jobs < most_jobs && finding_next(&finding, &sequence); ++*jobs)
        finding_learn(&finding, outcome_of(number_of(&sequence.job, "size") >= threshold), 0);
    finding_end(&finding);
    json_t *records = json_object();
    char *rest = run->journal.pending.data;
    for (const char *line = strsep(&rest, "\n"); line[0]; line = strsep(&rest, "\n")) {
        json_t *record = json_loads(line, 0, NULL);
        json_object_set_new(records, field_text(record, "type"), record);
    }
    strbuf_release(&run->journal.pending);
    return records;
}

Test(finding, of_generated_tests_is_one_for_each_cause_that_shrinking_leaves)
{
    static const struct {
        uint64_t threshold;
        size_t most_jobs;
        const char *signature;
        bool is_finding;
        bool runs_jobs;
    } rows[] = {
        {7, 99, "fail wrong-data in sort: size 7", true, true},
        {7, 99, "fail wrong-data in sort: size 7", false, true},
        {3, 2, "fail wrong-data in s/c", true, true},
        {5, 99, "fail wrong-data in sort: size 5", true, true},
        {2, 99, "fail wrong-data in sort: size 7", false, false},
    };
    struct fixture fixture;
    set_up(&fixture);
    fixture.kind.shrink = count_down;
    fixture.kind.describe = describe_size;
    fixture.kind.cause_keys = NULL;
    fixture.device.label = "gpu";
    fixture.device.driver = &(const struct driver){0};
    FILE *terminal = tmpfile();
    const struct run_request request = {
        .command = {(const char *[]){"clconform"}, 1}, .out = "out", .shrink_time = 1000};
    struct run run = {.request = &request,
                      .plan = fixture.plan,
                      .limits.memory = GIB,
                      .journal.progress = progress_open(terminal)};
    struct target target = {.device = &fixture.device};
    const struct planned_test test = {.target = &target, .job = fixture.job};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t jobs = rows[i].most_jobs;
        json_t *records = triage(&run, &test, rows[i].threshold, &jobs);
        const json_t *finding = json_object_get(records, "finding");
        cr_expect_str_eq(field_text(json_object_get(records, "result"), "signature"), rows[i].signature);
        cr_expect_str_eq(field_text(finding, "signature"), rows[i].is_finding ? rows[i].signature : "");
        cr_expect_str_eq(field_text(finding, "program"), rows[i].is_finding ? "kernel void k() {}\n" : "");
        cr_expect_str_eq(field_text(finding, "case_file"), rows[i].is_finding ? "version: 1\n" : "");
        cr_expect_eq(jobs > 0, rows[i].runs_jobs, "row %zu", i);
        json_decref(records);
    }
    progress_close(run.journal.progress);
    fclose(terminal);
    text_table_release(&target.findings);
    text_table_release(&target.finding_impacts);
    tear_down(&fixture);
}
