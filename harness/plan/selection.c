#include "plan/selection.h"

#include "base/random.h"
#include "plan/binding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARTS_COMPARED = 2000,
    LONGEST_PART = 128
};

bool id_matches(const char *pattern, const char *id)
{
    const char *after_star = NULL;
    const char *star_covers_to = NULL;
    for (;;) {
        const bool pattern_ends = !pattern[0] || (pattern[0] == '/' && !pattern[1]);
        if (pattern_ends && (!*id || *id == '/'))
            return true;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_covers_to = id;
        } else if (*id && (*pattern == *id || *pattern == '?')) {
            pattern++;
            id++;
        } else if (after_star && *star_covers_to) {
            pattern = after_star;
            id = ++star_covers_to;
        } else {
            return false;
        }
    }
}

struct filter_use {
    bool selects;
    bool matches;
    bool matches_later;    /* a test of a later edition than the request's */
    enum profile smallest; /* that has a matching test */
};

static bool passes_filters(const struct test_entry *test, const struct plan_request *request,
                           struct filter_use *uses)
{
    const bool in_profile = test->row->profile <= request->profile;
    const bool in_edition = row_edition(test->row, test->index) <= plan_request_edition(request);
    bool selected = request->filters.count == 0 && in_profile && in_edition;
    for (size_t i = 0; i < request->filters.count; i++) {
        const char *filter = request->filters.items[i];
        if (!id_matches(filter, test->id))
            continue;
        if (!in_edition) {
            uses[i].matches_later = true;
            continue;
        }
        if (!uses[i].matches || test->row->profile < uses[i].smallest)
            uses[i].smallest = test->row->profile;
        uses[i].matches = true;
        if (in_profile || strcmp(filter, test->id) == 0)
            selected = uses[i].selects = true;
    }
    return selected;
}

static bool is_excluded(const char *id, const struct text_list *excludes)
{
    for (size_t i = 0; i < excludes->count; i++)
        if (id_matches(excludes->items[i], id))
            return true;
    return false;
}

/* A pattern for tests of another profile or edition is in order, since one command line serves many runs. */
static void warn_of_idle_excludes(const struct test_list *all, const struct text_list *excludes,
                                  struct strbuf *warnings)
{
    for (size_t i = 0; i < excludes->count; i++) {
        size_t test = 0;
        while (test < all->count && !id_matches(excludes->items[i], all->tests[test].id))
            test++;
        if (test == all->count)
            strbuf_printf(warnings, "clconform: warning: --exclude '%.400s' matches no test\n",
                          excludes->items[i]);
    }
}

/* The pattern with one part corrected, where that part is a near miss of an id's, or else NULL. */
static const char *corrected(const char *pattern, const struct test_list *all, struct arena *arena)
{
    for (const char *part = pattern; *part; part += strspn(part, "/")) {
        const size_t start = (size_t)(part - pattern);
        struct suggestion suggestion = {.word = arena_strndup(arena, part, strcspn(part, "/"))};
        struct text_table seen = {0};
        for (size_t i = 0; i < all->count && seen.count < MOST_PARTS_COMPARED; i++) {
            const char *id = all->tests[i].id;
            if (strncmp(id, pattern, start) != 0)
                continue;
            char known[LONGEST_PART];
            (void)snprintf(known, sizeof known, "%.*s", (int)strcspn(id + start, "/"), id + start);
            if (++*text_table_number(&seen, known) == 1)
                suggestion_consider(&suggestion, arena_strdup(arena, known));
        }
        text_table_release(&seen);
        strbuf_release(&suggestion.known);
        part += strlen(suggestion.word);
        if (!suggestion_is_near(&suggestion))
            return NULL;
        if (strcmp(suggestion.word, suggestion.nearest) != 0)
            return arena_printf(arena, "%.*s%s%s", (int)start, pattern, suggestion.nearest, part);
    }
    return NULL;
}

static const char *advice_for(const char *pattern, const struct test_list *all, struct arena *arena)
{
    const char *better = corrected(pattern, all, arena);
    for (size_t i = 0; better && i < all->count; i++)
        if (id_matches(better, all->tests[i].id))
            return arena_printf(arena, "did you mean '%s'?", better);
    return "`clconform list` prints their ids";
}

void select_by_filters(struct test_list *list, const struct plan_request *request, struct mistakes *mistakes)
{
    const struct location nowhere = {0};
    const char *profile = profile_names[request->profile];
    struct filter_use *uses = xcalloc(request->filters.count + 1, sizeof *uses);
    warn_of_idle_excludes(list, &request->excludes, mistakes->text);
    bool *selected = xcalloc(list->count + 1, sizeof *selected);
    for (size_t i = 0; i < list->count; i++)
        selected[i] = passes_filters(&list->tests[i], request, uses);

    struct arena arena = {0};
    for (size_t i = 0; i < request->filters.count; i++) {
        const char *filter = request->filters.items[i];
        if (!uses[i].matches && uses[i].matches_later)
            mistake(mistakes, nowhere,
                    "--filter '%.400s' matches only tests that are newer than --edition %" PRIu32, filter,
                    request->edition);
        else if (!uses[i].matches)
            mistake(mistakes, nowhere, "%s '%.400s' matches no test; %s",
                    request->filter_option ? request->filter_option : "--filter", filter,
                    mistakes_are_full(mistakes) ? "" : advice_for(filter, list, &arena));
        else if (!uses[i].selects)
            mistake(mistakes, nowhere,
                    "--filter '%.400s' matches no test of the %s profile; add --profile %s", filter, profile,
                    profile_names[uses[i].smallest]);
    }
    arena_release(&arena);

    size_t passed = 0;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        passed += selected[i];
        if (selected[i] && !is_excluded(list->tests[i].id, &request->excludes))
            list->tests[kept++] = list->tests[i];
    }
    list->count = kept;
    free(selected);
    if (passed > 0 && kept == 0)
        mistake(mistakes, nowhere, "--exclude leaves no test");
    else if (passed == 0 && request->filters.count == 0)
        mistake(mistakes, nowhere, "no test is in the %s profile; add --profile full", profile);
    free(uses);
}

