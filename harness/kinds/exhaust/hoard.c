#include "kinds/exhaust/hoard.h"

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

struct hoard hoard_open(struct test *test, const struct exhaust_params *params)
{
    struct hoard hoard = {
        .test = test,
        .params = params,
        .cap = {.slack = max_u64(params->size / 2, 8 * MIB)},
        .room = params->most + MOST_TOP_UPS,
    };
    hoard.items = arena_alloc(test_arena(test), hoard.room, sizeof *hoard.items);
    if (params->flags & HOST_POINTER_FLAGS)
        hoard.host = test_host_memory(test, round_up(params->size, 64 * KIB) *
                                                (params->flags & CL_MEM_USE_HOST_PTR ? params->most : 1));
    hoard.pattern = pattern_open(test, &(struct pattern_setup){
                                           .stream = params->stream,
                                           .kernels = params->write_path == PATTERN_BY_KERNEL,
                                           .copies = params->read_path == PATTERN_BY_COPY,
                                       });
    const struct stamp blank[2] = {0};
    hoard.relay = buffer_create(test, CL_MEM_READ_WRITE, sizeof blank, NULL);
    buffer_write(test, hoard.relay, 0, sizeof blank, blank, NULL);
    return hoard;
}

struct probe hoard_probe_end(struct hoard *hoard)
{
    const struct probe probe = probe_end(hoard->test);
    hoard->event_failed |= probe.in_event;
    return probe;
}

static void put_stamp(struct hoard *hoard, struct buffer *buffer, uint64_t offset, const struct stamp *stamp)
{
    struct test *test = hoard->test;
    const enum first_use use = hoard->params->first_use;
    if (use == USE_WRITE) {
        buffer_write(test, buffer, offset, sizeof *stamp, stamp, NULL);
    } else if (use == USE_FILL) {
        buffer_fill(test, buffer, stamp, sizeof *stamp, offset, sizeof *stamp, NULL);
    } else if (use == USE_COPY) {
        buffer_write(test, hoard->relay, 0, sizeof *stamp, stamp, NULL);
        buffer_copy(test, hoard->relay, buffer, 0, offset, sizeof *stamp, NULL);
    } else {
        void *mapped = buffer_map(test, buffer, CL_MAP_WRITE, offset, sizeof *stamp, NULL);
        if (mapped)
            buffer_unmap(test, buffer, memcpy(mapped, stamp, sizeof *stamp), NULL);
    }
    test_finish(test);
}

static void stamp_and_read_back(struct hoard *hoard, const struct hoarded *item)
{
    struct test *test = hoard->test;
    const uint64_t offset = (buffer_size(item->buffer) / STAMP_BYTES - 1) * STAMP_BYTES;
    struct stamp stamp;
    struct stamp got = {0};
    for (size_t i = 0; i < COUNT_OF(stamp.words); i++)
        stamp.words[i] = random_at(hoard->params->stream, item->tag * COUNT_OF(stamp.words) + i);

    put_stamp(hoard, item->buffer, offset, &stamp);
    buffer_copy(test, item->buffer, hoard->relay, offset, sizeof got, sizeof got, NULL);
    test_finish(test);
    buffer_read(test, hoard->relay, sizeof got, sizeof got, &got, NULL);
    if (!test_ok(test) || memcmp(&stamp, &got, sizeof got) == 0)
        return;
    address_cap_lift(&hoard->cap);
    test_observe(test, SYMPTOM_WRONG_DATA, NULL,
                 "the first use of a buffer was dropped with no error, with %s already in use",
                 show_bytes(hoard->count * hoard->params->size).text);
}

static void write_pattern(struct hoard *hoard, struct hoarded *item)
{
    pattern_write(hoard->pattern, item->buffer, item->tag, hoard->params->write_path);
    item->patterned = test_ok(hoard->test);
}

void hoard_add(struct hoard *hoard, uint64_t size, bool patterned)
{
    const struct exhaust_params *params = hoard->params;
    uint8_t *host = hoard->host;
    if (params->flags & CL_MEM_USE_HOST_PTR)
        host += hoard->count * round_up(params->size, 64 * KIB);

    struct hoarded item = {buffer_create(hoard->test, params->flags, size, host), hoard->next_tag++, false};
    if (params->first_use != USE_KERNEL)
        stamp_and_read_back(hoard, &item);
    if (patterned || params->first_use == USE_KERNEL)
        write_pattern(hoard, &item);
    if (test_ok(hoard->test))
        hoard->items[hoard->count++] = item;
    else
        buffer_release(hoard->test, item.buffer);
}

/* A refusal that a retry cures was not for lack of memory, but to repeat a call could hide its first answer.
 * So the whole attempt is made twice, unless that answer is already a finding. */
static struct probe try_to_add(struct hoard *hoard, uint64_t size, bool patterned)
{
    struct probe probe = {0};
    for (int attempt = 0; attempt < 2; attempt++) {
        probe_begin(hoard->test, PROBE_ONCE);
        hoard_add(hoard, size, patterned);
        probe = hoard_probe_end(hoard);
        if (!is_resource_error(probe.code) || probe.in_event)
            break;
    }
    return probe;
}

struct probe hoard_fill(struct hoard *hoard, bool patterned)
{
    const struct exhaust_params *params = hoard->params;
    if (params->capped)
        address_cap_set(hoard->test, &hoard->cap);
    struct probe probe = {0};
    while (hoard->count < params->most && probe.code == CL_SUCCESS && test_ok(hoard->test))
        probe = try_to_add(hoard, params->size, patterned);
    return probe;
}

void hoard_top_up(struct hoard *hoard, uint64_t gap)
{
    for (uint64_t size = hoard->params->size; size > gap && test_ok(hoard->test) && !hoard->event_failed;) {
        size = divide_up(size, 2);
        /* Twice the size was refused, so two of these are the most that can fit. */
        for (int added = 0; added < 2 && hoard->count < hoard->room; added++)
            if (try_to_add(hoard, size, true).code != CL_SUCCESS)
                break;
    }
}

bool hoard_pattern_rest(struct hoard *hoard)
{
    bool any = false;
    for (size_t i = 0; i < hoard->count; i++) {
        any |= !hoard->items[i].patterned;
        if (!hoard->items[i].patterned)
            write_pattern(hoard, &hoard->items[i]);
    }
    return any;
}

void hoard_check(struct hoard *hoard)
{
    for (size_t i = 0; i < hoard->count && test_ok(hoard->test); i++)
        if (hoard->items[i].patterned)
            pattern_check(hoard->pattern, hoard->items[i].buffer, hoard->items[i].tag,
                          hoard->params->read_path);
}

void hoard_release(struct hoard *hoard, size_t kept)
{
    while (hoard->count > kept)
        buffer_release(hoard->test, hoard->items[--hoard->count].buffer);
}

void hoard_hold(struct hoard *hoard)
{
    while (hoard->count)
        buffer_hold(hoard->test, hoard->items[--hoard->count].buffer);
}
