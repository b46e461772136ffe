#include "base/random.h"
#include "model/kind.h"
#include "plan/plan.h"
#include "plan/selection.h"
#include "plan/spec_json.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <string.h>

#define LIST(...)                                                                                            \
    {                                                                                                        \
        (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))                             \
    }

static const struct plan_request everything = {.profile = PROFILE_FULL};
static const struct device_info device = {.type = "cpu",
                                          .extensions = "",
                                          .c_features = "",
                                          .version = 120,
                                          .max_alloc = GIB,
                                          .global_mem = 4 * GIB,
                                          .local_mem = 32 * KIB,
                                          .max_wg = 1024,
                                          .max_wg_x = 1024,
                                          .compute_units = 2,
                                          .address_bits = 64};

/* A file with one scan case, which has these further keys. */
static struct plan *load(struct plan_request request, const char *keys, struct strbuf *error)
{
    struct strbuf text = {0};
    strbuf_printf(&text, "{version: 1, suite: s, cases: [{name: c, kind: scan,\n%s}]}", keys);
    struct plan *plan = plan_load_text(&request, "t.yaml", text.data, text.length, error);
    strbuf_release(&text);
    return plan;
}

static struct plan *loaded(struct plan_request request, const char *keys)
{
    struct strbuf error = {0};
    struct plan *plan = load(request, keys, &error);
    cr_assert(plan, "%s", strbuf_text(&error));
    return plan;
}

/* `wanted` has the ids without "s/c", each followed by a space. */
static void expect_ids(struct plan_request request, const char *keys, const char *wanted)
{
    struct plan *plan = loaded(request, keys);
    struct strbuf ids = {0};
    for (size_t i = 0; i < plan_count(plan); i++)
        strbuf_printf(&ids, "%s ", plan_id(plan, i) + strlen("s/c"));
    cr_expect_str_eq(strbuf_text(&ids), wanted, "%s gave %s", keys, strbuf_text(&ids));
    strbuf_release(&ids);
    plan_free(plan);
}

static void expect_refused(struct plan_request request, const char *keys, const char *part)
{
    struct strbuf error = {0};
    cr_expect_null(load(request, keys, &error), "%s", keys);
    cr_expect(strstr(strbuf_text(&error), part), "%s gave %s", keys, strbuf_text(&error));
    strbuf_release(&error);
}

static uint64_t bound_size(const struct spec *spec, uint64_t seed)
{
    struct symbols symbols;
    struct param keys;
    struct strbuf error = {0};
    const bool bound = spec_bind(spec, &device, seed, &symbols, &keys, &error);
    cr_assert(bound, "%s", strbuf_text(&error));
    return as_u64(param_at(keys, "size"));
}

Test(plan, ids_have_a_pair_for_each_list_or_range)
{
    expect_ids(everything, "size: 5", " ");
    expect_ids(everything, "size: [4Ki+5, 1..2]", "/size=4101 /size=1 /size=2 ");
    expect_ids(everything, "size: [1], type: [INT, uint], mode: [inclusive]",
               "/mode=inclusive/type=int/size=1 /mode=inclusive/type=uint/size=1 ");
    expect_ids(everything, "size: [MAX_ALLOC/2, {name: half, value: max_alloc/2}]",
               "/size=max_alloc_2 /size=half ");
    expect_ids(everything, "size: wg - 1 .. wg+1", "/size=wg-1 /size=wg /size=wg+1 ");
    expect_ids(everything, "size: tile*tile..tile*tile+1", "/size=tile_tile /size=tile_tile+1 ");
    expect_ids(everything, "size: [{random: 2, from: 1, to: 9}, {random: 1, from: 10, to: wg}]",
               "/size=random-1 /size=random-2 /size=random-3 ");
    expect_ids(everything, "size: [1], inject: {call: [clFinish]}", "/inject.call=clFinish/size=1 ");
}

