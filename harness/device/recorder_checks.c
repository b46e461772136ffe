/* Records what a test expected. */
#include "device/recorder_state.h"

#include <string.h>

void recorder_expect_codes(struct test *test, const struct failure *failure, uint32_t first,
                           const cl_int *codes, size_t count)
{
    if (!recorder_is_on(test))
        return;
    struct operand *operands = arena_alloc(&test->arena, 2 + count, sizeof *operands);
    operands[0].number = min_u64(first, failure->entry);
    operands[1].number = failure->entry;
    for (size_t i = 0; i < count; i++)
        operands[2 + i].number = (uint64_t)codes[i];
    const bool is_too_small = failure->modest && failure->refusal && count == 1 && codes[0] == CL_SUCCESS;
    recorder_append(recorder_of(test), &(struct entry){ENTRY_CHECK_CODES, .code = failure->code,
                                                       .operands = operands, .count = 2 + count,
                                                       .flags = (failure->in_event ? ENTRY_IN_EVENT : 0) |
                                                                (is_too_small ? ENTRY_NO_REFUSAL : 0)});
}

void recorder_expect_success(struct test *test)
{
    recorder_expect_codes(test, &test->probed, test->probed.entry, &(cl_int){CL_SUCCESS}, 1);
}

void recorder_expect(struct test *test, const void *got, const void *wanted, size_t size, size_t width)
{
    if (!recorder_is_on(test) || memcmp(got, wanted, size) == 0)
        return;
    struct recorder *recorder = recorder_of(test);
    const struct region *region = find_region(recorder, got, size, UINT32_MAX, false);
    struct operand place = place_in_region(region, got, size);
    width = width <= sizeof(uint64_t) && !(width & (width - 1)) && place.number % width == 0 ? width : 1;
    size_t wrong = 0;
    while (((const char *)got)[wrong] == ((const char *)wanted)[wrong])
        wrong++;
    if (!region || place.number < region->known[0] || place.number + size > region->known[1])
        return;
    place.data = recorded_data(recorder, wanted, size, place.number);
    APPEND(recorder, ENTRY_CHECK_BYTES, region->type == REGION_LOG ? ENTRY_WAITS : 0, place,
           {.number = width}, {.number = wrong - wrong % width});
}

void recorder_expect_between(struct test *test, const void *got, size_t size, enum number_class class,
                             long double low, long double high)
{
    const struct region *region =
        recorder_is_on(test) ? find_region(recorder_of(test), got, size, UINT32_MAX, false) : NULL;
    const long double bounds[] = {low, high};
    if (region)
        APPEND(recorder_of(test), ENTRY_CHECK_RANGE, region->type == REGION_LOG ? ENTRY_WAITS : 0,
               place_in_region(region, got, size), {.number = class}, bytes_operand(bounds, sizeof bounds));
}

static void add_condition(struct test *test, enum entry_type type, const char *condition, va_list arguments)
{
    if (!recorder_is_on(test))
        return;
    struct entry entry = {
        type, .operands = arena_alloc(&test->arena, strlen(condition) + 1, sizeof(struct operand)),
        .count = 1};
    entry.operands[0] = bytes_operand(condition, strlen(condition));
    for (const char *at = strchr(condition, '$'); at; at = strchr(at + 1, '$')) {
        const void *pointer = va_arg(arguments, const void *);
        const uint32_t types = at[1] == 'h' ? 1U << REGION_BLOCK : UINT32_MAX;
        entry.operands[entry.count] =
            at[1] == 'o'
                ? (struct operand){.node = pointer ? ((const struct object *)pointer)->node : NODE_NONE}
                : place_in_region(find_region(recorder_of(test), pointer, 0, types, false), pointer, 1);
        if (pointer && !entry.operands[entry.count].node)
            return;
        entry.count++;
    }
    recorder_append(recorder_of(test), &entry);
}

void recorder_expect_that(struct test *test, const char *condition, ...)
{
    va_list arguments;
    va_start(arguments, condition);
    add_condition(test, ENTRY_CHECK_THAT, condition, arguments);
    va_end(arguments);
}

void recorder_need(struct test *test, const char *condition, ...)
{
    va_list arguments;
    va_start(arguments, condition);
    add_condition(test, ENTRY_NEED, condition, arguments);
    va_end(arguments);
}

void recorder_pause(struct test *test, double seconds)
{
    if (recorder_is_on(test))
        APPEND(recorder_of(test), ENTRY_PAUSE, 0, {.number = (uint64_t)(seconds * 1e6)});
}

void recorder_round(struct test *test, uint64_t times)
{
    if (recorder_is_on(test))
        APPEND(recorder_of(test), ENTRY_ROUND, 0, {.number = times});
}
