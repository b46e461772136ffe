/* Kernels and their launches. */
#include "device/state.h"

struct kernel *kernel_create(struct test *test, const struct program *program, const char *name)
{
    return object_create(test,
                         &(struct call){CALL_clCreateKernel, .arguments = {OBJECT(program), POINTER(name)}});
}

void kernel_release(struct test *test, struct kernel *kernel)
{
    object_release(test, (struct object *)kernel);
}

static void query_group_info(struct test *test, const struct kernel *kernel, cl_kernel_work_group_info name,
                             void *value, size_t size)
{
    call_make(test, &(struct call){CALL_clGetKernelWorkGroupInfo,
                                   .arguments = {OBJECT(kernel), OBJECT(&test->session->device), NUMBER(name),
                                                 NUMBER(size), BYTES(value, size)}});
}

uint64_t kernel_group_limit_on(struct test *test, const struct kernel *kernel, const struct queue *queue)
{
    const struct object *device = queue ? ((const struct object *)queue)->device : &test->session->device;
    size_t most = 1;
    call_make(test,
              &(struct call){CALL_clGetKernelWorkGroupInfo,
                             .arguments = {OBJECT(kernel), OBJECT(device), NUMBER(CL_KERNEL_WORK_GROUP_SIZE),
                                           NUMBER(sizeof most), BYTES(&most, sizeof most)}});
    return max_u64(most, 1);
}

uint64_t kernel_group_limit(struct test *test, const struct kernel *kernel)
{
    return kernel_group_limit_on(test, kernel, NULL);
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
    object_query(test, CALL_clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS, &count, sizeof count);
    return count;
}

void kernel_set_args(struct test *test, struct kernel *kernel, const struct arg *args, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct argument buffer = LIST(OBJECT(args[i].buffer));
        const struct argument bytes = BYTES(args[i].value, args[i].size);
        const bool is_buffer = args[i].type == ARG_TYPE_BUFFER;
        call_make(test, &(struct call){CALL_clSetKernelArg,
                                       .arguments = {OBJECT(kernel), NUMBER(i),
                                                     NUMBER(is_buffer ? sizeof(cl_mem) : args[i].size),
                                                     is_buffer ? buffer : bytes}});
    }
}

void kernel_launch(struct test *test, struct kernel *kernel, const struct range *range,
                   const struct order *order)
{
    struct argument lists[] = {SIZES(range->offset), SIZES(range->global), SIZES(range->local)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct argument *sizes = lists[i].items;
        lists[i].count = min_u64(range->dimensions, 3);
        if (i != 1 && !sizes[0].number && !sizes[1].number && !sizes[2].number)
            lists[i] = (struct argument){0};
    }
    ENQUEUE(CALL_clEnqueueNDRangeKernel, OBJECT(kernel), NUMBER(range->dimensions), lists[0], lists[1],
            lists[2]);
}
