#include <sys/mman.h>
/* Between two pages that cannot be touched, and right against one of them. */
static void *host_memory(size_t size)
{
    const size_t step = sysconf(_SC_PAGESIZE), room = (size + step - 1) / step * step;
    char *memory = mmap(NULL, room + 2 * step, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    NEED(memory != MAP_FAILED && mprotect(memory + step, room, PROT_READ | PROT_WRITE) == 0);
    return memory + step + (GUARD_AT_END ? room - size : 0);
}
