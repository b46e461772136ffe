/* A cap on this process's address space, which makes a driver's allocations fail for real. It moves the soft
 * limit only, so it can be lifted again. */
#pragma once

#include "device/test.h"

struct address_cap {
    uint64_t slack; /* set by the caller, with the rest zeroed: what stays free for small allocations */
    uint64_t limit;
    uint64_t usual_limit;
    bool in_force;
};

/* Skips the test where no cap can work. */
void address_cap_require(struct test *test);
/* The first call caps the process at what it has plus the slack. Later ones restore that cap, but leave at
 * least half of the slack free. The worker is replaced after the test. */
void address_cap_set(struct test *test, struct address_cap *cap);
/* Does nothing unless the cap is in force. */
void address_cap_lift(struct address_cap *cap);

/* What a cap leaves free: too little for another buffer of this size. */
static inline uint64_t cap_slack(uint64_t buffer_size)
{
    return max_u64(buffer_size / 2, 8 * MIB);
}
