/* The sizes of a launch. */
#include "kinds/steps/kernel.h"

#include "kinds/steps/record.h"
#include "kinds/steps/source.h"

/* The choices of a launch's `local`. */
enum {
    LOCAL_MAX,
    LOCAL_PAST_MAX
};

static uint64_t dimension_limit(const struct device_info *device, uint32_t dimension)
{
    const uint64_t limits[] = {device->max_wg_x, device->max_wg_y, device->max_wg_z};
    return limits[dimension];
}

/* `max` takes what the numbers, and any `max` before it, leave of the kernel's maximum. */
static void choose_local(struct interpreter *interpreter, struct param local, uint64_t most,
                         struct range *range)
{
    for (uint32_t k = 0; k < param_count(local); k++) {
        range->local[k] = as_u64(param_item(local, k));
        most /= max_u64(range->local[k], 1);
    }
    for (uint32_t k = 0; k < param_count(local); k++) {
        int32_t choice = as_choice(param_item(local, k));
        if (choice == LOCAL_PAST_MAX)
            range->local[k] = most + 1;
        if (choice == LOCAL_MAX) {
            range->local[k] = max_u64(1, min_u64(most, dimension_limit(test_device(interpreter->test), k)));
            most /= range->local[k];
        }
    }
}

/* The same choice as choose_local()'s, for a reproducer to make on its own device. */
static void spell_local(struct interpreter *interpreter, struct param local, struct kept *kept)
{
    struct arena *arena = test_arena(interpreter->test);
    const char *most = "kernel_limit($o)";
    for (uint32_t k = 0; k < param_count(local); k++) {
        kept->local_in_c[k] = limit_in_c(interpreter, param_item(local, k));
        if (as_u64(param_item(local, k)) > 1)
            most = arena_printf(arena, "%s / %s", most, number_in_c(interpreter, param_item(local, k)));
    }
    for (uint32_t k = 0; k < param_count(local); k++) {
        const int32_t choice = as_choice(param_item(local, k));
        if (choice == LOCAL_PAST_MAX)
            kept->local_in_c[k] = arena_printf(arena, "(%s + 1)", most);
        if (choice == LOCAL_MAX) {
            kept->local_in_c[k] =
                arena_printf(arena, "min_of(%s, %s)", most, symbol_names[SYMBOL_MAX_WG_X + k]);
            most = arena_printf(arena, "%s / %s", most, kept->local_in_c[k]);
        }
    }
}

void make_range(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    struct range *range = &kept->range;
    struct param global = param_at(step->keys, "global");
    struct param groups = param_at(step->keys, "groups");
    range->dimensions = (uint32_t)(param_count(global) + param_count(groups));
    choose_local(interpreter, param_at(step->keys, "local"), kept->max_group, range);
    if (recorder_is_on(interpreter->test))
        spell_local(interpreter, param_at(step->keys, "local"), kept);
    for (uint32_t k = 0; k < range->dimensions; k++) {
        range->global[k] = param_present(global)
                               ? as_u64(param_item(global, k))
                               : capped_product(as_u64(param_item(groups, k)), range->local[k]);
        range->offset[k] = as_u64(param_item(param_at(step->keys, "offset"), k));
    }
}

static void check_dimension(struct interpreter *interpreter, const struct step *step, uint32_t k,
                            bool has_local)
{
    const struct device_info *device = test_device(interpreter->test);
    const struct range *range = &interpreter->kept[step->index].range;
    const char *options = program_options_of(test_arena(interpreter->test), step->subject);
    bool may_be_ragged =
        step->subject->by_call || source_mentions(options, "CL2") || source_mentions(options, "CL3");
    if (has_local && range->local[k] == 0)
        run_mistake(interpreter, step->keys, "a work-group size is 0 in every dimension, or in none");
    else if (has_local && range->global[k] % range->local[k] != 0 && !may_be_ragged)
        run_mistake(interpreter, step->keys,
                    "%zu work-items are no multiple of the group size %zu; `groups` counts whole groups",
                    range->global[k], range->local[k]);
    if (range->global[k] > UINT64_MAX - range->offset[k])
        run_mistake(interpreter, step->keys,
                    "the offset and the global size add up to more than size_t holds");
    if (step->may_be_invalid)
        return;
    if (range->local[k] > dimension_limit(device, k))
        test_skip(interpreter->test,
                  "a group of %zu in dimension %" PRIu32 " is more than the device's %" PRIu64,
                  range->local[k], k, dimension_limit(device, k));
    if (range->global[k] == 0 && device->version < 210)
        test_skip(interpreter->test, "a launch of no work-items needs OpenCL 2.1");
    if (device->address_bits == 32 && range->global[k] + range->offset[k] > UINT32_MAX)
        test_skip(interpreter->test, "the launch's ids need more than the device's 32 bits");
}

/* A launch that expects no error must be valid, and within what the device offers. */
void check_launch(struct interpreter *interpreter, const struct step *step)
{
    const struct kept *kept = &interpreter->kept[step->index];
    const struct range *range = &kept->range;
    for (uint32_t k = 0; k < range->dimensions && (!step->may_be_invalid || step->guards); k++)
        check_dimension(interpreter, step, k, range->local[0] || range->local[1] || range->local[2]);
    if (step->may_be_invalid)
        return;
    if (group_of(range) > kept->max_group)
        test_skip(interpreter->test, "a group of %" PRIu64 " is more than the kernel's maximum of %" PRIu64,
                  group_of(range), kept->max_group);
    uint64_t local_bytes = bind_args(interpreter, step);
    if (local_bytes > test_device(interpreter->test)->local_mem && !step->may_fail)
        test_skip(interpreter->test,
                  "the arguments take %" PRIu64 " bytes of local memory, and the device has %" PRIu64,
                  local_bytes, test_device(interpreter->test)->local_mem);
}

void record_range(struct interpreter *interpreter, const struct step *step)
{
    const struct kept *kept = &interpreter->kept[step->index];
    const struct range *range = &kept->range;
    for (uint32_t k = 0; k < range->dimensions && recorder_is_on(interpreter->test); k++) {
        struct param groups = param_item(param_at(step->keys, "groups"), k);
        const char *global = param_present(groups)
                                 ? product_in_c(interpreter, as_u64(groups), limit_in_c(interpreter, groups),
                                                range->local[k], kept->local_in_c[k])
                                 : limit_in_c(interpreter, param_item(param_at(step->keys, "global"), k));
        record_limit(interpreter, range->offset[k],
                     limit_in_c(interpreter, param_item(param_at(step->keys, "offset"), k)), NULL);
        record_limit(interpreter, range->global[k], global, kept->kernel);
        record_limit(interpreter, range->local[k], kept->local_in_c[k], kept->kernel);
    }
}
