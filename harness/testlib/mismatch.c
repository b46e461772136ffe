#include "testlib/mismatch.h"

#include "device/recorder.h"

#include <string.h>

static bool is_integer(const struct element *element)
{
    return element->lanes == 1 && (element->class == ELEMENT_SIGNED || element->class == ELEMENT_UNSIGNED);
}

/* got - wanted, wrapped to the element's width. */
static int64_t excess(const struct element *element, const void *wanted, const void *got)
{
    return element_signed(element_bits(got, element->size) - element_bits(wanted, element->size),
                          element->size);
}

static void count_patterns(struct mismatch *mismatch, const uint8_t *wanted, const uint8_t *got)
{
    const struct element *element = mismatch->element;
    bool poisoned = true;
    bool zero = true;
    uint32_t flipped = 0;
    for (size_t i = 0; i < element->size; i++) {
        poisoned &= got[i] == POISON_BYTE;
        zero &= got[i] == 0;
        flipped += (uint32_t)__builtin_popcount(wanted[i] ^ got[i]);
    }
    mismatch->poisoned += poisoned;
    mismatch->zero += zero;
    /* A number that is a little off, as 65 is for 64, often differs in one bit by chance. */
    const int64_t by = is_integer(element) ? excess(element, wanted, got) : 0;
    mismatch->one_bit += flipped == 1 && (by >= 16 || by <= -16);
    mismatch->same_offset +=
        is_integer(element) &&
        excess(element, wanted, got) == excess(element, mismatch->first_wanted, mismatch->first_got);
}

void mismatch_add(struct mismatch *mismatch, uint64_t index, const void *wanted, const void *got)
{
    if (!mismatch->wrong) {
        memcpy(mismatch->first_wanted, wanted, min_u64(mismatch->element->size, LARGEST_ELEMENT));
        memcpy(mismatch->first_got, got, min_u64(mismatch->element->size, LARGEST_ELEMENT));
    }
    const bool new_run = !mismatch->wrong || index != mismatch->last + 1;
    mismatch->run_count += new_run;
    if (mismatch->run_count <= MISMATCH_RUNS) {
        if (new_run)
            mismatch->runs[mismatch->run_count - 1].first = index;
        mismatch->runs[mismatch->run_count - 1].last = index;
    }
    mismatch->last = index;
    mismatch->wrong++;
    count_patterns(mismatch, wanted, got);
}

void mismatch_compare(struct mismatch *mismatch, uint64_t first, size_t count, const void *wanted,
                      const void *got)
{
    const size_t size = mismatch->element->size;
    if (!count || memcmp(wanted, got, count * size) == 0)
        return;
    if (mismatch->test && !mismatch->wrong)
        recorder_expect(mismatch->test, got, wanted, count * size,
                        size / max_u64(mismatch->element->lanes, 1));
    for (size_t i = 0; i < count; i++) {
        const uint8_t *want = (const uint8_t *)wanted + i * size;
        const uint8_t *have = (const uint8_t *)got + i * size;
        if (memcmp(want, have, size) != 0)
            mismatch_add(mismatch, first + i, want, have);
    }
}

/* What all the wrong elements have in common, or "". */
static const char *pattern_of(const struct mismatch *mismatch, struct arena *arena)
{
    if (mismatch->poisoned == mismatch->wrong)
        return ", never written";
    if (mismatch->zero == mismatch->wrong)
        return mismatch->wrong > 1 ? ", all zero" : ", zero";
    if (mismatch->same_offset == mismatch->wrong && mismatch->wrong > 1) {
        const int64_t by = excess(mismatch->element, mismatch->first_wanted, mismatch->first_got);
        return arena_printf(arena, ", each too %s by %" PRIu64, by > 0 ? "high" : "low",
                            by > 0 ? (uint64_t)by : -(uint64_t)by);
    }
    if (mismatch->one_bit == mismatch->wrong)
        return mismatch->wrong > 1 ? ", each by one flipped bit" : ", by one flipped bit";
    if (mismatch->displaced)
        return arena_printf(arena, ", beginning with the data that belongs at index %" PRIu64,
                            mismatch->source);
    if (mismatch->poisoned > mismatch->wrong / 2)
        return arena_printf(arena, ", %" PRIu64 " of them never written", mismatch->poisoned);
    return "";
}

static void describe_first(struct test *test, const struct mismatch *mismatch)
{
    const uint64_t first = mismatch->runs[0].first;
    const char *boundary = "";
    if (first && mismatch->group > 1 && first % mismatch->group == 0)
        boundary =
            arena_printf(test_arena(test), "; %" PRIu64 " = %" PRIu64 " x %" PRIu64 ", a work-group boundary",
                         first, first / mismatch->group, mismatch->group);
    test_detail(test, "index %" PRIu64 ": expected %s, got %s%s", first,
                element_show(mismatch->element, mismatch->first_wanted).text,
                element_show(mismatch->element, mismatch->first_got).text, boundary);
}

static void describe_runs(struct test *test, const struct mismatch *mismatch)
{
    struct arena *arena = test_arena(test);
    const char *runs = "";
    for (size_t i = 0; i < min_u64(mismatch->run_count, MISMATCH_RUNS); i++) {
        runs = arena_printf(arena, "%s%s%" PRIu64, runs, i ? ", " : "", mismatch->runs[i].first);
        if (mismatch->runs[i].last != mismatch->runs[i].first)
            runs = arena_printf(arena, "%s..%" PRIu64, runs, mismatch->runs[i].last);
    }
    if (mismatch->run_count > MISMATCH_RUNS)
        runs = arena_printf(arena, "%s, and more up to %" PRIu64 " (%" PRIu64 " ranges in all)", runs,
                            mismatch->last, mismatch->run_count);
    test_detail(test, "wrong indices: %s", runs);
}

bool mismatch_report(struct test *test, const struct mismatch *mismatch, const struct rule *rule)
{
    if (mismatch->wrong)
        test_overrule_refusal(test);
    if (!test_ok(test))
        return false;
    if (!mismatch->wrong) {
        test_checked_bytes(test, mismatch->total * mismatch->element->size);
        return true;
    }
    struct arena *arena = test_arena(test);
    test_observe(test, SYMPTOM_WRONG_DATA, rule,
                 "%s%" PRIu64 " of %" PRIu64 " elements %s at index %" PRIu64 "%s",
                 mismatch->name ? arena_printf(arena, "buffer \"%s\": ", mismatch->name) : "",
                 mismatch->wrong, mismatch->total, mismatch->wrong > 1 ? "differ, the first" : "differs,",
                 mismatch->runs[0].first, pattern_of(mismatch, arena));
    describe_first(test, mismatch);
    if (mismatch->wrong > 1)
        describe_runs(test, mismatch);
    return false;
}
