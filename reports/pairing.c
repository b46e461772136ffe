/* Labels alone do not pair devices: pocl-cpu-2 of one run is pocl-cpu of a run with fewer drivers. */
#include "reports/comparison.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNRELATED,
    SAME_TYPE = 1,
    SAME_ICD = 2,
    SAME_LABEL = 4,
    SAME_VERSION = 8,
    SAME_NAME = 16,
    SAME_PLATFORM = 32,
    ONLY_CANDIDATES = 64,
};

static bool agree(const json_t *one, const json_t *other, const char *name)
{
    return *field_text(one, name) && strcmp(field_text(one, name), field_text(other, name)) == 0;
}

static size_t count_real_devices(const struct report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->device_count; i++)
        count += report->devices[i]->record != NULL;
    return count;
}

static uint32_t likeness(const struct report_device *one, const struct report_device *other, bool only_ones)
{
    const bool same_label = strcmp(one->label, other->label) == 0;
    if (!one->record || !other->record)
        return !one->record && !other->record && same_label ? SAME_LABEL : UNRELATED;
    const bool same_type = agree(one->info, other->info, "type");
    const bool same_platform = same_type && agree(one->info, other->info, "platform_name");
    if (!same_label && !same_platform && !only_ones)
        return UNRELATED;
    return (only_ones ? ONLY_CANDIDATES : 0) + (same_platform ? SAME_PLATFORM : 0) +
           (agree(one->info, other->info, "name") ? SAME_NAME : 0) +
           (agree(one->info, other->info, "driver_version") ? SAME_VERSION : 0) +
           (same_label ? SAME_LABEL : 0) + (agree(one->record, other->record, "icd") ? SAME_ICD : 0) +
           (same_type ? SAME_TYPE : 0);
}

/* Pairs the two most alike of the devices that are left, and returns whether any were related. */
static bool pair_best(const struct report *before, const struct report *after,
                      const struct report_device **partners, bool *taken)
{
    const bool only_ones = count_real_devices(before) == 1 && count_real_devices(after) == 1;
    uint32_t best = UNRELATED;
    size_t best_old = 0;
    size_t best_new = 0;
    for (size_t n = 0; n < after->device_count; n++) {
        for (size_t o = 0; !partners[n] && o < before->device_count; o++) {
            const uint32_t score =
                taken[o] ? UNRELATED : likeness(before->devices[o], after->devices[n], only_ones);
            if (score > best) {
                best = score;
                best_old = o;
                best_new = n;
            }
        }
    }
    if (best == UNRELATED)
        return false;
    partners[best_new] = before->devices[best_old];
    taken[best_old] = true;
    return true;
}

const struct report_device **pair_devices(const struct report *before, const struct report *after)
{
    const struct report_device **partners = xcalloc(after->device_count, sizeof(struct report_device *));
    bool *taken = xcalloc(before->device_count, sizeof *taken);
    while (pair_best(before, after, partners, taken))
        continue;
    free(taken);
    return partners;
}
