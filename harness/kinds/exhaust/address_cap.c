#include "kinds/exhaust/address_cap.h"

#include "base/libc.h"
#include "testlib/usage.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

void address_cap_require(struct test *test)
{
    if (!test_device(test)->host_memory)
        test_skip(test, "an address-space cap needs a device that uses host memory");
    if (has_address_sanitizer())
        test_skip(test, "an address-space cap cannot work under AddressSanitizer");
}

void address_cap_set(struct test *test, struct address_cap *cap)
{
    if (!test_ok(test) || cap->in_force)
        return;
    test_taint(test);
    /* With free memory at the top of the heap, a buffer could grow into the slack and use it up. */
    libc_trim_heap();
    const uint64_t mapped = usage_mapped();
    struct rlimit limit;
    if (!mapped || getrlimit(RLIMIT_AS, &limit) != 0) {
        test_skip(test, "the size of the address space cannot be read");
        return;
    }
    if (!cap->limit)
        cap->limit = mapped + cap->slack;
    cap->usual_limit = limit.rlim_cur;
    limit.rlim_cur = min_u64(limit.rlim_cur, max_u64(cap->limit, mapped + cap->slack / 2));
    cap->in_force = setrlimit(RLIMIT_AS, &limit) == 0;
    if (!cap->in_force)
        test_skip(test, "the address space cannot be capped: %s", strerror(errno));
}

void address_cap_lift(struct address_cap *cap)
{
    struct rlimit limit;
    if (!cap->in_force || getrlimit(RLIMIT_AS, &limit) != 0)
        return;
    limit.rlim_cur = cap->usual_limit;
    cap->in_force = setrlimit(RLIMIT_AS, &limit) != 0;
}
