/* How a scan is laid out on a device: its kernels, its work-group and its local memory. Calls no driver.
 *
 * Every algorithm has the kernels `reduce` and `scan`, and works on spans of consecutive elements. `reduce`
 * gives the total of each span. Those totals are scanned in the same way, level upon level, and `scan` then
 * scans each span from its carry. No work-group ever waits for another. */
#pragma once

#include "device/kernel.h"
#include "testlib/group.h"
#include "testlib/scan/input.h"

enum scan_algorithm {
    SCAN_REDUCE_THEN_SCAN,
    SCAN_HILLIS_STEELE,
    SCAN_BLELLOCH,
    SCAN_SERIAL,
    SCAN_WORK_GROUP,
    SCAN_SUB_GROUP
};

enum scan_tuning {
    TUNING_AUTO,
    TUNING_CPU,
    TUNING_GPU
};

/* What a case asks for. Zeroed, it is the tuned scan for the device. */
struct scan_method {
    enum scan_algorithm algorithm;
    enum scan_tuning tuning;
    struct param group; /* absent for auto */
    uint64_t run;       /* 0 for the algorithm's own */
    bool wide;
};

/* The rows of a kind's table that scan_method_of() reads. */
/* clang-format off */
#define SCAN_METHOD_KEYS                                                                                     \
    {.name = "algorithm", .type = KEY_CHOICE, .axis = true, .fallback = "reduce-then-scan",                  \
     .names = NAMES("reduce-then-scan", "hillis-steele", "blelloch", "serial", "work-group", "sub-group"),   \
     .help = "The shape of the scan's kernels. work-group and sub-group use the built-in functions, and are "\
             "skipped where the device has none."},                                                          \
    {.name = "shape",  .type = KEY_CHOICE, .axis = true, .fallback = "auto",                                 \
     .names = NAMES("auto", "cpu", "gpu"),                                                                   \
     .help = "The form of reduce-then-scan: a run of elements for each work-item (cpu), or tiles in local "  \
             "memory (gpu). auto goes by the type of the device."},                                          \
    GROUP_KEY,                                                                                               \
    {.name = "wide", .type = KEY_FLAG, .axis = true, .fallback = "false",                                    \
     .help = "Has the scan's kernels count elements in 64 bits at any size, as they do past 3Gi."},          \
    {.name = "run", .type = KEY_INTEGER, .axis = true, .min = 2, .max = GIB,                                 \
     .help = "The elements that each work-item walks: by default 1Mi for serial, and 4Ki for the cpu form "  \
             "of reduce-then-scan. The other algorithms do not use it."}
/* clang-format on */

struct scan_method scan_method_of(struct param keys);

enum scan_layout {
    LAYOUT_RUNS,   /* a span for each work-item */
    LAYOUT_PAIRS,  /* a span for each work-group, two elements a work-item */
    LAYOUT_STAGED, /* a span for each work-group, through local memory */
};

struct scan_shape {
    enum scan_algorithm algorithm;
    enum scan_layout layout;
    uint64_t items;       /* the elements of each work-item */
    uint64_t local_bytes; /* of each work-item */
    uint64_t group;       /* 0 leaves it to the driver */
    bool group_is_given;
    bool wide; /* the kernels count elements in 64 bits */
};

/* The group is as large as the device allows. The kernels may allow less: see scan_most_group(). */
struct scan_shape scan_shape_of(const struct scan_method *method, const struct scan_problem *problem,
                                const struct device_info *device);
/* The largest group for which local memory has room, beside `taken` bytes that a kernel needs for itself. */
uint64_t scan_most_group(const struct scan_shape *shape, const struct device_info *device, uint64_t taken);

/* The elements that share a total. At least 2. */
uint64_t scan_span(const struct scan_shape *shape);
/* How many spans `count` elements make. At least 1. */
uint64_t scan_span_count(const struct scan_shape *shape, uint64_t count);
/* The elements that one work-group handles. */
uint64_t scan_tile(const struct scan_shape *shape);
/* A global size with at least `items` work-items: whole groups, or odd where the driver chooses them. */
uint64_t scan_range(const struct scan_shape *shape, uint64_t items);
/* The memory that the totals of all levels take. */
uint64_t scan_totals_bytes(const struct scan_shape *shape, const struct scan_problem *problem);

/* What the device lacks for the type, or NULL. */
const char *scan_type_lacks(const struct scan_type *type, const struct device_info *device);
/* What it lacks for the whole scan, or NULL. */
const char *scan_lacks(const struct scan_shape *shape, const struct scan_problem *problem,
                       const struct device_info *device);

/* The texts live in the arena. */
struct program_source scan_program(const struct scan_shape *shape, const struct scan_problem *problem,
                                   const struct device_info *device, struct arena *arena);
/* For `struct demand`. */
uint64_t scan_program_hash(const struct scan_shape *shape, const struct scan_problem *problem,
                           const struct device_info *device);
