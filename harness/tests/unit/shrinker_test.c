#include "model/result.h"
#include "plan/plan.h"
#include "supervisor/triage/shrink_numbers.h"
#include "supervisor/triage/shrinker.h"
#include "supervisor/triage/signature.h"

#include <criterion/criterion.h>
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
    return (struct job_outcome){.result = json_pack("{ss ss}", "verdict", fails ? "fail" : "pass", "symptom",
                                                    fails ? "wrong-data" : "")};
}

static json_t *crash_at(const char *frame)
{
    return json_pack("{ss ss ss s[sss]}", "verdict", "crash", "symptom", "crash", "call", "clFinish",
                     "backtrace", "#0 libc.so.6+0x10 abort", frame, "#2 libdriver.so+0x99");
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
    cr_assert_eq(field_u64(shrinker.settings, "size"), 3);
    cr_assert_eq(field_u64(shrinker.settings, "group"), 2);
    json_t *finding = json_object();
    shrink_numbers_report(&shrinker.shrink, finding);
    json_t *expected = json_pack("[sss]", "smallest failing size 65 (64 passes)",
                                 "smallest failing group 2 (1 passes) at size 65",
                                 "smallest failing size 3 (2 passes) at group 2");
    cr_assert(json_equal(json_object_get(finding, "details"), expected));
    json_decref(expected);
    json_decref(finding);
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
    cr_assert_str_eq(field_text(shrinker.settings, "size"), "2500/2");
    cr_assert_eq(field_u64(shrinker.settings, "group"), 16);
    shrinker_release(&shrinker);
    tear_down(&fixture);
}

static void describe_nothing(struct description *description, struct param keys,
                             const struct device_info *device)
{
    (void)description;
    (void)keys;
    (void)device;
}

Test(signature, of_a_generated_test_is_its_crash_site_where_that_is_in_the_driver)
{
    struct fixture fixture;
    set_up(&fixture);
    json_t *here = crash_at("#1 libdriver.so+0x20 split_region");
    json_t *there = crash_at("#1 libdriver.so+0x30");
    json_t *in_kernel = crash_at("#1 kernel.so+0x40");
    cr_assert(same_failure(&fixture.kind, here, there));
    cr_assert_not(signature_needs_shrinking(in_kernel, &fixture.job));

    fixture.kind.describe = describe_nothing;
    char *signature = signature_of(here, &fixture.job);
    cr_assert_str_eq(signature, "crash crash at libdriver.so+0x20 < libdriver.so+0x99");
    cr_assert(same_failure(&fixture.kind, here, here));
    cr_assert_not(same_failure(&fixture.kind, here, there));
    cr_assert_not(signature_needs_shrinking(here, &fixture.job));
    cr_assert(signature_needs_shrinking(in_kernel, &fixture.job));
    free(signature);
    json_decref(here);
    json_decref(there);
    json_decref(in_kernel);
    tear_down(&fixture);
}
