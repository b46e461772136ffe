/* Data that says where it was written, so that misplaced bytes can be traced to their source.
 *
 * It is made of 64-bit cells. Cell c of the buffer with tag t has the number t * PATTERN_TAG_STRIDE + c, and
 * holds an invertible function of that number and the stream. No two cells of one stream are equal.
 * kernels/pattern.cl and reports/templates/pattern.c compute the same. Calls no driver. */
#pragma once

#include "base/strbuf.h"

#define PATTERN_TAG_STRIDE ((UINT64_C(1) << 40) + 0x3779B1)

enum {
    PATTERN_BLOCK = 32, /* bytes: the unit of comparison, and enough to trace data at any alignment */
    PATTERN_MAX_TAG = 16000000
};

/* All that the generator needs to know of a stream and a tag. */
uint64_t pattern_origin(uint64_t stream, uint32_t tag);
/* The `size` bytes that belong at `offset`. */
void pattern_generate(uint64_t origin, uint64_t offset, size_t size, void *out);

/* Where a buffer differs from its pattern. A zeroed one has seen no difference. */
struct pattern_fault {
    uint64_t runs; /* of wrong bytes; those less than a block apart are one run */
    uint64_t bytes;
    uint64_t first;
    uint64_t first_run_end; /* this and `end` lie just behind a wrong byte */
    uint64_t end;
    uint8_t sample[PATTERN_BLOCK]; /* what is at `first` */
    size_t sample_size;
};

/* Adds the differences in `got`, which was read at `offset`. Offsets must rise from call to call. */
void pattern_compare(struct pattern_fault *fault, uint64_t origin, uint64_t offset, size_t size,
                     const void *got);

struct pattern_place {
    uint32_t tag;
    uint64_t offset;
};

/* Whether `bytes` are pattern data, and if so where the first of them belongs. The data of another stream is
 * traced too, to an arbitrary tag. */
bool pattern_trace(uint64_t stream, const uint8_t *bytes, size_t size, struct pattern_place *place);

/* Appends "4 KiB at 173 MiB holds what was written at 41 MiB of buffer 3", for a fault in the buffer `tag`.
 * No tag above `highest_tag` has been written. */
void pattern_describe(struct strbuf *out, const struct pattern_fault *fault, uint64_t stream, uint32_t tag,
                      uint32_t highest_tag);
