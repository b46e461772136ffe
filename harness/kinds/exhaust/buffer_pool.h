/* The buffers with which a test fills a device. */
#pragma once

#include "kinds/exhaust/address_cap.h"
#include "kinds/exhaust/params.h"

struct pooled_buffer {
    struct buffer *buffer;
    uint32_t tag;
    bool patterned; /* otherwise it has had its first use alone */
};

struct buffer_pool {
    struct test *test;
    const struct exhaust_params *params;
    struct address_cap cap;
    struct pattern *pattern;
    struct buffer *relay; /* carries stamps to and from buffers that the host may not touch */
    uint8_t *host;        /* what the flags' host pointers point into */
    struct pooled_buffer *items;
    size_t count;
    size_t room;
    uint32_t next_tag;
    bool event_failed; /* from then on the specification promises nothing of the context */
};

/* Sets aside all that the harness needs for itself. */
struct buffer_pool buffer_pool_open(struct test *test, const struct exhaust_params *params);

/* Ends a probe in which the driver may have refused something. */
struct probe buffer_pool_probe_end(struct buffer_pool *pool);

/* Creates a buffer, gives it its first use, and with `patterned` writes all of it. It keeps the buffer only
 * if that succeeded. It may run in a probe. */
void buffer_pool_add(struct buffer_pool *pool, uint64_t size, bool patterned);
/* Sets the cap where the test has one, and adds buffers up to the test's limit. Returns the failure that
 * stopped it, or CL_SUCCESS. Without `patterned` the memory stays untouched, which costs next to nothing. */
struct probe buffer_pool_fill(struct buffer_pool *pool, bool patterned);
/* After a refusal, adds ever smaller buffers until one of at most `gap` bytes is refused. */
void buffer_pool_top_up(struct buffer_pool *pool, uint64_t gap);
/* Patterns the buffers that are not yet. Returns whether there were any. It may run in a probe. */
bool buffer_pool_pattern_rest(struct buffer_pool *pool);
/* Checks every byte of the patterned buffers. It may run in a probe. */
void buffer_pool_check(struct buffer_pool *pool);
/* Releases the newest buffers, until `kept` are left. */
void buffer_pool_release(struct buffer_pool *pool, size_t kept);
/* Leaves all buffers to the retry remedy `release`. */
void buffer_pool_hold(struct buffer_pool *pool);
