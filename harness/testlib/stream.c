#include "testlib/stream.h"

#include "device/recorder.h"

#include <stdlib.h>
#include <string.h>

/* Fewer, larger transfers cost less, while generating and comparing are fastest within the first-level cache.
 */
enum {
    CHUNK_BYTES = 2 << 20,
    SLICE_BYTES = 16 << 10,
    FINGERPRINT_BYTES = 32
};

/* What a chunk holds before a read, so that one that delivers nothing is not taken for the previous one. */
enum {
    UNREAD_BYTE = 0x5C
};

static size_t elements_in(size_t bytes, size_t element_size)
{
    return max_u64(1, bytes / element_size);
}

void poison(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size)
{
    /* Drivers fill fastest with the widest pattern. */
    uint8_t pattern[128];
    memset(pattern, POISON_BYTE, sizeof pattern);
    const size_t width = device_largest_pattern(test_device(test));
    if (test_device(test)->version >= 120 && size > SLICE_BYTES && offset % width == 0) {
        const uint64_t filled = size - size % width;
        buffer_fill(test, buffer, pattern, width, offset, filled, NULL);
        offset += filled;
        size -= filled;
    }
    const size_t room = min_u64(size, CHUNK_BYTES);
    void *chunk = memset(xmalloc(room), POISON_BYTE, room);
    for (uint64_t done = 0; done < size && test_ok(test); done += room)
        buffer_write(test, buffer, offset + done, min_u64(room, size - done), chunk, NULL);
    free(chunk);
}

static struct buffer *buffer_with_guard(struct test *test, uint64_t size, uint64_t poison_from)
{
    const uint64_t whole = capped_sum(size, GUARD_BYTES);
    const uint64_t limit = test_device(test)->max_alloc;
    if (whole > limit)
        test_skip(test, "needs a buffer of %s, and the device's largest is %s", show_bytes(whole).text,
                  show_bytes(limit).text);
    struct buffer *buffer = buffer_create(test, CL_MEM_READ_WRITE, whole, NULL);
    poison(test, buffer, poison_from, whole - poison_from);
    return buffer;
}

struct buffer *guarded_buffer(struct test *test, uint64_t size)
{
    return buffer_with_guard(test, size, size);
}

struct buffer *poisoned_buffer(struct test *test, uint64_t size)
{
    return buffer_with_guard(test, size, 0);
}

void check_guard(struct test *test, struct buffer *buffer, const char *name)
{
    uint8_t guard[GUARD_BYTES] = {0};
    buffer_read(test, buffer, buffer_size(buffer) - sizeof guard, sizeof guard, guard, NULL);
    uint8_t intact[GUARD_BYTES];
    recorder_expect(test, guard, memset(intact, POISON_BYTE, sizeof intact), sizeof guard, 1);
    for (size_t i = 0; i < sizeof guard && test_ok(test); i++)
        if (guard[i] != POISON_BYTE)
            test_observe(test, SYMPTOM_WRONG_DATA, test_rule(test),
                         "the guard zone after %s was overwritten, from its byte %zu on", name, i);
    test_checked_bytes(test, sizeof guard);
}

void upload_stream(struct test *test, struct buffer *buffer, const struct stream *stream)
{
    const size_t size = stream->element->size;
    const size_t most = min_u64(stream->count, elements_in(CHUNK_BYTES, size));
    void *chunk = xmalloc(most * size);
    for (uint64_t first = 0; first < stream->count && test_ok(test); first += most) {
        const size_t count = min_u64(most, stream->count - first);
        stream->fill(stream->state, first, count, chunk);
        buffer_write(test, buffer, first * size, count * size, chunk, NULL);
    }
    free(chunk);
}

void download(struct test *test, struct buffer *buffer, size_t element_size, uint64_t count,
              void (*visit)(void *state, uint64_t first, size_t count, const void *data), void *state)
{
    test_finish(test);
    const size_t most = min_u64(count, elements_in(CHUNK_BYTES, element_size));
    uint8_t *chunk = xmalloc(most * element_size);
    for (uint64_t first = 0; first < count && test_ok(test); first += most) {
        const size_t run = min_u64(most, count - first);
        const size_t bytes = run * element_size;
        for (size_t at = 0; at < bytes; at += 4 * KIB)
            memset(chunk + at, UNREAD_BYTE, min_u64(bytes - at, bytes > SLICE_BYTES ? 8 : 4 * KIB));
        chunk[bytes - 1] = UNREAD_BYTE;
        buffer_read(test, buffer, first * element_size, bytes, chunk, NULL);
        if (test_ok(test))
            visit(state, first, run, chunk);
    }
    free(chunk);
}

