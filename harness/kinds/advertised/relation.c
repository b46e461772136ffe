#include "kinds/advertised/relation.h"

#include "base/embedded.h"
#include "device/kernel.h"
#include "device/limit.h"
#include "repro/repro.h"

/* Each relation has the form: an amount is at most a bound. */
struct sides {
    uint64_t amount;
    uint64_t bound;
};

static struct sides alloc_within_global(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->max_alloc, device->global_mem};
}

static struct sides alloc_within_addresses(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->max_alloc,
                          device->address_bits < 64 ? UINT64_C(1) << device->address_bits : UINT64_MAX};
}

static struct sides constant_within_alloc(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->constant_mem, device->max_alloc};
}

static struct sides local_within_global(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->local_mem, device->global_mem};
}

static struct sides image_buffer_within_alloc(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->image_buffer_size, device->max_alloc};
}

static struct sides group_within_items(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){
        device->max_wg, capped_product(capped_product(device->max_wg_x, device->max_wg_y), device->max_wg_z)};
}

static struct sides items_within_group(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){max_u64(max_u64(device->max_wg_x, device->max_wg_y), device->max_wg_z),
                          device->max_wg};
}

static struct sides items_at_least_one(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){1, min_u64(min_u64(device->max_wg_x, device->max_wg_y), device->max_wg_z)};
}

static struct sides align_power_of_two(struct test *test)
{
    const struct device_info *device = test_device(test);
    return (struct sides){device->align_bits, device->align_bits & -device->align_bits};
}

/* The survey of a device leaves out the image limits where there are no images. */
static struct sides image_size_needs_images(struct test *test)
{
    return (struct sides){device_limit(test, CL_DEVICE_IMAGE2D_MAX_WIDTH, sizeof(size_t)),
                          test_device(test)->images ? UINT64_MAX : 0};
}

static struct sides kernel_within_group(struct test *test)
{
    struct program *program =
        program_build(test, &(struct program_source){.text = embedded_text("kernels/advertised.cl")});

    return (struct sides){kernel_group_limit(test, kernel_create(test, program, "least")),
                          test_device(test)->max_wg};
}

const char *const relation_names[] = {
    "alloc-within-global",       "alloc-within-addresses",  "constant-within-alloc", "local-within-global",
    "image-buffer-within-alloc", "group-within-items",      "items-within-group",    "items-at-least-one",
    "align-power-of-two",        "image-size-needs-images", "kernel-within-group",   NULL};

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

static const struct relation {
    struct sides (*sides)(struct test *test);
    const char *amount; /* this and `bound` are C, for a reproducer */
    const char *bound;
    const struct rule *rule;
    const char *complaint;
} relations[] = {
    {alloc_within_global, "device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
     "device_number(CL_DEVICE_GLOBAL_MEM_SIZE)", &consistency,
     "CL_DEVICE_MAX_MEM_ALLOC_SIZE is above CL_DEVICE_GLOBAL_MEM_SIZE"},
    {alloc_within_addresses, "device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)", "address_space()", &consistency,
     "CL_DEVICE_MAX_MEM_ALLOC_SIZE is more than CL_DEVICE_ADDRESS_BITS can address"},
    {constant_within_alloc, "device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)",
     "device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)", &consistency,
     "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE is above CL_DEVICE_MAX_MEM_ALLOC_SIZE"},
    {local_within_global, "device_number(CL_DEVICE_LOCAL_MEM_SIZE)",
     "device_number(CL_DEVICE_GLOBAL_MEM_SIZE)", &consistency,
     "CL_DEVICE_LOCAL_MEM_SIZE is above CL_DEVICE_GLOBAL_MEM_SIZE"},
    {image_buffer_within_alloc, "device_number(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE)",
     "device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)", &consistency,
     "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE is more pixels than the largest buffer has bytes"},
    {group_within_items, "device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE)",
     "max_work_items(0) * max_work_items(1) * max_work_items(2)", &consistency,
     "CL_DEVICE_MAX_WORK_GROUP_SIZE is above the product of CL_DEVICE_MAX_WORK_ITEM_SIZES"},
    {items_within_group, "max_of(max_of(max_work_items(0), max_work_items(1)), max_work_items(2))",
     "device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE)", &consistency,
     "one of CL_DEVICE_MAX_WORK_ITEM_SIZES is above CL_DEVICE_MAX_WORK_GROUP_SIZE"},
    {items_at_least_one, "1", "min_of(min_of(max_work_items(0), max_work_items(1)), max_work_items(2))",
     &item_sizes, "one of CL_DEVICE_MAX_WORK_ITEM_SIZES is below the minimum"},
    {align_power_of_two, "device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN)",
     "lowest_bit(device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN))", &consistency,
     "CL_DEVICE_MEM_BASE_ADDR_ALIGN is no power of two"},
    {image_size_needs_images, "device_number(CL_DEVICE_IMAGE2D_MAX_WIDTH)",
     "device_number(CL_DEVICE_IMAGE_SUPPORT) ? UINT64_MAX : 0", &no_images,
     "CL_DEVICE_IMAGE2D_MAX_WIDTH is not 0, though the device has no images"},
    {kernel_within_group, "kernel_group_limit()", "device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE)",
     &kernel_group, "CL_KERNEL_WORK_GROUP_SIZE is above CL_DEVICE_MAX_WORK_GROUP_SIZE"},
};

_Static_assert(COUNT_OF(relations) + 1 == COUNT_OF(relation_names), "each relation has a name");

void check_relation(struct test *test, size_t index)
{
    const struct relation *relation = &relations[index];
    struct sides sides = relation->sides(test);

    if (sides.amount > sides.bound)
        test_observe(test, SYMPTOM_WRONG_VALUE, relation->rule, "%s: %" PRIu64 " against %" PRIu64,
                     relation->complaint, sides.amount, sides.bound);
    test_checked_fact(test);
}

void reproduce_relation(struct repro *repro, size_t index)
{
    repro_define(repro, "AMOUNT", "(%s)", relations[index].amount);
    repro_define(repro, "BOUND", "(%s)", relations[index].bound);
    repro_string(repro, "complaint", relations[index].complaint);
    if (relations[index].sides == kernel_within_group) {
        repro_string(repro, "source", embedded_text("kernels/advertised.cl"));
        repro_template(repro, "advertised_kernel.c");
    }
    repro_template(repro, "advertised_relation.c");
}
