static const char *error_name(cl_int code)
{
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE ? "CL_MEM_OBJECT_ALLOCATION_FAILURE"
           : code == CL_OUT_OF_RESOURCES            ? "CL_OUT_OF_RESOURCES"
           : code == CL_OUT_OF_HOST_MEMORY          ? "CL_OUT_OF_HOST_MEMORY"
           : code == SEEN_CODE                      ? SEEN_NAME
                                                    : formatted(code ? "error %d" : "CL_SUCCESS", code);
}
