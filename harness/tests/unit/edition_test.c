#include "plan/plan.h"

#include <criterion/criterion.h>
#include <string.h>

static const char built_in[] = "cases/scan.yaml";

static const char cases[] =
    "version: 1\n"
    "suite: s\n"
    "cases:\n"
    "- {name: axis, about: a, kind: scan, size: [1, {edition: 2, value: 2..3}, {edition: 2, value: {name: x, "
    "value: 9}}, 4]}\n"
    "- {name: case, about: a, kind: scan, edition: 2, size: [{edition: 1, value: 1}]}\n"
    "- {name: rows, about: a, kind: scan, variants: [{size: 1}, {size: 2, edition: 2}]}\n"
    "---\n"
    "{version: 1, suite: t, edition: 2, cases: [{name: file, about: a, kind: scan, size: 1}]}\n";

/* `wanted` has "ID:EDITION " for each test, or the start of the mistake. */
static void expect_plan(struct plan_request request, const char *name, const char *text, const char *wanted)
{
    struct arena arena = {0};
    struct strbuf seen = {0};
    request.profile = PROFILE_FULL;
    struct plan *plan = plan_load_text(&request, name, text, strlen(text), &seen);
    for (size_t i = 0; plan && i < plan_count(plan); i++)
        strbuf_printf(&seen, "%s:%" PRIu32 " ", plan_id(plan, i), plan_spec(plan, i, &arena)->edition);
    if (!plan)
        strbuf_truncate(&seen, min_u64(seen.length, strlen(wanted)));
    cr_expect_str_eq(strbuf_text(&seen), wanted, "%s", strbuf_text(&seen));
    plan_free(plan);
    strbuf_release(&seen);
    arena_release(&arena);
}

Test(edition, is_the_latest_of_file_case_row_and_values_and_shows_in_no_id)
{
    expect_plan((struct plan_request){0}, built_in, cases,
                "s/axis/size=1:1 s/axis/size=2:2 s/axis/size=3:2 s/axis/size=x:2 s/axis/size=4:1 "
                "s/case/size=1:2 s/rows/size=1:1 s/rows/size=2:2 t/file:2 ");
}

Test(edition, leaves_out_later_tests_before_the_shards_are_dealt)
{
    static const char earlier[] =
        "{version: 1, suite: s, cases: [{name: c, about: a, kind: scan, size: [1, 2]}]}";
    static const char later[] = "{version: 1, suite: s, cases: [{name: c, about: a, kind: scan, size: "
                                "[{edition: 2, value: 3}, 1, 2]}]}";
    const struct plan_request shard = {.edition = 1, .shard = 1, .shards = 2};
    expect_plan((struct plan_request){.edition = 1}, built_in, cases,
                "s/axis/size=1:1 s/axis/size=4:1 s/rows/size=1:1 ");
    expect_plan(shard, built_in, earlier, "s/c/size=1:1 ");
    expect_plan(shard, built_in, later, "s/c/size=1:1 ");
}

Test(edition, still_defines_later_tests_so_that_their_baseline_lines_are_not_stale)
{
    struct strbuf error = {0};
    const struct plan_request request = {.profile = PROFILE_FULL, .edition = 1};
    struct plan *plan = plan_load_text(&request, built_in, cases, strlen(cases), &error);
    cr_assert(plan);
    cr_expect(plan_defines(plan, "t/file"));
    cr_expect(!plan_defines(plan, "t/other"));
    plan_free(plan);
}

Test(edition, has_no_effect_in_a_users_file)
{
    expect_plan((struct plan_request){.edition = 1, .filters = {(const char *[]){"t", "s/axis/size=x"}, 2}},
                "mine.yaml", cases, "s/axis/size=x:1 t/file:1 ");
}

Test(edition, mistakes_name_their_cause)
{
    expect_plan((struct plan_request){.edition = 1, .filters = {(const char *[]){"t/file"}, 1}}, built_in,
                cases, "--filter 't/file' matches only tests that are newer than --edition 1");
    expect_plan((struct plan_request){0}, built_in,
                "{edition: 99, version: 1, suite: s, cases: [{name: c, about: a, kind: scan, size: 1}]}",
                "cases/scan.yaml:1:11: ");
}

Test(edition, an_exclude_is_warned_of_only_where_it_matches_no_test_of_any_edition)
{
    expect_plan(
        (struct plan_request){.edition = 1, .excludes = {(const char *[]){"t", "s/axis", "s/typo"}, 3}},
        built_in, cases, "clconform: warning: --exclude 's/typo' matches no test\ns/rows/size=1:1 ");
}
