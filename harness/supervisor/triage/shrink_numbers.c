#include "supervisor/triage/shrink_numbers.h"

#include "supervisor/triage/search.h"

enum {
    PASS_SIZE,
    PASS_GROUP,
    PASS_SIZE_AGAIN, /* a smaller group often lets the size shrink further */
    PASS_COUNT
};

/* Each group size costs a build, so its strides are short: they then keep to powers of two, which every
 * kernel takes. */
static const struct {
    const char *key;
    const char *other_key;
    const char *name;
    uint64_t stride;
} methods[PASS_COUNT] = {
    {"size", "group", "size", 16}, {"group", "size", "work-group size", 2}, {"size", "group", "size", 16}};

/* One search over one key. Zeroed, it has nothing to try. */
struct pass {
    struct search search;
    uint64_t first;
    bool first_is_guess; /* and so was never seen to fail */
    uint64_t other;      /* the number of the other key, or 0 */
};

static bool has_shrunk(const struct pass *pass)
{
    return pass->search.failing < pass->first;
}

/* A group of `auto` or the like starts from what the test launched. A crash does not report that, and then
 * the search covers the usual sizes. */
static struct pass begin_pass(size_t index, const struct pool_job *smallest, const struct result *result)
{
    struct pass pass = {.first = index == PASS_GROUP ? result->group : result->size};
    pass.first_is_guess =
        !job_number(smallest, methods[index].key, &pass.first) && !pass.first && index == PASS_GROUP;
    if (pass.first_is_guess)
        pass.first = min_u64(256, smallest->device->info.max_wg) + 1;
    if (index != PASS_SIZE)
        job_number(smallest, methods[index].other_key, &pass.other);
    pass.search = (struct search){.failing = pass.first, .stride = methods[index].stride};
    return pass;
}

bool shrink_numbers(struct shrink *shrink, struct param keys, const struct pool_job *smallest,
                    const struct result *result)
{
    const struct kind *kind = smallest->spec->kind;
    if (!shrink->state)
        shrink->state = arena_alloc(shrink->arena, PASS_COUNT, sizeof(struct pass));
    struct pass *passes = shrink->state;
    if (shrink->last != SHRINK_FIRST) {
        struct search *search = &passes[shrink->cursor].search;
        search_learn(search, search_next(search), shrink->last);
    }
    for (; shrink->cursor < PASS_COUNT; shrink->cursor++) {
        const size_t index = shrink->cursor;
        struct pass *pass = &passes[index];
        if (!pass->first && kind->scales && kind->scales(keys, methods[index].key) &&
            (index != PASS_SIZE_AGAIN || has_shrunk(&passes[PASS_GROUP])))
            *pass = begin_pass(index, smallest, result);
        const uint64_t number = search_next(&pass->search);
        if (number) {
            shrink_set(shrink, methods[index].key, arena_printf(shrink->arena, "%" PRIu64, number));
            return true;
        }
    }
    return false;
}

void shrink_numbers_report(const struct shrink *shrink, struct text_list *details, struct arena *arena)
{
    const struct pass *passes = shrink->state;
    for (size_t i = 0; passes && i < PASS_COUNT; i++) {
        const struct pass *pass = &passes[i];
        if (!has_shrunk(pass) && (!pass->search.floor || pass->first_is_guess || i == PASS_SIZE_AGAIN))
            continue;
        struct strbuf line = {0};
        strbuf_printf(&line, "fails with %s %" PRIu64, methods[i].name, pass->search.failing);
        if (pass->search.passing)
            strbuf_printf(&line, ", passes with %" PRIu64, pass->search.passing);
        if (pass->other)
            strbuf_printf(&line, " (%s %" PRIu64 ")", methods[i - 1].name, pass->other);
        text_list_add(details, arena, strbuf_text(&line));
        strbuf_release(&line);
    }
}