Test(plan, rows_show_their_keys_or_their_name)
{
    expect_ids(everything,
               "size: [1], type: int, variants: [{}, {size: 2, op: min}, {type: [uint], timeout: 2 S}]",
               "/size=1 /op=min/size=2 /type=uint/timeout=2s/size=1 ");
    expect_ids(everything, "variants: [{name: n, op: min, size: 1..2, retry: {attempts: 1}}]",
               "/variant=n/size=1 /variant=n/size=2 ");
    expect_ids(everything, "variants: [{size: 1, needs: {version: 2.0}, rule: {text: t}}]", "/size=1 ");
    expect_refused(everything, "size: 1, variants: [{retry: {attempts: 1}}]", "the row needs a `name`");
    expect_refused(everything, "size: 1, variants: [{about: a}, {about: b}]", "duplicate test id s/c;");
}

Test(plan, refuses_axes_without_stable_ids)
{
    expect_refused(everything, "size: [wg*2, wg/2]",
                   "t.yaml:2:14: duplicate test id s/c/size=wg_2; remove the "
                   "repeat, or label it");
    expect_refused(everything, "size: [1..300, 2^8]", "duplicate test id s/c/size=256");
    expect_refused(everything, "size: 1..wg", "must differ by a constant");
    expect_refused(everything, "size: wg*2..wg*3", "must differ by a constant");
    expect_refused(everything, "size: 2..1", "runs backwards");
    expect_refused(everything, "size: []", "gives no test");
    expect_refused(everything, "size: {random: 1, from: 2, to: 1}", "greater than");
    expect_refused(everything, "size: [{name: a/b, value: 1}]", "a label has");
}

Test(plan, symbols_bind_in_order)
{
    struct arena arena = {0};
    struct plan *plan = loaded(everything, "group: wg/4, size: group*2-1..group*2+1, initial: size");
    for (size_t i = 0; i < 3; i++)
        cr_expect_eq(bound_size(plan_spec(plan, i, &arena), 1), 127 + i);
    plan_free(plan);
    arena_release(&arena);
    expect_refused(everything, "size: size+1", "cannot use the symbol size");
    expect_refused(everything, "size: 4, group: size", "cannot use the symbol size");
    expect_refused(everything, "size: 4, group: tile", "cannot use the symbol tile");
    expect_refused(everything, "size: [1, group], group: max", "this test has no such number");
}

Test(plan, a_value_out_of_range_on_a_device_names_its_place)
{
    struct arena arena = {0};
    struct strbuf error = {0};
    struct symbols symbols;
    struct param keys;
    struct plan *plan = loaded(everything, "size: wg-257");
    cr_expect_not(spec_bind(plan_spec(plan, 0, &arena), &device, 1, &symbols, &keys, &error));
    cr_expect(strstr(strbuf_text(&error), "t.yaml:2:7: size is -1 on this device"), "%s",
              strbuf_text(&error));
    strbuf_release(&error);
    plan_free(plan);
    arena_release(&arena);
}

Test(plan, random_sizes_follow_the_seed_and_reach_both_bounds)
{
    struct arena arena = {0};
    struct plan *plan = loaded(everything, "size: {random: 100, from: wg, to: wg+3}");
    uint64_t seen = 0;
    size_t changed = 0;
    for (size_t i = 0; i < plan_count(plan); i++) {
        const struct spec *spec = plan_spec(plan, i, &arena);
        const uint64_t size = bound_size(spec, 1);
        cr_assert(size >= 256 && size <= 259);
        cr_expect_eq(bound_size(spec, 1), size);
        seen |= UINT64_C(1) << (size - 256);
        changed += bound_size(spec, 2) != size;
    }
    cr_expect_eq(seen, 0xF);
    cr_expect_gt(changed, 50);
    plan_free(plan);
    arena_release(&arena);
}

