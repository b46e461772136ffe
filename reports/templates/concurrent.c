#include <pthread.h>

/* Each host thread runs a chain of its own over its queues, which are spread over the context's devices.
 * Before glibc 2.34, add -pthread. */
static cl_device_id devices[16];
static cl_uint device_count = 1;
static cl_program program;
static cl_mem input;
static pthread_barrier_t start;
static cl_command_queue all_queues[256][16];

static void create_queues(size_t thread)
{
    for (size_t k = 0; k < QUEUES; k++) {
        cl_int code;
        all_queues[thread][k] = clCreateCommandQueue(context, devices[(thread + k) % device_count], 0, &code);
        CHECK(code);
    }
}

static void await_chain(cl_event last)
{
    cl_int status;
    CHECK(clWaitForEvents(1, &last));
    CHECK(clGetEventInfo(last, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    if (status != CL_COMPLETE)
        FAIL("clWaitForEvents returned while the last launch had the status %d", status);
}

static void *run_thread(void *argument)
{
    uintptr_t index = (uintptr_t)argument;
    uint64_t offsets = random_at(STREAM, index);
    cl_command_queue *queues = all_queues[SHARED_QUEUES ? 0 : index];
    pthread_barrier_wait(&start);
    cl_kernel kernel = kernel_of(program, "multiply");
    if (!SHARED_QUEUES)
        create_queues(index);

    cl_mem buffer = input;
    cl_event done = NULL;
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        cl_event before = done;
        cl_mem next = buffer_of(BYTES);
        CHECK(chain_step(queues[round % QUEUES], kernel, next, buffer, offsets, round, before, &done));
        CHECK(clFlush(queues[round % QUEUES]));
        if (before) {
            CHECK(clReleaseEvent(before));
            CHECK(clReleaseMemObject(buffer));
        }
        if (round == ROUNDS)
            await_chain(done);
        else if (round % 8 == 0)
            for (size_t k = 0; k < QUEUES; k++)
                CHECK(clFinish(queues[k]));
        buffer = next;
    }
    chain_check(buffer, offsets, ROUNDS);
    return NULL;
}

static void use_several_devices(void)
{
    cl_platform_id platform;
    cl_device_id all[64];
    cl_uint count;
    cl_int code;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, all, &count));
    for (cl_uint k = 0; k < min_of(count, 64) && device_count < DEVICES; k++)
        if (all[k] != device)
            devices[device_count++] = all[k];
    if (device_count == 1)
        cannot_run("the platform has only one device");
    context = clCreateContext(NULL, device_count, devices, NULL, NULL, &code);
    CHECK(code);
    queue = clCreateCommandQueue(context, device, 0, &code);
    CHECK(code);
}

static void reproduce(void)
{
    pthread_t threads[256];
    devices[0] = device;
    if (DEVICES > 1)
        use_several_devices();
    program = build(source, "");
    input = chain_input();
    if (SHARED_QUEUES)
        create_queues(0);
    pthread_barrier_init(&start, NULL, THREADS);
    for (uintptr_t k = 0; k < THREADS; k++)
        if (pthread_create(&threads[k], NULL, run_thread, (void *)k) != 0)
            cannot_run("a host thread cannot be started");
    for (size_t k = 0; k < THREADS; k++)
        pthread_join(threads[k], NULL);
}
