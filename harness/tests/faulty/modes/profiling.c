/* Wrong profiling times and timers. */
#include "faulty.h"

#include <time.h>

static struct faulty_family self;

enum flaw {
    MAP_NEVER_STARTS = 1,
    MICROSECONDS,
    STARTS_WHEN_QUEUED
};

static cl_int mistime(cl_event event, cl_profiling_info name, size_t size, void *value, size_t *size_ret)
{
    const bool is_early = self.variant == STARTS_WHEN_QUEUED &&
                          (name == CL_PROFILING_COMMAND_SUBMIT || name == CL_PROFILING_COMMAND_START);
    const cl_int status = self.next.clGetEventProfilingInfo(
        event, is_early ? CL_PROFILING_COMMAND_QUEUED : name, size, value, size_ret);
    cl_command_type type = 0;

    if (status != CL_SUCCESS || !value)
        return status;
    faulty_driver.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (self.variant == MICROSECONDS)
        *(cl_ulong *)value /= 1000;
    if (self.variant == MAP_NEVER_STARTS && type == CL_COMMAND_MAP_BUFFER &&
        name == CL_PROFILING_COMMAND_START)
        *(cl_ulong *)value = 0;
    return status;
}

static cl_command_queue ignore_properties(cl_context context, cl_device_id device,
                                          const cl_queue_properties *properties, cl_int *error)
{
    (void)properties;
    return self.next.clCreateCommandQueueWithProperties(context, device, NULL, error);
}

static cl_int claim_timers(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                           size_t *size_ret)
{
    if (name == CL_PLATFORM_HOST_TIMER_RESOLUTION)
        return faulty_answer(&(cl_ulong){1}, sizeof(cl_ulong), size, value, size_ret);
    return self.next.clGetPlatformInfo(platform, name, size, value, size_ret);
}

static cl_int read_host_timer(cl_device_id device, cl_ulong *host_time)
{
    struct timespec now;

    if (!device || !host_time)
        return device ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *host_time = (cl_ulong)now.tv_sec * 1000000000 + (cl_ulong)now.tv_nsec;
    return CL_SUCCESS;
}

static cl_int read_ticks(cl_device_id device, cl_ulong *device_time, cl_ulong *host_time)
{
    const cl_int status = device_time ? read_host_timer(device, host_time) : CL_INVALID_VALUE;

    if (status == CL_SUCCESS)
        *device_time = *host_time / self.number;
    return status;
}

#define FLAW(which) .variant = (which), .hooks.clGetEventProfilingInfo = mistime

static const struct faulty_mode modes[] = {
    {"map-never-starts", FAULTY_DEFECT, "The start time of a map is 0.", FLAW(MAP_NEVER_STARTS)},
    {"times-in-microseconds", FAULTY_DEFECT, "Profiling times are in microseconds.", FLAW(MICROSECONDS)},
    {"starts-when-queued", FAULTY_DEFECT, "A command's start time is when it was queued.",
     FLAW(STARTS_WHEN_QUEUED)},
    {"queue-properties-ignored", FAULTY_DEFECT, "A list of properties has no effect on a queue.",
     .hooks.clCreateCommandQueueWithProperties = ignore_properties},
    {"device-timer-in-ticks", FAULTY_DEFECT,
     "The platform has timers, and the device's counts ticks of N ns.", .number = 80,
     .hooks.clGetPlatformInfo = claim_timers, .hooks.clGetHostTimer = read_host_timer,
     .hooks.clGetDeviceAndHostTimer = read_ticks},
};

FAULTY_FAMILY(self, modes)
