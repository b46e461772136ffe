/* Keeps a record of each object for as long as the application holds a reference to it. */
#include "layer.h"

#include <pthread.h>
#include <search.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

static int by_handle(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct faulty_object *)a)->handle;
    uintptr_t right = (uintptr_t)((const struct faulty_object *)b)->handle;

    return (left > right) - (left < right);
}

struct faulty_object *faulty_find(const void *handle)
{
    struct faulty_object key = {.handle = (void *)handle};

    pthread_mutex_lock(&lock);
    struct faulty_object **node = tfind(&key, &tree, by_handle);
    struct faulty_object *object = node ? *node : NULL;
    pthread_mutex_unlock(&lock);
    return object;
}

size_t faulty_size_of(cl_mem buffer)
{
    const struct faulty_object *object = faulty_find(buffer);

    return object ? object->size : 0;
}

static void tell_watchers(struct faulty_object *object, bool created)
{
    for (const struct faulty_selection *selection = faulty_selected(); selection;
         selection = selection->earlier)
        if (selection->mode->watch)
            selection->mode->watch(object, created);
}

static void *track(struct faulty_object fields)
{
    if (!fields.handle)
        return NULL;

    struct faulty_object *object = faulty_resize(NULL, sizeof *object);
    *object = fields;
    object->references = 1;
    pthread_mutex_lock(&lock);
    /* Twice, as in faulty_resize(). */
    const bool is_stored = tsearch(object, &tree, by_handle);

    if (!is_stored && !tsearch(object, &tree, by_handle))
        faulty_abort("no memory for the layer's records");
    if (object->parent)
        object->parent->references++;
    pthread_mutex_unlock(&lock);
    tell_watchers(object, true);
    return fields.handle;
}

void *faulty_track(void *handle, enum faulty_kind kind)
{
    return track((struct faulty_object){.handle = handle, .kind = kind});
}

static void *retained(void *handle)
{
    struct faulty_object *object = faulty_find(handle);

    pthread_mutex_lock(&lock);
    if (object)
        object->references++;
    pthread_mutex_unlock(&lock);
    return handle;
}

/* Runs before the driver's release, after which another thread could be given the same handle. */
static void *released(void *handle)
{
    struct faulty_object *object = faulty_find(handle);

    while (object) {
        pthread_mutex_lock(&lock);
        bool last = --object->references == 0;
        if (last)
            tdelete(object, &tree, by_handle);
        pthread_mutex_unlock(&lock);
        if (!last)
            break;

        struct faulty_object *parent = object->parent;
        tell_watchers(object, false);
        free(object->arguments);
        free(object);
        object = parent;
    }
    return handle;
}

#define COUNT_REFERENCES(Name, type)                                                                         \
    static cl_int retain_##type(type handle)                                                                 \
    {                                                                                                        \
        return faulty_driver.clRetain##Name(retained(handle));                                               \
    }                                                                                                        \
    static cl_int release_##type(type handle)                                                                \
    {                                                                                                        \
        return faulty_driver.clRelease##Name(released(handle));                                              \
    }

COUNT_REFERENCES(Context, cl_context)
COUNT_REFERENCES(CommandQueue, cl_command_queue)
COUNT_REFERENCES(MemObject, cl_mem)
COUNT_REFERENCES(Program, cl_program)
COUNT_REFERENCES(Kernel, cl_kernel)
COUNT_REFERENCES(Event, cl_event)

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *), void *data,
                                 cl_int *error)
{
    return faulty_track(faulty_driver.clCreateContext(properties, count, devices, notify, data, error),
                        FAULTY_CONTEXT);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *error)
{
    return faulty_track(faulty_driver.clCreateCommandQueue(context, device, properties, error), FAULTY_QUEUE);
}

static cl_command_queue create_queue_with_properties(cl_context context, cl_device_id device,
                                                     const cl_queue_properties *properties, cl_int *error)
{
    return faulty_track(faulty_driver.clCreateCommandQueueWithProperties(context, device, properties, error),
                        FAULTY_QUEUE);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    cl_mem buffer = faulty_driver.clCreateBuffer(context, flags, size, host, error);

    return track((struct faulty_object){.handle = buffer, .kind = FAULTY_BUFFER, .size = size});
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *error)
{
    const cl_buffer_region *region = info;
    cl_mem buffer = faulty_driver.clCreateSubBuffer(parent, flags, type, info, error);

    if (!buffer)
        return NULL;
    return track((struct faulty_object){
        .handle = buffer, .kind = FAULTY_BUFFER, .size = region->size, .parent = faulty_find(parent)});
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *error)
{
    return faulty_track(faulty_driver.clCreateImage(context, flags, format, shape, host, error),
                        FAULTY_IMAGE);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    return faulty_track(faulty_driver.clCreateKernel(program, name, error), FAULTY_KERNEL);
}

void faulty_install_objects(cl_icd_dispatch *table)
{
    table->clCreateContext = create_context;
    table->clCreateCommandQueue = create_queue;
    table->clCreateCommandQueueWithProperties = create_queue_with_properties;
    table->clCreateBuffer = create_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clCreateImage = create_image;
    table->clCreateKernel = create_kernel;
    table->clRetainContext = retain_cl_context;
    table->clReleaseContext = release_cl_context;
    table->clRetainCommandQueue = retain_cl_command_queue;
    table->clReleaseCommandQueue = release_cl_command_queue;
    table->clRetainMemObject = retain_cl_mem;
    table->clReleaseMemObject = release_cl_mem;
    table->clRetainProgram = retain_cl_program;
    table->clReleaseProgram = release_cl_program;
    table->clRetainKernel = retain_cl_kernel;
    table->clReleaseKernel = release_cl_kernel;
    table->clRetainEvent = retain_cl_event;
    table->clReleaseEvent = release_cl_event;
}
