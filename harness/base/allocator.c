/* It would make mmap() another name for mmap64(), and both are defined here. */
#undef _FILE_OFFSET_BITS

#include "base/allocator.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define IS_SANITIZED
#endif
#endif

/* Both are set by the linker. */
extern const char binary_start[] __asm__("__executable_start");
extern const char binary_code_end[] __asm__("etext");

/* malloc() takes no argument of ours. */
static _Thread_local struct allocation_watch *volatile watching;
static _Thread_local const char *watched_call;

struct code_range own_code(void)
{
    return (struct code_range){(uintptr_t)binary_start, (uintptr_t)binary_code_end};
}

void allocator_watch(struct allocation_watch *watch, const char *call)
{
    watched_call = call;
    watching = watch;
}

struct noting_watch {
    struct allocation_watch watch;
    bool was_asked;
};

static bool note_request(struct allocation_watch *watch, const char *call, size_t size)
{
    (void)call, (void)size;
    ((struct noting_watch *)watch)->was_asked = true;
    return false;
}

const char *allocator_obstacle(void)
{
    if (dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes"))
        return "a sanitizer has replaced malloc";
    struct noting_watch noting = {{note_request}, false};
    allocator_watch(&noting.watch, "fmemopen");
    FILE *file = fmemopen(NULL, 1, "w+");
    allocator_watch(NULL, NULL);
    if (file)
        fclose(file);
    return noting.was_asked ? NULL : "a tool such as valgrind has replaced malloc";
}

/* A sanitizer's runtime allocates before instrumented code can run. */
#ifndef IS_SANITIZED

/* A request for no bytes, which to realloc() means free(), never fails. Nor does one of the harness's own, in
 * a callback that the driver runs. */
static bool fails(size_t size, const void *caller)
{
    struct allocation_watch *watch = watching;
    if (!watch || !size || code_range_has(own_code(), (uintptr_t)caller))
        return false;
    watching = NULL;
    const bool refused = watch->fails(watch, watched_call, size);
    watching = watch;
    if (refused)
        errno = ENOMEM;
    return refused;
}

/* NULL for an allocation that dlsym() itself makes, which it can do without. */
static void *next_definition(void *_Atomic *known, const char *name)
{
    static _Thread_local volatile bool is_looking;
    if (!*known && !is_looking) {
        is_looking = true;
        *known = dlsym(RTLD_NEXT, name);
        is_looking = false;
    }
    return *known;
}

/* Looked up before main() where possible: a dlsym() within the realloc() of dlerror() would free the very
 * message that is being written. */
#define INTERPOSE(type, name, parameters, arguments, bytes, failure)                                         \
    static void *_Atomic next_##name;                                                                        \
    __attribute__((constructor)) static void find_##name(void)                                               \
    {                                                                                                        \
        next_definition(&next_##name, #name);                                                                \
    }                                                                                                        \
    type name parameters                                                                                     \
    {                                                                                                        \
        __typeof__(name) *next = (__typeof__(name) *)next_definition(&next_##name, #name);                   \
        if (!next || fails(bytes, __builtin_return_address(0)))                                              \
            return failure;                                                                                  \
        return next arguments;                                                                               \
    }

/* clang-format off */
INTERPOSE(void *, malloc, (size_t size), (size), size, NULL)
INTERPOSE(void *, calloc, (size_t nmemb, size_t size), (nmemb, size), capped_product(nmemb, size), NULL)
INTERPOSE(void *, realloc, (void *ptr, size_t size), (ptr, size), size, NULL)
INTERPOSE(void *, valloc, (size_t size), (size), size, NULL)
INTERPOSE(void *, memalign, (size_t alignment, size_t size), (alignment, size), size, NULL)
INTERPOSE(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), size, NULL)
INTERPOSE(int, posix_memalign, (void **memptr, size_t alignment, size_t size), (memptr, alignment, size), size,
          ENOMEM)
INTERPOSE(void *, mmap, (void *addr, size_t len, int prot, int flags, int fd, off_t offset),
          (addr, len, prot, flags, fd, offset), len, MAP_FAILED)
#ifdef __GLIBC__ /* elsewhere it is a macro for mmap */
INTERPOSE(void *, mmap64, (void *addr, size_t len, int prot, int flags, int fd, off64_t offset),
          (addr, len, prot, flags, fd, offset), len, MAP_FAILED)
#endif
/* clang-format on */

#endif
