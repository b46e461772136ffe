/* Kernels whose output is slightly wrong, planted by changing it after the launch. */
#include "faulty.h"

static struct faulty_family self;

/* The size and the place of a scan failure that was reported on a GPU. */
enum {
    CURSED_COUNT = 786437,
    FIRST_WRONG = 540672,
    EXCESS = 66680684
};

/* The first buffer of at least `size` bytes that the kernel takes through a pointer to non-const. */
static const struct faulty_object *output_of(const struct faulty_object *kernel, size_t size)
{
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const struct faulty_object *buffer = faulty_buffer_in(&kernel->arguments[i]);
        cl_kernel_arg_type_qualifier qualifier = 0;
        faulty_driver.clGetKernelArgInfo(kernel->handle, i, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifier,
                                         &qualifier, NULL);
        if (buffer && buffer->size >= size && !(qualifier & CL_KERNEL_ARG_TYPE_CONST))
            return buffer;
    }
    return NULL;
}

/* A guess at the launch's element count: the largest number among its arguments that its buffers could hold.
 */
static size_t element_count_of(const struct faulty_command *launch, const struct faulty_object *kernel)
{
    struct faulty_object *buffers[FAULTY_MAX_BUFFERS];
    size_t largest = 0;
    size_t count = 0;

    for (size_t i = faulty_buffers_of(launch, buffers); i-- > 0;)
        if (buffers[i]->size > largest)
            largest = buffers[i]->size;
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        if (kernel->arguments[i].value <= largest && kernel->arguments[i].value > count)
            count = kernel->arguments[i].value;
    return count;
}

static void *map_range(cl_command_queue queue, const struct faulty_object *buffer, size_t offset, size_t size)
{
    return faulty_driver.clEnqueueMapBuffer(queue, buffer->handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                            offset, size, 0, NULL, NULL, NULL);
}

static void unmap_range(cl_command_queue queue, const struct faulty_object *buffer, void *mapping)
{
    faulty_driver.clEnqueueUnmapMemObject(queue, buffer->handle, mapping, 0, NULL, NULL);
}

static void add_excess(const struct faulty_command *launch, const struct faulty_object *kernel)
{
    const struct faulty_object *output = output_of(kernel, CURSED_COUNT * sizeof(uint32_t));

    if (!output || element_count_of(launch, kernel) != CURSED_COUNT)
        return;

    size_t stride = output->size / CURSED_COUNT / sizeof(uint32_t);
    uint32_t *words = map_range(launch->queue, output, 0, output->size);
    if (!words)
        return;
    for (size_t i = FIRST_WRONG; i < CURSED_COUNT; i++)
        words[i * stride] += EXCESS;
    unmap_range(launch->queue, output, words);
}

static void double_a_key(const struct faulty_command *launch, const struct faulty_object *kernel)
{
    const size_t width = sizeof(uint64_t);
    size_t count = element_count_of(launch, kernel);
    const struct faulty_object *output = output_of(kernel, count * sizeof(uint32_t));
    size_t offset = count / 4 * width;

    if (output && count >= self.number)
        faulty_driver.clEnqueueCopyBuffer(launch->queue, output->handle, output->handle, offset,
                                          offset + width, width, 0, NULL, NULL);
}

static void flip_a_bit(const struct faulty_command *launch, const struct faulty_object *kernel)
{
    static atomic_ullong written;
    const struct faulty_object *output = output_of(kernel, 64 * FAULTY_KIB);
    uint64_t period = self.number * FAULTY_MIB;

    if (!output)
        return;

    uint64_t before = atomic_fetch_add(&written, output->size);
    if (before % period + output->size < period)
        return;

    uint64_t random = (before + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 16;
    uint8_t *byte = map_range(launch->queue, output, random / 8 % output->size, 1);
    if (!byte)
        return;
    *byte ^= (uint8_t)(1U << random % 8);
    unmap_range(launch->queue, output, byte);
}

enum damage {
    EXCESS_AT_ONE_SIZE = 1,
    DOUBLED_KEY,
    FLIPPED_BIT
};

static cl_int launch_and_damage(struct faulty_command *command)
{
    const struct faulty_object *kernel = faulty_find(command->kernel);
    cl_int status = self.submit(command);

    if (status != CL_SUCCESS || !kernel || !faulty_may_block())
        return status;
    if (self.variant == EXCESS_AT_ONE_SIZE)
        add_excess(command, kernel);
    else if (self.variant == DOUBLED_KEY)
        double_a_key(command, kernel);
    else
        flip_a_bit(command, kernel);
    return status;
}

#define DAMAGES(damage) .variant = (damage), .command = launch_and_damage, .needs_argument_info = true

static const struct faulty_mode modes[] = {
    {"wrong-at-one-size", FAULTY_DEFECT,
     "A launch over 786,437 elements leaves its output too high from element 540,672 on.",
     DAMAGES(EXCESS_AT_ONE_SIZE)},
    {"keys-lost", FAULTY_DEFECT,
     "A launch over N elements or more stores some of them in place of their neighbours.", .number = 1000,
     DAMAGES(DOUBLED_KEY)},
    {"flipped-bit", FAULTY_DEFECT, "One bit flips in every N MiB that kernels write to large buffers.",
     .number = 16, DAMAGES(FLIPPED_BIT)},
};

FAULTY_FAMILY(self, modes)
