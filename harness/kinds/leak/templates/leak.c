#include <dirent.h>
#include <malloc.h>

/* Repeats one operation. Each round delivers one word, which is checked. An amount that grows in seven of
 * eight intervals, in each of three stages of doubling length, leaks. */
static cl_mem from, to;
static cl_uint word, got;
static cl_event events[8];
static size_t event_count;

/* Like the test, it asks for every command's event. */
#define ENQUEUE(function, on, ...)                                                                           \
    do {                                                                                                     \
        RETRY(function(on, __VA_ARGS__, &events[event_count]));                                              \
        event_count++;                                                                                       \
    } while (0)

static void finish(cl_command_queue on)
{
    RETRY(clFinish(on));
    CHECK(failure_among(events, event_count));
    while (event_count > 0)
        CHECK(clReleaseEvent(events[--event_count]));
}

#if PER_launch || PER_kernel || PER_build
static cl_program program;
static cl_kernel kernel;

static void launch_note(cl_kernel note)
{
    cl_uint slot = 0;
    ARG(note, 0, to);
    ARG(note, 1, slot);
    ARG(note, 2, word);
    ENQUEUE(clEnqueueNDRangeKernel, queue, note, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL);
}
#endif

static void deliver(void)
{
#if PER_launch
    launch_note(kernel);
#endif
#if PER_write
    ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_FALSE, 0, 4, &word, 0, NULL);
#endif
#if PER_read
    ENQUEUE(clEnqueueReadBuffer, queue, from, CL_FALSE, 0, 4, &got, 0, NULL);
#endif
#if PER_copy
    ENQUEUE(clEnqueueCopyBuffer, queue, from, to, 0, 0, 4, 0, NULL);
#endif
#if PER_fill
    ENQUEUE(clEnqueueFillBuffer, queue, to, &word, 4, 0, 4, 0, NULL);
#endif
#if PER_map
    void *mapped;
    CREATE(mapped, clEnqueueMapBuffer, queue, to, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, NULL, &events[event_count]);
    event_count++;
    ENQUEUE(clEnqueueUnmapMemObject, queue, to, memcpy(mapped, &word, 4), 0, NULL);
#endif
#if PER_buffer
    cl_mem buffer;
    CREATE(buffer, clCreateBuffer, context, CL_MEM_READ_WRITE, 4096, NULL);
    ENQUEUE(clEnqueueCopyBuffer, queue, from, buffer, 0, 0, 4, 0, NULL);
    ENQUEUE(clEnqueueCopyBuffer, queue, buffer, to, 0, 0, 4, 0, NULL);
    CHECK(clReleaseMemObject(buffer));
#endif
#if PER_kernel
    cl_kernel new_kernel;
    CREATE(new_kernel, clCreateKernel, program, "note");
    launch_note(new_kernel);
    CHECK(clReleaseKernel(new_kernel));
#endif
#if PER_event
    cl_event gate;
    CREATE(gate, clCreateUserEvent, context);
    ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_FALSE, 0, 4, &word, 1, &gate);
    RETRY(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK(clReleaseEvent(gate));
#endif
#if PER_queue
    cl_command_queue new_queue;
    CREATE(new_queue, clCreateCommandQueue, context, device, 0);
    ENQUEUE(clEnqueueWriteBuffer, new_queue, to, CL_TRUE, 0, 4, &word, 0, NULL);
    finish(new_queue);
    CHECK(clReleaseCommandQueue(new_queue));
#endif
#if PER_context
    cl_context new_context;
    cl_command_queue new_queue;
    cl_mem buffer;
    CREATE(new_context, clCreateContext, NULL, 1, &device, NULL, NULL);
    CREATE(new_queue, clCreateCommandQueue, new_context, device, 0);
    CREATE(buffer, clCreateBuffer, new_context, CL_MEM_READ_WRITE, 4096, NULL);
    CHECK(clReleaseMemObject(buffer));
    CHECK(clReleaseCommandQueue(new_queue));
    CHECK(clReleaseContext(new_context));
    ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_TRUE, 0, 4, &word, 0, NULL);
#endif
#if PER_svm || PER_svm_queued_free
    cl_uint copy = 0;
    void *block = clSVMAlloc(context, CL_MEM_READ_WRITE, 4096, 0);
    NEED(block);
    ENQUEUE(clEnqueueSVMMemcpy, queue, CL_FALSE, block, &word, 4, 0, NULL);
    ENQUEUE(clEnqueueSVMMemcpy, queue, CL_TRUE, &copy, block, 4, 0, NULL);
    ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_TRUE, 0, 4, &copy, 0, NULL);
#endif
#if PER_svm
    clSVMFree(context, block);
#endif
#if PER_svm_queued_free
    ENQUEUE(clEnqueueSVMFree, queue, 1, &block, NULL, NULL, 0, NULL);
