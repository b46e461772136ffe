/* The keys of the kind `exhaust`. */
#pragma once

#include "model/kind.h"
#include "testlib/pattern.h"

enum exhaust_check {
    CHECK_INTEGRITY,
    CHECK_REFUSAL,
    CHECK_RECOVERY,
    CHECK_SCAN,
    CHECK_SORT,
    CHECK_CAPACITY
};

enum first_use {
    USE_WRITE,
    USE_FILL,
    USE_COPY,
    USE_MAP,
    USE_KERNEL
};

struct exhaust_params {
    enum exhaust_check check;
    enum first_use first_use;
    bool capped; /* the limit is the address space, and not the device's own */
    cl_mem_flags flags;
    uint64_t size;
    uint64_t before_cap; /* buffers */
    uint64_t most;       /* buffers, after which a driver counts as one that never refuses */
    uint64_t elements;
    uint64_t rounds;
    uint64_t stream;
    enum pattern_path write_path;
    enum pattern_path read_path;
};

extern const struct key exhaust_keys[];

struct exhaust_params exhaust_params_of(struct param keys, const struct device_info *device);
bool exhaust_validate(struct param keys, struct param *where, struct strbuf *error);
