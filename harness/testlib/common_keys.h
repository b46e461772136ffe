/* What a case of any kind may say. */
#pragma once

#include "device/host_block.h"
#include "device/test.h"
#include "model/kind.h"
#include "model/spec.h"

enum {
    MOST_FAILED_ALLOCATIONS = 1024
};

/* The keys that every kind has. */
extern const struct key common_keys[];
/* As a kind's `validate`. */
bool validate_common_keys(struct param keys, struct param *where, struct strbuf *error);

/* These two need no device. The second is NULL without `fail_allocation`. */
enum guard guard_of(const struct spec *spec);
const char *failing_call_of(const struct spec *spec);

/* Appends what the device lacks of the test's `needs`, and returns whether it lacks nothing. */
bool needs_are_met(struct param keys, const struct device_info *device, struct strbuf *reason);
/* The rule that the case states, or else `fallback`, or else the rule `case`. */
struct rule stated_rule(struct param keys, const struct rule *fallback);
/* Tells the test's recorder what its `needs`, `group` and `size` are. */
void record_common_keys(struct test *test, const struct spec *spec, struct param keys);
