/* One buffer of an `alloc` test, and what its flags promise. */
#pragma once

#include "kinds/alloc/params.h"

struct allocator {
    struct test *test;
    const struct alloc_params *params;
    struct pattern *pattern;
    uint8_t *lent; /* the memory that CL_MEM_COPY_HOST_PTR copies from, shared by all blocks */
    uint64_t lent_size;
    uint64_t pass_number; /* counts every pass of the test */
};

struct block {
    struct buffer *buffer; /* NULL once released */
    uint8_t *host;         /* under CL_MEM_USE_HOST_PTR */
    uint32_t tag;
};

struct allocator allocator_open(struct test *test, const struct alloc_params *params);
/* Moves on to the data of the next pass. */
void allocator_renew(struct allocator *allocator);

/* These may run in a probe. With a host pointer, the block starts out with the data of the current pass. */
struct block block_create(struct allocator *allocator, uint32_t tag, uint64_t size);
void block_write(struct allocator *allocator, const struct block *block, const struct pass *pass);
void block_check(struct allocator *allocator, const struct block *block, const struct pass *pass);
/* Checks the block's queries, and what a map of it must give. `pass` is the one that wrote it last. */
void block_check_flags(struct allocator *allocator, const struct block *block, const struct pass *pass);
void block_release(struct allocator *allocator, struct block *block);
