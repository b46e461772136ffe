/* Lawful OpenCL 1.x devices: they say so, follow that version's rules, and lack what came later. */
#include "faulty.h"

static struct faulty_family self;

enum version {
    OPENCL_1_1 = 1,
    OPENCL_1_2
};

static const char *version_text(void)
{
    return self.variant == OPENCL_1_1 ? "OpenCL 1.1 faulty" : "OpenCL 1.2 faulty";
}

static void report_version(void)
{
    faulty_report_text(CL_DEVICE_VERSION, version_text());
    faulty_report_text(CL_DEVICE_OPENCL_C_VERSION,
                       self.variant == OPENCL_1_1 ? "OpenCL C 1.1 faulty" : "OpenCL C 1.2 faulty");
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                                size_t *size_ret)
{
    if (name == CL_PLATFORM_VERSION)
        return faulty_answer(version_text(), strlen(version_text()) + 1, size, value, size_ret);
    return self.next.clGetPlatformInfo(platform, name, size, value, size_ret);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                              size_t *size_ret)
{
    cl_device_info last =
        self.variant == OPENCL_1_1 ? CL_DEVICE_OPENCL_C_VERSION : CL_DEVICE_PRINTF_BUFFER_SIZE;

    return name > last ? CL_INVALID_VALUE : self.next.clGetDeviceInfo(device, name, size, value, size_ret);
}

static bool is_empty_range(const struct faulty_command *launch)
{
    for (cl_uint i = 0; launch->global && i < launch->dimensions && i < 3; i++)
        if (launch->global[i] == 0)
            return true;
    return !launch->global;
}

static cl_int follow_old_rules(struct faulty_command *command)
{
    cl_command_type type = command->type;
    bool new_in_1_2 =
        type == CL_COMMAND_FILL_BUFFER || type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER;
    bool linear =
        type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_WRITE_BUFFER || type == CL_COMMAND_COPY_BUFFER;

    if (self.variant == OPENCL_1_1 && new_in_1_2)
        return CL_INVALID_OPERATION;
    if (self.variant == OPENCL_1_2 && linear && command->region[0] == 0)
        return CL_INVALID_VALUE;
    if (faulty_is_launch(command) && is_empty_range(command))
        return CL_INVALID_GLOBAL_WORK_SIZE;
    return self.submit(command);
}

static cl_mem refuse_host_access_flags(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                       cl_int *error)
{
    if (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))
        return faulty_refuse(error, CL_INVALID_VALUE);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

#define OLD(version)                                                                                         \
    .variant = (version), .install = report_version, .command = follow_old_rules,                            \
    .hooks.clGetPlatformInfo = get_platform_info, .hooks.clGetDeviceInfo = get_device_info

static const struct faulty_mode modes[] = {
    {"opencl-1.2", FAULTY_LAWFUL, "An OpenCL 1.2 device, on which empty ranges and transfers are errors.",
     OLD(OPENCL_1_2)},
    {"opencl-1.1", FAULTY_LAWFUL,
     "An OpenCL 1.1 device, with no fills, no host-access flags and no markers with wait lists.",
     OLD(OPENCL_1_1), .hooks.clCreateBuffer = refuse_host_access_flags},
};

FAULTY_FAMILY(self, modes)
