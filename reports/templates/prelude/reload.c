/* A new program from the binaries of a built one. */
static cl_program reload(cl_context owner, cl_program built)
{
    cl_device_id devices[16];
    size_t sizes[16], listed;
    const unsigned char *binaries[16];
    OK(clGetProgramInfo(built, CL_PROGRAM_DEVICES, sizeof devices, devices, &listed));
    const cl_uint count = listed / sizeof *devices;
    OK(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL));
    for (cl_uint d = 0; d < count; d++)
        binaries[d] = host_memory(sizes[d]);
    OK(clGetProgramInfo(built, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL));
    return clCreateProgramWithBinary(owner, count, devices, sizes, binaries, NULL, &err);
}