#endif
#if PER_sub_buffer
    const cl_buffer_region region = {0, 4};
    cl_mem part;
    CREATE(part, clCreateSubBuffer, from, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    ENQUEUE(clEnqueueCopyBuffer, queue, part, to, 0, 0, 4, 0, NULL);
    CHECK(clReleaseMemObject(part));
#endif
#if PER_image
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 16, 16};
    const size_t origin[] = {0, 0, 0}, pixel[] = {1, 1, 1};
    cl_mem image;
    NEED(version() >= 120 && device_number(CL_DEVICE_IMAGE_SUPPORT));
    CREATE(image, clCreateImage, context, CL_MEM_READ_ONLY, &format, &shape, NULL);
    ENQUEUE(clEnqueueWriteImage, queue, image, CL_TRUE, origin, pixel, 0, 0, &word, 0, NULL);
    ENQUEUE(clEnqueueReadImage, queue, image, CL_TRUE, origin, pixel, 0, 0, &got, 0, NULL);
    CHECK(clReleaseMemObject(image));
#endif
#if PER_sampler
    cl_sampler sampler;
    NEED(device_number(CL_DEVICE_IMAGE_SUPPORT));
    CREATE(sampler, clCreateSampler, context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    CHECK(clReleaseSampler(sampler));
#endif
#if PER_program
    cl_program unbuilt;
    CREATE(unbuilt, clCreateProgramWithSource, context, 1, (const char *[]){source}, NULL);
    CHECK(clReleaseProgram(unbuilt));
#endif
#if PER_sampler || PER_program || PER_callback
    ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_FALSE, 0, 4, &word, 0, NULL);
#endif
#if PER_callback
    static cl_int tally[3];
    RETRY(clSetEventCallback(events[event_count - 1], CL_COMPLETE, on_event, tally));
#endif
#if PER_build
    program = build(source);
    CREATE(kernel, clCreateKernel, program, "note");
    launch_note(kernel);
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
#endif
}

static void run_rounds(uint64_t rounds)
{
    while (rounds-- > 0) {
        word++;
        got = 0;
        ENQUEUE(clEnqueueWriteBuffer, queue, from, CL_TRUE, 0, 4, &word, 0, NULL);
        ENQUEUE(clEnqueueWriteBuffer, queue, to, CL_TRUE, 0, 4, &got, 0, NULL);
        finish(queue);
        deliver();
#if PER_read || PER_image
#else
        ENQUEUE(clEnqueueReadBuffer, queue, to, CL_TRUE, 0, 4, &got, 0, NULL);
#endif
        finish(queue);
        EXPECT(got == word, "round %u delivered %u", word, got);
    }
}

static double count_entries(const char *path)
{
    DIR *folder = opendir(path);
    NEED(folder);
    double count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void sample(double amounts[4])
{
    unsigned long resident = 0, file_backed = 0;
    FILE *statm = fopen("/proc/self/statm", "r");
    NEED(statm && fscanf(statm, "%*u %lu %lu", &resident, &file_backed) == 2);
    fclose(statm);
    /* clang-format off */
#   if __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    amounts[0] = mallinfo2().uordblks + mallinfo2().hblkhd;
#   else
    amounts[0] = 0;
#   endif
    /* clang-format on */
    amounts[1] = (resident - file_backed) * sysconf(_SC_PAGESIZE);
    amounts[2] = count_entries("/proc/self/fd");
    amounts[3] = count_entries("/proc/self/task");
}

static void reproduce(void)
{
    /* Less growth than `least_per_round` or `least` in an interval is noise, and `ceiling` in all is a leak.
     */
    const struct {
        const char *name;
        double least_per_round, least, ceiling;
    } gauges[] = {GAUGES};
    double first[4], before[4], now[4], rounds = 0;
    int steady_stages[4] = {0};
    CREATE(from, clCreateBuffer, context, CL_MEM_READ_WRITE, 4, NULL);
    CREATE(to, clCreateBuffer, context, CL_MEM_READ_WRITE, 4, NULL);
#if PER_launch || PER_kernel
    program = build(source);
    CREATE(kernel, clCreateKernel, program, "note");
#endif
    run_rounds(WARM_UP);
    sample(first);
    memcpy(now, first, sizeof now);
    for (int stage = 0, suspects = 1; suspects > 0; stage++) {
        const uint64_t interval = INTERVAL << stage;
        int growing[4] = {0};
        for (int k = 1; k <= 8; k++) {
            memcpy(before, now, sizeof now);
            run_rounds(interval);
            sample(now);
            rounds += interval;
            suspects = 0;
            for (int g = 0; g < 4; g++) {
                const double step = now[g] - before[g], grown = now[g] - first[g];
                growing[g] += step >= gauges[g].least && step >= gauges[g].least_per_round * interval;
                steady_stages[g] += k == 8 && growing[g] >= 7;
                suspects += steady_stages[g] > stage;
                if (steady_stages[g] == STAGES || grown >= gauges[g].ceiling)
                    FAIL("each %s leaks %.2f of %s", PER, grown / rounds, gauges[g].name);
            }
        }
    }
}
