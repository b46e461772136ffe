#include "testlib/scan/shape.h"

#include "base/random.h"

#include <string.h>

enum {
    USUAL_GROUP = 256,
    /* Keeps a tile's offsets within 32 bits, and sums of floats over a group exact. */
    LARGEST_GROUP = 16384,
    TUNED_RUN = 4096,
    SERIAL_RUN = 1 << 20
};

struct scan_method scan_method_of(struct param keys)
{
    return (struct scan_method){
        .algorithm = (enum scan_algorithm)as_choice(param_at(keys, "algorithm")),
        .tuning = (enum scan_tuning)as_choice(param_at(keys, "shape")),
        .group = param_at(keys, "group"),
        .wide = as_flag(param_at(keys, "wide")),
        .run = as_u64(param_at(keys, "run")),
    };
}

static enum group_choice group_choice_of(const struct scan_method *method)
{
    return param_present(method->group) ? (enum group_choice)as_choice(method->group) : GROUP_AUTO;
}

static enum scan_layout layout_of(const struct scan_method *method, const struct device_info *device)
{
    if (method->algorithm == SCAN_SERIAL)
        return LAYOUT_RUNS;
    if (method->algorithm != SCAN_REDUCE_THEN_SCAN)
        return LAYOUT_PAIRS;
    if (method->tuning == TUNING_AUTO)
        return strcmp(device->type, "cpu") == 0 || group_choice_of(method) == GROUP_NONE ? LAYOUT_RUNS
                                                                                         : LAYOUT_STAGED;
    return method->tuning == TUNING_CPU ? LAYOUT_RUNS : LAYOUT_STAGED;
}

/* The size of `sum` in element.cl. */
static uint64_t sum_size(const struct scan_problem *problem)
{
    size_t size = problem->type.element.size;
    if (problem->segments == SEGMENTS_NONE)
        return size;
    return size <= 4 ? 8 : 16;
}

/* About 60 bytes, so that 256 work-items fit the 32 KiB that every full-profile device has. */
static uint64_t staged_items(uint64_t size)
{
    if (size <= 4)
        return 15;
    return size <= 8 ? 7 : 3;
}

static uint64_t group_of(const struct scan_shape *shape, const struct scan_method *method,
                         const struct device_info *device)
{
    uint64_t most = max_u64(scan_most_group(shape, device, 0), 1);
    if (group_choice_of(method) == GROUP_AUTO)
        return shape->layout == LAYOUT_RUNS ? 1 : min_u64(USUAL_GROUP, most);
    return group_choice_of(method) == GROUP_NONE ? 0 : group_size(method->group, USUAL_GROUP, most);
}

struct scan_shape scan_shape_of(const struct scan_method *method, const struct scan_problem *problem,
                                const struct device_info *device)
{
    struct scan_shape shape = {
        .algorithm = method->algorithm,
        .layout = layout_of(method, device),
        .group_is_given = group_choice_of(method) == GROUP_NUMBER,
        /* The last tile may reach past the size, and must not wrap around. */
        .wide = method->wide || problem->size > 3 * GIB,
    };
    uint64_t size = sum_size(problem);
    if (shape.layout == LAYOUT_RUNS) {
        uint64_t usual = method->algorithm == SCAN_SERIAL ? SERIAL_RUN : TUNED_RUN;
        shape.items = method->run ? method->run : usual;
    } else if (shape.layout == LAYOUT_PAIRS) {
        shape.items = 2;
        shape.local_bytes = method->algorithm == SCAN_BLELLOCH ? 2 * size : size;
    } else {
        shape.items = staged_items(size);
        shape.local_bytes = (shape.items + 2) * size;
    }
    shape.group = group_of(&shape, method, device);
    return shape;
}

uint64_t scan_most_group(const struct scan_shape *shape, const struct device_info *device, uint64_t taken)
{
    uint64_t most = min_u64(device_max_group(device), LARGEST_GROUP);
    if (shape->local_bytes == 0)
        return most;
    uint64_t room = usable_local_mem(device);
    return min_u64(most, (room - min_u64(room, taken)) / shape->local_bytes);
}

uint64_t scan_tile(const struct scan_shape *shape)
{
    return capped_product(shape->items, max_u64(shape->group, 1));
}

uint64_t scan_span(const struct scan_shape *shape)
{
    return shape->layout == LAYOUT_RUNS ? shape->items : scan_tile(shape);
}

uint64_t scan_span_count(const struct scan_shape *shape, uint64_t count)
{
    return max_u64(divide_up(count, scan_span(shape)), 1);
}

uint64_t scan_range(const struct scan_shape *shape, uint64_t items)
{
    return shape->group ? round_up(max_u64(items, 1), shape->group) : items | 1;
}

