#include "kinds/random_calls/reduce.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct reduction {
    size_t chunk;    /* how many actions a candidate drops; 0 once it is the features' turn */
    size_t next;     /* the first action or feature that has not been tried in this pass */
    bool has_shrunk; /* since the last pass over single actions began */
};

static bool read_action(const char **text, size_t *action)
{
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    *action = strtoul(*text, &end, 10);
    *text = end;
    return *action < MOST_ACTIONS;
}

bool actions_parse(const char *text, struct sequence_recipe *recipe)
{
    for (size_t i = 0; i < MOST_ACTIONS; i++)
        recipe->dropped[i] = true;
    do {
        size_t first = 0;
        if (!read_action(&text, &first))
            return false;
        size_t last = first;
        if (*text == '-') {
            text++;
            if (!read_action(&text, &last) || last < first)
                return false;
        }
        while (first <= last)
            recipe->dropped[first++] = false;
    } while (*text++ == '+');
    return !text[-1];
}

static void offer(struct shrink *shrink, const char *key, struct strbuf *value)
{
    shrink_set(shrink, key, arena_strdup(shrink->arena, strbuf_text(value)));
    strbuf_release(value);
}

/* The actions that have an effect, less those from `first` up to `end`. Returns false where none is left. */
static bool offer_actions(struct shrink *shrink, const struct sequence *sequence, size_t first, size_t end)
{
    bool kept[MOST_ACTIONS + 1] = {false};
    for (size_t i = 0; i < MOST_ACTIONS; i++)
        kept[i] = sequence->has_effect[i] && (i < first || i >= end);
    struct strbuf text = {0};
    for (size_t i = 0; i < MOST_ACTIONS; i++) {
        if (kept[i] && (i == 0 || !kept[i - 1]))
            strbuf_printf(&text, "%s%zu", text.length ? "+" : "", i);
        else if (kept[i] && !kept[i + 1])
            strbuf_printf(&text, "-%zu", i);
    }
    if (!text.length)
        return false;
    offer(shrink, "actions", &text);
    return true;
}

/* Later actions go first: those after the failure cost nothing to drop. `next` counts from the end. */
static bool drop_actions(struct shrink *shrink, struct reduction *state, const struct sequence *sequence)
{
    while (state->next < MOST_ACTIONS) {
        const size_t end = MOST_ACTIONS - state->next;
        size_t count = 0;
        while (state->next < MOST_ACTIONS && count < state->chunk)
            count += sequence->has_effect[MOST_ACTIONS - ++state->next];
        if (count && offer_actions(shrink, sequence, MOST_ACTIONS - state->next, end))
            return true;
    }
    return false;
}

static bool drop_feature(struct shrink *shrink, struct reduction *state, const struct sequence *sequence,
                         uint32_t without)
{
    while (state->next < CALL_FEATURES && !(sequence->used >> state->next & 1))
        state->next++;
    if (state->next == CALL_FEATURES)
        return false;
    without |= 1U << state->next++;
    struct strbuf text = {0};
    for (size_t feature = 0; feature < CALL_FEATURES; feature++)
        if (without >> feature & 1)
            strbuf_printf(&text, "%s%s", text.length ? ", " : "[", call_feature_names[feature]);
    strbuf_add_char(&text, ']');
    offer(shrink, "without", &text);
    return true;
}

static bool offer_next(struct shrink *shrink, struct reduction *state, const struct sequence *sequence,
                       uint32_t without)
{
    for (;; state->next = 0) {
        if (state->chunk ? drop_actions(shrink, state, sequence)
                         : drop_feature(shrink, state, sequence, without))
            return true;
        if (!state->chunk) {
            shrink->cause_is_clear = true;
            if (!state->has_shrunk)
                return false;
        }
        state->chunk = state->chunk ? state->chunk / 2 : 1;
        state->has_shrunk &= state->chunk != 1;
    }
}

/* The features that a cause names. */
static uint32_t features_of(const char *cause)
{
    uint32_t features = 0;
    for (size_t length = 0; *cause; cause += length + strspn(cause + length, ", ")) {
        length = strcspn(cause, ",");
        for (size_t i = 0; i < CALL_FEATURES; i++)
            if (strlen(call_feature_names[i]) == length && strncmp(call_feature_names[i], cause, length) == 0)
                features |= 1U << i;
    }
    return features;
}

/* A reduced sequence may keep a feature only to carry wrong data to a check. So one that has all that a known
 * cause has is taken for the same. */
static void join_known_cause(struct shrink *shrink, uint32_t used)
{
    for (size_t i = 0; i < shrink->known_count; i++) {
        const uint32_t needed = features_of(shrink->known_causes[i]);
        if (needed && (used & needed) == needed)
            shrink->same_cause = shrink->known_causes[i];
    }
}

bool sequence_reduce(struct shrink *shrink, const struct sequence_recipe *recipe)
{
    struct reduction *state = shrink->state;
    if (!state) {
        state = shrink->state = arena_alloc(shrink->arena, 1, sizeof *state);
        state->chunk = divide_up(recipe->size, 2);
    }
    state->has_shrunk |= shrink->last == SHRINK_FAILS;
    struct sequence sequence;
    sequence_generate(&sequence, recipe);
    const bool has_more = offer_next(shrink, state, &sequence, recipe->without);
    if (!has_more)
        join_known_cause(shrink, sequence.used);
    sequence_release(&sequence);
    return has_more;
}
