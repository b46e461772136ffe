/* Filling whole buffers with the data of pattern_data.h, and checking every byte of them.
 *
 * Write all buffers before checking any, and check by another path than the one that wrote: a fault that is
 * the same on the way in and out then shows. Renew the pattern before a tag is used again, or a lost write
 * passes on what an earlier one left in the same memory.
 *
 * Writes and checks may run in a probe. After pattern_open() they build nothing and allocate no memory on
 * the host or the device, until there is a fault to describe. */
#pragma once

#include "device/buffer.h"
#include "testlib/pattern_data.h"

enum pattern_path {
    PATTERN_BY_TRANSFER, /* clEnqueueWriteBuffer and clEnqueueReadBuffer */
    PATTERN_BY_KERNEL,
    PATTERN_BY_MAP,
    PATTERN_BY_COPY, /* clEnqueueCopyBuffer through a staging buffer: works under any host-access flags */
};

/* By `enum pattern_path`, then NULL. */
extern const char *const pattern_path_names[];

struct pattern_setup {
    uint64_t stream;
    const struct rule *rule; /* what wrong data breaks; NULL for test_rule() */
    uint64_t piece;          /* the bytes moved by one call; 0 for about 1 MiB */
    bool kernels;            /* PATTERN_BY_KERNEL will be used. Skips the test without 64-bit integers */
    bool copies;             /* PATTERN_BY_COPY will be used. It then also backs the checks by kernel */
};

struct pattern;

/* With `kernels` it builds and launches both kernels, so that no later launch compiles anything. */
struct pattern *pattern_open(struct test *test, const struct pattern_setup *setup);
/* For `struct demand`: the program that `kernels` builds. */
uint64_t pattern_program(void);
/* Moves on to other data under the same tags, for writing the same buffers again. */
void pattern_renew(struct pattern *pattern);

/* Returns when the data is in the buffer, so a lazy allocation has succeeded or failed by then. */
void pattern_write(struct pattern *pattern, struct buffer *buffer, uint32_t tag, enum pattern_path path);
/* Counts the bytes as checked, or observes wrong data with its place and source. Returns whether all was read
 * and right. A check by kernel must count every block and find a planted mismatch, and is backed by host
 * reads at both ends, around every GiB and at random. */
bool pattern_check(struct pattern *pattern, struct buffer *buffer, uint32_t tag, enum pattern_path path);
/* The same two for host memory that stands for a whole buffer. `what` names it. */
void pattern_write_memory(struct pattern *pattern, void *memory, size_t size, uint32_t tag);
bool pattern_check_memory(struct pattern *pattern, const void *memory, size_t size, uint32_t tag,
                          const char *what);