Test(plan, profiles_and_filters)
{
    static const char keys[] =
        "variants: [{size: [1, 10]}, {size: 2, profile: default}, {size: 3, profile: full}]";
    expect_ids((struct plan_request){.profile = PROFILE_QUICK}, keys, "/size=1 /size=10 ");
    expect_ids((struct plan_request){.profile = PROFILE_DEFAULT, .filters = LIST("s/c")}, keys,
               "/size=1 /size=10 /size=2 ");
    expect_ids((struct plan_request){.filters = LIST("s/c/size=3", "*=1")}, keys, "/size=1 /size=3 ");
    expect_ids((struct plan_request){.filters = LIST("s/"), .excludes = LIST("*/size=1")}, keys, "/size=10 ");
    expect_refused((struct plan_request){.filters = LIST("*=3")}, keys, "add --profile full");
    expect_refused((struct plan_request){.filters = LIST("s", "typo")}, keys, "'typo' matches no test");
    expect_refused((struct plan_request){.excludes = LIST("*")}, keys, "leaves no test");

    struct plan *plan = loaded((struct plan_request){.filters = LIST("s/c/size=1")}, keys);
    cr_expect(plan_defines(plan, "s/c/size=3"));
    cr_expect_not(plan_defines(plan, "s/c/size=4"));
    plan_free(plan);
}

Test(plan, globs_agree_with_fnmatch)
{
    for (uint64_t seed = 1; seed <= 20000; seed++) {
        char pattern[8] = {0};
        char id[10] = {0};
        const uint64_t stream = random_mix(seed);
        for (size_t i = 0; i < seed % sizeof pattern; i++)
            pattern[i] = "ab*?/"[random_at(stream, i) % (i + 1 < seed % sizeof pattern ? 5 : 4)];
        for (size_t i = 0; i < stream % sizeof id; i++)
            id[i] = "ab/"[random_at(~stream, i) % 3];
        bool wanted = false;
        for (size_t end = 0; end <= strlen(id); end++) {
            char part[sizeof id] = {0};
            memcpy(part, id, end);
            wanted |= (!id[end] || id[end] == '/') && fnmatch(pattern, part, 0) == 0;
        }
        if (id_matches(pattern, id) != wanted)
            cr_assert_fail("%s against %s", pattern, id);
    }
}

Test(plan, settings_show_in_ids_and_merge_tests)
{
    static const char keys[] = "type: [int, uint], size: [1, 2]";
    expect_ids((struct plan_request){.settings = LIST("size=4Ki")}, keys,
               "/type=int/size=4096 /type=uint/size=4096 ");
    expect_ids((struct plan_request){.filters = LIST("s/c/type=int/size=2"),
                                     .settings = LIST("inject.times=2", "op=min", "size=9", "size=7")},
               keys, "/op=min/type=int/inject.times=2/size=7 ");
    expect_refused((struct plan_request){.settings = LIST("sise=1")}, keys, "did you mean 'size'");
    expect_refused((struct plan_request){.settings = LIST("size=-1")}, keys, "--set: size is -1");
    expect_refused((struct plan_request){.settings = LIST("size")}, keys, "KEY=VALUE");
    expect_refused((struct plan_request){.settings = LIST("type=float", "op=affine")}, keys, "affine");
}

Test(plan, spec_with_gives_the_id_of_the_same_setting)
{
    struct arena arena = {0};
    struct strbuf error = {0};
    struct plan *plan = loaded(everything, "variants: [{name: n, type: [int], size: [wg]}]");
    const struct spec *spec = spec_with(plan_spec(plan, 0, &arena), "size", "7", &arena, &error);
    spec = spec_with(spec, "retry.attempts", "3", &arena, &error);
    cr_expect_str_eq(spec->id, "s/c/variant=n/type=int/retry.attempts=3/size=7");
    cr_expect_eq(bound_size(spec, 1), 7);
    cr_expect_null(spec_with(spec, "colour", "red", &arena, &error));
    strbuf_release(&error);
    plan_free(plan);
    arena_release(&arena);
}

