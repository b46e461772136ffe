/* Kernels and their launches. */
#include "device/call.h"

#include <stdio.h>

static void release_kernel(struct test *test, struct owned *owned)
{
    const struct kernel *kernel = (struct kernel *)owned;
    struct trace_call *release = release_begin(test, "clReleaseKernel", kernel->handle);
    if (release)
        release_end(test, release, clReleaseKernel(kernel->handle));
}

struct kernel *kernel_create(struct test *test, const struct program *program, const char *name)
{
    struct kernel *kernel = own(test, sizeof *kernel, release_kernel);
    snprintf(kernel->name, sizeof kernel->name, "%s", name);
    struct call call = call_begin(test, "clCreateKernel", "%s", name);
    while (call_attempt(&call))
        kernel->handle = clCreateKernel(program->handle, name, &call.code);
    call_created(&call, kernel->handle);
    return kernel;
}

void kernel_release(struct test *test, struct kernel *kernel)
{
    disown(test, &kernel->owned);
}

static void query_group_info(struct test *test, const struct kernel *kernel, cl_kernel_work_group_info name,
                             void *value, size_t size)
{
    struct call call = call_begin(test, "clGetKernelWorkGroupInfo", "%s, %#" PRIx32, kernel->name, name);
    while (call_attempt(&call))
        call.code = clGetKernelWorkGroupInfo(kernel->handle, test->session->device, name, size, value, NULL);
}

uint64_t kernel_group_limit(struct test *test, const struct kernel *kernel)
{
    size_t most = 1;
    query_group_info(test, kernel, CL_KERNEL_WORK_GROUP_SIZE, &most, sizeof most);
    return max_u64(most, 1);
}

uint64_t kernel_max_group(struct test *test, const struct kernel *kernel)
{
    return max_u64(1, min_u64(kernel_group_limit(test, kernel), test_device(test)->max_wg_x));
}

void kernel_required_group(struct test *test, const struct kernel *kernel, size_t required[3])
{
    query_group_info(test, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required, 3 * sizeof *required);
}

uint64_t kernel_local_mem(struct test *test, const struct kernel *kernel)
{
    cl_ulong bytes = 0;
    query_group_info(test, kernel, CL_KERNEL_LOCAL_MEM_SIZE, &bytes, sizeof bytes);
    return bytes;
}

uint32_t kernel_arg_count(struct test *test, const struct kernel *kernel)
{
    cl_uint count = 0;
    struct call call = call_begin(test, "clGetKernelInfo", "%s, CL_KERNEL_NUM_ARGS", kernel->name);
    while (call_attempt(&call))
        call.code = clGetKernelInfo(kernel->handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    return count;
}

void kernel_set_args(struct test *test, struct kernel *kernel, const struct arg *args, size_t count)
{
    kernel->local_arguments = 0;
    for (size_t i = 0; i < count; i++) {
        const struct arg *arg = &args[i];
        cl_mem memory = arg->buffer ? arg->buffer->handle : NULL;
        const void *value = arg->type == ARG_TYPE_BUFFER ? &memory : arg->value;
        const size_t size = arg->type == ARG_TYPE_BUFFER ? sizeof(cl_mem) : arg->size;
        if (arg->type == ARG_TYPE_LOCAL)
            kernel->local_arguments = capped_sum(kernel->local_arguments, size);

        struct call call = call_begin(test, "clSetKernelArg", "%s, index=%zu, size=%zu%s", kernel->name, i,
                                      size, arg->type == ARG_TYPE_LOCAL ? " of local memory" : "");
        call.modest = call.modest && kernel->local_arguments < test_device(test)->local_mem / 8;
        while (call_attempt(&call))
            call.code = clSetKernelArg(kernel->handle, (cl_uint)i, size, value);
    }
}

static const size_t *unless_zero(const size_t values[3])
{
    return values[0] || values[1] || values[2] ? values : NULL;
}

struct extent {
    char text[64];
};

static struct extent show_extent(const size_t *values, uint32_t dimensions)
{
    struct extent shown = {"NULL"};
    size_t length = 0;
    for (uint32_t i = 0; values && i < min_u64(dimensions, 3); i++)
        length += (size_t)snprintf(shown.text + length, sizeof shown.text - length, "%s%zu", i ? "x" : "",
                                   values[i]);
    return shown;
}

/* What the kernel declares statically counts too, where the driver will say. */
static bool launch_is_modest(const struct test *test, const struct kernel *kernel, uint64_t group)
{
    cl_ulong local = 0;
    struct trace_call *query = trace_begin(test->session->trace, "clGetKernelWorkGroupInfo", kernel->name);
    trace_end_routine(test->session->trace, query,
                      clGetKernelWorkGroupInfo(kernel->handle, test->session->device,
                                               CL_KERNEL_LOCAL_MEM_SIZE, sizeof local, &local, NULL));
    const struct device_info *device = test_device(test);
    return max_u64(local, kernel->local_arguments) < device->local_mem / 8 &&
           (group <= 1 || group < device->max_wg / 8);
}

void kernel_launch(struct test *test, struct kernel *kernel, const struct range *range,
                   const struct order *order)
{
    const size_t *local = unless_zero(range->local);
    const size_t *offset = unless_zero(range->offset);
    uint64_t group = local != NULL;
    for (uint32_t i = 0; i < min_u64(range->dimensions, 3); i++)
        group = capped_product(group, range->local[i]);

    struct call call =
        call_begin(test, "clEnqueueNDRangeKernel", "%s, global=%s, local=%s, offset=%s", kernel->name,
                   show_extent(range->global, range->dimensions).text,
                   show_extent(local, range->dimensions).text, show_extent(offset, range->dimensions).text);
    if (test_ok(test)) {
        test->outcome.largest_group = max_u64(test->outcome.largest_group, group);
        call.modest = call.modest && launch_is_modest(test, kernel, group);
    }
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code = clEnqueueNDRangeKernel(call.queue, kernel->handle, range->dimensions, offset,
                                           range->global, local, call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}
