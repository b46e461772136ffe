#include "kinds/exhaust/run.h"

#include "kinds/exhaust/buffer_pool.h"
#include "testlib/memory_flags.h"
#include "testlib/rules.h"
#include "testlib/scan/workload.h"
#include "testlib/sort/workload.h"

#include <string.h>

enum {
    MOST_BUFFERS = 10000
};

static const struct rule refusal_rule = {
    .type = RULE_REQUIRED,
    .text = "A failure to allocate is CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES or "
            "CL_OUT_OF_HOST_MEMORY.",
    .link = "clCreateBuffer"};
static const struct rule status_rule = {
    .type = RULE_ROBUSTNESS, .text = "A command that fails for lack of memory says so in its status."};
static const struct rule blocking_rule = {.type = RULE_ROBUSTNESS,
                                          .text = "A blocking transfer that moved no data returns an error."};
static const struct rule capacity_rule = {
    .type = RULE_ROBUSTNESS, .text = "Running out of memory does not cost a device memory for good."};
static const struct rule context_rule = {.type = RULE_ROBUSTNESS,
                                         .text = "A context may be unusable after one of its commands has "
                                                 "failed, but applications then lose all their "
                                                 "buffers."};

static void judge_refusal(struct buffer_pool *pool, struct probe refusal)
{
    static const cl_int codes[] = {CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES,
                                   CL_OUT_OF_HOST_MEMORY, CL_MAP_FAILURE};
    const bool may_fail_to_map = strcmp(refusal.call, "clEnqueueMapBuffer") == 0 &&
                                 !(pool->params->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR));
    if (refusal.in_event && refusal.blocking)
        test_observe(
            pool->test, SYMPTOM_WRONG_DATA, &blocking_rule,
            "a blocking %s returned CL_SUCCESS, but its event has the status %s and the data is lost",
            refusal.call, show_code(refusal.code).text);
    probe_expect(pool->test, refusal, codes, COUNT_OF(codes) - !may_fail_to_map,
                 refusal.in_event ? &status_rule : &refusal_rule);
}

/* For a probe of work that had to succeed. */
static void require_success(struct buffer_pool *pool, struct probe probe)
{
    if (probe.code != CL_SUCCESS && pool->event_failed)
        test_observe(pool->test, SYMPTOM_DEGRADED, &context_rule,
                     "after a command failed for lack of memory, %s in the same context gives %s", probe.call,
                     show_code(probe.code).text);
    probe_escalate(pool->test, probe);
}

static void check_buffers(struct buffer_pool *pool)
{
    address_cap_lift(&pool->cap);
    probe_begin(pool->test, PROBE_RETRIED);
    buffer_pool_check(pool);
    require_success(pool, probe_end(pool->test));
}

static void restore_cap(struct buffer_pool *pool)
{
    if (pool->params->capped)
        address_cap_set(pool->test, &pool->cap);
}

/* Touching the host's memory takes a second for each GiB, so that waits until the driver is seen to refuse.
 */
static struct probe fill_if_it_refuses(struct buffer_pool *pool)
{
    const struct probe refusal = buffer_pool_fill(pool, !test_device(pool->test)->host_memory);
    if (refusal.code == CL_SUCCESS || refusal.in_event)
        return refusal;
    address_cap_lift(&pool->cap);
    probe_begin(pool->test, PROBE_RETRIED);
    const bool patterned_now = buffer_pool_pattern_rest(pool);
    const struct probe writing = buffer_pool_probe_end(pool);
    if (writing.code != CL_SUCCESS)
        return writing;
    return patterned_now ? buffer_pool_fill(pool, true) : refusal;
}

