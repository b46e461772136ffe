/* How a kind shrinks its own failures. The kind offers smaller candidates, one at a time, and the supervisor
 * runs each as an ordinary job. A candidate is the smallest failing test so far with some keys set as by
 * --set, so the finding's rerun line names it.
 *
 * The hooks that take these structs run in the supervisor: they have no driver, and must return quickly. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"
#include "model/info.h"

enum shrink_outcome {
    SHRINK_FIRST, /* no candidate has been offered yet */
    SHRINK_FAILS, /* with the same symptom: it is the smallest failing test from here on */
    SHRINK_PASSES,
    SHRINK_NEITHER /* it cannot run, or went wrong in another way */
};

enum {
    MOST_SHRINK_SETTINGS = 4
};

struct shrink_setting {
    const char *key;
    const char *value; /* as after the `=` of --set */
};

struct shrink {
    const struct device_info *device;
    struct arena *arena;      /* lasts until shrinking ends */
    void *state;              /* the kind's own, in that arena; NULL at first */
    uint64_t cursor;          /* likewise its own; 0 at first */
    enum shrink_outcome last; /* of the candidate that was offered last */

    /* The causes (struct description) of this device's findings with the same kind and symptom. */
    const char *const *known_causes;
    size_t known_count;
    /* The kind may point this at one of them and return false. The failure then joins that finding, and is
     * shrunk no further. A cheap sign is that the test passes once what that cause needs is taken out. */
    const char *same_cause;
    /* The kind sets this once further shrinking will hardly change the cause. Should time then run out, the
     * failure is still filed under its cause. */
    bool cause_is_clear;

    struct shrink_setting settings[MOST_SHRINK_SETTINGS]; /* the next candidate; empty at each call */
    size_t setting_count;
};

/* Adds a setting to the next candidate. Both texts must last until the next call of the hook. */
static inline void shrink_set(struct shrink *shrink, const char *key, const char *value)
{
    if (shrink->setting_count == MOST_SHRINK_SETTINGS)
        die("a candidate has too many settings");
    shrink->settings[shrink->setting_count++] = (struct shrink_setting){key, value};
}

/* What a finding says of a generated test, once it is shrunk. Any part may stay empty. */
struct description {
    struct strbuf program;   /* the kernel or the calls, for people to read */
    struct strbuf case_file; /* a whole YAML file with a `steps` case that does the same */
    /* One short line, such as the constructs that are left. Failures that agree on it, and on their symptom,
     * are one finding. A crash with a known site is grouped by that site alone. */
    struct strbuf cause;
};
