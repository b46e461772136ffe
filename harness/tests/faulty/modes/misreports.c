/* Queries that give a value below the specification's minimum, or one that contradicts another. */
#include "faulty.h"

static struct faulty_family self;

static void report_number(void)
{
    faulty_report((cl_device_info)self.variant, self.number);
}

static cl_int shrink_global_memory(cl_device_id device, cl_device_info name, size_t size, void *value,
                                   size_t *size_ret)
{
    if (name != CL_DEVICE_GLOBAL_MEM_SIZE)
        return self.next.clGetDeviceInfo(device, name, size, value, size_ret);

    cl_int status = self.next.clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, size, value, size_ret);
    if (status == CL_SUCCESS && value)
        *(cl_ulong *)value /= 2;
    return status;
}

static cl_int scale_kernel_group(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                 size_t size, void *value, size_t *size_ret)
{
    cl_int status = self.next.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)value *= (size_t)self.variant;
    return status;
}

enum {
    COUNTS_NOTHING = 1,
    COUNTS_ARGUMENTS
};

static cl_int undercount_local_memory(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                      size_t size, void *value, size_t *size_ret)
{
    const struct faulty_object *record = faulty_find(kernel);
    cl_ulong bytes = 0;

    if (name != CL_KERNEL_LOCAL_MEM_SIZE || !record)
        return self.next.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_ret);
    for (cl_uint i = 0; i < record->argument_count; i++)
        if (self.variant == COUNTS_ARGUMENTS && record->arguments[i].local)
            bytes += record->arguments[i].size;
    return faulty_answer(&bytes, sizeof bytes, size, value, size_ret);
}

static cl_int invent_local_memory(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                  size_t size, void *value, size_t *size_ret)
{
    cl_ulong bytes = self.number;

    if (name != CL_KERNEL_LOCAL_MEM_SIZE)
        return self.next.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_ret);
    return faulty_answer(&bytes, sizeof bytes, size, value, size_ret);
}

#define REPORTS(query, value) .number = (value), .variant = (query), .install = report_number

static const struct faulty_mode modes[] = {
    {"low-max-alloc", FAULTY_DEFECT, "The largest allocation is reported as N bytes.",
     REPORTS(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 16 * FAULTY_MIB)},
    {"low-local-memory", FAULTY_DEFECT, "Local memory is reported as N bytes.",
     REPORTS(CL_DEVICE_LOCAL_MEM_SIZE, 16 * FAULTY_KIB)},
    {"low-constant-buffer", FAULTY_DEFECT, "The largest constant buffer is reported as N bytes.",
     REPORTS(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 32 * FAULTY_KIB)},
    {"low-constant-args", FAULTY_DEFECT, "At most N constant arguments are reported.",
     REPORTS(CL_DEVICE_MAX_CONSTANT_ARGS, 4)},
    {"low-parameter-size", FAULTY_DEFECT, "A kernel's parameters are reported to hold N bytes.",
     REPORTS(CL_DEVICE_MAX_PARAMETER_SIZE, 512)},
    {"low-alignment", FAULTY_DEFECT, "The base alignment is reported as N bits, as if it were in bytes.",
     REPORTS(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 128)},
    {"low-dimensions", FAULTY_DEFECT, "Ranges are reported to have at most N dimensions.",
     REPORTS(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 2)},
    {"low-image-size", FAULTY_DEFECT, "The widest 2D image is reported as N pixels.",
     REPORTS(CL_DEVICE_IMAGE2D_MAX_WIDTH, 1024)},
    {"group-above-item-sizes", FAULTY_DEFECT,
     "Each dimension of a group is reported to hold N items, too few to reach the largest group.",
     REPORTS(CL_DEVICE_MAX_WORK_ITEM_SIZES, 4)},
    {"max-alloc-above-global", FAULTY_DEFECT, "Global memory is reported as half the largest allocation.",
     .hooks.clGetDeviceInfo = shrink_global_memory},
    {"kernel-group-above-device", FAULTY_DEFECT, "A kernel's largest group is reported as twice what it is.",
     .variant = 2, .hooks.clGetKernelWorkGroupInfo = scale_kernel_group},
    {"kernel-group-zero", FAULTY_DEFECT, "A kernel's largest group is reported as 0.", .variant = 0,
     .hooks.clGetKernelWorkGroupInfo = scale_kernel_group},
    {"kernel-local-size-zero", FAULTY_DEFECT, "CL_KERNEL_LOCAL_MEM_SIZE is always 0.",
     .variant = COUNTS_NOTHING, .hooks.clGetKernelWorkGroupInfo = undercount_local_memory},
    {"kernel-local-size-garbage", FAULTY_DEFECT, "CL_KERNEL_LOCAL_MEM_SIZE is always N.",
     .number = 0xdbdbdbdb, .hooks.clGetKernelWorkGroupInfo = invent_local_memory},
    {"kernel-local-size-omits-static", FAULTY_DEFECT, "CL_KERNEL_LOCAL_MEM_SIZE leaves out static arrays.",
     .variant = COUNTS_ARGUMENTS, .hooks.clGetKernelWorkGroupInfo = undercount_local_memory},
};

FAULTY_FAMILY(self, modes)
