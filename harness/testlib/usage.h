/* What this process holds, and with it the driver. Each figure is 0 where the system will not tell. */
#pragma once

#include "base/base.h"

/* Its allocator reserves terabytes of address space, and keeps freed memory resident. */
bool has_address_sanitizer(void);

/* Bytes of address space. */
uint64_t usage_mapped(void);
/* Resident bytes that no file backs. 0 under AddressSanitizer. */
uint64_t usage_resident(void);
/* Bytes that malloc() has handed out and not got back. */
uint64_t usage_heap(void);
/* The process's limit, where it has no descriptor left to count them with. */
uint64_t usage_descriptors(void);
uint64_t usage_threads(void);
