/* A step that may fail TRYs its calls, and then EXPECTs one of some codes. */
#define EXPECT(...)                                                                                          \
    expect_one_of((cl_int[]){__VA_ARGS__}, sizeof((cl_int[]){__VA_ARGS__}) / sizeof(cl_int), #__VA_ARGS__)

static inline cl_int expect_one_of(const cl_int *codes, size_t count, const char *names)
{
    cl_int seen = outcome;
    outcome = CL_SUCCESS;
    for (size_t k = 0; k < count; k++)
        if (codes[k] == seen)
            return seen;
    FAIL("the step ended in %d, and must end in %s", seen, names);
    return seen;
}
