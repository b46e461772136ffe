#include "kinds/exhaust/buffer_pool.h"

#include "base/random.h"
#include "testlib/memory_flags.h"

#include <string.h>

enum {
    STAMP_BYTES = 128, /* the widest pattern of a fill */
    MOST_TOP_UPS = 64
};

/* What a buffer's first use puts at its end. */
struct stamp {
    uint64_t words[STAMP_BYTES / sizeof(uint64_t)];
};

struct buffer_pool buffer_pool_open(struct test *test, const struct exhaust_params *params)
{
    struct buffer_pool pool = {
        .test = test,
        .params = params,
        .cap = {.slack = cap_slack(params->size)},
        .room = params->most + MOST_TOP_UPS,
    };
    pool.items = arena_alloc(test_arena(test), pool.room, sizeof *pool.items);
    if (params->flags & HOST_POINTER_FLAGS)
        pool.host = test_host_memory(test, round_up(params->size, 64 * KIB) *
                                               (params->flags & CL_MEM_USE_HOST_PTR ? params->most : 1));
    pool.pattern = pattern_open(test, &(struct pattern_setup){
                                          .stream = params->stream,
                                          .kernels = params->write_path == PATTERN_BY_KERNEL,
                                          .copies = params->read_path == PATTERN_BY_COPY,
                                      });
    const struct stamp blank[2] = {0};
    pool.relay = buffer_create(test, CL_MEM_READ_WRITE, sizeof blank, NULL);
    buffer_write(test, pool.relay, 0, sizeof blank, blank, NULL);
    return pool;
}

struct probe buffer_pool_probe_end(struct buffer_pool *pool)
{
    const struct probe probe = probe_end(pool->test);
    pool->event_failed |= probe.in_event;
    return probe;
}

static void put_stamp(struct buffer_pool *pool, struct buffer *buffer, uint64_t offset,
                      const struct stamp *stamp)
{
    struct test *test = pool->test;
    const enum first_use use = pool->params->first_use;
    if (use == USE_WRITE) {
        buffer_write(test, buffer, offset, sizeof *stamp, stamp, NULL);
    } else if (use == USE_FILL) {
        buffer_fill(test, buffer, stamp, sizeof *stamp, offset, sizeof *stamp, NULL);
    } else if (use == USE_COPY) {
        buffer_write(test, pool->relay, 0, sizeof *stamp, stamp, NULL);
        buffer_copy(test, pool->relay, buffer, 0, offset, sizeof *stamp, NULL);
    } else {
        void *mapped = buffer_map(test, buffer, CL_MAP_WRITE, offset, sizeof *stamp, NULL);
        if (mapped)
            buffer_unmap(test, buffer, memcpy(mapped, stamp, sizeof *stamp), NULL);
    }
    test_finish(test);
}

static void stamp_and_read_back(struct buffer_pool *pool, const struct pooled_buffer *item)
{
    struct test *test = pool->test;
    const uint64_t offset = (buffer_size(item->buffer) / STAMP_BYTES - 1) * STAMP_BYTES;
    struct stamp stamp;
    struct stamp got = {0};
    for (size_t i = 0; i < COUNT_OF(stamp.words); i++)
        stamp.words[i] = random_at(pool->params->stream, item->tag * COUNT_OF(stamp.words) + i);

    put_stamp(pool, item->buffer, offset, &stamp);
    buffer_copy(test, item->buffer, pool->relay, offset, sizeof got, sizeof got, NULL);
    test_finish(test);
    buffer_read(test, pool->relay, sizeof got, sizeof got, &got, NULL);
    if (!test_ok(test) || memcmp(&stamp, &got, sizeof got) == 0)
        return;
    address_cap_lift(&pool->cap);
    test_observe(test, SYMPTOM_WRONG_DATA, NULL,
                 "the first use of a buffer was dropped with no error, with %s already in use",
                 show_bytes(pool->count * pool->params->size).text);
}

static void write_pattern(struct buffer_pool *pool, struct pooled_buffer *item)
{
    pattern_write(pool->pattern, item->buffer, item->tag, pool->params->write_path);
    item->patterned = test_ok(pool->test);
}

void buffer_pool_add(struct buffer_pool *pool, uint64_t size, bool patterned)
{
    const struct exhaust_params *params = pool->params;
    uint8_t *host = pool->host;
    if (params->flags & CL_MEM_USE_HOST_PTR)
        host += pool->count * round_up(params->size, 64 * KIB);

    struct pooled_buffer item = {buffer_create(pool->test, params->flags, size, host), pool->next_tag++,
                                 false};
    if (params->first_use != USE_KERNEL)
        stamp_and_read_back(pool, &item);
    if (patterned || params->first_use == USE_KERNEL)
        write_pattern(pool, &item);
    if (test_ok(pool->test))
        pool->items[pool->count++] = item;
    else
        buffer_release(pool->test, item.buffer);
}

/* A refusal that a retry cures was not for lack of memory, but to repeat a call could hide its first answer.
 * So the whole attempt is made twice, unless that answer is already a finding. */
static struct probe try_to_add(struct buffer_pool *pool, uint64_t size, bool patterned)
{
    struct probe probe = {0};
    for (int attempt = 0; attempt < 2; attempt++) {
        probe_begin(pool->test, PROBE_ONCE);
        buffer_pool_add(pool, size, patterned);
        probe = buffer_pool_probe_end(pool);
        if (!is_resource_error(probe.code) || probe.in_event)
            break;
    }
    return probe;
}

struct probe buffer_pool_fill(struct buffer_pool *pool, bool patterned)
{
    const struct exhaust_params *params = pool->params;
    if (params->capped)
        address_cap_set(pool->test, &pool->cap);
    struct probe probe = {0};
    while (pool->count < params->most && probe.code == CL_SUCCESS && test_ok(pool->test))
        probe = try_to_add(pool, params->size, patterned);
    return probe;
}

void buffer_pool_top_up(struct buffer_pool *pool, uint64_t gap)
{
    for (uint64_t size = pool->params->size; size > gap && test_ok(pool->test) && !pool->event_failed;) {
        size = divide_up(size, 2);
        /* Twice the size was refused, so two of these are the most that can fit. */
        for (int added = 0; added < 2 && pool->count < pool->room; added++)
            if (try_to_add(pool, size, true).code != CL_SUCCESS)
                break;
    }
}

bool buffer_pool_pattern_rest(struct buffer_pool *pool)
{
    bool any = false;
    for (size_t i = 0; i < pool->count; i++) {
        any |= !pool->items[i].patterned;
        if (!pool->items[i].patterned)
            write_pattern(pool, &pool->items[i]);
    }
    return any;
}

void buffer_pool_check(struct buffer_pool *pool)
{
    for (size_t i = 0; i < pool->count && test_ok(pool->test); i++)
        if (pool->items[i].patterned)
            pattern_check(pool->pattern, pool->items[i].buffer, pool->items[i].tag, pool->params->read_path);
}

void buffer_pool_release(struct buffer_pool *pool, size_t kept)
{
    while (pool->count > kept)
        buffer_release(pool->test, pool->items[--pool->count].buffer);
}

void buffer_pool_hold(struct buffer_pool *pool)
{
    while (pool->count)
        buffer_hold(pool->test, pool->items[--pool->count].buffer);
}
