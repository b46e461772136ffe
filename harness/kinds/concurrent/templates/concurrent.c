#include <pthread.h>

/* Each host thread runs a chain of its own over its queues, which are spread over the context's devices.
 * Before glibc 2.34, add -pthread. */
static cl_device_id devices[16];
static cl_uint device_count = 1;
static cl_program program;
static cl_mem input;
static pthread_barrier_t start;
static cl_command_queue all_queues[256][16];

#if HANG
static const char *_Atomic doing[THREADS];
#define AT(call) (doing[index] = #call, (call))
#else
#define AT(call) (call)
#endif

static void create_queues(size_t thread)
{
    for (size_t k = 0; k < QUEUES; k++)
        CREATE(all_queues[thread][k], clCreateCommandQueue, context, devices[(thread + k) % device_count], 0);
}

static void *run_thread(void *argument)
{
    uintptr_t index = (uintptr_t)argument;
    uint64_t offsets = random_at(STREAM, index);
    cl_command_queue *queues = all_queues[SHARED_QUEUES ? 0 : index];
    cl_kernel kernel;
    pthread_barrier_wait(&start);
    RETRY((kernel = AT(clCreateKernel(program, "multiply", &err)), err));
    if (!SHARED_QUEUES)
        AT(create_queues(index));

    cl_mem buffer = input, next;
    cl_event done = NULL;
    for (uint64_t round = 1; round <= ROUNDS; round++, buffer = next) {
        cl_event before = done;
        RETRY((next = AT(clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, &err)), err));
        RETRY(AT(chain_step(queues[round % QUEUES], kernel, next, buffer, offsets, round, before, &done)));
        RETRY(AT(clFlush(queues[round % QUEUES])));
        if (before) {
            CHECK(failure_among(&before, 1));
            CHECK(AT(clReleaseEvent(before)));
            CHECK(AT(clReleaseMemObject(buffer)));
        }
        for (size_t k = 0; k < QUEUES && round % 8 == 0 && round < ROUNDS; k++)
            RETRY(AT(clFinish(queues[k])));
    }
    cl_int status;
    cl_int waited = AT(clWaitForEvents(1, &done));
    CHECK(failure_among(&done, 1) ? failure_among(&done, 1) : waited);
    CHECK(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    EXPECT(status == CL_COMPLETE, "clWaitForEvents returned while the last launch had the status %d", status);
    AT(chain_check(buffer, offsets, ROUNDS));
    return NULL;
}

#if SEVERAL_DEVICES
static void use_several_devices(void)
{
    cl_platform_id platform;
    cl_device_id all[64];
    cl_uint count;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, all, &count));
    for (cl_uint k = 0; k < min_of(count, 64) && device_count < DEVICES; k++)
        if (all[k] != device)
            devices[device_count++] = all[k];
    NEED(device_count > 1);
    CREATE(context, clCreateContext, NULL, device_count, devices, NULL, NULL);
    CREATE(queue, clCreateCommandQueue, context, device, 0);
}
#endif

static void reproduce(void)
{
    pthread_t threads[256];
    devices[0] = device;
#if SEVERAL_DEVICES
    use_several_devices();
#endif
    program = build(source);
    input = chain_input();
    if (SHARED_QUEUES)
        create_queues(0);
    pthread_barrier_init(&start, NULL, THREADS);
    for (uintptr_t k = 0; k < THREADS; k++)
        NEED(pthread_create(&threads[k], NULL, run_thread, (void *)k) == 0);
    for (size_t k = 0; k < THREADS; k++)
#if HANG
        /* The alarm rings once no thread has made a call for a while, and this one is then stuck. */
        for (; pthread_tryjoin_np(threads[k], NULL) != 0; usleep(10000))
            snprintf(hang, sizeof hang, "FAIL: thread %zu hung in %s\n", k, doing[k]);
#else
        pthread_join(threads[k], NULL);
#endif
}
