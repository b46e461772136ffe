/* For the parsers that take a file. */
#pragma once

#include "base/file.h"

#include <sys/mman.h>
#include <unistd.h>

/* A descriptor, which the caller closes. */
static inline int memory_file(const void *data, size_t size)
{
    const int descriptor = memfd_create("input", 0);
    if (descriptor < 0 || !file_write_all(descriptor, data, size))
        __builtin_trap();
    return descriptor;
}
