#include "base/random.h"
#include "testlib/pattern_data.h"

#include <criterion/criterion.h>
#include <string.h>

static const uint64_t stream = 0x1234567890ABCDEF;

static struct pattern_fault fault_in(const uint8_t *data, uint64_t offset, size_t size, uint32_t tag,
                                     size_t piece)
{
    struct pattern_fault fault = {0};
    for (size_t done = 0; done < size; done += piece)
        pattern_compare(&fault, pattern_origin(stream, tag), offset + done, min_u64(piece, size - done),
                        data + done);
    return fault;
}

static void assert_described(const struct pattern_fault *fault, uint32_t tag, uint32_t highest_tag,
                             const char *wanted)
{
    struct strbuf text = {0};
    pattern_describe(&text, fault, stream, tag, highest_tag);
    cr_assert(strstr(strbuf_text(&text), wanted), "got: %s", strbuf_text(&text));
    strbuf_release(&text);
}

Test(pattern, any_part_equals_that_part_of_the_whole)
{
    uint8_t whole[256];
    uint8_t part[101];
    pattern_generate(stream, 4 * GIB - 128, sizeof whole, whole);
    for (uint64_t k = 0; k < 2000; k++) {
        size_t offset = random_at(1, k) % 150;
        size_t size = random_at(2, k) % 100;
        part[size] = 0x5A;
        pattern_generate(stream, 4 * GIB - 128 + offset, size, part);
        cr_assert_arr_eq(part, whole + offset, size);
        cr_assert_eq(part[size], 0x5A);
    }
}

Test(pattern, a_block_is_traced_to_its_place_at_any_alignment)
{
    for (uint64_t k = 0; k < 2000; k++) {
        uint32_t tag = random_at(3, k) % (PATTERN_MAX_TAG + 1);
        uint64_t offset = random_at(4, k) % (4096 * GIB) >> k % 40;
        uint8_t block[PATTERN_BLOCK];
        struct pattern_place place;
        pattern_generate(pattern_origin(stream, tag), offset, sizeof block, block);
        cr_assert(pattern_trace(stream, block, sizeof block, &place));
        cr_assert_eq(place.tag, tag);
        cr_assert_eq(place.offset, offset);
    }
}

Test(pattern, noise_is_not_traced)
{
    for (uint64_t k = 0; k < 2000; k++) {
        uint64_t noise[] = {random_at(5, k), random_at(6, k), random_at(7, k), random_at(8, k)};
        struct pattern_place place;
        cr_assert_not(pattern_trace(stream, (const uint8_t *)noise, sizeof noise, &place));
    }
}

Test(pattern, every_flipped_bit_is_located)
{
    uint8_t data[9001];
    pattern_generate(pattern_origin(stream, 0), 3, sizeof data, data);
    cr_assert_eq(fault_in(data, 3, sizeof data, 0, 5000).runs, 0);
    for (uint64_t k = 0; k < 300; k++) {
        size_t at = k == 0 ? sizeof data - 1 : random_at(9, k) % sizeof data;
        data[at] ^= 1U << k % 8;
        struct pattern_fault fault = fault_in(data, 3, sizeof data, 0, 5000);
        cr_assert(fault.runs == 1 && fault.bytes == 1 && fault.first == at + 3);
        assert_described(&fault, 0, 0, "one flipped bit");
        data[at] ^= 1U << k % 8;
    }
}

Test(pattern, a_misplaced_page_is_named_even_across_reads)
{
    uint8_t data[3 * 4096];
    uint64_t start = 173 * MIB - 4096;
    pattern_generate(pattern_origin(stream, 0), start, sizeof data, data);
    pattern_generate(pattern_origin(stream, 0), 41 * MIB, 4096, data + 4096);
    struct pattern_fault fault = fault_in(data, start, sizeof data, 0, 4099);
    assert_described(&fault, 0, 0, "4 KiB at 173 MiB holds what was written at 41 MiB");

    pattern_generate(pattern_origin(stream, 3), 77, 4096, data + 4096);
    fault = fault_in(data, start, sizeof data, 0, 4099);
    assert_described(&fault, 0, 3, "of buffer 0 holds what was written at byte 77 of buffer 3");
    assert_described(&fault, 0, 2, "stale data");
}

Test(pattern, runs_are_counted_apart)
{
    uint8_t data[1000];
    pattern_generate(pattern_origin(stream, 0), 0, sizeof data, data);
    memset(data + 100, 0, 50);
    memset(data + 700, 0, 10);
    struct pattern_fault fault = fault_in(data, 0, sizeof data, 0, 1000);
    cr_assert(fault.runs == 2 && fault.bytes == 60 && fault.first_run_end == 150 && fault.end == 710);
    assert_described(&fault, 0, 0, "50 bytes at byte 100 holds the byte 0x00 over and over");
}
