#include "kinds/alloc/experiments.h"

#include <sys/mman.h>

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

void alloc_expect(struct test *test, const struct alloc_params *params, struct param keys)
{
    if (params->size != (size_t)params->size)
        test_skip(test, "the size does not fit this host's size_t");
    if (params->flags & HOST_MEMORY_FLAGS && !test_device(test)->host_memory && params->size > GIB)
        test_skip(test, "a driver that failed to refuse could lock %s of the host's memory",
                  show_bytes(params->size).text);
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
}
