#include "testlib/usage.h"

#include "base/libc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Null unless the sanitizer's runtime is linked in. */
extern size_t sanitizer_allocated_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes")
    __attribute__((weak));

enum statm_field {
    STATM_MAPPED,
    STATM_RESIDENT,
    STATM_FILE_BACKED,
    STATM_FIELDS
};

struct statm {
    uint64_t bytes[STATM_FIELDS];
};

bool has_address_sanitizer(void)
{
    return sanitizer_allocated_bytes != NULL;
}

/* Allocates nothing, so it disturbs neither a measurement nor a capped process. */
static struct statm read_statm(void)
{
    struct statm statm = {0};
    char text[256] = "";
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return statm;
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *next = text;
    for (size_t field = 0; length > 0 && field < STATM_FIELDS; field++)
        statm.bytes[field] = strtoull(next, &next, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    return statm;
}

uint64_t usage_mapped(void)
{
    return read_statm().bytes[STATM_MAPPED];
}

uint64_t usage_resident(void)
{
    const struct statm statm = read_statm();
    return has_address_sanitizer() ? 0 : statm.bytes[STATM_RESIDENT] - statm.bytes[STATM_FILE_BACKED];
}

uint64_t usage_heap(void)
{
    return has_address_sanitizer() ? sanitizer_allocated_bytes() : libc_heap_bytes();
}

/* Leaves errno as opendir() set it, where that fails. */
static uint64_t count_entries(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    uint64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

uint64_t usage_descriptors(void)
{
    const uint64_t count = count_entries("/proc/self/fd");
    return !count && errno == EMFILE ? (uint64_t)sysconf(_SC_OPEN_MAX) : count;
}

uint64_t usage_threads(void)
{
    return count_entries("/proc/self/task");
}
