#include "kinds/alloc/experiments.h"
#include "kinds/alloc/true_limit.h"
#include "testlib/usage.h"

#include <sys/mman.h>

/* Above the size up to which malloc hands out memory that is already resident. */
#define SAMPLE_SIZE (48 * MIB)

static struct probe try_to_create(struct test *test, const struct alloc_params *params, void *host_pointer)
{
    probe_begin(test, PROBE_ONCE);
    buffer_release(test, buffer_create(test, params->flags, params->size, host_pointer));
    return probe_end(test);
}

/* A host pointer must cover the whole size, or a driver that reads it is not to blame for the crash.
 * Address space that is never touched costs no memory. */
static struct probe try_with_host_pointer(struct test *test, const struct alloc_params *params)
{
    size_t length = capped_sum(params->size, 1);
    uint8_t *memory =
        mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (memory == MAP_FAILED) {
        test_skip(test, "the host has no address range of %s for a host pointer", show_bytes(length).text);
        return (struct probe){0};
    }
    struct probe probe =
        try_to_create(test, params, memory + (params->host_pointer == HOST_POINTER_UNALIGNED));
    munmap(memory, length);
    return probe;
}

static bool takes_host_memory_at_creation(struct test *test)
{
    uint64_t before = usage_resident();

    probe_begin(test, PROBE_ONCE);
    struct buffer *sample = buffer_create(test, CL_MEM_READ_WRITE, SAMPLE_SIZE, NULL);
    uint64_t after = usage_resident();
    buffer_release(test, sample);
    probe_end(test);
    return after > before + SAMPLE_SIZE / 2;
}

static void report_creation_limit(struct test *test, const struct alloc_params *params)
{
    test_diagnosis_begin(test);
    uint64_t achieved =
        find_creation_limit(&(struct allocator){.test = test, .params = params}, params->size);
    test_diagnosis_end(test);
    test_measure_limit(test, "max_alloc", test_device(test)->max_alloc, achieved);
    test_detail(test, "the device advertises buffers of %s, and the largest that can be created is %s",
                show_bytes(test_device(test)->max_alloc).text, show_bytes(achieved).text);
}

void alloc_expect(struct test *test, const struct alloc_params *params, struct param keys)
{
    bool should_fit = is_expected(keys, CL_SUCCESS) && params->size <= test_device(test)->max_alloc;

    if (params->size != (size_t)params->size)
        test_skip(test, "the size does not fit this host's size_t");
    if (params->flags & HOST_MEMORY_FLAGS && !test_device(test)->host_memory && params->size > GIB)
        test_skip(test, "a driver that failed to refuse could lock %s of the host's memory",
                  show_bytes(params->size).text);
    if (should_fit && params->size > max_u64(test_budget(test), SAMPLE_SIZE) &&
        takes_host_memory_at_creation(test))
        test_skip(test,
                  "the driver takes a buffer's memory at creation, and none is set aside for this test");
    if (!test_ok(test))
        return;

    struct probe probe = params->host_pointer == HOST_POINTER_NONE ? try_to_create(test, params, NULL)
                                                                   : try_with_host_pointer(test, params);
    if (!test_ok(test))
        return;
    check_expectation(test, keys, probe);
    if (!test_ok(test))
        test_detail(test, "size %" PRIu64 ", flags 0x%" PRIx64 "; CL_DEVICE_MAX_MEM_ALLOC_SIZE is %" PRIu64,
                    params->size, params->flags, test_device(test)->max_alloc);
    if (!test_ok(test) && should_fit && probe.code == CL_INVALID_BUFFER_SIZE)
        report_creation_limit(test, params);
}
