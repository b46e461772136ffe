#include "testlib/sort/check.h"

#include "device/recorder.h"
#include "testlib/sort/ledger.h"
#include "testlib/sort/oracle.h"
#include "testlib/stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK = 256 * SORT_BLOCK,
    MOST_RECORDED = 1 << 24 /* elements */
};

struct check {
    struct test *test;
    const struct sort_params *params;
    const struct sort_layout *layout;
    struct sort_buffers output;
    struct sort_oracle oracle;
    struct ledger *ledger; /* only in the second pass, after wrong keys */
    uint64_t poisoned;
    struct sort_element *sorted; /* for a reproducer, until the first wrong element is found */
};

/* The chunk is poisoned first, so that a read that does nothing cannot pass on what the host had there. */
static void read_chunk(struct test *test, struct buffer *buffer, size_t element_size, uint64_t first,
                       size_t count, uint8_t *chunk)
{
    memset(chunk, POISON_BYTE, count * element_size);
    buffer_read(test, buffer, first * element_size, count * element_size, chunk, NULL);
}

static int compare_elements(const void *one, const void *other, void *params)
{
    const struct sort_element *a = one, *b = other;
    const uint64_t field_a = sort_field(params, a->key), field_b = sort_field(params, b->key);
    if (field_a == field_b)
        return a->value < b->value ? -1 : a->value > b->value;
    return (field_a < field_b) == ((const struct sort_params *)params)->descending ? 1 : -1;
}

/* The oracle needs no sorted copy, but a reproducer compares with one. */
static struct sort_element *sort_on_host(struct test *test, const struct sort_params *params)
{
    struct sort_element *sorted = arena_alloc(test_arena(test), params->size, sizeof *sorted);
    for (uint64_t i = 0; i < params->size; i++)
        sorted[i] = (struct sort_element){sort_key_at(params, i), i};
    qsort_r(sorted, params->size, sizeof *sorted, compare_elements, (void *)params);
    return sorted;
}

/* Without values the sort need not be stable, so keys that agree in the sorted bits may stand in any order.
 */
static bool has_one_place(const struct check *check, uint64_t index)
{
    const struct sort_params *params = check->params;
    const uint64_t field = sort_field(params, check->sorted[index].key);
    return params->pairs || params->end_bit - params->begin_bit == sort_key_bits(params) ||
           ((index == 0 || sort_field(params, check->sorted[index - 1].key) != field) &&
            (index + 1 == params->size || sort_field(params, check->sorted[index + 1].key) != field));
}

static void expect_sorted(struct check *check, uint64_t first, size_t count, const uint8_t *got, size_t width,
                          bool are_values)
{
    for (size_t i = 0; check->sorted && i < count; i++) {
        const struct sort_element *element = &check->sorted[first + i];
        uint8_t wanted[sizeof(uint64_t)];
        sort_pack(are_values ? &element->value : &element->key, width, 1, wanted);
        if (has_one_place(check, first + i) && memcmp(got + i * width, wanted, width) != 0) {
            recorder_expect(check->test, got + i * width, wanted, width, width);
            check->sorted = NULL;
        }
    }
}

static void read_output(struct check *check, void (*visit)(struct check *, const uint64_t *keys,
                                                           const uint64_t *values, size_t count))
{
    uint64_t size = check->params->size;
    size_t key_size = check->params->key->size;
    size_t value_size = check->output.values != NULL ? check->layout->position->size : 0;
    size_t room = min_u64(max_u64(size, 1), CHUNK) * sizeof(uint64_t);
    uint8_t *key_chunk = xmalloc(2 * room);
    uint8_t *value_chunk = key_chunk + room;
    for (uint64_t first = 0; first < size; first += CHUNK) {
        size_t count = min_u64(size - first, CHUNK);
        read_chunk(check->test, check->output.keys, key_size, first, count, key_chunk);
        if (value_size > 0)
            read_chunk(check->test, check->output.values, value_size, first, count, value_chunk);
        if (!test_ok(check->test))
            break;
        expect_sorted(check, first, count, key_chunk, key_size, false);
        expect_sorted(check, first, value_size ? count : 0, value_chunk, value_size, true);
        for (size_t done = 0; done < count; done += SORT_BLOCK) {
            uint64_t keys[SORT_BLOCK];
            uint64_t values[SORT_BLOCK];
            size_t block = min_u64(count - done, SORT_BLOCK);
            sort_widen(key_chunk + done * key_size, key_size, block, keys);
            if (value_size > 0)
                sort_widen(value_chunk + done * value_size, value_size, block, values);
            visit(check, keys, value_size > 0 ? values : NULL, block);
        }
    }
    free(key_chunk);
}

static void feed_oracle(struct check *check, const uint64_t *keys, const uint64_t *values, size_t count)
{
    sort_oracle_feed(&check->oracle, keys, values, count);
}

static void feed_ledger(struct check *check, const uint64_t *keys, const uint64_t *values, size_t count)
{
    (void)values;
    uint64_t poison_key = UINT64_MAX / 0xFF * POISON_BYTE >> (64 - sort_key_bits(check->params));
    for (size_t i = 0; i < count; i++)
        check->poisoned += keys[i] == poison_key;
    ledger_enter(check->ledger, keys, count, -1);
}

static struct shown show_key(const struct sort_params *params, uint64_t key)
{
    uint32_t narrow = (uint32_t)key;
    return element_show(params->key, params->key->size == sizeof narrow ? (const void *)&narrow : &key);
}

