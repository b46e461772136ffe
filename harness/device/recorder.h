/* What a kind says for the sake of its reproducer.
 *
 * A test that has failed is run once more, and the device layer records each call with the data that it is
 * given (recording.h). The reproducer is that recording, printed as C. Crashes, hangs and wrong codes need
 * nothing from the kind. Before it observes wrong data or a wrong value, a kind states what it expected; the
 * last such statement is the reproducer's one check. In an ordinary run these functions do nothing.
 *
 * `got` must point to where a call delivered the data, or into a mapping, shared virtual memory,
 * test_host_memory() or a callback's log: not to a copy. */
#pragma once

#include "device/test.h"
#include "model/param.h"

/* For a kind that has to work to know what it expected. */
bool recorder_is_on(const struct test *test);

/* `size` bytes, in elements of `width`. It does nothing where they are equal. */
void recorder_expect(struct test *test, const void *got, const void *wanted, size_t size, size_t width);

enum number_class {
    NUMBER_UNSIGNED,
    NUMBER_SIGNED,
    NUMBER_FLOAT
};

/* One number of `size` bytes, from `low` to `high` inclusive. With both NaN it must be a NaN. */
void recorder_expect_between(struct test *test, const void *got, size_t size, enum number_class class,
                             long double low, long double high);
/* That the last probe should have succeeded. */
void recorder_expect_success(struct test *test);

/* A condition in C, over the device symbols and the pieces of repro/repro.h. Each `$o` stands for the next
 * argument, an object, each `$p` for a pointer, and each `$h` for a pointer into test_host_memory() that is
 * also mapped. The harness cannot evaluate it, so such a reproducer keeps all of its calls. */
void recorder_expect_that(struct test *test, const char *condition, ...);
/* The same for what the reproducer needs in order to mean anything: it exits 2 without. */
void recorder_need(struct test *test, const char *condition, ...);

/* Says that the host has written to memory that the driver shares, may still read, or should leave alone.
 * Other data is recorded when a call is given it, and a buffer's mapping when it is unmapped. But once a kind
 * has said this of a mapping or a block of test_host_memory(), it must say it of every write there. */
void recorder_store(struct test *test, const void *memory, size_t size);
/* Says that the host waits, so that commands which should be held back have time to run. */
void recorder_pause(struct test *test, double seconds);
/* Says that one of `times` rounds begins, or with 0 that the last has ended. Rounds do not nest. */
void recorder_round(struct test *test, uint64_t times);

/* From now on, a size, offset, kernel argument or -D option of this value comes from a device's limit, and is
 * printed as `formula`, a C expression such as "max_alloc + 1". It may have `$o` for `object`. A NULL formula
 * makes the value a plain number again.
 *
 * Every number that is computed from such a one needs a formula too, or recorder_fix_numbers(). */
void recorder_formula(struct test *test, uint64_t value, const char *formula, const void *object);
/* An integer expression as such a formula. NULL where no limit has a part in it, and in an ordinary run. */
const char *recorder_spell(struct test *test, const struct expr *expr, const struct symbols *symbols);
/* as_u64(), with recorder_formula() for the key's expression. */
uint64_t recorder_number(struct test *test, struct param param);
/* For the runner: the expression of the test's own `group` or `size`. */
void recorder_define(struct test *test, enum symbol own, const struct expr *expr,
                     const struct symbols *symbols);
/* The reproducer of a failure from here on has this device's numbers, and exits 2 on a device whose limits
 * are lower. That is always so where it checks data. */
void recorder_fix_numbers(struct test *test);
