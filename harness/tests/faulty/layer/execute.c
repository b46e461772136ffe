/* Hands a command to the real driver, or pretends to. */
#include "layer.h"

static cl_int call_driver(struct faulty_command *c)
{
    const cl_icd_dispatch *driver = &faulty_driver;
    const struct faulty_place *from = &c->source;
    const struct faulty_place *to = &c->target;
    cl_int status = CL_SUCCESS;

    switch (c->type) {
    case CL_COMMAND_READ_BUFFER:
        return driver->clEnqueueReadBuffer(c->queue, from->buffer, c->blocking, from->origin[0], c->region[0],
                                           c->host, c->wait_count, c->waits, c->event);
    case CL_COMMAND_WRITE_BUFFER:
        return driver->clEnqueueWriteBuffer(c->queue, to->buffer, c->blocking, to->origin[0], c->region[0],
                                            c->host, c->wait_count, c->waits, c->event);
    case CL_COMMAND_COPY_BUFFER:
        return driver->clEnqueueCopyBuffer(c->queue, from->buffer, to->buffer, from->origin[0], to->origin[0],
                                           c->region[0], c->wait_count, c->waits, c->event);
    case CL_COMMAND_FILL_BUFFER:
        return driver->clEnqueueFillBuffer(c->queue, to->buffer, c->pattern, c->pattern_size, to->origin[0],
                                           c->region[0], c->wait_count, c->waits, c->event);
    case CL_COMMAND_READ_BUFFER_RECT:
        return driver->clEnqueueReadBufferRect(c->queue, from->buffer, c->blocking, from->origin, to->origin,
                                               c->region, from->row_pitch, from->slice_pitch, to->row_pitch,
                                               to->slice_pitch, c->host, c->wait_count, c->waits, c->event);
    case CL_COMMAND_WRITE_BUFFER_RECT:
        return driver->clEnqueueWriteBufferRect(
            c->queue, to->buffer, c->blocking, to->origin, from->origin, c->region, to->row_pitch,
            to->slice_pitch, from->row_pitch, from->slice_pitch, c->host, c->wait_count, c->waits, c->event);
    case CL_COMMAND_COPY_BUFFER_RECT:
        return driver->clEnqueueCopyBufferRect(c->queue, from->buffer, to->buffer, from->origin, to->origin,
                                               c->region, from->row_pitch, from->slice_pitch, to->row_pitch,
                                               to->slice_pitch, c->wait_count, c->waits, c->event);
    case CL_COMMAND_MAP_BUFFER:
        c->host =
            driver->clEnqueueMapBuffer(c->queue, from->buffer, c->blocking, c->map_flags, from->origin[0],
                                       c->region[0], c->wait_count, c->waits, c->event, &status);
        return status;
    case CL_COMMAND_UNMAP_MEM_OBJECT:
        return driver->clEnqueueUnmapMemObject(c->queue, to->buffer, c->host, c->wait_count, c->waits,
                                               c->event);
    case CL_COMMAND_NDRANGE_KERNEL:
        return driver->clEnqueueNDRangeKernel(c->queue, c->kernel, c->dimensions, c->offset, c->global,
                                              c->local, c->wait_count, c->waits, c->event);
    case CL_COMMAND_BARRIER:
        return driver->clEnqueueBarrierWithWaitList(c->queue, c->wait_count, c->waits, c->event);
    default:
        return driver->clEnqueueMarkerWithWaitList(c->queue, c->wait_count, c->waits, c->event);
    }
}

static cl_int enqueue(struct faulty_command *command)
{
    cl_int status = call_driver(command);

    if (status == CL_SUCCESS && command->event)
        faulty_track(*command->event, FAULTY_EVENT);
    return status;
}

cl_int faulty_execute(struct faulty_command *command)
{
    if (!faulty_any_failed(command->wait_count, command->waits))
        return enqueue(command);
    if (command->blocking || command->type == CL_COMMAND_MAP_BUFFER)
        return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return faulty_fail_in_event(command, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

cl_int faulty_drop(const struct faulty_command *command)
{
    struct faulty_command marker = *command;

    marker.type = CL_COMMAND_MARKER;
    cl_int status = enqueue(&marker);
    return status == CL_SUCCESS && command->blocking ? faulty_driver.clFinish(command->queue) : status;
}

cl_int faulty_fail_in_event(const struct faulty_command *command, cl_int status)
{
    cl_int enqueued = faulty_drop(command);

    if (enqueued == CL_SUCCESS && command->event)
        faulty_find(*command->event)->failure = status;
    return enqueued;
}

void faulty_scribble(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size)
{
    static const uint8_t garbage = FAULTY_GARBAGE;

    faulty_driver.clEnqueueFillBuffer(queue, buffer, &garbage, 1, offset, size, 0, NULL, NULL);
}
