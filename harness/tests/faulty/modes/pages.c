/*
 * Faults in the page tables. The layer maps a buffer's storage itself and gives it to the driver with
 * CL_MEM_USE_HOST_PTR, so on a CPU device kernels and transfers alike meet real aliased or missing pages.
 */
#include "faulty.h"

#include <sys/mman.h>
#include <unistd.h>

static struct faulty_family self;

enum fault {
    ALIASED_PAGES = 1,
    ALIASED_BUFFERS,
    SWAPPED_PAGES,
    WRAPS,
    FREED_EARLY
};

/* A whole number of pages, whatever the host's page size. */
static const size_t block = 64 * FAULTY_KIB;

struct storage {
    uint8_t *start;
    size_t size;
};

static int common_block;

static int new_shared_memory(size_t size)
{
    int file = memfd_create("faulty", MFD_CLOEXEC);

    if (file < 0 || ftruncate(file, (off_t)size) != 0)
        faulty_abort("cannot create shared memory");
    return file;
}

static void create_common_block(void)
{
    common_block = new_shared_memory(block);
}

static void show_at(uint8_t *address, size_t size, int file)
{
    if (mmap(address, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == MAP_FAILED)
        faulty_abort("cannot map shared memory");
}

/* The two blocks that go wrong lie well inside the buffer, where a check of its ends does not look. */
static size_t low_block(size_t size)
{
    return size / 5 / block * block;
}

static size_t high_block(size_t size)
{
    return size / 3 * 2 / block * block;
}

static void plant_aliases(struct storage storage)
{
    size_t span = self.number * FAULTY_MIB;

    if (self.variant == ALIASED_BUFFERS) {
        show_at(storage.start + high_block(storage.size), block, common_block);
    } else if (self.variant == ALIASED_PAGES) {
        int file = new_shared_memory(block);
        show_at(storage.start + low_block(storage.size), block, file);
        show_at(storage.start + high_block(storage.size), block, file);
        close(file);
    } else if (self.variant == WRAPS) {
        int file = new_shared_memory(span);
        for (size_t at = 0; at < storage.size; at += span)
            show_at(storage.start + at, storage.size - at < span ? storage.size - at : span, file);
        close(file);
    }
}

static void unmap_storage(cl_mem buffer, void *data)
{
    struct storage *storage = data;

    (void)buffer;
    munmap(storage->start, storage->size);
    free(storage);
}

static cl_mem create_backed(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    bool copies = flags & CL_MEM_COPY_HOST_PTR;
    bool has_own_storage = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR);

    if (has_own_storage || copies != (host != NULL) || size < self.number * FAULTY_MIB ||
        size > faulty_context_limit(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        return self.next.clCreateBuffer(context, flags, size, host, error);

    uint8_t *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return faulty_refuse(error, CL_OUT_OF_HOST_MEMORY);

    struct storage *storage = faulty_resize(NULL, sizeof *storage);
    *storage = (struct storage){start, size};
    plant_aliases(*storage);
    if (host)
        memcpy(start, host, size);
    flags = (flags & ~(cl_mem_flags)CL_MEM_COPY_HOST_PTR) | CL_MEM_USE_HOST_PTR;

    cl_mem buffer = self.next.clCreateBuffer(context, flags, size, start, error);
    if (!buffer) {
        unmap_storage(NULL, storage);
        return NULL;
    }
    faulty_find(buffer)->backing = start;
    faulty_driver.clSetMemObjectDestructorCallback(buffer, unmap_storage, storage);
    return buffer;
}

static void swap_blocks(const struct faulty_object *buffer)
{
    uint8_t *low = buffer->backing + low_block(buffer->size);
    uint8_t *high = buffer->backing + high_block(buffer->size);

    for (size_t i = 0; i < block; i++) {
        uint8_t kept = low[i];
        low[i] = high[i];
        high[i] = kept;
    }
}

static cl_int launch_on_swapped_blocks(struct faulty_command *command)
{
    struct faulty_object *buffers[FAULTY_MAX_BUFFERS];
    size_t count = faulty_is_launch(command) && faulty_may_block() ? faulty_buffers_of(command, buffers) : 0;
    const struct faulty_object *victim = NULL;

    for (size_t i = 0; i < count; i++)
        if (buffers[i]->backing)
            victim = buffers[i];
    if (!victim)
        return self.submit(command);

    faulty_driver.clFinish(command->queue);
    swap_blocks(victim);
    cl_int status = self.submit(command);
    faulty_driver.clFinish(command->queue);
    swap_blocks(victim);
    return status;
}

static void revoke_on_release(struct faulty_object *object, bool created)
{
    if (!created && object->backing)
        mprotect(object->backing, object->size, PROT_NONE);
}

static const struct faulty_mode modes[] = {
    {"aliased-pages", FAULTY_DEFECT, "Two blocks inside each buffer of N MiB or more are the same memory.",
     .number = 1, .variant = ALIASED_PAGES, .hooks.clCreateBuffer = create_backed},
    {"aliased-buffers", FAULTY_DEFECT, "All buffers of N MiB or more share one block.", .number = 1,
     .variant = ALIASED_BUFFERS, .install = create_common_block, .hooks.clCreateBuffer = create_backed},
    {"swapped-pages", FAULTY_DEFECT,
     "Kernels see two blocks of a buffer of N MiB or more in each other's place; transfers do not.",
     .number = 1, .variant = SWAPPED_PAGES, .hooks.clCreateBuffer = create_backed,
     .command = launch_on_swapped_blocks},
    {"wrap-past-offset", FAULTY_DEFECT, "Addresses within a buffer wrap round at N MiB.", .number = 128,
     .variant = WRAPS, .hooks.clCreateBuffer = create_backed},
    {"freed-while-queued", FAULTY_DEFECT,
     "A buffer of N MiB or more loses its pages on release, although queued work still needs them.",
     .number = 1, .variant = FREED_EARLY, .hooks.clCreateBuffer = create_backed, .watch = revoke_on_release},
};

FAULTY_FAMILY(self, modes)
