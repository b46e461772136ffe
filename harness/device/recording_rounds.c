/* Turns the rounds of a repeat that are all alike into one loop. */
#include "device/recording.h"

enum {
    MORE_ROUNDS = 10 /* times as many as the test has, since a race may need them */
};

struct round {
    size_t first; /* the entry after its ENTRY_ROUND */
    size_t end;
    uint32_t first_node;
};

/* `twins` gives, for each node of the model, the one that stands in its place in the later round. */
static bool are_alike(const struct operand *a, const struct operand *b, size_t count,
                      const uint32_t *twins) /* NOLINT(misc-no-recursion) */
{
    for (const struct operand *end = a + count; a < end; a++, b++) {
        if (a->number != b->number || a->size != b->size || a->count != b->count ||
            twins[a->node] != b->node ||
            (a->data.bytes && (!b->data.bytes || a->data.size != b->data.size ||
                               memcmp(a->data.bytes, b->data.bytes, a->data.size) != 0)) ||
            (a->count && !are_alike(a->items, b->items, a->count, twins)))
            return false;
    }
    return true;
}

/* A round lets go of the event whose name it takes over. The loop leaves that out, and leaks the event. */
static bool is_leftover(const struct entry *entry, const struct round *rounds, const struct round *round)
{
    const uint32_t event = entry->operands[0].node;
    return is_call(entry, CALL_clReleaseEvent) && event >= rounds->first_node && event < round->first_node;
}

/* The data that the host stores may differ from round to round. */
static size_t next_to_compare(const struct recording *recording, size_t index, const struct round *rounds,
                              const struct round *round)
{
    while (index < round->end && (recording->entries[index].type == ENTRY_STORE ||
                                  is_leftover(&recording->entries[index], rounds, round)))
        index++;
    return index;
}

/* Only the last round may stop short. */
static bool repeats(const struct recording *recording, const struct round *rounds, const struct round *model,
                    const struct round *later, uint32_t *twins)
{
    for (size_t i = model->first, k = later->first;; i++) {
        i = next_to_compare(recording, i, rounds, model);
        k = next_to_compare(recording, k, rounds, later);
        if (i == model->end || k == later->end)
            return k == later->end && (i == model->end || k == recording->count);
        const struct entry *a = &recording->entries[i];
        const struct entry *b = &recording->entries[k];
        const bool is_same = a->type == b->type && a->call == b->call && a->count == b->count &&
                             are_alike(a->operands, b->operands, a->count, twins);
        /* Later rounds may go on using host memory. It is taken before the loop, so its size must not come
         * from an object of the loop. */
        if (a->type == ENTRY_HOST_MEMORY ? a->operands[0].formula_node >= model->first_node : !is_same)
            return false;
        for (size_t made = 0; made < entry_made_count(a); made++)
            twins[a->made + made] = (is_same ? b : a)->made + made;
        twins[a->event] = a->event ? b->event : NODE_NONE;
        k += is_same;
    }
}

/* Those of the repeat in which the recording ends. Returns how many. */
static size_t find_rounds(const struct recording *recording, struct round *rounds)
{
    size_t count = 0;
    uint32_t node = FIRST_NODE;
    for (size_t i = 0; i < recording->count; i++) {
        const struct entry *entry = &recording->entries[i];
        node += entry_made_count(entry) + (entry->event != NODE_NONE);
        if (entry->type != ENTRY_ROUND)
            continue;
        if (count)
            rounds[count - 1].end = i;
        rounds[count] = (struct round){i + 1, recording->count, node};
        count = entry->operands[0].number ? count + 1 : 0;
    }
    return count;
}

/* Further rounds could release an older object once too often, or take a kernel past the end of a buffer. */
static uint64_t times_to_loop(const struct recording *recording, const struct round *model)
{
    const uint64_t times = recording->entries[model->first - 1].operands[0].number;
    for (size_t i = model->first; i < recording->count; i++) {
        const struct entry *entry = &recording->entries[i];
        if (is_call(entry, CALL_clEnqueueNDRangeKernel) ||
            (name_starts(entry, "clRelease") && entry->operands[0].node < model->first_node))
            return times;
    }
    return capped_product(times, MORE_ROUNDS);
}

void recording_fold_rounds(struct recording *recording)
{
    struct round *rounds = arena_alloc(&recording->arena, recording->count, sizeof *rounds);
    uint32_t *twins = arena_alloc(&recording->arena, recording->node_count, sizeof *twins);
    const size_t count = find_rounds(recording, rounds);
    /* The first round may make what the others go on using. */
    for (const struct round *model = rounds; model < rounds + 2 && model + 1 < rounds + count; model++) {
        for (uint32_t node = 0; node < recording->node_count; node++)
            twins[node] = node;
        const struct round *later = model + 1;
        while (later < rounds + count && repeats(recording, rounds, model, later, twins))
            later++;
        if (later < rounds + count)
            continue;
        recording->count = model->first;
        for (size_t i = model->first; i < model->end; i++)
            if (!is_leftover(&recording->entries[i], rounds, model))
                recording->entries[recording->count++] = recording->entries[i];
        const uint64_t times = times_to_loop(recording, model) - (uint64_t)(model - rounds);
        recording->loop = (struct loop){model->first, recording->count, times};
        return;
    }
}
