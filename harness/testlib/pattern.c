#include "testlib/pattern.h"

#include "base/embedded.h"
#include "base/random.h"
#include "device/recorder.h"
#include "testlib/pattern_kernels.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Reads are cut at other places than writes, and at odd ones. */
    WRITE_PIECE = 1 << 20,
    READ_PIECE = 1000003,
    SPOT = 4096,
    RANDOM_SPOTS = 16
};

const char *const pattern_path_names[] = {"transfer", "kernel", "map", "copy", NULL};

struct pattern {
    struct test *test;
    struct pattern_setup setup;
    struct pattern_kernels kernels;
    uint8_t *piece;
    struct buffer *staging;
    uint32_t highest_tag;
};

/* A buffer under check, and what the host has found in it so far. */
struct inspection {
    struct buffer *buffer;
    uint32_t tag;
    uint64_t origin;
    enum pattern_path host_path;
    struct pattern_fault fault;
};

uint64_t pattern_program(void)
{
    return hash_text(0, "kernels/pattern.cl");
}

static uint64_t piece_size(const struct pattern *pattern, uint64_t usual)
{
    return pattern->setup.piece ? pattern->setup.piece : usual;
}

struct pattern *pattern_open(struct test *test, const struct pattern_setup *setup)
{
    struct pattern *pattern = arena_alloc(test_arena(test), 1, sizeof *pattern);

    *pattern = (struct pattern){.test = test, .setup = *setup};
    if (!setup->rule)
        pattern->setup.rule = test_rule(test);
    pattern->piece = test_host_memory(test, piece_size(pattern, WRITE_PIECE));
    if (setup->copies)
        pattern->staging = buffer_create(test, CL_MEM_READ_WRITE, piece_size(pattern, WRITE_PIECE), NULL);
    if (setup->kernels)
        pattern->kernels = pattern_kernels_open(test);
    return pattern;
}

void pattern_renew(struct pattern *pattern)
{
    pattern->setup.stream += UINT64_C(0xD1B54A32D192ED03);
}

/* Generating or comparing a piece of many GiB takes seconds, with no OpenCL call to show for them. */
static void generate(struct test *test, uint64_t origin, uint64_t offset, uint64_t size, uint8_t *out)
{
    for (uint64_t done = 0; done < size; done += WRITE_PIECE) {
        pattern_generate(origin, offset + done, min_u64(WRITE_PIECE, size - done), out + done);
        test_progress(test);
    }
}

static void compare(struct test *test, struct inspection *inspection, uint64_t offset, uint64_t size,
                    const uint8_t *got)
{
    for (uint64_t done = 0; done < size && test_ok(test); done += WRITE_PIECE) {
        const uint64_t length = min_u64(WRITE_PIECE, size - done);
        const bool was_right = inspection->fault.runs == 0;
        pattern_compare(&inspection->fault, inspection->origin, offset + done, length, got + done);
        if (was_right && inspection->fault.runs > 0 && recorder_is_on(test)) {
            void *wanted = xmalloc(length);
            pattern_generate(inspection->origin, offset + done, length, wanted);
            recorder_expect(test, got + done, wanted, length, 1);
            free(wanted);
        }
        test_progress(test);
    }
}

static void write_piece(struct pattern *pattern, struct buffer *buffer, uint64_t origin, uint64_t offset,
                        uint64_t size, enum pattern_path path)
{
    struct test *test = pattern->test;

    if (path == PATTERN_BY_MAP) {
        uint8_t *mapped = buffer_map(test, buffer, CL_MAP_WRITE, offset, size, NULL);
        if (!test_ok(test))
            return;
        generate(test, origin, offset, size, mapped);
        buffer_unmap(test, buffer, mapped, NULL);
        return;
    }
    generate(test, origin, offset, size, pattern->piece);
    if (path == PATTERN_BY_COPY) {
        buffer_write(test, pattern->staging, 0, size, pattern->piece, NULL);
        buffer_copy(test, pattern->staging, buffer, 0, offset, size, NULL);
    } else {
        buffer_write(test, buffer, offset, size, pattern->piece, NULL);
    }
}

static uint64_t origin_for_writing(struct pattern *pattern, uint32_t tag)
{
    if (tag > pattern->highest_tag)
        pattern->highest_tag = tag;
    return pattern_origin(pattern->setup.stream, tag);
}

void pattern_write_memory(struct pattern *pattern, void *memory, size_t size, uint32_t tag)
{
    generate(pattern->test, origin_for_writing(pattern, tag), 0, size, memory);
    recorder_store(pattern->test, memory, size);
}

