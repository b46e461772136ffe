/* Many allocations with one lifetime. A zeroed `struct arena` is empty and ready, and so is a released one.
 */
#pragma once

#include "base/base.h"

struct arena {
    struct arena_block *newest;
};

/* Zeroed, and aligned for any standard type and for int128_t. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_strndup(struct arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
char *arena_strdup(struct arena *arena, const char *text) __attribute__((returns_nonnull));
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2)
    __attribute__((returns_nonnull));
void arena_release(struct arena *arena);