void select_generated(struct test_list *list, const struct text_list *settings, struct mistakes *mistakes)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (spec_has_key(&list->tests[i].row->spec, SEED_KEY))
            list->tests[kept++] = list->tests[i];
    list->count = kept;
    if (kept == 0)
        mistake(mistakes, (struct location){0},
                "`fuzz` needs generated tests, and no selected case is of a kind with the key `" SEED_KEY
                "`; to give other tests new data, use `run --duration`");
    for (size_t i = 0; i < settings->count; i++)
        if (strncmp(settings->items[i], SEED_KEY "=", strlen(SEED_KEY "=")) == 0)
            mistake(mistakes, (struct location){0},
                    "`fuzz` chooses the key `" SEED_KEY
                    "` itself; --seed repeats its choice, and `run` takes --set %.80s",
                    settings->items[i]);
}

struct spec entry_spec(const struct test_entry *test, struct arena *arena)
{
    struct spec spec = row_spec(test->row, test->index, test->id, arena);
    for (size_t i = 0; i < test->row->setting_count; i++)
        setting_apply(&test->row->settings[i], &spec, arena);
    return spec;
}

struct assignment {
    const char *name;
    const char *text;
    bool is_used;
};

struct assignments {
    struct assignment *items;
    size_t count;
};

static struct assignments split_settings(const struct text_list *settings, struct arena *arena,
                                         struct mistakes *mistakes)
{
    struct assignments assignments = {.items =
                                          arena_alloc(arena, settings->count, sizeof(struct assignment))};
    for (size_t i = 0; i < settings->count; i++) {
        const char *whole = settings->items[i];
        const char *equals = strchr(whole, '=');
        if (equals)
            assignments.items[assignments.count++] = (struct assignment){
                .name = trimmed(arena, whole, (size_t)(equals - whole)), .text = equals + 1};
        else
            mistake(mistakes, (struct location){0}, "--set takes KEY=VALUE, not '%.80s'", whole);
    }
    return assignments;
}

/* A copy of the row with those settings that its kind has keys for. */
static const struct row *row_with(const struct row *row, const struct assignments *assignments,
                                  struct arena *arena, struct mistakes *mistakes)
{
    struct row *copy = arena_alloc(arena, 1, sizeof *copy);
    *copy = *row;
    copy->settings = arena_alloc(arena, assignments->count, sizeof *copy->settings);
    struct spec spec = row->spec;
    for (size_t i = 0; i < assignments->count; i++) {
        struct assignment *assignment = &assignments->items[i];
        struct setting *setting = &copy->settings[copy->setting_count];
        if (!spec_has_key(&spec, assignment->name))
            continue;
        assignment->is_used = true;
        if (setting_read(setting, &spec, assignment->name, assignment->text, arena, mistakes)) {
            setting_apply(setting, &spec, arena);
            copy->setting_count++;
        }
    }
    return copy;
}

void select_with_settings(struct test_list *list, const struct text_list *settings, struct arena *arena,
                          struct mistakes *mistakes)
{
    const struct assignments assignments = split_settings(settings, arena, mistakes);
    struct text_table ids = {0};
    const struct row *original = NULL;
    const struct row *changed = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < list->count && mistakes->count == 0; i++) {
        struct test_entry test = list->tests[i];
        if (!changed || test.row != original) {
            original = test.row;
            changed = row_with(original, &assignments, arena, mistakes);
        }
        test.row = changed;
        struct arena scratch = {0};
        const struct spec spec = entry_spec(&test, &scratch);
        if (!text_table_get(&ids, spec.id) && spec_check(&spec, mistakes)) {
            test.id = arena_strdup(arena, spec.id);
            text_table_put(&ids, test.id, test.id);
            list->tests[kept++] = test;
        }
        arena_release(&scratch);
    }
    text_table_release(&ids);
    list->count = kept;

    const bool saw_all = mistakes->count == 0 && original;
    for (size_t i = 0; saw_all && i < assignments.count; i++)
        if (!assignments.items[i].is_used)
            setting_is_unknown(&original->spec, assignments.items[i].name, mistakes);
}

/* Tests are dealt out in rounds, one to each shard. Each round starts at another shard: dealing in plain turn
 * would give one shard the largest size of every list whose length is a multiple of `shards`. */
void select_shard(struct test_list *list, uint32_t shard, uint32_t shards)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if ((i + random_at(0, i / shards) % shards) % shards == shard - 1)
            list->tests[kept++] = list->tests[i];
    list->count = kept;
}