struct comparison {
    const struct stream *expected;
    struct mismatch mismatch;
    uint8_t *slice;
    size_t slice_count;
    /* What stands where the data first goes wrong. */
    uint8_t fingerprint[FINGERPRINT_BYTES];
    bool has_fingerprint;
};

static void compare_run(void *state, uint64_t first, size_t count, const void *data)
{
    struct comparison *comparison = state;
    struct mismatch *mismatch = &comparison->mismatch;
    const size_t size = mismatch->element->size;
    const bool was_right = !mismatch->wrong;
    for (size_t done = 0; done < count; done += comparison->slice_count) {
        const size_t part = min_u64(comparison->slice_count, count - done);
        comparison->expected->fill(comparison->expected->state, first + done, part, comparison->slice);
        mismatch_compare(mismatch, first + done, part, comparison->slice,
                         (const uint8_t *)data + done * size);
    }
    if (!was_right || !mismatch->wrong)
        return;
    const uint64_t run_bytes = (mismatch->runs[0].last - mismatch->runs[0].first + 1) * size;
    comparison->has_fingerprint = run_bytes >= FINGERPRINT_BYTES;
    if (comparison->has_fingerprint)
        memcpy(comparison->fingerprint, (const uint8_t *)data + (mismatch->runs[0].first - first) * size,
               FINGERPRINT_BYTES);
}

static struct comparison compare(struct test *test, struct buffer *buffer, const struct stream *expected,
                                 uint64_t group)
{
    const size_t size = expected->element->size;
    struct comparison comparison = {
        .expected = expected,
        .mismatch = {.element = expected->element, .total = expected->count, .group = group, .test = test},
        .slice_count = elements_in(SLICE_BYTES, size),
    };
    comparison.slice = xmalloc(comparison.slice_count * size);
    download(test, buffer, size, expected->count, compare_run, &comparison);
    return comparison;
}

/* Looks for the wrong data elsewhere in what is expected. A constant run would be found anywhere, and says
 * nothing. */
static void find_source(struct test *test, struct comparison *comparison)
{
    const struct stream *expected = comparison->expected;
    const size_t size = expected->element->size;
    const uint8_t *fingerprint = comparison->fingerprint;
    if (size < FINGERPRINT_BYTES && memcmp(fingerprint, fingerprint + size, FINGERPRINT_BYTES - size) == 0)
        return;
    for (uint64_t first = 0; first < expected->count; first += comparison->slice_count) {
        const size_t count = min_u64(comparison->slice_count, expected->count - first);
        expected->fill(expected->state, first, count, comparison->slice);
        test_progress(test);
        const uint8_t *found = memmem(comparison->slice, count * size, fingerprint, FINGERPRINT_BYTES);
        if (found && (size_t)(found - comparison->slice) % size == 0) {
            comparison->mismatch.displaced = true;
            comparison->mismatch.source = first + (size_t)(found - comparison->slice) / size;
            return;
        }
    }
}

bool check_stream(struct test *test, struct buffer *buffer, const struct stream *expected, uint64_t group)
{
    struct comparison comparison = compare(test, buffer, expected, group);
    if (comparison.has_fingerprint && test_ok(test))
        find_source(test, &comparison);
    free(comparison.slice);
    return mismatch_report(test, &comparison.mismatch, test_rule(test));
}

void diagnose_input(struct test *test, struct buffer *buffer, const struct stream *input)
{
    if (!test_saw_wrong_data(test))
        return;
    test_diagnosis_begin(test);
    const struct comparison comparison = compare(test, buffer, input, 0);
    free(comparison.slice);
    if (!test_diagnosis_end(test))
        test_detail(test, "the input could not be read back");
    else if (comparison.mismatch.wrong)
        test_detail(test, "input read back changed: %" PRIu64 " elements, from element %" PRIu64 " on",
                    comparison.mismatch.wrong, comparison.mismatch.runs[0].first);
    else
        test_detail(test, "input read back intact");
}