/* The first position at which the input has this key, or the size where it has none. */
static uint64_t find_in_input(const struct check *check, uint64_t key)
{
    uint64_t index = 0;
    for (; index < check->params->size && sort_key_at(check->params, index) != key; index++) {
        if (index % CHUNK == 0)
            test_progress(check->test);
    }
    return index;
}

static void detail_keys(const struct check *check, const struct ledger_side *side, const char *fate)
{
    for (size_t i = 0; i < side->named_count; i++) {
        struct ledger_entry entry = side->named[i];
        struct shown key = show_key(check->params, entry.key);
        uint64_t source = find_in_input(check, entry.key);
        const char *copies = entry.copies == 1 ? "copy" : "copies";
        if (source == check->params->size)
            test_detail(check->test, "not from the input: %s, %" PRIu64 " %s", key.text, entry.copies,
                        copies);
        else
            test_detail(check->test, "%s: %s, %" PRIu64 " %s; first at [%" PRIu64 "] of the input", fate,
                        key.text, entry.copies, copies, source);
    }
}

static struct ledger_balance balance_keys(struct check *check)
{
    check->ledger = ledger_create();
    for (uint64_t first = 0; first < check->params->size; first += SORT_BLOCK) {
        uint64_t keys[SORT_BLOCK];
        size_t count = min_u64(check->params->size - first, SORT_BLOCK);
        sort_keys_at(check->params, first, count, keys);
        ledger_enter(check->ledger, keys, count, 1);
        test_progress(check->test);
    }
    read_output(check, feed_ledger);
    struct ledger_balance balance = ledger_balance(check->ledger);
    free(check->ledger);
    check->ledger = NULL;
    return balance;
}

/* The first finding is the test's message, and the others are details. */
static void say(const struct check *check, const char *text)
{
    if (test_ok(check->test))
        test_observe(check->test, SYMPTOM_WRONG_DATA, test_rule(check->test), "%s", text);
    else
        test_detail(check->test, "%s", text);
}

/* `balance` is NULL where the output could not be read again. */
static void report_lost_keys(const struct check *check, const struct ledger_balance *balance)
{
    if (balance == NULL) {
        say(check, "the output's keys are not those of the input");
        return;
    }
    if (balance->exact && balance->lost == 0) {
        say(check, "the output's keys were not those of the input when first read, and were when read again");
        return;
    }
    struct strbuf text = {0};
    strbuf_printf(&text, "keys were lost: %s%" PRIu64 " of %" PRIu64, balance->exact ? "" : "at least ",
                  max_u64(balance->lost, 1), check->params->size);
    if (check->poisoned > 0)
        strbuf_printf(&text, "; still poison: %" PRIu64, check->poisoned);
    say(check, strbuf_text(&text));
    strbuf_release(&text);
    detail_keys(check, &balance->missing, "lost");
    detail_keys(check, &balance->surplus, "doubled");
}

static void add_element(struct strbuf *text, const struct check *check, uint64_t index,
                        struct sort_element element)
{
    strbuf_printf(text, "[%" PRIu64 "] is %s", index, show_key(check->params, element.key).text);
    if (check->params->pairs)
        strbuf_printf(text, " with value %" PRIu64, element.value);
}

static void report_flaw(const struct check *check, const struct sort_flaw *flaw, const char *what)
{
    if (flaw->count == 0)
        return;
    struct strbuf text = {0};
    strbuf_printf(&text, "%s from element %" PRIu64 " on: %" PRIu64 " of %" PRIu64, what, flaw->first,
                  flaw->count, check->params->size);
    if (flaw->count > 1)
        strbuf_printf(&text, ", in %" PRIu64 " %s up to element %" PRIu64, flaw->runs,
                      flaw->runs == 1 ? "run" : "runs", flaw->last);
    say(check, strbuf_text(&text));

    strbuf_truncate(&text, 0);
    if (flaw->first > 0) {
        add_element(&text, check, flaw->first - 1, flaw->before_first);
        strbuf_add(&text, ", ");
    }
    add_element(&text, check, flaw->first, flaw->at_first);
    uint64_t tile = check->layout->tile;
    if (flaw->first > 0 && tile > 1 && flaw->first % tile == 0)
        strbuf_printf(&text, "; %" PRIu64 " = %" PRIu64 " x %" PRIu64 ", a work-group boundary", flaw->first,
                      flaw->first / tile, tile);
    test_detail(check->test, "%s", strbuf_text(&text));
    strbuf_release(&text);
}

bool sort_check(struct test *test, const struct sort_params *params, const struct sort_layout *layout,
                struct sort_buffers output, uint64_t input_hash)
{
    struct check check = {test, params, layout, output, .oracle = {.params = params}};
    if (recorder_is_on(test) && params->size <= MOST_RECORDED)
        check.sorted = sort_on_host(test, params);
    read_output(&check, feed_oracle);
    bool complete = test_ok(test);
    if (!complete) {
        if (check.oracle.disorder.count + check.oracle.parted.count + check.oracle.unstable.count == 0)
            return true;
        test_overrule_refusal(test);
    }
    if (sort_oracle_accepts(&check.oracle, input_hash)) {
        test_checked_bytes(test, layout->key_bytes + layout->value_bytes);
        return true;
    }
    if (complete && check.oracle.hash != input_hash) {
        /* A refusal of this second read must not hide the wrong data. */
        test_diagnosis_begin(test);
        struct ledger_balance balance = balance_keys(&check);
        report_lost_keys(&check, test_diagnosis_end(test) ? &balance : NULL);
    }
    report_flaw(&check, &check.oracle.disorder, "out of order");
    report_flaw(&check, &check.oracle.parted, "values parted from their keys");
    report_flaw(&check, &check.oracle.unstable, "not stable");
    return false;
}
