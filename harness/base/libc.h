/* What glibc has, and musl or an older glibc lacks. Without it, each does nothing and returns 0. */
#pragma once

#include "base/base.h"

#include <malloc.h>

#ifdef __GLIBC__
#include <execinfo.h>
#endif

/* Fills in return addresses, starting with the caller's own, and returns how many. */
__attribute__((always_inline)) static inline int libc_backtrace(void **addresses, int most)
{
#ifdef __GLIBC__
    return backtrace(addresses, most);
#else
    (void)addresses, (void)most;
    return 0;
#endif
}

/* Bytes that malloc() has handed out and not got back. */
static inline uint64_t libc_heap_bytes(void)
{
#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

/* Gives the free memory at the top of the heap back to the system. */
static inline void libc_trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
