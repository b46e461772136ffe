/* Lawful devices with less to offer: the embedded profile's limits, or no doubles. */
#include "faulty.h"

static struct faulty_family self;

enum {
    LOCAL_MEMORY = 1024,
    CONSTANT_BUFFER = 1024,
    CONSTANT_ARGUMENTS = 4,
    PARAMETER_BYTES = 256
};

static void report_tiny_limits(void)
{
    faulty_report_text(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
    faulty_add_extension("cles_khr_int64");
    faulty_report(CL_DEVICE_LOCAL_MEM_SIZE, LOCAL_MEMORY);
    faulty_report(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CONSTANT_BUFFER);
    faulty_report(CL_DEVICE_MAX_CONSTANT_ARGS, CONSTANT_ARGUMENTS);
    faulty_report(CL_DEVICE_MAX_PARAMETER_SIZE, PARAMETER_BYTES);
    faulty_report(CL_DEVICE_MAX_WORK_GROUP_SIZE, self.number);
    faulty_report(CL_DEVICE_MAX_WORK_ITEM_SIZES, self.number);
}

static cl_int limit_kernel_group(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                 size_t size, void *value, size_t *size_ret)
{
    cl_int status = self.next.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_ret);
    bool counts_items =
        name == CL_KERNEL_WORK_GROUP_SIZE || name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;

    if (status == CL_SUCCESS && value && counts_items && *(size_t *)value > self.number)
        *(size_t *)value = self.number;
    return status;
}

static bool arguments_fit(const struct faulty_object *kernel)
{
    size_t bytes = 0;
    size_t constants = 0;

    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const struct faulty_argument *argument = &kernel->arguments[i];
        cl_kernel_arg_address_qualifier space = 0;
        faulty_driver.clGetKernelArgInfo(kernel->handle, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                         &space, NULL);
        if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT && faulty_size_of(argument->handle) > CONSTANT_BUFFER)
            return false;
        constants += space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
        bytes += argument->local ? sizeof(cl_mem) : argument->size;
    }
    return bytes <= PARAMETER_BYTES && constants <= CONSTANT_ARGUMENTS;
}

/* Left to itself, the real driver would choose a group above the reported limit. */
static cl_int launch_with_chosen_group(const struct faulty_command *command)
{
    size_t local[3] = {self.number, 1, 1};
    struct faulty_command chosen = *command;

    while (command->global[0] % local[0] != 0)
        local[0]--;
    chosen.local = local;
    return self.submit(&chosen);
}

static cl_int enforce_tiny_limits(struct faulty_command *command)
{
    const struct faulty_object *kernel = faulty_find(command->kernel);

    if (!kernel || !command->global || command->dimensions < 1 || command->dimensions > 3)
        return self.submit(command);
    for (cl_uint i = 0; command->local && i < command->dimensions; i++)
        if (command->local[i] > self.number)
            return CL_INVALID_WORK_ITEM_SIZE;
    if (faulty_group_size_of(command) > self.number)
        return CL_INVALID_WORK_GROUP_SIZE;
    if (faulty_local_memory_of(command) > LOCAL_MEMORY || !arguments_fit(kernel))
        return CL_OUT_OF_RESOURCES;
    return command->local ? self.submit(command) : launch_with_chosen_group(command);
}

static void report_no_doubles(void)
{
    faulty_report(CL_DEVICE_DOUBLE_FP_CONFIG, 0);
    faulty_report(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0);
    faulty_report(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 0);
    faulty_hide_feature("cl_khr_fp64");
    faulty_hide_feature("__opencl_c_fp64");
}

static const char without_doubles[] = "#undef cl_khr_fp64\n"
                                      "#undef __opencl_c_fp64\n"
                                      "#define double this_device_has_no_doubles\n";

static const struct faulty_mode modes[] = {
    {"tiny-limits", FAULTY_LAWFUL,
     "An embedded device that enforces the least limits allowed, with 128 MiB and groups of N.", .number = 64,
     .includes = "memory-cap:128", .install = report_tiny_limits,
     .hooks.clGetKernelWorkGroupInfo = limit_kernel_group, .command = enforce_tiny_limits,
     .needs_argument_info = true},
    {"no-doubles", FAULTY_LAWFUL, "The device has no double precision, and its compiler refuses the type.",
     .install = report_no_doubles, .prelude = without_doubles},
};

FAULTY_FAMILY(self, modes)
