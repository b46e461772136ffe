/* Labels alone do not pair devices: pocl-cpu-2 of one run is pocl-cpu of a run with fewer drivers.
 * Each set of traits is tried in turn, the weightiest first, on the devices that are left. */
#include "reports/comparison.h"

#include <stdlib.h>

/* Each outweighs all before it. */
enum trait {
    TRAIT_TYPE,
    TRAIT_ICD,
    TRAIT_LABEL,
    TRAIT_VERSION,
    TRAIT_NAME,
    TRAIT_PLATFORM,
    TRAIT_COUNT
};

/* The devices of the old run that share a key, in order. */
struct candidate {
    size_t place;
    const struct candidate *next;
};

/* NULL where the device lacks one of the traits. */
static const char *key_of(const struct report_device *device, uint32_t traits, struct arena *arena)
{
    const char *const values[TRAIT_COUNT] = {
        [TRAIT_TYPE] = device->info->type, [TRAIT_ICD] = device->record->icd,
        [TRAIT_LABEL] = device->label,     [TRAIT_VERSION] = device->info->driver_version,
        [TRAIT_NAME] = device->info->name, [TRAIT_PLATFORM] = device->info->platform_name,
    };
    const char *key = device->is_tested ? "device" : "driver";
    for (enum trait trait = 0; key && trait < TRAIT_COUNT; trait++)
        if (traits >> trait & 1)
            key = *values[trait] ? arena_printf(arena, "%s\n%s", key, values[trait]) : NULL;
    return key;
}

static void pair_by(uint32_t traits, const struct report *before, const struct report *after,
                    const struct report_device **partners, bool *taken)
{
    struct arena arena = {0};
    struct text_table candidates = {0};
    for (size_t place = before->device_count; place-- > 0;) {
        const char *key = taken[place] ? NULL : key_of(before->devices[place], traits, &arena);
        struct candidate *candidate = arena_alloc(&arena, 1, sizeof *candidate);
        if (key)
            *candidate = (struct candidate){place, text_table_put(&candidates, key, candidate)};
    }
    for (size_t i = 0; i < after->device_count && candidates.count; i++) {
        const char *key = partners[i] ? NULL : key_of(after->devices[i], traits, &arena);
        const struct candidate *first = key ? text_table_get(&candidates, key) : NULL;
        if (!first || taken[first->place])
            continue;
        partners[i] = before->devices[first->place];
        taken[first->place] = true;
        if (first->next)
            text_table_put(&candidates, key, first->next);
    }
    text_table_release(&candidates);
    arena_release(&arena);
}

/* The place of the run's only device, or SIZE_MAX. */
static size_t only_device(const struct report *report)
{
    size_t count = 0;
    size_t place = 0;
    for (size_t i = 0; i < report->device_count; i++) {
        count += report->devices[i]->is_tested;
        place = report->devices[i]->is_tested ? i : place;
    }
    return count == 1 ? place : SIZE_MAX;
}

const struct report_device **pair_devices(const struct report *before, const struct report *after,
                                          bool *taken)
{
    const struct report_device **partners = xcalloc(after->device_count, sizeof(struct report_device *));
    const size_t only_old = only_device(before);
    const size_t only_new = only_device(after);
    if (only_old != SIZE_MAX && only_new != SIZE_MAX) {
        partners[only_new] = before->devices[only_old];
        taken[only_old] = true;
    }
    /* Two devices are related by their platform and type, or else by their label. */
    for (uint32_t traits = (1U << TRAIT_COUNT) - 1; traits > 0; traits--) {
        const enum trait needed = traits >> TRAIT_PLATFORM & 1 ? TRAIT_TYPE : TRAIT_LABEL;
        if (traits >> needed & 1)
            pair_by(traits, before, after, partners, taken);
    }
    return partners;
}