void pattern_write(struct pattern *pattern, struct buffer *buffer, uint32_t tag, enum pattern_path path)
{
    uint64_t origin = origin_for_writing(pattern, tag);
    uint64_t size = buffer_size(buffer);
    uint64_t piece = piece_size(pattern, WRITE_PIECE);

    if (path == PATTERN_BY_KERNEL) {
        pattern_kernels_write(&pattern->kernels, buffer, origin);
        return;
    }
    for (uint64_t offset = 0; offset < size && test_ok(pattern->test); offset += piece)
        write_piece(pattern, buffer, origin, offset, min_u64(piece, size - offset), path);
    test_finish(pattern->test);
}

static void inspect_piece(struct pattern *pattern, struct inspection *inspection, uint64_t offset,
                          uint64_t size)
{
    struct test *test = pattern->test;
    struct buffer *buffer = inspection->buffer;

    if (inspection->host_path == PATTERN_BY_MAP) {
        uint8_t *mapped = buffer_map(test, buffer, CL_MAP_READ, offset, size, NULL);
        compare(test, inspection, offset, size, mapped);
        buffer_unmap(test, buffer, mapped, NULL);
        return;
    }
    /* The piece may still hold these very bytes from their write, which would hide a read that did nothing.
     */
    if (offset == 0)
        memset(pattern->piece, 0, size);
    if (inspection->host_path == PATTERN_BY_COPY) {
        if (offset == 0)
            buffer_write(test, pattern->staging, 0, size, pattern->piece, NULL);
        buffer_copy(test, buffer, pattern->staging, offset, 0, size, NULL);
        buffer_read(test, pattern->staging, 0, size, pattern->piece, NULL);
    } else {
        buffer_read(test, buffer, offset, size, pattern->piece, NULL);
    }
    compare(test, inspection, offset, size, pattern->piece);
}

static void inspect_range(struct pattern *pattern, struct inspection *inspection, uint64_t offset,
                          uint64_t end)
{
    uint64_t piece = piece_size(pattern, READ_PIECE);

    for (; offset < end && test_ok(pattern->test); offset += piece)
        inspect_piece(pattern, inspection, offset, min_u64(piece, end - offset));
}

static void inspect_spot(struct pattern *pattern, struct inspection *inspection, uint64_t middle)
{
    uint64_t end = min_u64(middle + SPOT / 2, buffer_size(inspection->buffer));

    if (inspection->fault.runs == 0)
        inspect_range(pattern, inspection, middle - min_u64(middle, SPOT / 2), end);
}

static void inspect_spots(struct pattern *pattern, struct inspection *inspection)
{
    uint64_t size = buffer_size(inspection->buffer);

    for (uint64_t boundary = 0; boundary < size; boundary += GIB)
        inspect_spot(pattern, inspection, boundary);
    if (size > SPOT / 2)
        inspect_spot(pattern, inspection, size);
    for (uint64_t k = 0; k < min_u64(RANDOM_SPOTS, size / SPOT); k++)
        inspect_spot(pattern, inspection, random_at(inspection->origin, k) % size);
}

static void report_fault(struct pattern *pattern, const struct pattern_fault *fault, uint32_t tag,
                         const char *reader)
{
    struct strbuf text = {0};

    test_overrule_refusal(pattern->test);
    pattern_describe(&text, fault, pattern->setup.stream, tag, pattern->highest_tag);
    test_observe(pattern->test, SYMPTOM_WRONG_DATA, pattern->setup.rule, "%s", strbuf_text(&text));
    test_detail(pattern->test,
                "seen by %s: %" PRIu64 " bytes are wrong, from byte %" PRIu64 " to byte %" PRIu64, reader,
                fault->bytes, fault->first, fault->end - 1);
    if (fault->runs > 1)
        test_detail(pattern->test, "they lie in %" PRIu64 " runs, and the first ends at byte %" PRIu64,
                    fault->runs, fault->first_run_end - 1);
    strbuf_release(&text);
}

/* The fault as far as the kernel can tell it: in whole blocks, and as if the wrong ones were one run. */
static struct pattern_fault fault_seen_by_kernel(struct pattern *pattern, const struct inspection *inspection,
                                                 const struct pattern_survey *survey)
{
    uint64_t size = buffer_size(inspection->buffer);
    uint64_t first = min_u64(survey->first_wrong, (size - 1) / PATTERN_BLOCK);
    struct pattern_survey block = pattern_kernels_survey(&pattern->kernels, inspection->buffer,
                                                         inspection->origin, first, first + 1, false);
    struct pattern_fault fault = {.runs = 1, .first = first * PATTERN_BLOCK};

    fault.bytes = min_u64(survey->wrong * PATTERN_BLOCK, size - fault.first);
    fault.first_run_end = fault.first + fault.bytes;
    fault.end = min_u64((survey->last_wrong + 1) * PATTERN_BLOCK, size);
    fault.sample_size = test_ok(pattern->test) ? min_u64(PATTERN_BLOCK, fault.bytes) : 0;
    memcpy(fault.sample, block.sample, sizeof fault.sample);
    return fault;
}