static void record_ending(struct buffer_pool *pool, struct probe refusal)
{
    struct test *test = pool->test;
    const uint64_t bytes = pool->count * pool->params->size;
    if (!test_ok(test))
        return;
    if (refusal.code == CL_SUCCESS) {
        test_detail(test, "nothing was refused up to %s", show_bytes(bytes).text);
        return;
    }
    test_detail(test, "with %s in buffers, %s %s %s", show_bytes(bytes).text, refusal.call,
                refusal.in_event ? "ended with the status" : "returned", show_code(refusal.code).text);
    if (!pool->params->capped)
        test_measure_limit(test, "memory before a refusal", test_device(test)->global_mem, bytes);
}

/* Leaves the test ok only if the driver refused as it should, with every buffer intact. */
static void fill_to_refusal(struct buffer_pool *pool)
{
    const bool is_integrity = pool->params->check == CHECK_INTEGRITY;
    const struct probe refusal = is_integrity ? buffer_pool_fill(pool, true) : fill_if_it_refuses(pool);
    address_cap_lift(&pool->cap);
    record_ending(pool, refusal);
    if (!pool->count)
        probe_escalate(pool->test, refusal);
    if (!is_integrity && refusal.code != CL_SUCCESS)
        judge_refusal(pool, refusal);
    check_buffers(pool);
    if (!is_integrity && refusal.code == CL_SUCCESS)
        test_skip(pool->test, "the driver never refuses, which is permitted");
}

static struct probe add_with_retries(struct buffer_pool *pool, uint64_t size)
{
    probe_begin(pool->test, PROBE_RETRIED);
    buffer_pool_add(pool, size, true);
    return buffer_pool_probe_end(pool);
}

/* Everything is released and `refusal` still came. That is a failure only if modest work is refused too. */
static void judge_lasting_refusal(struct buffer_pool *pool, struct probe refusal)
{
    struct test *test = pool->test;
    const struct device_info *device = test_device(test);
    const uint64_t modest = min_u64(pool->params->size, min_u64(device->max_alloc, device->global_mem) / 16);
    address_cap_lift(&pool->cap);
    if (pool->event_failed || !is_resource_error(refusal.code)) {
        require_success(pool, refusal);
        return;
    }
    const struct probe last = add_with_retries(pool, modest);
    if (last.code == CL_SUCCESS)
        test_observe(test, SYMPTOM_DEGRADED, &recovery_rule,
                     "%s still gives %s after every buffer was released, though a buffer of %s can be had",
                     refusal.call, show_code(refusal.code).text, show_bytes(modest).text);
    else
        test_observe(test, SYMPTOM_NO_RECOVERY, &recovery_rule,
                     "after memory ran out and every buffer was released, %s gives %s for a buffer of %s",
                     last.call, show_code(last.code).text, show_bytes(modest).text);
}

static void check_recovery(struct buffer_pool *pool)
{
    restore_cap(pool);
    buffer_pool_release(pool, pool->count / 2);
    struct probe probe = add_with_retries(pool, pool->params->size);
    if (probe.code != CL_SUCCESS && pool->count) {
        buffer_pool_release(pool, 0);
        probe = add_with_retries(pool, pool->params->size);
        test_detail(pool->test, "releasing half of the buffers was not enough");
    }
    if (probe.code != CL_SUCCESS)
        judge_lasting_refusal(pool, probe);
    check_buffers(pool);
}

static void run_workload(const struct buffer_pool *pool)
{
    (pool->params->check == CHECK_SCAN ? scan_workload : sort_workload)(pool->test, pool->params->elements);
}

static struct probe try_workload(struct buffer_pool *pool, enum probe_mode mode)
{
    probe_begin(pool->test, mode);
    run_workload(pool);
    return buffer_pool_probe_end(pool);
}

