/* Writes 0xA5 all over, so that what a kernel leaves out shows. */
static inline cl_int spoil(cl_mem buffer, size_t bytes)
{
    cl_int code = CL_SUCCESS;
    void *data = memset(zeroed(bytes), 0xA5, bytes);
    cl_mem source = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, data, &code);
    free(data);
    if (code != CL_SUCCESS)
        return code;
    code = clEnqueueCopyBuffer(queue, source, buffer, 0, 0, bytes, 0, NULL, NULL);
    clReleaseMemObject(source);
    return code;
}
