/* A device whose memory really runs out, and the ways in which a driver mishandles that moment. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

enum flaw {
    SOUND,
    CRASHES,
    HANGS,
    WRONG_CODE,
    NULL_WITH_SUCCESS,
    DROPS_WORK,
    LOSES_WRITE,
    CORRUPTS,
    STAYS_FULL,
    SINKS,
    KEEPS_RELEASED
};

static struct {
    pthread_mutex_t lock;
    uint64_t used;
    bool refused; /* since the last release; for good, if the device stays full */
    const struct faulty_object *newest;
} heap = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void report_cap(void)
{
    const uint64_t least_max_alloc = 32 * FAULTY_MIB;
    const uint64_t widest_pixel = 16;
    uint64_t cap = self.number * FAULTY_MIB;
    uint64_t max_alloc = cap / 4 > least_max_alloc ? cap / 4 : least_max_alloc;

    if (cap < least_max_alloc)
        faulty_abort("no lawful device has less than 32 MiB");
    faulty_report(CL_DEVICE_GLOBAL_MEM_SIZE, cap);
    faulty_report(CL_DEVICE_MAX_MEM_ALLOC_SIZE, max_alloc);
    faulty_report(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, max_alloc / widest_pixel);
}

static bool charge(struct faulty_object *buffer, uint64_t capacity)
{
    pthread_mutex_lock(&heap.lock);
    bool stuck = heap.refused && self.variant == STAYS_FULL;
    if (!buffer->charged && !stuck && heap.used + buffer->size <= capacity) {
        buffer->charged = true;
        heap.used += buffer->size;
        heap.newest = buffer;
    }
    bool charged = buffer->charged;
    heap.refused |= !charged;
    pthread_mutex_unlock(&heap.lock);
    return charged;
}

static void give_back(struct faulty_object *object, bool created)
{
    if (created || !object->charged)
        return;
    pthread_mutex_lock(&heap.lock);
    if (self.variant != KEEPS_RELEASED)
        heap.used -= object->size;
    if (self.variant == SINKS && heap.refused)
        heap.used += self.number * FAULTY_MIB / 8;
    if (self.variant != STAYS_FULL)
        heap.refused = false;
    if (heap.newest == object)
        heap.newest = NULL;
    pthread_mutex_unlock(&heap.lock);
}

static cl_mem create_lazily(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (size > faulty_context_limit(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        return faulty_refuse(error, CL_INVALID_BUFFER_SIZE);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem create_eagerly(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    cl_mem buffer = create_lazily(context, flags, size, host, error);

    if (!buffer || charge(faulty_find(buffer), faulty_context_limit(context, CL_DEVICE_GLOBAL_MEM_SIZE)))
        return buffer;
    self.next.clReleaseMemObject(buffer);
    if (self.variant == NULL_WITH_SUCCESS)
        return NULL;
    return faulty_refuse(error,
                         self.variant == WRONG_CODE ? CL_INVALID_VALUE : CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

static void corrupt_newest(cl_command_queue queue)
{
    pthread_mutex_lock(&heap.lock);
    if (heap.newest)
        faulty_scribble(queue, heap.newest->handle, heap.newest->size / 2, 4 * FAULTY_KIB);
    pthread_mutex_unlock(&heap.lock);
}

static cl_int refuse_first_use(const struct faulty_command *command)
{
    if (self.variant == CRASHES)
        faulty_crash("out of device memory");
    if (self.variant == HANGS)
        faulty_hang();
    if (self.variant == DROPS_WORK && command->type != CL_COMMAND_MAP_BUFFER)
        return faulty_drop(command);
    if (self.variant == LOSES_WRITE && command->type == CL_COMMAND_WRITE_BUFFER)
        return faulty_fail_in_event(command, CL_OUT_OF_RESOURCES);
    if (self.variant == CORRUPTS)
        corrupt_newest(command->queue);
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

static cl_int charge_at_first_use(struct faulty_command *command)
{
    struct faulty_object *buffers[FAULTY_MAX_BUFFERS];
    size_t count = faulty_buffers_of(command, buffers);
    uint64_t capacity = faulty_queue_limit(command->queue, CL_DEVICE_GLOBAL_MEM_SIZE);

    for (size_t i = 0; i < count; i++)
        if (!charge(buffers[i]->parent ? buffers[i]->parent : buffers[i], capacity))
            return refuse_first_use(command);
    return self.submit(command);
}

#define CAP(flaw) .number = 256, .variant = (flaw), .install = report_cap, .watch = give_back
#define EAGER(flaw) CAP(flaw), .hooks.clCreateBuffer = create_eagerly
#define LAZY(flaw) CAP(flaw), .hooks.clCreateBuffer = create_lazily, .command = charge_at_first_use

static const struct faulty_mode modes[] = {
    {"memory-cap", FAULTY_LAWFUL, "The device has N MiB, and refuses to create a buffer that does not fit.",
     EAGER(SOUND)},
    {"lazy-memory-cap", FAULTY_LAWFUL,
     "The device has N MiB, and refuses the first use of a buffer that does not fit.", LAZY(SOUND)},
    {"lazy-allocation", FAULTY_LAWFUL,
     "A buffer takes memory at its first use, which is refused once the device's own global memory is full.",
     .hooks.clCreateBuffer = create_lazily, .command = charge_at_first_use, .watch = give_back},
    {"full-crashes", FAULTY_DEFECT, "With its N MiB used, the driver crashes in a buffer's first use.",
     LAZY(CRASHES)},
    {"full-hangs", FAULTY_DEFECT, "With its N MiB used, the driver hangs in a buffer's first use.",
     LAZY(HANGS)},
    {"full-wrong-code", FAULTY_DEFECT,
     "With its N MiB used, the driver refuses a buffer with CL_INVALID_VALUE.", EAGER(WRONG_CODE)},
    {"full-null-success", FAULTY_DEFECT,
     "With its N MiB used, the driver returns a null buffer and CL_SUCCESS.", EAGER(NULL_WITH_SUCCESS)},
    {"full-drops-work", FAULTY_DEFECT,
     "With its N MiB used, the driver drops work on new buffers in silence.", LAZY(DROPS_WORK)},
    {"full-loses-write", FAULTY_DEFECT,
     "With its N MiB used, even a blocking write returns CL_SUCCESS, and fails in its event alone.",
     LAZY(LOSES_WRITE)},
    {"full-corrupts", FAULTY_DEFECT, "With its N MiB used, each refusal spoils a page of an earlier buffer.",
     LAZY(CORRUPTS)},
    {"full-never-recovers", FAULTY_DEFECT, "Once its N MiB have run out, the driver refuses every buffer.",
     EAGER(STAYS_FULL)},
    {"capacity-sinks", FAULTY_DEFECT, "Each time its N MiB run out, an eighth of them is lost for good.",
     EAGER(SINKS)},
    {"memory-never-returned", FAULTY_DEFECT, "Released buffers go on counting against the device's N MiB.",
     EAGER(KEEPS_RELEASED)},
};

FAULTY_FAMILY(self, modes)
