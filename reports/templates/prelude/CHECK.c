#define CHECK(call)                                                                                          \
    do {                                                                                                     \
        const cl_int returned = (call);                                                                      \
        if (returned != CL_SUCCESS)                                                                          \
            FAIL("line %d: %s gave error %d", __LINE__, #call, returned);                                    \
    } while (0)
