/* A kind of case is one constant descriptor. kinds/NAME/kind.c defines `const struct kind NAME_kind`,
 * and the build adds it to the registry. */
#pragma once

#include "base/strbuf.h"
#include "model/info.h"
#include "model/key.h"
#include "model/observation.h"
#include "model/param.h"
#include "model/shrink.h"

/* What a test will take, so that the supervisor can schedule it or say why it cannot run. */
struct demand {
    uint64_t
        device_bytes; /* touched at once; they count against the budget where the device uses host memory */
    uint64_t host_bytes; /* beyond the few MiB that every test may use */
    /* Asked for in calls that should be refused. They are not budgeted, but a driver may grant them. */
    uint64_t refused_bytes;
    bool alone;       /* it exhausts the device or needs it quiet; its test_budget() is then all there is */
    bool fresh;       /* it needs a worker that has run nothing else */
    uint64_t program; /* a hash of what it builds, or 0: tests that share it go to the same worker */
    bool own_kernel;  /* it runs a kernel that the case supplies, which may itself be what crashes */
    bool reference;   /* it compares with the device of --reference */
    double seconds;   /* a rough guess for a two-core CPU device, without the build */
};

struct repro;
struct test;

struct kind {
    const char *name;
    const char *help;
    const struct key *keys;
    /* What a wrong result breaks where the case states no rule. NULL means the rule `case`. */
    const struct rule *rule;
    /* The keys that tell causes apart: failures that agree on them, and on their symptom, are one finding.
     * Ends in NULL. Where this is NULL, each case is a cause of its own. */
    const char *const *cause_keys;

    /* Optional. Checks what the table cannot, when the case is read. There is no device yet, so it must not
     * call as_u64() on a value that may hold a symbol. On a mistake it appends the cause to `error`, points
     * `where` at the value, and returns false. */
    bool (*validate)(struct param keys, struct param *where, struct strbuf *error);
    /* Optional. The value of the symbol `tile`. It may read `group`, and not `size`. */
    uint64_t (*tile)(struct param keys, const struct device_info *device);
    /* Optional. Whether the test is as valid with a smaller number for `key`, which is "size" or "group".
     * Retries and shrinking rely on it. */
    bool (*scales)(struct param keys, const char *key);
    /* Optional. Offers the next candidate with shrink_set(), or returns false where it has none. `keys` are
     * those of the smallest test seen to fail. Without it, the keys that `scales` allows are shrunk. */
    bool (*shrink)(struct shrink *shrink, struct param keys);
    /* Optional, for generated tests. Describes the smallest test seen to fail. */
    void (*describe)(struct description *description, struct param keys, const struct device_info *device);

    struct demand (*demand)(struct param keys, const struct device_info *device);
    void (*run)(struct test *test, struct param keys);
    /* Optional, for a kind whose point is a long loop, threads or a process limit. Writes its part of a
     * standalone reproducer (repro/repro.h), in the supervisor. Without it, the test's calls are recorded. */
    void (*reproduce)(struct repro *repro, struct param keys);
};