static void check_workload(struct buffer_pool *pool)
{
    restore_cap(pool);
    if (!pool->params->capped)
        buffer_pool_top_up(pool, pool->params->elements * sizeof(cl_uint));
    const struct probe first = try_workload(pool, PROBE_ONCE);
    if (first.code == CL_SUCCESS) {
        test_skip(pool->test, "the work was not refused, although buffers are");
        return;
    }
    judge_refusal(pool, first);

    /* A command that fails in its event cannot be repeated, so there the release has to come first. */
    if (pool->event_failed)
        buffer_pool_release(pool, 0);
    buffer_pool_hold(pool);
    const struct probe second = try_workload(pool, PROBE_RETRIED);
    if (second.code != CL_SUCCESS)
        judge_lasting_refusal(pool, second);
}

/* Other users of the device can move the figure too, so only a fall that goes on is a leak. */
static void judge_capacity(struct buffer_pool *pool, const double *bytes, size_t rounds)
{
    size_t falls = 0;
    size_t rises = 0;
    for (size_t round = 1; round < rounds; round++) {
        falls += bytes[round] < bytes[round - 1];
        rises += bytes[round] > bytes[round - 1];
    }
    const uint64_t first = (uint64_t)bytes[0];
    const uint64_t last = (uint64_t)bytes[rounds - 1];
    if (last + pool->params->size < first)
        test_observe(pool->test, falls >= 2 && !rises ? SYMPTOM_LEAK : SYMPTOM_DEGRADED, &capacity_rule,
                     "what fits sank from %s to %s over %zu rounds of filling and releasing",
                     show_bytes(first).text, show_bytes(last).text, rounds);
}

static void check_capacity(struct buffer_pool *pool)
{
    struct test *test = pool->test;
    double *rounds = arena_alloc(test_arena(test), pool->params->rounds, sizeof *rounds);
    double *bytes = arena_alloc(test_arena(test), pool->params->rounds, sizeof *bytes);
    size_t done = 0;
    while (test_ok(test)) {
        bytes[done] = (double)(pool->count * pool->params->size);
        rounds[done] = (double)done + 1;
        if (++done == pool->params->rounds)
            break;
        buffer_pool_release(pool, 0);
        test_finish(test);
        const struct probe refusal = buffer_pool_fill(pool, true);
        if (!pool->count)
            judge_lasting_refusal(pool, refusal);
        else if (refusal.code != CL_SUCCESS)
            judge_refusal(pool, refusal);
        check_buffers(pool);
    }
    test_measure_curve(test, "capacity", "bytes", rounds, bytes, done);
    if (test_ok(test))
        judge_capacity(pool, bytes, done);
}

static void require_device(struct test *test, const struct exhaust_params *params)
{
    const struct device_info *device = test_device(test);
    if (params->capped)
        address_cap_require(test);
    if (params->size > device->max_alloc)
        test_skip(test, "needs buffers of %s, and the device's largest is %s", show_bytes(params->size).text,
                  show_bytes(device->max_alloc).text);
    if (params->most > MOST_BUFFERS)
        test_skip(test, "more than %d buffers of %s would be needed to fill the device", MOST_BUFFERS,
                  show_bytes(params->size).text);
    memory_flags_require(test, params->flags);
}

void exhaust_run(struct test *test, struct param keys)
{
    const struct exhaust_params params = exhaust_params_of(keys, test_device(test));
    const bool has_workload = params.check == CHECK_SCAN || params.check == CHECK_SORT;
    require_device(test, &params);
    if (!test_ok(test))
        return;

    /* Whatever runs under pressure runs once before it, so that nothing is compiled, linked or started then.
     */
    struct buffer_pool pool = buffer_pool_open(test, &params);
    if (has_workload)
        run_workload(&pool);
    while (pool.count < params.before_cap && test_ok(test))
        buffer_pool_add(&pool, params.size, true);

    fill_to_refusal(&pool);
    if (!test_ok(test))
        return;
    if (params.check == CHECK_RECOVERY)
        check_recovery(&pool);
    else if (params.check == CHECK_CAPACITY)
        check_capacity(&pool);
    else if (has_workload)
        check_workload(&pool);
    address_cap_lift(&pool.cap);
}
