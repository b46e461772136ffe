#include "testlib/pattern_data.h"

#include "base/units.h"

#include <string.h>

#define STEP UINT64_C(0x9E3779B97F4A7C15)
#define INVERSE_STEP UINT64_C(0xF1DE83E19937733D)

enum {
    CELL = sizeof(uint64_t),
    COMPARED_AT_ONCE = 4096
};

/* Its own inverse. */
static uint64_t fold(uint64_t state)
{
    return state ^ state >> 32;
}

uint64_t pattern_origin(uint64_t stream, uint32_t tag)
{
    return stream + tag * PATTERN_TAG_STRIDE * STEP;
}

static void generate_within_cell(uint64_t origin, uint64_t offset, size_t size, uint8_t *out)
{
    uint64_t cell = fold(origin + offset / CELL * STEP);
    memcpy(out, (const uint8_t *)&cell + offset % CELL, size);
}

void pattern_generate(uint64_t origin, uint64_t offset, size_t size, void *out)
{
    uint8_t *bytes = out;
    size_t head = min_u64(size, (CELL - offset % CELL) % CELL);
    size_t cells = (size - head) / CELL;
    size_t tail = head + cells * CELL;
    uint64_t state = origin + (offset + head) / CELL * STEP;

    generate_within_cell(origin, offset, head, bytes);
    for (size_t k = 0; k < cells; k++, state += STEP) {
        uint64_t cell = fold(state);
        memcpy(bytes + head + k * CELL, &cell, CELL);
    }
    generate_within_cell(origin, offset + tail, size - tail, bytes + tail);
}

static void add_wrong_bytes(struct pattern_fault *fault, uint64_t first, uint64_t end)
{
    bool new_run = fault->runs == 0 || first - fault->end >= PATTERN_BLOCK;

    if (fault->runs == 0)
        fault->first = first;
    fault->runs += new_run;
    fault->bytes += end - (new_run ? first : fault->end);
    fault->end = end;
    if (fault->runs == 1)
        fault->first_run_end = end;
}

static void add_differences(struct pattern_fault *fault, uint64_t offset, size_t size, const uint8_t *wanted,
                            const uint8_t *got)
{
    for (size_t block = 0; block < size; block += PATTERN_BLOCK) {
        size_t first = block;
        size_t end = min_u64(block + PATTERN_BLOCK, size);
        while (first < end && wanted[first] == got[first])
            first++;
        while (first < end && wanted[end - 1] == got[end - 1])
            end--;
        if (first < end)
            add_wrong_bytes(fault, offset + first, offset + end);
    }
}

/* The sample may begin in one call's data and end in the next one's. */
static void extend_sample(struct pattern_fault *fault, uint64_t offset, size_t size, const uint8_t *got)
{
    uint64_t next = fault->first + fault->sample_size;

    if (fault->runs == 0 || next < offset || next >= offset + size)
        return;
    size_t length = min_u64(PATTERN_BLOCK - fault->sample_size, offset + size - next);
    memcpy(fault->sample + fault->sample_size, got + (next - offset), length);
    fault->sample_size += length;
}

void pattern_compare(struct pattern_fault *fault, uint64_t origin, uint64_t offset, size_t size,
                     const void *got)
{
    const uint8_t *bytes = got;
    uint8_t wanted[COMPARED_AT_ONCE];

    for (size_t done = 0; done < size; done += sizeof wanted) {
        size_t length = min_u64(sizeof wanted, size - done);
        pattern_generate(origin, offset + done, length, wanted);
        if (memcmp(wanted, bytes + done, length) != 0)
            add_differences(fault, offset + done, length, wanted, bytes + done);
    }
    extend_sample(fault, offset, size, bytes);
}

static uint64_t cell_number(uint64_t stream, const uint8_t *bytes)
{
    uint64_t cell = 0;
    memcpy(&cell, bytes, CELL);
    return (fold(cell) - stream) * INVERSE_STEP;
}

bool pattern_trace(uint64_t stream, const uint8_t *bytes, size_t size, struct pattern_place *place)
{
    /* Any eight bytes decode to some number, so it takes two neighbours to tell data from noise. */
    for (size_t skip = 0; skip < CELL && skip + CELL + CELL <= size; skip++) {
        uint64_t number = cell_number(stream, bytes + skip);
        uint64_t offset = number % PATTERN_TAG_STRIDE * CELL;
        if (cell_number(stream, bytes + skip + CELL) == number + 1 && offset >= skip) {
            *place = (struct pattern_place){(uint32_t)(number / PATTERN_TAG_STRIDE), offset - skip};
            return true;
        }
    }
    return false;
}

/* An offset is never rounded. */
static void add_offset(struct strbuf *out, uint64_t offset)
{
    if (offset != 0 && offset % MIB == 0)
        strbuf_printf(out, "%" PRIu64 " MiB", offset / MIB);
    else
        strbuf_printf(out, "byte %" PRIu64, offset);
}

static void add_hex(struct strbuf *out, const uint8_t *bytes, size_t size)
{
    for (size_t k = 0; k < size; k++)
        strbuf_printf(out, " %02x", bytes[k]);
}

static void describe_untraced(struct strbuf *out, const struct pattern_fault *fault, uint64_t origin,
                              size_t size)
{
    uint8_t wanted[PATTERN_BLOCK];
    int flipped = 0;

    pattern_generate(origin, fault->first, size, wanted);
    for (size_t k = 0; k < size; k++)
        flipped += __builtin_popcount(wanted[k] ^ fault->sample[k]);
    if (size >= CELL && memcmp(fault->sample, fault->sample + 1, size - 1) == 0) {
        strbuf_printf(out, "the byte 0x%02x over and over", fault->sample[0]);
        return;
    }
    strbuf_add(out, "the bytes");
    add_hex(out, fault->sample, min_u64(size, CELL));
    strbuf_add(out, " in place of");
    add_hex(out, wanted, min_u64(size, CELL));
    if (flipped == 1)
        strbuf_add(out, ": one flipped bit");
}

void pattern_describe(struct strbuf *out, const struct pattern_fault *fault, uint64_t stream, uint32_t tag,
                      uint32_t highest_tag)
{
    uint64_t extent = fault->first_run_end - fault->first;
    size_t size = min_u64(fault->sample_size, extent);
    struct pattern_place source;

    strbuf_printf(out, "%s at ", show_bytes(extent).text);
    add_offset(out, fault->first);
    if (highest_tag > 0)
        strbuf_printf(out, " of buffer %" PRIu32, tag);
    strbuf_add(out, " holds ");
    if (size == 0) {
        strbuf_add(out, "wrong data");
    } else if (!pattern_trace(stream, fault->sample, size, &source)) {
        describe_untraced(out, fault, pattern_origin(stream, tag), size);
    } else if (source.tag > highest_tag) {
        strbuf_add(out, "stale data, which an earlier write left in that memory");
    } else {
        strbuf_add(out, "what was written at ");
        add_offset(out, source.offset);
        if (source.tag != tag)
            strbuf_printf(out, " of buffer %" PRIu32, source.tag);
    }
}