uint64_t scan_totals_bytes(const struct scan_shape *shape, const struct scan_problem *problem)
{
    uint64_t totals = 0;
    uint64_t count = problem->size;
    do {
        count = scan_span_count(shape, count);
        totals += count;
    } while (count > 1);
    return totals * (problem->type.element.size + (problem->segments != SEGMENTS_NONE));
}

const char *scan_type_lacks(const struct scan_type *type, const struct device_info *device)
{
    const struct scan_field *field = &type->fields[0];
    if (field->size < sizeof(uint64_t))
        return NULL;
    if (field->class == ELEMENT_FLOAT)
        return device->doubles ? NULL : "double precision";
    return device->int64 ? NULL : "64-bit integers";
}

const char *scan_lacks(const struct scan_shape *shape, const struct scan_problem *problem,
                       const struct device_info *device)
{
    if (shape->algorithm == SCAN_WORK_GROUP && !device_has_work_group_functions(device))
        return "work-group collective functions";
    if (shape->algorithm == SCAN_SUB_GROUP && !device_has_sub_groups(device))
        return "sub-groups";
    if (shape->wide && !device->int64)
        return "64-bit integers";
    return scan_type_lacks(&problem->type, device);
}

static const char *const *files_of(const struct scan_shape *shape)
{
    static const char *const runs[] = {"scan/element.cl", "scan/runs.cl", NULL};
    static const char *const staged[] = {"scan/element.cl", "scan/staged.cl", NULL};
    static const char *const pairs[][4] = {
        [SCAN_HILLIS_STEELE] = {"scan/element.cl", "scan/hillis_steele.cl", "scan/pairs.cl"},
        [SCAN_BLELLOCH] = {"scan/element.cl", "scan/blelloch.cl", "scan/pairs.cl"},
        [SCAN_WORK_GROUP] = {"scan/element.cl", "scan/work_group.cl", "scan/pairs.cl"},
        [SCAN_SUB_GROUP] = {"scan/element.cl", "scan/sub_group.cl", "scan/pairs.cl"},
    };
    if (shape->layout == LAYOUT_PAIRS)
        return pairs[shape->algorithm];
    return shape->layout == LAYOUT_RUNS ? runs : staged;
}

static void add_type_options(struct strbuf *options, const struct scan_problem *problem)
{
    const struct element *element = &problem->type.element;
    bool ordered = problem->op == SCAN_MIN || problem->op == SCAN_MAX;
    if (element->class == ELEMENT_BYTES)
        strbuf_add(options, "-D PADDED");
    else if (element->class == ELEMENT_FLOAT)
        strbuf_printf(options, "-D TYPE=%s -D %s", element->name,
                      problem->type.fields[0].size == sizeof(float) ? "FLOAT" : "DOUBLE");
    else if (element->class == ELEMENT_UNSIGNED)
        strbuf_printf(options, "-D TYPE=%s", element->name);
    else if (ordered)
        strbuf_printf(options, "-D TYPE=%s -D SIGNED", element->name);
    else /* Signed overflow is undefined, and the unsigned type gives the same bits. */
        strbuf_printf(options, "-D TYPE=u%s", element->name);
}

static void add_options(struct strbuf *options, const struct scan_shape *shape,
                        const struct scan_problem *problem, const struct device_info *device)
{
    static const char *const operators[] = {"ADD", "MIN", "MAX", "AFFINE"};
    add_type_options(options, problem);
    strbuf_printf(options, " -D %s -D INDEX=%s", operators[problem->op], shape->wide ? "ulong" : "uint");
    if (problem->segments != SEGMENTS_NONE)
        strbuf_add(options, " -D SEGMENTED");
    if (shape->layout == LAYOUT_RUNS && shape->algorithm == SCAN_REDUCE_THEN_SCAN && scan_is_sum32(problem))
        strbuf_add(options, " -D VECTORS");
    if (shape->layout == LAYOUT_STAGED)
        strbuf_printf(options, " -D ITEMS=%" PRIu64, shape->items);
    if (shape->algorithm == SCAN_WORK_GROUP || shape->algorithm == SCAN_SUB_GROUP)
        strbuf_add(options, device->c_version >= 300 ? " -cl-std=CL3.0" : " -cl-std=CL2.0");
}

struct program_source scan_program(const struct scan_shape *shape, const struct scan_problem *problem,
                                   const struct device_info *device, struct arena *arena)
{
    struct strbuf options = {0};
    add_options(&options, shape, problem, device);
    struct program_source source = {.text = program_text(arena, files_of(shape)),
                                    .options = arena_strdup(arena, strbuf_text(&options))};
    strbuf_release(&options);
    return source;
}

uint64_t scan_program_hash(const struct scan_shape *shape, const struct scan_problem *problem,
                           const struct device_info *device)
{
    struct strbuf options = {0};
    add_options(&options, shape, problem, device);
    uint64_t hash = hash_text(hash_text(0, files_of(shape)[1]), strbuf_text(&options));
    strbuf_release(&options);
    return hash;
}
