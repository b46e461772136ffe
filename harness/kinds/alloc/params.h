/* The keys of an `alloc` case, read into what the experiment needs. */
#pragma once

#include "testlib/expectation.h"
#include "testlib/memory_flags.h"
#include "testlib/pattern.h"

enum host_pointer {
    HOST_POINTER_AUTO,
    HOST_POINTER_NONE,
    HOST_POINTER_ALIGNED,
    HOST_POINTER_UNALIGNED
};

/* All buffers are written, and then all are checked. */
struct pass {
    enum {
        WRITTEN_BY_PATH,
        WRITTEN_BY_FILL,
        WRITTEN_AT_CREATION
    } writer;
    enum pattern_path write;
    enum pattern_path read;
};

struct alloc_params {
    uint64_t size;
    uint64_t count;
    uint64_t piece;
    uint64_t bench;
    uint64_t stream;
    cl_mem_flags flags;
    enum host_pointer host_pointer; /* never HOST_POINTER_AUTO */
    bool fragment;
    struct pass passes[3];
    size_t pass_count;
};

extern const struct key alloc_keys[];

bool alloc_validate(struct param keys, struct param *where, struct strbuf *error);
struct alloc_params alloc_params_of(struct param keys);
/* Whether some pass writes or reads by this path. */
bool alloc_uses_path(const struct alloc_params *params, enum pattern_path path);
/* Whether the host reaches the buffers through a staging buffer at some point. */
bool alloc_needs_staging(const struct alloc_params *params);
