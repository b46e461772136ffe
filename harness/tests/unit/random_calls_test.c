/* The generator of call sequences, its printer and its reducer. */
#include "base/random.h"
#include "kinds/random_calls/print.h"
#include "kinds/random_calls/reduce.h"
#include "model/kind.h"
#include "plan/plan.h"

#include <criterion/criterion.h>
#include <string.h>

/* Seeds take turns at these. */
static const uint32_t extras[] = {0, 1 << USE_OUT_OF_ORDER | 1 << USE_STACKED_BARRIERS,
                                  1 << USE_IMAGES | 1 << USE_PROGRAMS, 1 << USE_SVM | 1 << USE_CLONES,
                                  1 << USE_SVM | 1 << USE_FINE_SVM | 1 << USE_IMAGES | 1 << USE_OUT_OF_ORDER};

static struct sequence_recipe recipe_for(uint64_t seed, uint32_t size)
{
    return (struct sequence_recipe){.seed = seed, .size = size, .with = extras[seed % COUNT_OF(extras)]};
}

/* As the reducer may leave it. */
static struct sequence_recipe thinned(uint64_t seed)
{
    struct sequence_recipe recipe = recipe_for(seed, seed % 50 ? 40 : MOST_SIZE);
    recipe.without = seed % 3 ? 0 : (uint32_t)(random_at(seed, 1) & random_at(seed, 2));
    for (size_t i = 0; i < MOST_ACTIONS; i++)
        recipe.dropped[i] = seed % 4 == 1 && random_at(seed, 3 + i) % 2;
    return recipe;
}

static char *case_of(const struct sequence_recipe *recipe)
{
    struct sequence sequence;
    struct strbuf text = {0};
    sequence_generate(&sequence, recipe);
    sequence_write_case(&text, &sequence, recipe->seed);
    sequence_release(&sequence);
    return strbuf_take(&text);
}

/* Baselines name these sequences. Where this fails, do not change the number: put the change to the generator
 * behind a new feature, and use that in a new case. */
Test(random_calls, a_seed_names_the_same_sequence_for_good)
{
    uint64_t hash = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        const struct sequence_recipe recipe = recipe_for(seed, 30);
        char *text = case_of(&recipe);
        hash = hash_text(hash, strstr(text, "    steps:"));
        free(text);
    }
    cr_expect_eq(hash, UINT64_C(0xf0f8f585f93e9803), "%#" PRIx64, hash);
}

/* Follows the lines alone, and shares nothing with the generator's model. */
struct audit {
    struct {
        const struct name *queue; /* of an event */
        size_t enqueued;          /* of an event: its line */
        size_t flushed;           /* of a queue: the last line that flushed it */
        int references;
    } names[2048];
    int unset;
};

static bool line_blocks(const struct line *line)
{
    const size_t blocking = parameter_of_type(line->call, PARAMETER_BLOCKING);
    return line->call == CALL_clFinish || line->call == CALL_clWaitForEvents ||
           (blocking < MOST_PARAMETERS && line->terms[blocking].number);
}

static void audit_name(const struct audit *audit, const struct line *line, const struct name *name)
{
    if (!name || name->type <= NAME_SHARED_PROGRAM || name->type == NAME_CALLBACK)
        return;
    cr_assert_gt(audit->names[name->index].references, 0, "%s is used, and is not held", name->text);
    const struct name *queue = audit->names[name->index].queue;
    if (queue && call_is_command(line->call) && queue != line->terms[0].name)
        cr_assert_gt(audit->names[queue->index].flushed, audit->names[name->index].enqueued,
                     "another queue waits for %s before a flush", name->text);
}

static void audit_call(struct audit *audit, const struct line *line, size_t place)
{
    for (const struct term *term = line->terms; term < line->terms + MOST_PARAMETERS; term++) {
        audit_name(audit, line, term->name);
        for (size_t i = 0; term->type == TERM_LIST && i < term->count; i++)
            audit_name(audit, line, ((const struct term *)term->data)[i].name);
    }
    const char *call = call_rows[line->call].name;
    const bool releases = strstr(call, "clRelease");
    audit->unset += (line->call == CALL_clCreateUserEvent) - (line->call == CALL_clSetUserEventStatus);
    if (line_blocks(line) || (releases && line->call != CALL_clReleaseEvent))
        cr_assert_eq(audit->unset, 0, "%s while a user event is unset", call);
    const struct name *first = line->terms[0].name;
    if (first)
        audit->names[first->index].references += (strstr(call, "clRetain") != NULL) - releases;
    if (first && (line->call == CALL_clFlush || line->call == CALL_clFinish ||
                  line->call == CALL_clReleaseCommandQueue))
        audit->names[first->index].flushed = place;
    if (line->event) {
        audit->names[line->event->index].references = 1;
        audit->names[line->event->index].queue = first;
        audit->names[line->event->index].enqueued = place;
    }
}

