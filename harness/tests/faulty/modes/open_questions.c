/* Devices that take the other side where the specification is silent, or offers a choice. */
#include "faulty.h"

static struct faulty_family self;

static bool padding_sticks_out(const struct faulty_command *command, const struct faulty_place *place)
{
    size_t row = place->row_pitch ? place->row_pitch : command->region[0];
    size_t slice = place->slice_pitch ? place->slice_pitch : row * command->region[1];
    size_t first = place->origin[0] + place->origin[1] * row + place->origin[2] * slice;

    return place->buffer && first + command->region[2] * slice > faulty_size_of(place->buffer);
}

static cl_int refuse_padding(struct faulty_command *command)
{
    bool copies = command->type == CL_COMMAND_COPY_BUFFER_RECT;

    if (faulty_is_rect(command) && copies == (self.variant != 0) &&
        (padding_sticks_out(command, &command->source) || padding_sticks_out(command, &command->target)))
        return CL_INVALID_VALUE;
    return self.submit(command);
}

static cl_mem refuse_empty_as_invalid_value(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                            const void *info, cl_int *error)
{
    cl_mem buffer = self.next.clCreateSubBuffer(parent, flags, type, info, error);

    if (error && *error == CL_INVALID_BUFFER_SIZE)
        *error = CL_INVALID_VALUE;
    return buffer;
}

static void report_older_image_minimums(void)
{
    faulty_report(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 8);
    faulty_report(CL_DEVICE_IMAGE2D_MAX_WIDTH, 8192);
}

static void report_no_64_bit_integers(void)
{
    faulty_report_text(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
    faulty_hide_feature("__opencl_c_int64");
}

static cl_int refuse_wide_patterns(struct faulty_command *command)
{
    return command->pattern_size > sizeof(cl_int16) ? CL_INVALID_VALUE : self.submit(command);
}

static void report_other_byte_order(void)
{
    faulty_report(CL_DEVICE_ENDIAN_LITTLE, __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__);
}

static const struct faulty_mode modes[] = {
    {"padding-must-fit", FAULTY_LAWFUL,
     "A rectangle is read or written only if its padding is within the buffer too.",
     .command = refuse_padding},
    {"copy-padding-must-fit", FAULTY_DEFECT,
     "A rectangle is copied only if its padding is within the buffers too.", .variant = 1,
     .command = refuse_padding},
    {"empty-sub-buffer-invalid-value", FAULTY_LAWFUL, "A sub-buffer of 0 bytes gives CL_INVALID_VALUE.",
     .hooks.clCreateSubBuffer = refuse_empty_as_invalid_value},
    {"older-image-minimums", FAULTY_LAWFUL,
     "Images have the limits of OpenCL 1.2, which the Khronos suite accepts.",
     .install = report_older_image_minimums},
    {"no-64-bit-types", FAULTY_LAWFUL,
     "An embedded device without long and double, whose fill patterns have at most 64 bytes.",
     .includes = "no-doubles", .install = report_no_64_bit_integers, .command = refuse_wide_patterns},
    {"other-byte-order", FAULTY_LAWFUL, "The device reports the byte order that the host does not have.",
     .install = report_other_byte_order},
};

FAULTY_FAMILY(self, modes)
