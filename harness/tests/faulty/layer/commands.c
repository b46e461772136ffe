/* Turns the enqueue calls into a struct faulty_command, and starts it down the line of hooks. */
#include "layer.h"

static faulty_submit *first_hook = faulty_execute;

faulty_submit *faulty_hook_commands(faulty_submit *hook)
{
    faulty_submit *next = first_hook;

    first_hook = hook;
    return next;
}

bool faulty_is_launch(const struct faulty_command *command)
{
    return command->type == CL_COMMAND_NDRANGE_KERNEL;
}

bool faulty_is_rect(const struct faulty_command *command)
{
    return command->type == CL_COMMAND_READ_BUFFER_RECT || command->type == CL_COMMAND_WRITE_BUFFER_RECT ||
           command->type == CL_COMMAND_COPY_BUFFER_RECT;
}

static cl_int submit(struct faulty_command *command, cl_command_queue queue, cl_uint wait_count,
                     const cl_event *waits, cl_event *event)
{
    command->queue = queue;
    command->wait_count = wait_count;
    command->waits = waits;
    command->event = event;
    return first_hook(command);
}

static struct faulty_place at(cl_mem buffer, size_t offset)
{
    return (struct faulty_place){.buffer = buffer, .origin = {offset}};
}

static struct faulty_place rect_at(cl_mem buffer, const size_t *origin, size_t row_pitch, size_t slice_pitch)
{
    return (struct faulty_place){buffer, {origin[0], origin[1], origin[2]}, row_pitch, slice_pitch};
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                          void *host, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    struct faulty_command command = {.type = CL_COMMAND_READ_BUFFER,
                                     .blocking = blocking,
                                     .source = at(buffer, offset),
                                     .region = {size},
                                     .host = host};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, const void *host, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
    struct faulty_command command = {.type = CL_COMMAND_WRITE_BUFFER,
                                     .blocking = blocking,
                                     .target = at(buffer, offset),
                                     .region = {size},
                                     .host = (void *)host};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                          size_t target_offset, size_t size, cl_uint wait_count, const cl_event *waits,
                          cl_event *event)
{
    struct faulty_command command = {.type = CL_COMMAND_COPY_BUFFER,
                                     .source = at(source, source_offset),
                                     .target = at(target, target_offset),
                                     .region = {size}};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                          size_t offset, size_t size, cl_uint wait_count, const cl_event *waits,
                          cl_event *event)
{
    struct faulty_command command = {.type = CL_COMMAND_FILL_BUFFER,
                                     .target = at(buffer, offset),
                                     .region = {size},
                                     .pattern = pattern,
                                     .pattern_size = pattern_size};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int read_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                        const size_t *host_origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
                        size_t host_row_pitch, size_t host_slice_pitch, void *host, cl_uint wait_count,
                        const cl_event *waits, cl_event *event)
{
    if (!origin || !host_origin || !region)
        return CL_INVALID_VALUE;

    struct faulty_command command = {.type = CL_COMMAND_READ_BUFFER_RECT,
                                     .blocking = blocking,
                                     .source = rect_at(buffer, origin, row_pitch, slice_pitch),
                                     .target = rect_at(NULL, host_origin, host_row_pitch, host_slice_pitch),
                                     .region = {region[0], region[1], region[2]},
                                     .host = host};
    return submit(&command, queue, wait_count, waits, event);
}

static cl_int write_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                         const size_t *host_origin, const size_t *region, size_t row_pitch,
                         size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, const void *host,
                         cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (!origin || !host_origin || !region)
        return CL_INVALID_VALUE;

    struct faulty_command command = {.type = CL_COMMAND_WRITE_BUFFER_RECT,
                                     .blocking = blocking,
                                     .source = rect_at(NULL, host_origin, host_row_pitch, host_slice_pitch),
                                     .target = rect_at(buffer, origin, row_pitch, slice_pitch),
                                     .region = {region[0], region[1], region[2]},
                                     .host = (void *)host};
    return submit(&command, queue, wait_count, waits, event);
}

static cl_int copy_rect(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin,
                        const size_t *target_origin, const size_t *region, size_t source_row_pitch,
                        size_t source_slice_pitch, size_t target_row_pitch, size_t target_slice_pitch,
                        cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (!source_origin || !target_origin || !region)
        return CL_INVALID_VALUE;

    struct faulty_command command = {
        .type = CL_COMMAND_COPY_BUFFER_RECT,
        .source = rect_at(source, source_origin, source_row_pitch, source_slice_pitch),
        .target = rect_at(target, target_origin, target_row_pitch, target_slice_pitch),
        .region = {region[0], region[1], region[2]}};
    return submit(&command, queue, wait_count, waits, event);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t size, cl_uint wait_count, const cl_event *waits,
                        cl_event *event, cl_int *error)
{
    struct faulty_command command = {.type = CL_COMMAND_MAP_BUFFER,
                                     .blocking = blocking,
                                     .source = at(buffer, offset),
                                     .region = {size},
                                     .map_flags = flags};
    cl_int status = submit(&command, queue, wait_count, waits, event);

    if (error)
        *error = status;
    return command.host;
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *host, cl_uint wait_count,
                    const cl_event *waits, cl_event *event)
{
    struct faulty_command command = {
        .type = CL_COMMAND_UNMAP_MEM_OBJECT, .target = at(buffer, 0), .host = host};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                     cl_event *event)
{
    struct faulty_command command = {.type = CL_COMMAND_NDRANGE_KERNEL,
                                     .kernel = kernel,
                                     .dimensions = dimensions,
                                     .offset = offset,
                                     .global = global,
                                     .local = local};

    return submit(&command, queue, wait_count, waits, event);
}

static cl_int marker(cl_command_queue queue, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return submit(&(struct faulty_command){.type = CL_COMMAND_MARKER}, queue, wait_count, waits, event);
}

static cl_int barrier(cl_command_queue queue, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return submit(&(struct faulty_command){.type = CL_COMMAND_BARRIER}, queue, wait_count, waits, event);
}

void faulty_install_commands(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueReadBufferRect = read_rect;
    table->clEnqueueWriteBufferRect = write_rect;
    table->clEnqueueCopyBufferRect = copy_rect;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueMarkerWithWaitList = marker;
    table->clEnqueueBarrierWithWaitList = barrier;
}
