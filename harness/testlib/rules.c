#include "testlib/rules.h"

const struct rule launch_rule = {
    .type = RULE_REQUIRED,
    .text = "Every work-item of a launch runs its kernel as OpenCL C defines it, and later commands of the "
            "queue see what it wrote.",
    .link = "clEnqueueNDRangeKernel",
};

const struct rule recovery_rule = {
    .type = RULE_ROBUSTNESS,
    .text = "After a release, work that fits runs again.",
};
