#include "base/random.h"
#include "testlib/sort/ledger.h"
#include "testlib/sort/oracle.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST = 300,
    ROUNDS = 600
};

static const char *const types[] = {"int", "uint", "long", "ulong", "float", "double"};

/* The order by the C language's own types and libm, which knows nothing of ranks. */
static bool at_most(const struct element *type, uint64_t a, uint64_t b)
{
    if (type->class == ELEMENT_UNSIGNED)
        return a <= b;
    if (type->class == ELEMENT_SIGNED)
        return type->size == 4 ? (int32_t)a <= (int32_t)b : (int64_t)a <= (int64_t)b;
    uint64_t wide[] = {a, b};
    uint32_t narrow[] = {(uint32_t)a, (uint32_t)b};
    float floats[2];
    double doubles[2];
    memcpy(floats, narrow, sizeof floats);
    memcpy(doubles, wide, sizeof doubles);
    return type->size == 4 ? totalorderf(&floats[0], &floats[1]) : totalorder(&doubles[0], &doubles[1]);
}

struct sample {
    struct sort_params params;
    uint64_t input_hash;
    uint64_t keys[MOST];
    uint64_t values[MOST];
};

static void swap(uint64_t *numbers, size_t a, size_t b)
{
    uint64_t kept = numbers[a];
    numbers[a] = numbers[b];
    numbers[b] = kept;
}

static bool in_order(const struct sort_params *params, uint64_t first, uint64_t second)
{
    uint64_t a = params->descending ? second : first;
    uint64_t b = params->descending ? first : second;
    if (params->end_bit - params->begin_bit == sort_key_bits(params))
        return at_most(params->key, a, b);
    uint128_t modulus = (uint128_t)1 << params->end_bit;
    return sort_rank(params->key, a) % modulus >> params->begin_bit <= sort_rank(params->key, b) % modulus >>
           params->begin_bit;
}

/* A random test of at least two keys, rightly sorted by insertion. */
static void draw(struct sample *sample, uint64_t seed)
{
    struct sort_params *params = &sample->params;
    uint64_t stream = random_mix(seed + 1);
    *params = (struct sort_params){.key = element_named(types[seed % 6]),
                                   .input = (enum sort_input)(seed / 6 % 6),
                                   .descending = random_at(stream, 0) % 2,
                                   .pairs = random_at(stream, 1) % 2,
                                   .size = 2 + random_at(stream, 2) % (MOST - 1),
                                   .stream = stream};
    params->end_bit = sort_key_bits(params);
    if (random_at(stream, 3) % 3 == 0) {
        params->end_bit -= (uint32_t)(random_at(stream, 4) % params->end_bit);
        params->begin_bit = (uint32_t)(random_at(stream, 5) % params->end_bit);
    }
    sort_keys_at(params, 0, params->size, sample->keys);
    sample->input_hash = sort_hash(params, sample->keys, params->size);
    for (size_t i = 0; i < params->size; i++) {
        sample->values[i] = i;
        for (size_t k = i; k > 0 && !in_order(params, sample->keys[k - 1], sample->keys[k]); k--) {
            swap(sample->keys, k - 1, k);
            swap(sample->values, k - 1, k);
        }
    }
}

static struct sort_oracle feed(const struct sample *sample, size_t cut)
{
    struct sort_oracle oracle = {.params = &sample->params};
    sort_oracle_feed(&oracle, sample->keys, sample->values, cut);
    sort_oracle_feed(&oracle, sample->keys + cut, sample->values + cut, sample->params.size - cut);
    return oracle;
}

Test(sort_order, ranks_agree_with_the_types_own_order)
{
    size_t wrong = 0;
    for (size_t t = 0; t < COUNT_OF(types); t++) {
        const struct element *type = element_named(types[t]);
        uint64_t keys[SORT_EXTREME_COUNT + 64];
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            keys[i] =
                i < SORT_EXTREME_COUNT ? sort_extreme(type, i) : random_at(t, i) >> (64 - 8 * type->size);
        for (size_t a = 0; a < COUNT_OF(keys); a++) {
            for (size_t b = 0; b < COUNT_OF(keys); b++)
                wrong +=
                    (sort_rank(type, keys[a]) <= sort_rank(type, keys[b])) != at_most(type, keys[a], keys[b]);
        }
    }
    cr_expect_eq(wrong, 0);
}

Test(sort_input, floating_extremes_have_every_class_in_both_signs)
{
    for (size_t size = 4; size <= 8; size += 4) {
        uint32_t seen[2] = {0};
        for (size_t i = 0; i < SORT_EXTREME_COUNT; i++) {
            uint64_t bits = sort_extreme(element_named(size == 4 ? "float" : "double"), i);
            float narrow = 0;
            double wide = 0;
            memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
            memcpy(&wide, &bits, sizeof wide);
            seen[bits >> (8 * size - 1)] |= 1U << (size == 4 ? fpclassify(narrow) : fpclassify(wide));
        }
        uint32_t all =
            1U << FP_NAN | 1U << FP_INFINITE | 1U << FP_ZERO | 1U << FP_SUBNORMAL | 1U << FP_NORMAL;
        cr_expect(seen[0] == all && seen[1] == all);
    }
}