Test(random_calls, any_part_of_a_sequence_keeps_the_rules_of_flushes_user_events_and_lifetimes)
{
    uint32_t used = 0;
    for (uint64_t seed = 1; seed <= 600; seed++) {
        const struct sequence_recipe recipe = thinned(seed);
        struct sequence sequence;
        sequence_generate(&sequence, &recipe);
        struct audit audit = {0};
        cr_assert_leq(sequence.name_count, COUNT_OF(audit.names));
        size_t place = 0;
        for (const struct line *line = sequence.lines; line; line = line->next) {
            if (line->type == LINE_CALL)
                audit_call(&audit, line, ++place);
            if (line->name && line->type <= LINE_HOST)
                audit.names[line->name->index].references = 1;
            cr_assert(line->type != LINE_CALL || !strstr(call_rows[line->call].name, "SVM") ||
                      recipe.with >> USE_SVM & 1);
        }
        cr_assert_eq(audit.unset, 0);
        cr_assert_eq(sequence.used & recipe.without, 0);
        used |= sequence.used;
        sequence_release(&sequence);
    }
    cr_expect_eq(used, (1U << CALL_FEATURES) - 1);
}

Test(random_calls, the_steps_kind_finds_no_mistake_in_a_printed_case)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        const struct sequence_recipe recipe = thinned(seed);
        char *text = case_of(&recipe);
        struct strbuf mistake = {0};
        struct plan *plan = plan_load_text(&(struct plan_request){.profile = PROFILE_FULL}, "c.yaml", text,
                                           strlen(text), &mistake);
        cr_assert_not_null(plan, "seed %" PRIu64 ": %s", seed, strbuf_text(&mistake));
        plan_free(plan);
        free(text);
    }
}

Test(random_calls, only_cases_with_svm_in_their_ids_use_it)
{
    struct strbuf mistake = {0};
    struct plan *plan = plan_load(&(struct plan_request){.profile = PROFILE_FULL}, &mistake);
    cr_assert_not_null(plan, "%s", strbuf_text(&mistake));
    size_t with_svm = 0;
    for (size_t i = 0; i < plan_count(plan); i++) {
        if (!strstr(plan_id(plan, i), "random-calls/"))
            continue;
        struct arena arena = {0};
        const struct param with = param_at((struct param){.value = plan_spec(plan, i, &arena)->keys}, "with");
        bool has_svm = false;
        for (size_t k = 0; k < param_count(with); k++)
            has_svm |= as_choice(param_item(with, k)) == USE_SVM;
        cr_expect_eq(has_svm, strstr(plan_id(plan, i), "svm") != NULL, "%s", plan_id(plan, i));
        with_svm += has_svm;
        arena_release(&arena);
    }
    cr_expect_gt(with_svm, 0);
    plan_free(plan);
}

static bool fills_and_migrates(const struct sequence_recipe *recipe)
{
    char *text = case_of(recipe);
    const char *fill = strstr(text, "clEnqueueFillBuffer");
    const bool has_both = fill && strstr(fill, "clEnqueueMigrateMemObjects");
    free(text);
    return has_both;
}

static struct sequence_recipe candidate_of(const struct shrink *shrink, struct sequence_recipe recipe)
{
    const struct shrink_setting *setting = &shrink->settings[0];
    if (strcmp(setting->key, "actions") == 0)
        cr_assert(actions_parse(setting->value, &recipe), "%s", setting->value);
    for (const char *name = setting->value; strcmp(setting->key, "without") == 0 && *name != ']';) {
        name += strspn(name, "[, ");
        const size_t length = strcspn(name, ",]");
        for (size_t i = 0; i < CALL_FEATURES; i++)
            if (strlen(call_feature_names[i]) == length && strncmp(call_feature_names[i], name, length) == 0)
                recipe.without |= 1U << i;
        name += length;
    }
    return recipe;
}

Test(random_calls, reduction_leaves_only_the_actions_and_features_that_matter)
{
    size_t reduced = 0;
    for (uint64_t seed = 5; seed <= 100; seed += 5) {
        struct sequence_recipe recipe = recipe_for(seed, 60);
        if (!fills_and_migrates(&recipe))
            continue;
        struct arena arena = {0};
        struct shrink shrink = {.arena = &arena};
        for (size_t tries = 0; sequence_reduce(&shrink, &recipe); shrink.setting_count = 0) {
            cr_assert_lt(++tries, 80);
            const struct sequence_recipe candidate = candidate_of(&shrink, recipe);
            shrink.last = fills_and_migrates(&candidate) ? SHRINK_FAILS : SHRINK_PASSES;
            recipe = shrink.last == SHRINK_FAILS ? candidate : recipe;
        }
        struct sequence sequence;
        sequence_generate(&sequence, &recipe);
        size_t actions = 0;
        for (size_t i = 0; i < MOST_ACTIONS; i++)
            actions += sequence.has_effect[i];
        cr_expect_eq(actions, 2);
        cr_expect_eq(sequence.used, 1U << USE_FILLS | 1U << USE_MIGRATION);
        sequence_release(&sequence);
        arena_release(&arena);
        reduced++;
    }
    cr_expect_gt(reduced, 1);
}

Test(random_calls, malformed_actions_are_refused)
{
    struct sequence_recipe recipe;
    for (const char *const *text =
             NAMES("", "+", "1+", "1-", "3-2", "-1", "1 2", "158", "99999999999999999999");
         *text; text++)
        cr_expect_not(actions_parse(*text, &recipe), "%s", *text);
    cr_assert(actions_parse("1-2+157", &recipe));
    cr_expect(recipe.dropped[0] && !recipe.dropped[1] && !recipe.dropped[2] && recipe.dropped[3] &&
              !recipe.dropped[157]);
}
