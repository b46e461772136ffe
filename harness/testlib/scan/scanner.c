#include "testlib/scan/scanner.h"

#include "testlib/scan/oracle.h"

void scan_require_memory(struct test *test, uint64_t all)
{
    const struct device_info *device = test_device(test);
    if (all > device->global_mem)
        test_skip(test, "needs %s of global memory, and the device has %s", show_bytes(all).text,
                  show_bytes(device->global_mem).text);
}

/* The kernels declare no local arrays, so before their arguments are set they use at most a little for the
 * driver's own needs. A larger answer is not believed, since it would turn the test into a skip. */
static uint64_t own_local_mem(struct test *test, const struct kernel *kernel)
{
    const uint64_t reported = kernel_local_mem(test, kernel);
    if (reported <= test_device(test)->local_mem / 4)
        return reported;
    test_warn(test, "CL_KERNEL_LOCAL_MEM_SIZE is %" PRIu64 " for a kernel that declares no local memory",
              reported);
    return 0;
}

static uint64_t most_group_for(struct test *test, const struct scan_shape *shape, const struct kernel *kernel)
{
    return min_u64(kernel_max_group(test, kernel),
                   scan_most_group(shape, test_device(test), own_local_mem(test, kernel)));
}

static void fit_group(struct test *test, struct scanner *scanner, uint64_t most)
{
    struct scan_shape *shape = &scanner->shape;
    most = min_u64(most, most_group_for(test, shape, scanner->reduce));
    most = min_u64(most, most_group_for(test, shape, scanner->scan));
    if (!test_ok(test) || shape->group <= most)
        return;
    if (shape->group_is_given || most == 0) {
        test_skip(test, "needs a work-group of %" PRIu64 ", and the kernels can have %" PRIu64, shape->group,
                  most);
        return;
    }
    shape->group = most;
    test_measure(test, "group", (double)most, "work-items");
}

static void skip_unless_possible(struct test *test, const struct scanner *scanner)
{
    const struct scan_shape *shape = &scanner->shape;
    const char *lacks = scan_lacks(shape, scanner->problem, test_device(test));
    if (lacks)
        test_skip(test, "the device has no %s", lacks);
    else if (shape->group == 0 && shape->layout != LAYOUT_RUNS)
        test_skip(test, "kernels with local memory cannot leave the work-group size to the driver");
}

static void create_levels(struct test *test, struct scanner *scanner)
{
    const struct scan_problem *problem = scanner->problem;
    uint64_t count = problem->size;
    do {
        count = scan_span_count(&scanner->shape, count);
        struct scan_level *level = &scanner->totals[scanner->level_count++];
        level->count = count;
        level->values = poisoned_buffer(test, count * problem->type.element.size);
        level->heads = poisoned_buffer(test, problem->segments == SEGMENTS_NONE ? 0 : count);
    } while (count > 1);
}

void scanner_init(struct test *test, struct scanner *scanner, const struct scan_problem *problem,
                  const struct scan_method *method, uint64_t most_group)
{
    const struct device_info *device = test_device(test);
    *scanner = (struct scanner){.problem = problem, .shape = scan_shape_of(method, problem, device)};
    skip_unless_possible(test, scanner);

    struct program_source source = scan_program(&scanner->shape, problem, device, test_arena(test));
    struct program *program = program_build(test, &source);
    scanner->reduce = kernel_create(test, program, "reduce");
    scanner->scan = kernel_create(test, program, "scan");
    fit_group(test, scanner, most_group);
    create_levels(test, scanner);
}

static struct arg count_arg(const struct scanner *scanner, const cl_ulong *wide, const cl_uint *narrow)
{
    return scanner->shape.wide ? ARG_BYTES(wide, sizeof *wide) : ARG_BYTES(narrow, sizeof *narrow);
}

/* The last argument of both kernels. */
static struct arg layout_arg(const struct scan_shape *shape, const cl_uint *run)
{
    return shape->layout == LAYOUT_RUNS ? ARG_BYTES(run, sizeof *run)
                                        : ARG_LOCAL(shape->group * shape->local_bytes);
}

