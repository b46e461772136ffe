#include "testlib/sort/oracle.h"

#include "base/random.h"
#include "testlib/vectorise.h"

ALSO_FOR_AVX2 static uint64_t sum_of_hashes(uint64_t salt, const uint64_t *keys, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += random_mix(keys[i] + salt);
    return sum;
}

uint64_t sort_hash(const struct sort_params *params, const uint64_t *keys, size_t count)
{
    return sum_of_hashes(params->stream, keys, count);
}

static void note(struct sort_flaw *flaw, uint64_t index, struct sort_element before, struct sort_element at)
{
    if (flaw->count == 0)
        *flaw = (struct sort_flaw){.first = index, .before_first = before, .at_first = at};
    flaw->runs += flaw->count == 0 || flaw->last + 1 != index;
    flaw->count++;
    flaw->last = index;
}

/* Whether whole unsigned keys rise, which is all that the largest sorts need to know. */
static bool plainly_in_order(const struct sort_oracle *oracle, const uint64_t *keys, size_t count)
{
    const struct sort_params *params = oracle->params;
    if (params->pairs || params->descending || params->key->class != ELEMENT_UNSIGNED ||
        params->end_bit - params->begin_bit != sort_key_bits(params))
        return false;
    uint64_t before = oracle->previous.key;
    size_t i = 0;
    for (; i < count && keys[i] >= before; i++)
        before = keys[i];
    return i == count;
}

static void find_flaws(struct sort_oracle *oracle, const uint64_t *keys, const uint64_t *values, size_t count)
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
}

void sort_oracle_feed(struct sort_oracle *oracle, const uint64_t *keys, const uint64_t *values, size_t count)
{
    if (count == 0)
        return;
    if (!plainly_in_order(oracle, keys, count))
        find_flaws(oracle, keys, values, count);
    oracle->previous = (struct sort_element){keys[count - 1], oracle->params->pairs ? values[count - 1] : 0};
    oracle->seen += count;
    oracle->hash += sort_hash(oracle->params, keys, count);
}

bool sort_oracle_accepts(const struct sort_oracle *oracle, uint64_t input_hash)
{
    return oracle->seen == oracle->params->size && oracle->hash == input_hash &&
           oracle->disorder.count == 0 && oracle->unstable.count == 0 && oracle->parted.count == 0;
}
