#include <sys/mman.h>

static void reproduce(void)
{
    static const cl_int expected[] = EXPECTED;
    unsigned char *host = NULL;
    cl_int code;

    if (HOST_POINTER) { /* address space only: none of it is touched */
        host =
            mmap(NULL, SIZE + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (host == MAP_FAILED)
            cannot_run("no address range for the host pointer");
        host += MISALIGNMENT;
    }
    cl_mem buffer = clCreateBuffer(context, FLAGS, SIZE, host, &code);
    if ((buffer != NULL) != (code == CL_SUCCESS))
        FAIL("clCreateBuffer returned %p with code %d", (void *)buffer, code);
    for (size_t k = 0; k < sizeof expected / sizeof expected[0]; k++)
        if (code == expected[k])
            return;
    FAIL("clCreateBuffer of %llu bytes returned %d, not %d", (unsigned long long)SIZE, code, expected[0]);
}
