#include <sys/mman.h>
static void *host_memory(size_t size)
{
    void *memory =
        mmap(NULL, size + !size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    NEED(memory != MAP_FAILED);
    return memory;
}
