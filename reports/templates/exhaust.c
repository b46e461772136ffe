#include <sys/mman.h>
#include <sys/resource.h>

/* Fills the device with buffers until it refuses, checks them all, and then releases them and fills it again
 * REFILLS times. With BUFFERS_BEFORE_CAP, what runs out is the process's address space. Where the test ran a
 * scan or a sort after the release, the refill stands in for it. */
enum {
    USE_WRITE,
    USE_FILL,
    USE_COPY,
    USE_MAP,
    USE_KERNEL
};

static cl_mem *buffers, relay;
static unsigned char *host;
static size_t count, most;
static bool event_failed;

/* Caps the address space at what it was at the first call plus half a buffer, or lifts that cap. */
static void cap_address_space(bool on)
{
    static struct rlimit usual, capped;
    if (!BUFFERS_BEFORE_CAP)
        return;
    if (!capped.rlim_cur) {
        unsigned long pages;
        FILE *statm = fopen("/proc/self/statm", "r");
        if (!statm || fscanf(statm, "%lu", &pages) != 1 || getrlimit(RLIMIT_AS, &usual) != 0)
            cannot_run("the size of the address space cannot be read");
        fclose(statm);
        capped = (struct rlimit){pages * sysconf(_SC_PAGESIZE) + max_of(SIZE / 2, 8 << 20), usual.rlim_max};
    }
    if (setrlimit(RLIMIT_AS, on ? &capped : &usual) != 0)
        cannot_run("the address space cannot be capped");
}

/* The call's own error, or else the status of its event. */
static cl_int outcome(cl_int code, bool blocking)
{
    cl_int status = pattern_await(code);
    event_failed |= status != code;
    if (status != code && blocking && JUDGES_REFUSAL)
        FAIL("a blocking call on buffer %zu returned CL_SUCCESS, but its event has the status %d", count,
             status);
    return status;
}

static cl_int put_stamp(cl_mem buffer, size_t at, const unsigned char stamp[128])
{
    cl_event *event = &pattern.event;
    cl_int code;
    if (FIRST_USE == USE_WRITE)
        return outcome(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, at, 128, stamp, 0, NULL, event), true);
    if (FIRST_USE == USE_FILL)
        return outcome(clEnqueueFillBuffer(queue, buffer, stamp, 128, at, 128, 0, NULL, event), false);
    if (FIRST_USE == USE_COPY) {
        CHECK(clEnqueueWriteBuffer(queue, relay, CL_TRUE, 0, 128, stamp, 0, NULL, NULL));
        return outcome(clEnqueueCopyBuffer(queue, relay, buffer, 0, at, 128, 0, NULL, event), false);
    }
    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, at, 128, 0, NULL, event, &code);
    if ((code = outcome(code, true)) != CL_SUCCESS)
        return code == CL_MAP_FAILURE && !(FLAGS & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR))
                   ? CL_OUT_OF_RESOURCES
                   : code;
    return outcome(clEnqueueUnmapMemObject(queue, buffer, memcpy(mapped, stamp, 128), 0, NULL, event), false);
}

static cl_int use_first(cl_mem buffer)
{
    unsigned char stamp[128], got[128];
    size_t at = (SIZE / 128 - 1) * 128;
    pattern_generate(count, 0, 128, stamp);
    cl_int code = put_stamp(buffer, at, stamp);
    if (code != CL_SUCCESS || (code = pattern_copy(buffer, relay, at, 128, 128)) != CL_SUCCESS)
        return code;
    CHECK(clEnqueueReadBuffer(queue, relay, CL_TRUE, 128, 128, got, 0, NULL, NULL));
    if (memcmp(stamp, got, 128) != 0)
        FAIL("the first use of buffer %zu was dropped with no error", count);
    return CL_SUCCESS;
}

static cl_int add_buffer(void)
{
    cl_int code;
    size_t stride = FLAGS & CL_MEM_USE_HOST_PTR ? (SIZE + 65535) / 65536 * 65536 : 0;
    cl_mem buffer = clCreateBuffer(context, FLAGS, SIZE, host ? host + count * stride : NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    if (!buffer)
        FAIL("clCreateBuffer gave NULL and CL_SUCCESS for buffer %zu", count);
    if (FIRST_USE != USE_KERNEL)
        code = use_first(buffer);
    if (code == CL_SUCCESS)
        code = pattern_write(buffer, SIZE, count, WRITE_PATH);
    if (code == CL_SUCCESS)
        buffers[count++] = buffer;
    else
        CHECK(clReleaseMemObject(buffer));
    return code;
}

/* Returns whether the driver refused. */
static bool fill_and_check(void)
{
    cl_int code = CL_SUCCESS;
    cap_address_space(true);
    while (count < most && code == CL_SUCCESS)
        code = add_buffer();
    cap_address_space(false);
    printf("%zu buffers of %" PRIu64 " bytes, then code %d\n", count, SIZE, code);
    if (code != CL_SUCCESS && !is_resource_error(code) && JUDGES_REFUSAL && !event_failed)
        FAIL("error %d is not a resource error", code);
    if (count == 0 && !event_failed)
        FAIL("not one buffer can be had");
    for (size_t k = 0; k < count; k++)
        if (pattern_check(buffers[k], SIZE, k, READ_PATH) != CL_SUCCESS)
            cannot_run("the buffers cannot be read after the refusal");
    return code != CL_SUCCESS;
}

static void set_aside(void)
{
    bool is_cpu = device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    most = BUFFERS_BEFORE_CAP ? BUFFERS_BEFORE_CAP + 4
                              : max_of(global_mem / SIZE + 1, is_cpu ? global_mem / 4 * 5 / SIZE : 0);
    if (!BUFFERS_BEFORE_CAP) /* no further than the test would have gone */
        most = min_of(most, max_of(MOST_BYTES / SIZE, 1));
    if (is_cpu && most * SIZE / sysconf(_SC_PAGESIZE) > (uint64_t)sysconf(_SC_PHYS_PAGES) / 2)
        cannot_run("filling this device would take more than half of the host's memory");
    buffers = calloc(most, sizeof *buffers);
    if (FLAGS & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR))
        host = mmap(NULL, most * (SIZE + 65536), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!buffers || host == MAP_FAILED)
        cannot_run("out of host memory");
    pattern_open(0, WRITE_PATH == BY_KERNEL, READ_PATH == BY_COPY);
    relay = buffer_of(256);
    CHECK(clEnqueueWriteBuffer(queue, relay, CL_TRUE, 0, 256, (char[256]){0}, 0, NULL, NULL));
}

static void reproduce(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    set_aside();
    for (int k = 0; k < BUFFERS_BEFORE_CAP; k++)
        CHECK(add_buffer());
    if (!fill_and_check())
        return;
    size_t first_count = count;
    for (int round = 0; round < REFILLS; round++) {
        while (count > 0)
            CHECK(clReleaseMemObject(buffers[--count]));
        CHECK(clFinish(queue));
        pattern_renew();
        fill_and_check();
    }
    if (count + 1 < first_count && !event_failed)
        FAIL("%zu buffers fitted at first, and only %zu in the end", first_count, count);
}
