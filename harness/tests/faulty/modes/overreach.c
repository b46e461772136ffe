/* Accesses just outside the application's memory, which leave all data right. */
#include "faulty.h"

static struct faulty_family self;

static void touch(const void *memory, ptrdiff_t offset)
{
    (void)((const volatile uint8_t *)memory)[offset];
}

/* As a copy in whole words does. */
static void touch_last_word(const void *memory, size_t size)
{
    touch(memory, (ptrdiff_t)((size - 1) | (self.number - 1)));
}

static cl_int round_up_write(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_WRITE_BUFFER && command->host && command->region[0] &&
        command->region[0] <= faulty_size_of(command->target.buffer))
        touch_last_word(command->host, command->region[0]);
    return self.submit(command);
}

static cl_int round_up_pattern(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_FILL_BUFFER && command->pattern && command->pattern_size)
        touch_last_word(command->pattern, command->pattern_size);
    return self.submit(command);
}

static cl_mem look_for_header(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (host && (flags & CL_MEM_USE_HOST_PTR))
        touch(host, -1);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static const struct faulty_mode modes[] = {
    {"write-reads-whole-words", FAULTY_DEFECT, "A write reads its source in whole words of N bytes.",
     .number = 8, .command = round_up_write},
    {"pattern-read-whole-words", FAULTY_DEFECT, "A fill reads its pattern in whole words of N bytes.",
     .number = 4, .command = round_up_pattern},
    {"byte-before-host-pointer", FAULTY_DEFECT, "CL_MEM_USE_HOST_PTR reads the byte before the pointer.",
     .hooks.clCreateBuffer = look_for_header},
    {"vload3-reads-four", FAULTY_DEFECT, "vload3 reads a fourth element.",
     .prelude =
         "#undef vload3\n#define vload3(i, p) ((void)*(volatile __typeof__(*(p)) *)((p) + 3 * (i) + 3), "
         "vload4(0, (p) + 3 * (i)).xyz)\n"},
};

FAULTY_FAMILY(self, modes)