Test(sort_input, each_input_is_what_its_name_says)
{
    for (size_t t = 0; t < COUNT_OF(types); t++) {
        for (enum sort_input input = SORT_RANDOM; input <= SORT_EXTREMES; input++) {
            struct sort_params params = {
                .key = element_named(types[t]), .input = input, .size = MOST, .stream = t};
            uint64_t keys[MOST];
            size_t rises = 0;
            size_t distinct = 0;
            sort_keys_at(&params, 0, MOST, keys);
            for (size_t i = 0; i < MOST; i++) {
                size_t first = 0;
                while (keys[first] != sort_key_at(&params, i))
                    first++;
                distinct += first == i;
                rises += i > 0 && !at_most(params.key, keys[i], keys[i - 1]);
            }
            const size_t wanted[] = {MOST, MOST, MOST, 1, 7, SORT_EXTREME_COUNT};
            cr_expect_eq(distinct, wanted[input], "%s, input %d", types[t], input);
            cr_expect_eq(rises == MOST - 1, input == SORT_SORTED);
            cr_expect_eq(rises == 0, input == SORT_REVERSED || input == SORT_ALL_EQUAL);
        }
    }
}

Test(sort_oracle, accepts_every_right_output_and_no_shorter_one)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        struct sample sample;
        draw(&sample, seed);
        struct sort_oracle oracle = feed(&sample, random_at(1, seed) % sample.params.size);
        cr_assert(sort_oracle_accepts(&oracle, sample.input_hash), "seed %" PRIu64, seed);
        oracle.seen--;
        cr_assert_not(sort_oracle_accepts(&oracle, sample.input_hash));
    }
}

Test(sort_oracle, locates_swapped_neighbours_even_across_chunks)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        struct sample sample;
        draw(&sample, seed);
        size_t at = 1 + random_at(2, seed) % (sample.params.size - 1);
        swap(sample.keys, at - 1, at);
        swap(sample.values, at - 1, at);
        bool tie = in_order(&sample.params, sample.keys[at - 1], sample.keys[at]);
        struct sort_oracle oracle = feed(&sample, seed % 2 ? at : 0);
        const struct sort_flaw *flaw = tie ? &oracle.unstable : &oracle.disorder;
        bool harmless = tie && !sample.params.pairs;
        cr_assert_eq(sort_oracle_accepts(&oracle, sample.input_hash), harmless, "seed %" PRIu64, seed);
        cr_assert(harmless || (flaw->count == 1 && flaw->first == at), "seed %" PRIu64, seed);
    }
}

Test(sort_oracle, rejects_a_doubled_element_and_a_flipped_bit)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        struct sample right;
        draw(&right, seed);
        size_t at = 1 + random_at(3, seed) % (right.params.size - 1);

        struct sample sample = right;
        sample.keys[at] = sample.keys[at - 1];
        sample.values[at] = sample.values[at - 1];
        struct sort_oracle oracle = feed(&sample, at);
        bool same = !right.params.pairs && right.keys[at] == right.keys[at - 1];
        cr_assert_eq(sort_oracle_accepts(&oracle, right.input_hash), same, "seed %" PRIu64, seed);

        sample = right;
        uint64_t *target = right.params.pairs && seed % 5 < 3 ? sample.values : sample.keys;
        target[at] ^= UINT64_C(1) << random_at(4, seed) % sort_key_bits(&right.params);
        oracle = feed(&sample, at);
        cr_assert_not(sort_oracle_accepts(&oracle, right.input_hash), "seed %" PRIu64, seed);
    }
}

Test(sort_oracle, rejects_changes_that_keep_the_sum_and_the_xor)
{
    struct sort_params params = {.key = element_named("uint"), .end_bit = 32, .size = 2};
    struct sort_oracle oracle = {.params = &params};
    sort_oracle_feed(&oracle, (const uint64_t[]){1, 2}, NULL, 2);
    cr_expect_not(sort_oracle_accepts(&oracle, sort_hash(&params, (const uint64_t[]){0, 3}, 2)));
}

static void enter(struct ledger *ledger, uint64_t key, size_t copies, int64_t sign)
{
    for (size_t i = 0; i < copies; i++)
        ledger_enter(ledger, &key, 1, sign);
}

Test(sort_ledger, names_the_lost_and_the_surplus_by_their_copies)
{
    struct ledger *ledger = ledger_create();
    for (uint64_t i = 0; i < 20000; i++) {
        enter(ledger, random_at(5, i), 1, 1);
        enter(ledger, random_at(5, 19999 - i), 1, -1);
    }
    struct ledger_balance balance = ledger_balance(ledger);
    cr_expect(balance.exact && balance.lost == 0 && balance.surplus.named_count == 0);

    enter(ledger, 0, 1, 1);
    enter(ledger, UINT64_MAX, 3, 1);
    enter(ledger, 42, 4, -1);
    balance = ledger_balance(ledger);
    cr_expect(balance.exact && balance.lost == 4);
    cr_assert(balance.missing.named_count == 2 && balance.surplus.named_count == 1);
    cr_expect(balance.missing.named[0].key == UINT64_MAX && balance.missing.named[0].copies == 3);
    cr_expect(balance.missing.named[1].key == 0 && balance.missing.named[1].copies == 1);
    cr_expect(balance.surplus.named[0].key == 42 && balance.surplus.named[0].copies == 4);
    free(ledger);
}

Test(sort_ledger, names_only_true_differences_however_many_there_are)
{
    for (uint64_t lost = 1; lost < 400000; lost *= 5) {
        struct ledger *ledger = ledger_create();
        for (uint64_t i = 0; i < lost; i++) {
            enter(ledger, 2 * i, 1, 1);
            enter(ledger, 2 * i + 1, 1, -1);
        }
        struct ledger_balance balance = ledger_balance(ledger);
        cr_expect(balance.exact ? balance.lost == lost : balance.lost <= lost);
        cr_assert_eq(balance.missing.named_count, min_u64(lost, LEDGER_NAMED));
        for (size_t i = 0; i < balance.missing.named_count; i++) {
            struct ledger_entry entry = balance.missing.named[i];
            cr_expect(entry.key % 2 == 0 && entry.key < 2 * lost && entry.copies == 1);
        }
        free(ledger);
    }
}
