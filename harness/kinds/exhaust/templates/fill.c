/* Fills the device with buffers until it refuses. */
#define PIECE (1 << 20)
#define FIRST_WORD(b) ((cl_uint)((b) + salt) * 1000003) /* the words of a buffer count up from there */

static cl_program program;
static cl_mem buffers[MOST + 64], staging;
static size_t sizes[MOST + 64], count;
static cl_uint words[PIECE / 4], salt;
static char *host;
static cl_event event;
static bool event_failed; /* OpenCL then promises nothing of the context */

#if CAPPED
/* Caps the address space at what it was at the first call plus SLACK, or lifts that cap. */
#include <sys/resource.h>
static void cap(bool on)
{
    static struct rlimit usual, capped;
    static unsigned long pages;
    NEED(pages ||
         (fscanf(fopen("/proc/self/statm", "r"), "%lu", &pages) == 1 && !getrlimit(RLIMIT_AS, &usual)));
    capped = (struct rlimit){pages * sysconf(_SC_PAGESIZE) + SLACK, usual.rlim_max};
    NEED(setrlimit(RLIMIT_AS, on ? &capped : &usual) == 0);
}
#else
#define cap(on) (void)0
#endif

/* Leaves in `err` the call's own error, or else the status of its event. It is not made after an error. */
#define RUN(f, ...) (BEFORE(#f), await(err ? err : f(queue, __VA_ARGS__, 0, NULL, &event), #__VA_ARGS__))
static void await(cl_int code, const char *arguments)
{
    if ((err = code))
        return;
    TRY(clWaitForEvents(1, &event));
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof err, &err, NULL);
    clReleaseEvent(event);
    event_failed |= err != CL_SUCCESS;
    EXPECT(!err || !JUDGES_REFUSAL || !strstr(arguments, "CL_TRUE"), "a blocking call hid %s",
           error_name(err));
}

static void run_kernel(const char *name, size_t items, cl_mem a, cl_mem b, cl_uint n, cl_uint m)
{
    cl_kernel kernel = err ? NULL : clCreateKernel(program, name, &err);
    for (cl_uint k = 0; k < 4 && !err; k++)
        err = clSetKernelArg(kernel, k, k < 2 ? sizeof a : sizeof n, (void *[]){&a, &b, &n, &m}[k]);
    RUN(clEnqueueNDRangeKernel, kernel, 1, NULL, &items, NULL);
    if (kernel)
        clReleaseKernel(kernel);
}

static void number_words(cl_uint first, size_t size, cl_uint step)
{
    for (size_t k = 0; k < size / 4; k++)
        words[k] = first + k * step;
}

static void check_piece(cl_mem buffer, size_t at, size_t size, cl_uint first, cl_uint step)
{
    RUN(clEnqueueCopyBuffer, buffer, staging, at, PIECE, size);
    RUN(clEnqueueReadBuffer, staging, CL_TRUE, PIECE, size, memset(words, 0, size));
    for (size_t k = 0; k < size / 4 && !err; k++)
        EXPECT(words[k] == (cl_uint)(first + k * step), "at byte %zu of a buffer", at + 4 * k);
}

static cl_int add_buffer(size_t size)
{
    char *memory = FLAGS & CL_MEM_USE_HOST_PTR ? host + count * (SIZE / 65536 + 1) * 65536 : host;
    cl_mem buffer = buffers[count] = TRY(clCreateBuffer(context, FLAGS, size, memory, &err));
    EXPECT(err || buffer, "clCreateBuffer gave NULL and CL_SUCCESS for buffer %zu", count);
    sizes[count] = size = size / 128 * 128;
#if FIRST_write || FIRST_fill || FIRST_copy || FIRST_map
    number_words(~count, 128, 0);
#endif
#if FIRST_write
    RUN(clEnqueueWriteBuffer, buffer, CL_TRUE, size - 128, 128, words);
#endif
#if FIRST_fill
    RUN(clEnqueueFillBuffer, buffer, words, 4, size - 128, 128);
#endif
#if FIRST_copy
    RUN(clEnqueueWriteBuffer, staging, CL_TRUE, 0, 128, words);
    RUN(clEnqueueCopyBuffer, staging, buffer, 0, size - 128, 128);
#endif
#if FIRST_map
    if (!err)
        memory = TRY(
            clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, size - 128, 128, 0, NULL, &event, &err));
    await(err, "CL_TRUE");
    if (err == CL_MAP_FAILURE && !(FLAGS & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)))
        err = CL_OUT_OF_RESOURCES;
    RUN(clEnqueueUnmapMemObject, buffer, memcpy(memory, words, 128));
#endif
#if FIRST_write || FIRST_fill || FIRST_copy || FIRST_map
    check_piece(buffer, size - 128, 128, ~count, 0);
#endif
#if BY_KERNEL
    run_kernel("number", size / 4, buffer, NULL, FIRST_WORD(count), 1);
#endif
#if BY_TRANSFER
    for (size_t at = 0; at < size && !err; at += PIECE) {
        number_words(FIRST_WORD(count) + at / 4, PIECE, 1);
        RUN(clEnqueueWriteBuffer, buffer, CL_TRUE, at, min_of(PIECE, size - at), words);
    }
#endif
#if BY_COPY
    for (size_t at = 0; at < size && !err; at += PIECE) {
        number_words(FIRST_WORD(count) + at / 4, PIECE, 1);
        RUN(clEnqueueWriteBuffer, staging, CL_TRUE, 0, PIECE, words);
        RUN(clEnqueueCopyBuffer, staging, buffer, 0, at, min_of(PIECE, size - at));
    }
#endif
    if (err && buffer)
        clReleaseMemObject(buffer);
    count += !err;
    return err;
}

/* Returns whether the driver refused. */
static bool fill_and_check(void)
{
    cl_int code = CL_SUCCESS;
    for (cap(true); count < MOST && !code;)
        code = add_buffer(SIZE);
    cap(false);
    printf("%zu buffers of %zu bytes, then %s\n", count, (size_t)SIZE, error_name(code));
    EXPECT(!code || is_resource_error(code) || !JUDGES_REFUSAL || event_failed, "it is %s", error_name(code));
    err = CL_SUCCESS;
    for (size_t b = 0; b < count; b++)
        for (size_t at = 0; at < sizes[b] && !err; at += PIECE)
            check_piece(buffers[b], at, min_of(PIECE, sizes[b] - at), FIRST_WORD(b) + at / 4, 1);
    OK(err);
    return code != CL_SUCCESS;
}

static void release_all(void)
{
    for (salt += MOST; count > 0;)
        CHECK(clReleaseMemObject(buffers[--count]));
    OK(TRY(clFinish(queue)));
}

static void set_aside(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    NEED(!(device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) ||
         MOST * SIZE / getpagesize() * 2 <= sysconf(_SC_PHYS_PAGES));
#if HOST_POINTER
    host = host_memory(MOST * (SIZE + 65536));
#endif
    program = build(source);
    staging = clCreateBuffer(context, CL_MEM_READ_WRITE, 2 * PIECE, NULL, &err);
    run_kernel("number", PIECE / 2, staging, NULL, 0, 0);
    OK(err);
    /* A driver may compile for each size of launch, which is not to happen without memory. */
    do
        OK(add_buffer(SIZE));
    while (count < BEFORE_CAP);
}
