#include "kinds/transfer/experiments.h"
#include "testlib/pattern.h"
#include "testlib/rounds.h"

struct copy {
    struct pattern *pattern;
    struct buffer *from;
    struct buffer *to;
};

static void write_source(struct test *test, void *state, uint64_t round)
{
    struct copy *copy = state;

    (void)test;
    if (round > 0)
        pattern_renew(copy->pattern);
    pattern_write(copy->pattern, copy->from, 0, PATTERN_BY_TRANSFER);
}

static void copy_whole(struct test *test, void *state)
{
    struct copy *copy = state;

    buffer_copy(test, copy->from, copy->to, 0, 0, buffer_size(copy->from), NULL);
}

static void check_target(struct test *test, void *state)
{
    struct copy *copy = state;

    (void)test;
    pattern_check(copy->pattern, copy->to, 0, PATTERN_BY_TRANSFER);
}

void transfer_bench(struct test *test, const struct transfer_params *params, uint64_t rounds)
{
    static const struct round_steps steps = {write_source, copy_whole, check_target};
    uint64_t size = params->recipe.size;

    if (size > test_device(test)->max_alloc) {
        test_skip(test, "the device's largest buffer is %s", show_bytes(test_device(test)->max_alloc).text);
        return;
    }
    struct copy copy = {.pattern =
                            pattern_open(test, &(struct pattern_setup){.stream = params->recipe.stream})};
    copy.from = buffer_create(test, CL_MEM_READ_WRITE, size, NULL);
    copy.to = buffer_create(test, CL_MEM_READ_WRITE, size, NULL);
    run_rounds(test, &steps, &copy, rounds, size);
}
