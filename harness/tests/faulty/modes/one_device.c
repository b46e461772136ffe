/* Faults of one device among a platform's, so that another can be its reference. */
#include "faulty.h"

#include <signal.h>
#include <string.h>

static struct faulty_family self;

/* NULL unless the command is a launch on the Nth device. */
static cl_device_id faulty_device_of(const struct faulty_command *command)
{
    cl_device_id devices[64] = {NULL};
    cl_device_id device = NULL;
    cl_platform_id platform = NULL;

    if (!faulty_is_launch(command) || self.number - 1 >= FAULTY_COUNT(devices))
        return NULL;
    faulty_driver.clGetCommandQueueInfo(command->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    faulty_driver.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    faulty_driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, FAULTY_COUNT(devices), devices, NULL);
    return device == devices[self.number - 1] ? device : NULL;
}

static cl_int lose_last_group_if_optimised(struct faulty_command *command)
{
    cl_device_id device = faulty_device_of(command);
    cl_program program = NULL;
    char options[1024] = "";

    if (!device || !command->local || command->global[0] <= command->local[0])
        return self.submit(command);
    faulty_driver.clGetKernelInfo(command->kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    faulty_driver.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options,
                                        NULL);

    size_t global[3] = {0};
    struct faulty_command shorter = *command;
    memcpy(global, command->global, command->dimensions * sizeof *global);
    global[0] -= strstr(options, "-cl-opt-disable") ? 0 : command->local[0];
    shorter.global = global;
    return self.submit(&shorter);
}

static cl_int crash_in_launch(struct faulty_command *command)
{
    /* PoCL swallows the first. */
    while (faulty_device_of(command))
        raise(SIGSEGV);
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"one-device-miscompiles", FAULTY_HARNESS,
     "On a platform's Nth device, a launch loses its last group unless it was built with -cl-opt-disable.",
     .number = 1, .command = lose_last_group_if_optimised},
    {"one-device-crashes", FAULTY_HARNESS, "On a platform's Nth device, every launch dies of SIGSEGV.",
     .number = 1, .command = crash_in_launch},
};

FAULTY_FAMILY(self, modes)
