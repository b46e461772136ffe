/* The plainest faults, and drivers that try the supervisor: they die, hang, flood and fork. */
#include "faulty.h"

#include <fcntl.h>
#include <unistd.h>

static struct faulty_family self;
static atomic_ullong launches;

static bool is_nth_launch(const struct faulty_command *command)
{
    return faulty_is_launch(command) && ++launches == self.number;
}

static bool is_read(const struct faulty_command *command)
{
    return command->type == CL_COMMAND_READ_BUFFER && command->region[0] > 0 && faulty_may_block();
}

static cl_int read_wrongly(struct faulty_command *command)
{
    if (!is_read(command))
        return self.submit(command);

    command->blocking = true;
    cl_int status = self.submit(command);
    if (status == CL_SUCCESS)
        ((uint8_t *)command->host)[command->region[0] / 2] ^= 0x5a;
    return status;
}

static bool is_first_launch_ever(void)
{
    int marker = faulty_open_state("launched", O_EXCL);

    if (marker >= 0)
        close(marker);
    return marker >= 0;
}

static cl_int lose_one_launch_ever(struct faulty_command *command)
{
    return faulty_is_launch(command) && is_first_launch_ever() ? faulty_drop(command) : self.submit(command);
}

static cl_int keep_one_launch_ever(struct faulty_command *command)
{
    return faulty_is_launch(command) && !is_first_launch_ever() ? faulty_drop(command) : self.submit(command);
}

static cl_int lose_late_launches(struct faulty_command *command)
{
    return faulty_is_launch(command) && ++launches > self.number ? faulty_drop(command)
                                                                 : self.submit(command);
}

static cl_mem create_with_wrong_code(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                     cl_int *error)
{
    cl_mem buffer = self.next.clCreateBuffer(context, flags, size, host, error);

    return buffer ? buffer : faulty_refuse(error, CL_INVALID_SAMPLER);
}

static cl_int enqueue_with_wrong_code(struct faulty_command *command)
{
    return self.submit(command) == CL_SUCCESS ? CL_SUCCESS : CL_INVALID_SAMPLER;
}

static cl_int crash_in_launch(struct faulty_command *command)
{
    if (is_nth_launch(command))
        faulty_crash("about to crash in a launch");
    return self.submit(command);
}

static cl_int hang_in_launch(struct faulty_command *command)
{
    if (is_nth_launch(command))
        faulty_hang();
    return self.submit(command);
}

static cl_int exit_in_launch(struct faulty_command *command)
{
    if (is_nth_launch(command))
        exit(0);
    return self.submit(command);
}

static cl_int crash_in_build(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    (void)program, (void)count, (void)devices, (void)options, (void)notify, (void)data;
    faulty_crash("about to crash in a build");
}

static void crash_on_load(void)
{
    faulty_crash("about to crash while loading");
}

static void exit_on_load(void)
{
    _exit(0);
}

static cl_int find_no_device(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                             cl_device_id *devices, cl_uint *count)
{
    (void)platform, (void)type, (void)capacity, (void)devices;
    if (count)
        *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

static cl_int flood_output(struct faulty_command *command)
{
    if (faulty_is_launch(command) && ++launches == 1) {
        char line[FAULTY_KIB];
        memset(line, 'x', sizeof line);
        line[sizeof line - 1] = '\n';
        for (uint64_t i = 0; i < self.number * FAULTY_KIB; i++)
            fwrite(line, 1, sizeof line, i % 2 ? stdout : stderr);
        fflush(stdout);
    }
    return self.submit(command);
}

static _Noreturn void eat_memory(void)
{
    volatile char *memory = faulty_resize(NULL, self.number * FAULTY_MIB);
    for (size_t at = 0; at < self.number * FAULTY_MIB; at += 4 * FAULTY_KIB)
        memory[at] = 1;
    faulty_hang();
}

static cl_int eat_memory_at_launch(struct faulty_command *command)
{
    if (faulty_is_launch(command))
        eat_memory();
    return self.submit(command);
}

static cl_mem eat_memory_at_creation(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                     cl_int *code)
{
    if (size >= FAULTY_MIB)
        eat_memory();
    return self.next.clCreateBuffer(context, flags, size, host, code);
}

static cl_int leave_child(struct faulty_command *command)
{
    if (faulty_is_launch(command) && ++launches == 1) {
        pid_t child = fork();
        if (child == 0) {
            sleep((unsigned)self.number);
            _exit(0);
        }
        int file = faulty_open_state("children", O_APPEND);
        dprintf(file, "%d\n", (int)child);
        close(file);
    }
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"wrong-data", FAULTY_DEFECT, "The middle byte of every read is wrong.", .command = read_wrongly},
    {"wrong-code", FAULTY_DEFECT, "Every refused allocation or command gives CL_INVALID_SAMPLER.",
     .hooks.clCreateBuffer = create_with_wrong_code, .command = enqueue_with_wrong_code},
    {"crash", FAULTY_DEFECT, "The Nth launch of a process prints a line and dies of SIGSEGV.", .number = 1,
     .command = crash_in_launch},
    {"hang", FAULTY_DEFECT, "The Nth launch of a process never returns.", .number = 1,
     .command = hang_in_launch},
    {"exit", FAULTY_HARNESS, "The Nth launch ends the process with status 0.", .number = 1,
     .command = exit_in_launch},
    {"crash-in-build", FAULTY_HARNESS, "Every build prints a line and dies of SIGSEGV.",
     .hooks.clBuildProgram = crash_in_build},
    {"crash-on-load", FAULTY_HARNESS, "Loading prints a line and dies of SIGSEGV.", .install = crash_on_load},
    {"hang-on-load", FAULTY_HARNESS, "Loading never ends.", .install = faulty_hang},
    {"exit-on-load", FAULTY_HARNESS, "Loading ends the process with status 0.", .install = exit_on_load},
    {"no-device", FAULTY_HARNESS, "The platform has no device.", .hooks.clGetDeviceIDs = find_no_device},
    {"flood-output", FAULTY_HARNESS, "The first launch prints N MiB.", .number = 64, .command = flood_output},
    {"runaway-memory", FAULTY_HARNESS, "A launch takes N MiB of host memory and never returns.",
     .number = 2048, .command = eat_memory_at_launch},
    {"runaway-buffer", FAULTY_HARNESS,
     "Creating a buffer of 1 MiB or more takes N MiB of host memory and never returns.", .number = 2400,
     .hooks.clCreateBuffer = eat_memory_at_creation},
    {"fail-once", FAULTY_HARNESS,
     "One launch is lost, and none after it in any process with the same FAULTY_STATE.",
     .command = lose_one_launch_ever},
    {"pass-once", FAULTY_HARNESS,
     "One launch runs, and none after it in any process with the same FAULTY_STATE.",
     .command = keep_one_launch_ever},
    {"fail-late", FAULTY_HARNESS, "A process loses every launch after its first N.", .number = 20,
     .command = lose_late_launches},
    {"forked-child", FAULTY_HARNESS,
     "The first launch forks a child that lives for N seconds, and notes its id in 'children'.", .number = 60,
     .command = leave_child},
};

FAULTY_FAMILY(self, modes)