Test(plan, shards_are_disjoint_complete_and_balanced)
{
    for (uint32_t shards = 1; shards <= 8; shards++) {
        uint8_t times_run[1003] = {0};
        for (uint32_t shard = 1; shard <= shards; shard++) {
            struct plan *plan =
                loaded((struct plan_request){.shard = shard, .shards = shards}, "size: 0..1002");
            size_t in_step = 0;
            for (size_t i = 0; i < plan_count(plan); i++) {
                const uint64_t size = strtoull(strchr(plan_id(plan, i), '=') + 1, NULL, 10);
                times_run[size]++;
                in_step += size % shards == 0;
            }
            cr_expect(plan_count(plan) - sizeof times_run / shards <= 1);
            cr_expect_lt(in_step, 2 * sizeof times_run / shards / shards, "one shard has a whole column");
            plan_free(plan);
        }
        for (size_t size = 0; size < sizeof times_run; size++)
            cr_assert_eq(times_run[size], 1);
    }
}

static uint64_t fingerprint(struct plan_request request, const char *keys)
{
    struct plan *plan = loaded(request, keys);
    const uint64_t hash = plan_fingerprint(plan);
    plan_free(plan);
    return hash;
}

Test(plan, the_fingerprint_follows_cases_and_selection_but_not_the_shard)
{
    const uint64_t plain = fingerprint(everything, "size: 1..4, op: add");
    cr_expect_eq(fingerprint((struct plan_request){.shard = 2, .shards = 2}, "size: 1..4, op: add"), plain);
    cr_expect_neq(fingerprint(everything, "size: 1..4, op: min"), plain);
    cr_expect_neq(fingerprint((struct plan_request){.excludes = LIST("*=1")}, "size: 1..4, op: add"), plain);
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_value(const struct value *a, const struct value *b)
{
    if (!a || !b)
        return a == b;
    bool same = a->key->type == b->key->type && same_text(a->name, b->name) && same_text(a->text, b->text) &&
                same_text(a->path, b->path) && same_text(a->where.file, b->where.file) &&
                a->where.line == b->where.line && a->where.column == b->where.column &&
                a->number == b->number && a->seconds == b->seconds && a->symbols == b->symbols &&
                a->count == b->count;
    /* The bounds of a random draw have no place of their own in a worker. */
    for (size_t i = 0; same && i < a->count; i++)
        same =
            a->expr ? same_text(a->items[i]->text, b->items[i]->text) : same_value(a->items[i], b->items[i]);
    return same;
}

Test(plan, every_built_in_test_reaches_a_worker_unchanged)
{
    struct strbuf error = {0};
    struct plan *plan = plan_load(&(struct plan_request){.profile = PROFILE_DEFAULT}, &error);
    cr_assert(plan, "%s", strbuf_text(&error));
    for (size_t i = 0; i < plan_count(plan); i++) {
        struct arena arena = {0};
        const struct spec *sent = plan_spec(plan, i, &arena);
        json_t *json = spec_to_json(sent);
        const struct spec *got = spec_from_json(json, &arena, &error);
        json_decref(json);
        if (!got || got->kind != sent->kind || got->file || !same_text(got->id, sent->id) ||
            !same_text(got->about, sent->about) || !same_value(got->keys, sent->keys))
            cr_assert_fail("%s: %s", sent->id, strbuf_text(&error));
        arena_release(&arena);
    }
    plan_free(plan);
}

Test(plan, a_damaged_test_is_refused)
{
    struct arena arena = {0};
    struct strbuf error = {0};
    json_t *json = json_pack("{s:s,s:[i,i,i,{}]}", "kind", "scan", "keys", 1, 1, 0);
    cr_expect_null(spec_from_json(json, &arena, &error));
    cr_expect(strstr(strbuf_text(&error), "'size' is damaged"));
    json_decref(json);
    strbuf_release(&error);
    arena_release(&arena);
}
