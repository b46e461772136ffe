/* Zeroed pages of host memory for the driver, with guard pages around them where a test asks for that. */
#pragma once

#include "device/trace.h"

/* Which end of a block touches a page that cannot be accessed. */
enum guard {
    GUARD_NONE,
    GUARD_START,
    GUARD_END
};

struct host_pages {
    void *memory; /* the block, or NULL where it cannot be had */
    void *start;  /* these two are for munmap() */
    size_t size;
};

/* A guarded block is noted in the trace, so that a crash can name it. */
struct host_pages host_block_map(size_t size, enum guard guard, struct trace *trace);
