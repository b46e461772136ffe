/* Faults that only one way of reaching a buffer or an image has, and wrong answers about a buffer. */
#include "faulty.h"

static struct faulty_family self;

/* Swaps the second and third N MiB of each buffer. A transfer is cut where they meet. */
static cl_int swap_transfer_offsets(struct faulty_command *command)
{
    bool reads = command->type == CL_COMMAND_READ_BUFFER;
    struct faulty_place *place = reads ? &command->source : &command->target;
    size_t unit = self.number * FAULTY_MIB;

    if (!(reads || command->type == CL_COMMAND_WRITE_BUFFER) || faulty_size_of(place->buffer) < 3 * unit ||
        place->origin[0] + command->region[0] > faulty_size_of(place->buffer) || !command->host ||
        command->region[0] == 0 || command->region[0] > faulty_size_of(place->buffer) || !faulty_may_block())
        return self.submit(command);

    cl_int status = CL_SUCCESS;
    for (size_t done = 0; done < command->region[0] && status == CL_SUCCESS;) {
        struct faulty_command piece = *command;
        size_t offset = place->origin[0] + done;
        size_t index = offset / unit;
        size_t left = command->region[0] - done;

        piece.host = (uint8_t *)command->host + done;
        piece.region[0] = left < unit - offset % unit ? left : unit - offset % unit;
        (reads ? &piece.source : &piece.target)->origin[0] =
            (index == 1 || index == 2 ? 3 - index : index) * unit + offset % unit;
        piece.blocking = true;
        done += piece.region[0];
        if (done < command->region[0])
            piece.event = NULL;
        status = self.submit(&piece);
    }
    return status;
}

static cl_int map_from_the_start(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_MAP_BUFFER && command->source.origin[0] < self.number &&
        command->source.origin[0] + command->region[0] <= faulty_size_of(command->source.buffer))
        command->source.origin[0] = 0;
    return self.submit(command);
}

static cl_int refuse_maps(struct faulty_command *command)
{
    cl_mem_flags flags = 0;

    if (command->type == CL_COMMAND_MAP_BUFFER)
        faulty_driver.clGetMemObjectInfo(command->source.buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    return flags & CL_MEM_ALLOC_HOST_PTR ? CL_MAP_FAILURE : self.submit(command);
}

static cl_int refuse_rect_within(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_COPY_BUFFER_RECT && command->source.buffer == command->target.buffer &&
        command->source.origin[2] == command->target.origin[2])
        return CL_MEM_COPY_OVERLAP;
    return self.submit(command);
}

static cl_mem use_in_place_of_copy(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                   cl_int *error)
{
    if ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) ==
        CL_MEM_COPY_HOST_PTR)
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_int round_size_down(cl_mem buffer, cl_mem_info name, size_t size, void *value, size_t *size_ret)
{
    cl_int status = self.next.clGetMemObjectInfo(buffer, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_MEM_SIZE)
        *(size_t *)value -= *(size_t *)value % 4;
    return status;
}

static cl_int lose_far_rows(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                            const size_t *region, size_t row_pitch, size_t slice_pitch, const void *data,
                            cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    size_t kept[3] = {region[0], region[1], region[2]};

    if (kept[1] > self.number && kept[2] == 1)
        kept[1] = self.number;
    return self.next.clEnqueueWriteImage(queue, image, blocking, origin, kept, row_pitch, slice_pitch, data,
                                         wait_count, waits, event);
}

static cl_int report_flat_groups(cl_device_id device, cl_device_info name, size_t size, void *value,
                                 size_t *size_ret)
{
    cl_int status = self.next.clGetDeviceInfo(device, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        ((size_t *)value)[2] = 0;
    return status;
}

static void report_number(void)
{
    faulty_report((cl_device_info)self.variant, self.number);
}

#define REPORTS(query, value) .number = (value), .variant = (query), .install = report_number

static const struct faulty_mode modes[] = {
    {"transfers-swap-blocks", FAULTY_DEFECT,
     "Reads and writes alike find the second and third N MiB of a buffer in each other's place.", .number = 1,
     .command = swap_transfer_offsets},
    {"map-offset-rounded", FAULTY_DEFECT, "A map at an offset below N starts at 0.", .number = 64,
     .command = map_from_the_start},
    {"host-buffer-unmappable", FAULTY_DEFECT, "Mapping a CL_MEM_ALLOC_HOST_PTR buffer gives CL_MAP_FAILURE.",
     .command = refuse_maps},
    {"interleaved-rect-refused", FAULTY_DEFECT,
     "Two boxes that start in the same slice are taken to overlap.", .command = refuse_rect_within},
    {"copy-host-ptr-kept", FAULTY_DEFECT, "CL_MEM_COPY_HOST_PTR goes on using the application's memory.",
     .hooks.clCreateBuffer = use_in_place_of_copy},
    {"buffer-size-misreported", FAULTY_DEFECT, "CL_MEM_SIZE is rounded down to whole words.",
     .hooks.clGetMemObjectInfo = round_size_down},
    {"image-rows-lost", FAULTY_DEFECT, "A write to a flat image stops after N rows.", .number = 4096,
     .hooks.clEnqueueWriteImage = lose_far_rows},
    {"odd-alignment", FAULTY_DEFECT, "The base alignment is reported as N bits, which is no power of two.",
     REPORTS(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 3072)},
    {"items-above-group", FAULTY_DEFECT,
     "Each dimension of a group is reported to hold N items, more than a group.",
     REPORTS(CL_DEVICE_MAX_WORK_ITEM_SIZES, 65536)},
    {"no-third-dimension", FAULTY_DEFECT, "A group's third dimension is reported to hold no items.",
     .hooks.clGetDeviceInfo = report_flat_groups},
    {"image-limits-without-images", FAULTY_DEFECT,
     "The device denies having images, and reports their limits.", REPORTS(CL_DEVICE_IMAGE_SUPPORT, 0)},
};

FAULTY_FAMILY(self, modes)
