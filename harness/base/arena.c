#include "base/arena.h"

#include "base/strbuf.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 16,
    FIRST_BLOCK = 2048,
    LARGEST_BLOCK = 256 * 1024
};

struct arena_block {
    struct arena_block *older;
    size_t size;
    size_t used;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    const uint64_t wanted = capped_product(count, size);
    if (wanted > PTRDIFF_MAX)
        die_without_memory();
    const size_t bytes = round_up(wanted, ALIGNMENT);

    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < bytes) {
        const size_t usual = block ? min_u64(2 * block->size, LARGEST_BLOCK) : FIRST_BLOCK;
        const size_t room = max_u64(bytes, usual);
        block = xcalloc(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return copy;
}

void arena_release(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
