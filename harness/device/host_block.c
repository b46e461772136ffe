#include "device/host_block.h"

#include <sys/mman.h>
#include <unistd.h>

struct host_pages host_block_map(size_t size, enum guard guard, struct trace *trace)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size = max_u64(size, 1);
    const size_t room = capped_product(divide_up(size, page), page);
    const size_t mapped = capped_sum(room, guard ? 2 * page : 0);
    char *start = mmap(NULL, mapped, guard ? PROT_NONE : PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || (guard && mprotect(start + page, room, PROT_READ | PROT_WRITE) != 0))
        return (struct host_pages){0};
    char *memory = guard ? start + page + (guard == GUARD_END ? room - size : 0) : start;
    if (guard)
        trace_guard(trace, memory, size);
    return (struct host_pages){memory, start, mapped};
}
