/* What every module uses: standard types, small arithmetic, and allocation that cannot fail. */
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 int128_t;
__extension__ typedef unsigned __int128 uint128_t;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

struct text_list {
    const char **items;
    size_t count;
};

/* The status of a process that ended in die(). From a worker it means `error`, never `crash`. */
enum {
    EXIT_HARNESS_FAULT = 3
};

/* For a broken invariant. Bad input is reported, not died on. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);
/* In the system's words, by which the supervisor knows a shortage of the host. */
_Noreturn void die_without_memory(void);

void *xmalloc(size_t size) __attribute__((returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));

/* Returns `items`, moved if need be, with room for the item at index `count`. */
void *grow(void *items, size_t count, size_t *capacity, size_t item_size) __attribute__((returns_nonnull));

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t round_up(uint64_t value, uint64_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* Sum and product that stop at UINT64_MAX, for estimates made from sizes that a case chooses. */
static inline uint64_t capped_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t capped_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}