/* The host's view is exact, so the kernel's is reported only where the host sees nothing wrong. */
static void locate_fault(struct pattern *pattern, struct inspection *inspection,
                         const struct pattern_survey *survey)
{
    struct pattern_fault fault = fault_seen_by_kernel(pattern, inspection, survey);

    inspect_range(pattern, inspection, fault.first, fault.end);
    if (inspection->fault.runs > 0)
        return;
    bool host_has_read = test_ok(pattern->test);
    report_fault(pattern, &fault, inspection->tag, "kernel");
    if (host_has_read)
        test_detail(pattern->test, "the host reads the right data there, so the two see different memory");
}

/* The planted mismatch: the kernel is told to expect other data in the last block. */
static bool finds_planted_mismatch(struct pattern *pattern, const struct inspection *inspection,
                                   uint64_t blocks)
{
    /* This changes the first byte of every cell, which is all that the last block may have. */
    uint64_t other_origin = inspection->origin + (UINT64_C(1) << 32);
    struct pattern_survey survey =
        pattern_kernels_survey(&pattern->kernels, inspection->buffer, other_origin, blocks - 1, blocks, true);

    return survey.wrong == 1 && survey.first_wrong == blocks - 1;
}

/* A spot shows only part of a fault. One that a second read does not show again still stands. */
static void widen_fault(struct pattern *pattern, struct inspection *inspection)
{
    struct pattern_fault at_spot = inspection->fault;

    inspection->fault = (struct pattern_fault){0};
    inspect_range(pattern, inspection, 0, buffer_size(inspection->buffer));
    if (inspection->fault.runs == 0)
        inspection->fault = at_spot;
}

static void inspect_by_kernel(struct pattern *pattern, struct inspection *inspection)
{
    struct test *test = pattern->test;
    uint64_t blocks = divide_up(buffer_size(inspection->buffer), PATTERN_BLOCK);
    struct pattern_survey survey =
        pattern_kernels_survey(&pattern->kernels, inspection->buffer, inspection->origin, 0, blocks, false);

    if (survey.wrong > 0) {
        locate_fault(pattern, inspection, &survey);
    } else if (survey.visited != blocks) {
        test_observe(test, SYMPTOM_WRONG_DATA, pattern->setup.rule,
                     "the checking kernel counted %" PRIu64 " of the buffer's %" PRIu64 " blocks",
                     survey.visited, blocks);
    } else if (!finds_planted_mismatch(pattern, inspection, blocks)) {
        test_observe(test, SYMPTOM_WRONG_DATA, pattern->setup.rule,
                     "the checking kernel did not find a planted mismatch");
    } else {
        inspect_spots(pattern, inspection);
        if (inspection->fault.runs > 0)
            widen_fault(pattern, inspection);
    }
}

static bool conclude(struct pattern *pattern, const struct inspection *inspection, uint64_t size,
                     const char *reader)
{
    if (inspection->fault.runs > 0)
        report_fault(pattern, &inspection->fault, inspection->tag, reader);
    if (test_ok(pattern->test))
        test_checked_bytes(pattern->test, size);
    return test_ok(pattern->test);
}

bool pattern_check(struct pattern *pattern, struct buffer *buffer, uint32_t tag, enum pattern_path path)
{
    struct inspection inspection = {.buffer = buffer,
                                    .tag = tag,
                                    .origin = pattern_origin(pattern->setup.stream, tag),
                                    .host_path = path};

    if (path == PATTERN_BY_KERNEL) {
        inspection.host_path = pattern->setup.copies ? PATTERN_BY_COPY : PATTERN_BY_TRANSFER;
        inspect_by_kernel(pattern, &inspection);
    } else {
        inspect_range(pattern, &inspection, 0, buffer_size(buffer));
    }
    test_finish(pattern->test);
    return conclude(pattern, &inspection, buffer_size(buffer), pattern_path_names[inspection.host_path]);
}

bool pattern_check_memory(struct pattern *pattern, const void *memory, size_t size, uint32_t tag,
                          const char *what)
{
    struct inspection inspection = {.tag = tag, .origin = pattern_origin(pattern->setup.stream, tag)};

    compare(pattern->test, &inspection, 0, size, memory);
    return conclude(pattern, &inspection, size, what);
}
