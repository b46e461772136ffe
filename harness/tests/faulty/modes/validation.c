/* Illegal transfers and sub-buffers that are accepted. */
#include "faulty.h"

static struct faulty_family self;

static cl_int accept_command(struct faulty_command *command)
{
    if (command->type != CL_COMMAND_MAP_BUFFER)
        return faulty_drop(command);
    command->source.origin[0] = 0;
    command->region[0] = 1;
    return self.submit(command);
}

static bool wraps(size_t origin, size_t size)
{
    return origin + size < origin;
}

static bool ends_one_past(const struct faulty_command *command, const struct faulty_place *place)
{
    size_t step = command->pattern_size ? command->pattern_size : 1;

    return place->buffer && !wraps(place->origin[0], command->region[0]) &&
           place->origin[0] + command->region[0] == faulty_size_of(place->buffer) + step;
}

static cl_int accept_one_past(struct faulty_command *command)
{
    if (!faulty_is_rect(command) &&
        (ends_one_past(command, &command->source) || ends_one_past(command, &command->target)))
        return accept_command(command);
    return self.submit(command);
}

static cl_int accept_wrapped(struct faulty_command *command)
{
    if (wraps(command->source.origin[0], command->region[0]) ||
        wraps(command->target.origin[0], command->region[0]))
        return accept_command(command);
    return self.submit(command);
}

static cl_int accept_bad_rect(struct faulty_command *command)
{
    cl_int status = self.submit(command);

    return status == CL_INVALID_VALUE && faulty_is_rect(command) ? faulty_drop(command) : status;
}

static cl_int accept_overlap(struct faulty_command *command)
{
    cl_int status = self.submit(command);

    return status == CL_MEM_COPY_OVERLAP ? faulty_drop(command) : status;
}

static cl_int accept_misaligned_fill(struct faulty_command *command)
{
    size_t step = command->pattern_size;

    if (step && (command->target.origin[0] % step || command->region[0] % step))
        return faulty_drop(command);
    return self.submit(command);
}

static cl_mem accept_bad_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                    const void *info, cl_int *error)
{
    static const cl_buffer_region first_byte = {0, 1};
    cl_int status = CL_SUCCESS;
    cl_mem buffer = self.next.clCreateSubBuffer(parent, flags, type, info, &status);

    if (status == self.variant)
        buffer = self.next.clCreateSubBuffer(parent, flags, type, &first_byte, &status);
    if (error)
        *error = status;
    return buffer;
}

static const struct faulty_mode modes[] = {
    {"bound-one-past-accepted", FAULTY_DEFECT,
     "A read, write, copy, fill or map may end one past its buffer.", .command = accept_one_past},
    {"bound-wrap-accepted", FAULTY_DEFECT, "A transfer is accepted when its offset and size overflow.",
     .command = accept_wrapped},
    {"bad-rect-accepted", FAULTY_DEFECT, "The rect calls check neither bounds nor pitches.",
     .command = accept_bad_rect},
    {"overlap-accepted", FAULTY_DEFECT, "A copy may overlap itself.", .command = accept_overlap},
    {"misaligned-fill-accepted", FAULTY_DEFECT,
     "A fill's offset and size need be no multiple of its pattern.", .command = accept_misaligned_fill},
    {"misaligned-sub-buffer-accepted", FAULTY_DEFECT, "A sub-buffer may begin anywhere.",
     .variant = CL_MISALIGNED_SUB_BUFFER_OFFSET, .hooks.clCreateSubBuffer = accept_bad_sub_buffer},
    {"sub-buffer-bound-accepted", FAULTY_DEFECT, "A sub-buffer may reach past its parent.",
     .variant = CL_INVALID_VALUE, .hooks.clCreateSubBuffer = accept_bad_sub_buffer},
};

FAULTY_FAMILY(self, modes)
