#include "kinds/sort/oracle.h"

#include "base/random.h"

uint64_t sort_hash(const struct sort_params *params, const uint64_t *keys, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += random_mix(keys[i] + params->stream);
    return sum;
}

static void note(struct sort_flaw *flaw, uint64_t index, struct sort_element before, struct sort_element at)
{
    if (flaw->count == 0)
        *flaw = (struct sort_flaw){.first = index, .before_first = before, .at_first = at};
    flaw->runs += flaw->count == 0 || flaw->last + 1 != index;
    flaw->count++;
    flaw->last = index;
}

void sort_oracle_feed(struct sort_oracle *oracle, const uint64_t *keys, const uint64_t *values, size_t count)
{
    const struct sort_params params = *oracle->params;
    struct sort_element before = oracle->previous;
    uint64_t field_before = sort_field(&params, before.key);
    for (size_t i = 0; i < count; i++) {
        uint64_t index = oracle->seen + i;
        struct sort_element at = {keys[i], params.pairs ? values[i] : 0};
        uint64_t field = sort_field(&params, at.key);
        if ((params.descending ? field > field_before : field < field_before) && index > 0)
            note(&oracle->disorder, index, before, at);
        if (params.pairs && field == field_before && at.value <= before.value && index > 0)
            note(&oracle->unstable, index, before, at);
        if (params.pairs && (at.value >= params.size || sort_key_at(oracle->params, at.value) != at.key))
            note(&oracle->parted, index, before, at);
        before = at;
        field_before = field;
    }
    oracle->previous = before;
    oracle->seen += count;
    oracle->hash += sort_hash(&params, keys, count);
}

bool sort_oracle_accepts(const struct sort_oracle *oracle, uint64_t input_hash)
{
    return oracle->seen == oracle->params->size && oracle->hash == input_hash &&
           oracle->disorder.count == 0 && oracle->unstable.count == 0 && oracle->parted.count == 0;
}
