/* Defects in buffers and shared virtual memory that real drivers have had and fixed. */
#include "fixed_notes.h"

static struct faulty_family self;

static cl_mem note_copied_pointer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                  cl_int *error)
{
    cl_mem buffer = self.next.clCreateBuffer(context, flags, size, host, error);

    if (buffer && (flags & CL_MEM_COPY_HOST_PTR))
        note_set(buffer, 0, host);
    return buffer;
}

/* After clvk, which answered with the pointer given at creation, whatever the flags. */
static cl_int report_copied_pointer(cl_mem buffer, cl_mem_info name, size_t size, void *value,
                                    size_t *size_ret)
{
    const void *host = name == CL_MEM_HOST_PTR ? note_get(buffer, 0) : NULL;

    if (host)
        return faulty_answer(&host, sizeof host, size, value, size_ret);
    return self.next.clGetMemObjectInfo(buffer, name, size, value, size_ret);
}

/* After Intel's compute-runtime, which chose a copy by whole words without a look at the target's pitch. */
static cl_int round_target_pitch(struct faulty_command *command)
{
    const size_t word = sizeof(uint32_t);
    struct faulty_place *target = &command->target;
    size_t others = command->source.origin[0] | command->source.row_pitch | command->source.slice_pitch |
                    target->origin[0] | command->region[0];

    if (command->type == CL_COMMAND_COPY_BUFFER_RECT && others % word == 0 && target->row_pitch % word &&
        target->row_pitch > command->region[0] && command->region[2] == 1 && target->origin[2] == 0 &&
        command->source.buffer != target->buffer) {
        target->row_pitch -= target->row_pitch % word;
        target->slice_pitch = 0;
    }
    return self.submit(command);
}

/* After Intel's compute-runtime, which had no check for overlap in this call. */
static cl_int accept_svm_overlap(cl_command_queue queue, cl_bool blocking, void *target, const void *source,
                                 size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const uintptr_t to = (uintptr_t)target, from = (uintptr_t)source;

    if (target && source && (to > from ? to - from : from - to) < size)
        return self.next.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
    return self.next.clEnqueueSVMMemcpy(queue, blocking, target, source, size, wait_count, waits, event);
}

static const struct faulty_mode modes[] = {
    {"copied-host-ptr-reported", FAULTY_DEFECT,
     "CL_MEM_HOST_PTR of a buffer made with CL_MEM_COPY_HOST_PTR is the pointer that it was copied from.",
     .hooks.clCreateBuffer = note_copied_pointer, .hooks.clGetMemObjectInfo = report_copied_pointer,
     .watch = notes_watch},
    {"rect-target-pitch-rounded", FAULTY_DEFECT,
     "A 2D copy that is otherwise in whole words rounds the target's row pitch down to a multiple of four.",
     .command = round_target_pitch},
    {"svm-copy-overlap-accepted", FAULTY_DEFECT, "clEnqueueSVMMemcpy accepts ranges that overlap.",
     .hooks.clEnqueueSVMMemcpy = accept_svm_overlap},
};

FAULTY_FAMILY(self, modes)
