#include "kinds/advertised/relation.h"

#include "base/embedded.h"
#include "device/kernel.h"
#include "device/limit.h"
#include "device/recorder.h"

/* The specification spells out few of these, so the rest can only warn. */
static const struct rule consistency = {.type = RULE_ROBUSTNESS,
                                        .text = "A limit can be reached without breaking another one."};
static const struct rule item_sizes = {.type = RULE_REQUIRED,
                                       .text =
                                           "A work-group may have at least one work-item in each dimension.",
                                       .link = "CL_DEVICE_MAX_WORK_ITEM_SIZES"};
static const struct rule kernel_group = {.type = RULE_REQUIRED,
                                         .text =
                                             "A kernel's largest work-group is no larger than the device's.",
                                         .link = "CL_KERNEL_WORK_GROUP_SIZE",
                                         .since = 200};
static const struct rule no_images = {.type = RULE_REQUIRED,
                                      .text = "The image limits of a device without images are 0.",
                                      .link = "CL_DEVICE_IMAGE2D_MAX_WIDTH",
                                      .since = 300};

/* Each relation says that an amount is at most a bound. Both are in the words of a reproducer, which mean the
 * same in sides_of(). */
/* clang-format off */
#define RELATIONS(ROW) \
    ROW("alloc-within-global", max_alloc, global_mem, consistency, \
        "CL_DEVICE_MAX_MEM_ALLOC_SIZE is above CL_DEVICE_GLOBAL_MEM_SIZE") \
    ROW("alloc-within-addresses", max_alloc, \
        (device_number(CL_DEVICE_ADDRESS_BITS) < 64 ? 1ULL << device_number(CL_DEVICE_ADDRESS_BITS) : ~0ULL), \
        consistency, "CL_DEVICE_MAX_MEM_ALLOC_SIZE is more than CL_DEVICE_ADDRESS_BITS can address") \
    ROW("constant-within-alloc", constant_mem, max_alloc, consistency, \
        "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE is above CL_DEVICE_MAX_MEM_ALLOC_SIZE") \
    ROW("local-within-global", local_mem, global_mem, consistency, \
        "CL_DEVICE_LOCAL_MEM_SIZE is above CL_DEVICE_GLOBAL_MEM_SIZE") \
    ROW("image-buffer-within-alloc", (version() >= 120 && device_number(CL_DEVICE_IMAGE_SUPPORT) \
        ? device_number(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE) : 0), max_alloc, consistency, \
        "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE is more pixels than the largest buffer has bytes") \
    ROW("group-within-items", max_wg, \
        min_of(min_of(max_wg_x, ~0U) * min_of(max_wg_y, ~0U), ~0U) * min_of(max_wg_z, ~0U), consistency, \
        "CL_DEVICE_MAX_WORK_GROUP_SIZE is above the product of CL_DEVICE_MAX_WORK_ITEM_SIZES") \
    ROW("items-within-group", max_of(max_of(max_wg_x, max_wg_y), max_wg_z), max_wg, consistency, \
        "one of CL_DEVICE_MAX_WORK_ITEM_SIZES is above CL_DEVICE_MAX_WORK_GROUP_SIZE") \
    ROW("items-at-least-one", 1, min_of(min_of(max_wg_x, max_wg_y), max_wg_z), item_sizes, \
        "one of CL_DEVICE_MAX_WORK_ITEM_SIZES is below the minimum") \
    ROW("align-power-of-two", device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN), \
        (device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) & -device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN)), \
        consistency, "CL_DEVICE_MEM_BASE_ADDR_ALIGN is no power of two") \
    ROW("image-size-needs-images", device_number(CL_DEVICE_IMAGE2D_MAX_WIDTH), \
        (device_number(CL_DEVICE_IMAGE_SUPPORT) ? ~0ULL : 0), no_images, \
        "CL_DEVICE_IMAGE2D_MAX_WIDTH is not 0, though the device has no images") \
    ROW("kernel-within-group", kernel_limit(kernel1), max_wg, kernel_group, \
        "CL_KERNEL_WORK_GROUP_SIZE is above CL_DEVICE_MAX_WORK_GROUP_SIZE")

#define AS_NAME(name, ...) name,
#define AS_ROW(name, amount, bound, rule, complaint) {#amount " <= " #bound, &(rule), complaint},
#define AS_BRANCH(name, amount, bound, ...) index == row++ ? (struct sides){amount, bound} :
/* clang-format on */

const char *const relation_names[] = {RELATIONS(AS_NAME) NULL};

static const struct relation {
    const char *condition;
    const struct rule *rule;
    const char *complaint;
} relations[] = {RELATIONS(AS_ROW)};

struct sides {
    uint64_t amount;
    uint64_t bound;
};

static uint64_t number_of(struct test *test, cl_device_info name)
{
    const bool is_size = name == CL_DEVICE_IMAGE2D_MAX_WIDTH || name == CL_DEVICE_IMAGE_MAX_BUFFER_SIZE;
    return device_limit(test, name, is_size ? sizeof(size_t) : sizeof(cl_uint));
}

static uint64_t limit_of_least_kernel(struct test *test)
{
    struct program *program =
        program_build(test, &(struct program_source){.text = embedded_text("kernels/advertised.cl")});
    return kernel_group_limit(test, kernel_create(test, program, "least"));
}

#define device_number(name) number_of(test, name)
#define kernel_limit(first_kernel) limit_of_least_kernel(test)
#define version() device->version
#define min_of min_u64
#define max_of max_u64

static struct sides sides_of(struct test *test, size_t index)
{
    const struct device_info *device = test_device(test);
    const uint64_t max_alloc = device->max_alloc, global_mem = device->global_mem,
                   local_mem = device->local_mem, constant_mem = device->constant_mem,
                   max_wg = device->max_wg, max_wg_x = device->max_wg_x, max_wg_y = device->max_wg_y,
                   max_wg_z = device->max_wg_z;
    size_t row = 0;
    return RELATIONS(AS_BRANCH)(struct sides){0};
}

void check_relation(struct test *test, size_t index)
{
    const struct relation *relation = &relations[index];
    struct sides sides = sides_of(test, index);

    if (sides.amount > sides.bound) {
        if (relation->rule->since)
            recorder_need(test,
                          arena_printf(test_arena(test), "version() >= %" PRIu32, relation->rule->since));
        recorder_expect_that(test, relation->condition);
        test_observe(test, SYMPTOM_WRONG_VALUE, relation->rule, "%s: %" PRIu64 " against %" PRIu64,
                     relation->complaint, sides.amount, sides.bound);
    }
    test_checked_fact(test);
}
