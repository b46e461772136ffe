/* Lets a thread's allocations fail. The binary defines malloc() and its family, and mmap(), so every library
 * in the process calls these. They pass each request on to the next definition: the C library's, or that of
 * a preloaded allocator. */
#pragma once

#include "base/base.h"

struct allocation_watch {
    /* Asked before each allocation. It must not allocate. */
    bool (*fails)(struct allocation_watch *watch, const char *call, size_t size);
};

/* From now on, what the calling thread allocates from outside this binary is put to `watch`, which is told
 * that it is in `call`. NULL ends that.
 */
void allocator_watch(struct allocation_watch *watch, const char *call);
/* Why allocations cannot be made to fail in this process, or NULL where they can. */
const char *allocator_obstacle(void);

/* The addresses of a program's or library's code. */
struct code_range {
    uint64_t begin;
    uint64_t end;
};

static inline bool code_range_has(struct code_range range, uint64_t address)
{
    return address >= range.begin && address < range.end;
}

struct code_range own_code(void);
