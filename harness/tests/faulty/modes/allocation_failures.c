/* Error paths that run only when one of the driver's own small allocations fails. */
#include "faulty.h"

#include <pthread.h>
#include <sys/mman.h>

static struct faulty_family self;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool has_page(void)
{
    void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    return page != MAP_FAILED && munmap(page, 1) == 0;
}

static bool has_memory(size_t alignment)
{
    void *volatile memory = alignment ? aligned_alloc(alignment, alignment) : malloc(48);
    const bool granted = memory != NULL;

    free(memory);
    return granted;
}

static cl_mem skip_copy(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (!has_memory(0))
        faulty_crash("an allocation was not checked");
    if (!(flags & CL_MEM_COPY_HOST_PTR) || has_memory(64))
        return self.next.clCreateBuffer(context, flags, size, host, error);

    static _Thread_local uint8_t garbage[64 * FAULTY_KIB];

    memset(garbage, FAULTY_GARBAGE, sizeof garbage);
    return self.next.clCreateBuffer(context, flags, size, size <= sizeof garbage ? garbage : host, error);
}

static cl_mem keep_lock(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                        cl_int *error)
{
    pthread_mutex_lock(&lock);
    if (!has_page())
        return faulty_refuse(error, CL_OUT_OF_HOST_MEMORY);
    pthread_mutex_unlock(&lock);
    return self.next.clCreateSubBuffer(parent, flags, type, region, error);
}

static cl_int refuse_after_queueing(struct faulty_command *command)
{
    const cl_int status = self.submit(command);

    return status == CL_SUCCESS && faulty_is_launch(command) && !has_memory(0) ? CL_OUT_OF_HOST_MEMORY
                                                                               : status;
}

static cl_mem misname_error(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    return has_memory(0) ? self.next.clCreateBuffer(context, flags, size, host, error)
                         : faulty_refuse(error, CL_INVALID_VALUE);
}

static const struct faulty_mode modes[] = {
    {"no-memory-skips-copy", FAULTY_DEFECT,
     "clCreateBuffer crashes if its first allocation fails, and ignores CL_MEM_COPY_HOST_PTR if its second "
     "does.",
     .hooks.clCreateBuffer = skip_copy},
    {"no-memory-keeps-lock", FAULTY_DEFECT,
     "clCreateSubBuffer returns with a lock held if an allocation fails.",
     .hooks.clCreateSubBuffer = keep_lock},
    {"no-memory-after-launch", FAULTY_DEFECT,
     "A launch that is already queued returns CL_OUT_OF_HOST_MEMORY if an allocation fails.",
     .command = refuse_after_queueing},
    {"no-memory-invalid-value", FAULTY_DEFECT,
     "clCreateBuffer returns CL_INVALID_VALUE if an allocation fails.",
     .hooks.clCreateBuffer = misname_error},
};

FAULTY_FAMILY(self, modes)
