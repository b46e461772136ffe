static cl_mem buffer_of(size_t bytes)
{
    cl_int code;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    CHECK(code);
    return buffer;
}