static void launch(struct test *test, const struct scan_shape *shape, struct kernel *kernel, uint64_t spans)
{
    uint64_t items = shape->layout == LAYOUT_RUNS ? spans : spans * shape->group;
    kernel_launch(test, kernel, RANGE_1D(scan_range(shape, items), shape->group), NULL);
}

static void enqueue_reduce(struct test *test, const struct scanner *scanner, const struct scan_level *in,
                           const struct scan_level *totals)
{
    cl_ulong wide = in->count;
    cl_uint narrow = (cl_uint)in->count;
    cl_uint run = (cl_uint)scanner->shape.items;
    kernel_set_args(test, scanner->reduce,
                    ARGS(ARG_BUFFER(in->values), ARG_BUFFER(in->heads), count_arg(scanner, &wide, &narrow),
                         ARG_BUFFER(totals->values), ARG_BUFFER(totals->heads),
                         layout_arg(&scanner->shape, &run)));
    launch(test, &scanner->shape, scanner->reduce, totals->count);
}

struct output {
    struct buffer *buffer;
    uint8_t initial[SCAN_LARGEST_TYPE];
    bool inclusive;
};

static void enqueue_scan(struct test *test, const struct scanner *scanner, const struct scan_level *in,
                         const struct scan_level *carries, const struct output *output)
{
    cl_ulong wide = in->count;
    cl_uint narrow = (cl_uint)in->count;
    cl_uint run = (cl_uint)scanner->shape.items;
    kernel_set_args(test, scanner->scan,
                    ARGS(ARG_BUFFER(in->values), ARG_BUFFER(in->heads), count_arg(scanner, &wide, &narrow),
                         ARG_BUFFER(carries->values), ARG_BUFFER(output->buffer),
                         ARG_BYTES(output->initial, scanner->problem->type.element.size),
                         ARG_UINT(output->inclusive), layout_arg(&scanner->shape, &run)));
    launch(test, &scanner->shape, scanner->scan, carries->count);
}

void scanner_enqueue(struct test *test, const struct scanner *scanner, struct buffer *in,
                     struct buffer *heads, struct buffer *out)
{
    const struct scan_problem *problem = scanner->problem;
    const struct scan_level *totals = scanner->totals;
    struct scan_level input = {problem->size, in, heads};
    enqueue_reduce(test, scanner, &input, &totals[0]);
    for (size_t level = 1; level < scanner->level_count; level++)
        enqueue_reduce(test, scanner, &totals[level - 1], &totals[level]);

    struct output output = {.inclusive = true};
    scan_store_neutral(problem, output.initial);
    for (size_t level = scanner->level_count - 1; level > 0; level--) {
        output.buffer = totals[level - 1].values;
        enqueue_scan(test, scanner, &totals[level - 1], &totals[level], &output);
    }

    output = (struct output){.buffer = out, .inclusive = problem->inclusive};
    scan_store_initial(problem, output.initial);
    enqueue_scan(test, scanner, &input, &totals[0], &output);
}

struct buffer *scanner_total(const struct scanner *scanner)
{
    return scanner->totals[scanner->level_count - 1].values;
}

void scanner_check_guards(struct test *test, const struct scanner *scanner)
{
    for (size_t level = 0; level < scanner->level_count; level++) {
        check_guard(test, scanner->totals[level].values, "the totals");
        if (scanner->problem->segments != SEGMENTS_NONE)
            check_guard(test, scanner->totals[level].heads, "the heads of the totals");
    }
}

void scanner_release(struct test *test, struct scanner *scanner)
{
    for (size_t level = 0; level < scanner->level_count; level++) {
        buffer_release(test, scanner->totals[level].values);
        buffer_release(test, scanner->totals[level].heads);
    }
    kernel_release(test, scanner->reduce);
    kernel_release(test, scanner->scan);
}
