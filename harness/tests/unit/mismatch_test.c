#include "device/state.h"
#include "testlib/mismatch.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    COUNT = 1024
};

static uint32_t wanted[COUNT];
static uint32_t got[COUNT];

static void fill(void)
{
    for (uint32_t i = 0; i < COUNT; i++)
        wanted[i] = got[i] = 1000 + 7 * i;
}

/* Compares in two pieces, as a stream does. */
static void expect(const char *message, const char *details)
{
    struct session session = {0};
    struct execution execution = {0};
    struct test test = {.session = &session, .execution = &execution};
    struct mismatch mismatch = {.element = element_named("uint"), .total = COUNT, .group = 256};
    mismatch_compare(&mismatch, 0, 600, wanted, got);
    mismatch_compare(&mismatch, 600, COUNT - 600, wanted + 600, got + 600);

    cr_expect_eq(mismatch_report(&test, &mismatch, NULL), message == NULL);
    cr_expect_eq(test.outcome.bytes_checked, message ? 0 : sizeof got);
    if (message)
        cr_expect_str_eq(test.outcome.observation.message, message);
    cr_expect_str_eq(strbuf_text(&test.outcome.details), details);
    outcome_release(&test.outcome);
    arena_release(&test.arena);
}

Test(mismatch, right_data_counts_as_checked, .init = fill)
{
    expect(NULL, "");
}

Test(mismatch, a_constant_offset_from_a_group_boundary, .init = fill)
{
    for (size_t i = 512; i < COUNT; i++)
        got[i] -= 5;
    expect("512 of 1024 elements differ, the first at index 512, each too low by 5",
           "index 512: expected 4584, got 4579; 512 = 2 x 256, a work-group boundary\nwrong indices: "
           "512..1023\n");
}

Test(mismatch, poison_in_several_runs, .init = fill)
{
    for (size_t i = 10; i < 70; i += 10)
        memset(&got[i], POISON_BYTE, 2 * sizeof *got);
    expect("12 of 1024 elements differ, the first at index 10, never written",
           "index 10: expected 1070, got 2779096485\nwrong indices: 10..11, 20..21, 30..31, 40..41, and more "
           "up to "
           "61 (6 ranges in all)\n");
}

Test(mismatch, one_flipped_bit_in_the_last_element, .init = fill)
{
    got[COUNT - 1] ^= 1U << 20;
    expect("1 of 1024 elements differs, at index 1023, by one flipped bit",
           "index 1023: expected 8161, got 1056737\n");
}

Test(mismatch, one_too_many_is_no_flipped_bit, .init = fill)
{
    got[0]++;
    expect("1 of 1024 elements differs, at index 0", "index 0: expected 1000, got 1001\n");
}

Test(element, shows_each_class)
{
    const struct element pair = {"float2", "", 8, ELEMENT_FLOAT, 2};
    const struct element raw = {"record", "", 32, ELEMENT_BYTES, 1};
    const uint8_t bytes[32] = {0xAB, 1};
    cr_expect_str_eq(element_show(element_named("char"), &(int8_t){-3}).text, "-3");
    cr_expect_str_eq(element_show(element_named("long"), &(int64_t){INT64_MIN}).text, "-9223372036854775808");
    cr_expect_str_eq(element_show(&pair, (float[]){1.5F, -2}).text, "1.5,-2");
    cr_expect_str_eq(element_show(&raw, bytes).text, "0xab01000000000000000000000000000000000000...");
}
