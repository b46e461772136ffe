/* Allocations inside a FAILING() call count down, and the one that reaches 0 fails. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    *__libc_memalign(size_t, size_t);
static _Thread_local volatile int in_call;
static _Atomic long countdown;

static int fails(size_t size)
{
    if (!in_call || !size || --countdown != 0)
        return 0;
    errno = ENOMEM; /* A breakpoint here shows the allocation. */
    return 1;
}

/* clang-format off */
void *malloc(size_t size) { return fails(size) ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return fails(count * size) ? NULL : __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return fails(size) ? NULL : __libc_realloc(old, size); }
void *memalign(size_t step, size_t size) { return fails(size) ? NULL : __libc_memalign(step, size); }
void *aligned_alloc(size_t step, size_t size) { return memalign(step, size); }
int posix_memalign(void **out, size_t step, size_t size) { return (*out = memalign(step, size)) ? 0 : ENOMEM; }
void *mmap(void *at, size_t size, int protection, int flags, int file, off_t offset)
{
    return fails(size) ? MAP_FAILED : (void *)syscall(SYS_mmap, at, size, protection, flags, file, offset);
}
void *mmap64(void *, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));
/* clang-format on */

/* Repeats a call that was refused, as an application would. */
#define FAILING(call)                                                                                        \
    ({                                                                                                       \
        in_call = 1;                                                                                         \
        __auto_type answer = call;                                                                           \
        in_call = 0;                                                                                         \
        cl_int why = _Generic(answer, cl_int                                                                 \
                              : answer, default                                                              \
                              : answer ? 0                                                                   \
                                : err  ? err                                                                 \
                                       : CL_OUT_OF_RESOURCES);                                                \
        is_resource_error(why) || why == CL_MAP_FAILURE ? call : answer;                                     \
    })
