#include "kinds/select/experiment.h"

#include "device/recorder.h"
#include "testlib/scan/scanner.h"

struct compaction {
    const struct select_experiment *experiment;
    struct kernel *mark;
    struct kernel *scatter;
    struct scanner scanner;
    struct buffer *input;
    struct buffer *ranks;
    struct buffer *output;
    struct buffer *positions; /* empty unless the experiment is indexed */
};

struct scan_problem select_ranking(const struct select_problem *problem)
{
    return (struct scan_problem){.type = scan_type_named("uint"), .op = SCAN_ADD, .size = problem->size};
}

struct program_source select_program(const struct select_problem *problem, struct arena *arena)
{
    const struct element *element = &problem->type.element;
    bool is_double = element->class == ELEMENT_FLOAT && element->size == sizeof(double);
    return (struct program_source){
        .text = program_text(arena, NAMES("select/select.cl")),
        .options = arena_printf(arena, "-D T=%s%s", element->name, is_double ? " -D DOUBLE" : "")};
}

uint64_t select_experiment_bytes(const struct select_experiment *experiment, const struct device_info *device)
{
    const struct select_problem *problem = &experiment->problem;
    struct scan_problem ranking = select_ranking(problem);
    struct scan_shape shape = scan_shape_of(&experiment->method, &ranking, device);
    uint64_t each = 2 * problem->type.element.size + (experiment->indexed ? 2 : 1) * sizeof(cl_uint);
    return problem->size * each + scan_totals_bytes(&shape, &ranking);
}

static void enqueue(struct test *test, const struct compaction *compaction)
{
    const struct select_problem *problem = &compaction->experiment->problem;
    const struct scan_shape *shape = &compaction->scanner.shape;
    const struct range *range = RANGE_1D(scan_range(shape, problem->size), shape->group);
    uint8_t limit[sizeof(uint64_t)];
    field_store(&problem->type.fields[0], select_limit(problem), limit);
    struct arg limit_arg = ARG_BYTES(limit, problem->type.element.size);

    kernel_set_args(test, compaction->mark,
                    ARGS(ARG_BUFFER(compaction->input), ARG_UINT(problem->size), limit_arg,
                         ARG_UINT(problem->op == SELECT_UNIQUE), ARG_BUFFER(compaction->ranks)));
    kernel_launch(test, compaction->mark, range, NULL);
    scanner_enqueue(test, &compaction->scanner, compaction->ranks, guarded_buffer(test, 0),
                    compaction->ranks);
    kernel_set_args(test, compaction->scatter,
                    ARGS(ARG_BUFFER(compaction->input), ARG_UINT(problem->size), limit_arg,
                         ARG_UINT(problem->op == SELECT_UNIQUE), ARG_BUFFER(compaction->ranks),
                         ARG_BUFFER(scanner_total(&compaction->scanner)),
                         ARG_UINT(problem->op == SELECT_PARTITION), ARG_UINT(compaction->experiment->indexed),
                         ARG_BUFFER(compaction->output), ARG_BUFFER(compaction->positions)));
    kernel_launch(test, compaction->scatter, range, NULL);
    test_finish(test);
}

static bool check_count(struct test *test, const struct compaction *compaction)
{
    const struct select_problem *problem = &compaction->experiment->problem;
    cl_uint got = 0;
    buffer_read(test, scanner_total(&compaction->scanner), 0, sizeof got, &got, NULL);
    uint64_t wanted = select_count((struct select_cursor){.problem = problem, .test = test});
    recorder_expect(test, &got, &(cl_uint){(cl_uint)wanted}, sizeof got, sizeof got);
    if (got != wanted)
        test_observe(test, SYMPTOM_WRONG_DATA, test_rule(test),
                     "wrong count: %" PRIu64 " of %" PRIu64
                     " elements are to be kept, and the device counted %" PRIu32,
                     wanted, problem->size, got);
    else
        test_checked_bytes(test, sizeof got);
    return test_ok(test);
}

static bool check_output(struct test *test, const struct compaction *compaction)
{
    struct select_cursor cursor = {.problem = &compaction->experiment->problem, .test = test};
    struct stream values = select_expected(&cursor);
    struct stream positions = select_expected_positions(&cursor);
    if (!check_stream(test, compaction->output, &values, 0))
        return false;
    if (!compaction->experiment->indexed || check_stream(test, compaction->positions, &positions, 0))
        return true;
    test_detail(test, "these are the positions; the count and the elements are right");
    return false;
}

static void check_guards(struct test *test, const struct compaction *compaction)
{
    check_guard(test, compaction->output, "the output");
    check_guard(test, compaction->positions, "the positions");
    check_guard(test, compaction->ranks, "the ranks");
    check_guard(test, compaction->input, "the input");
    scanner_check_guards(test, &compaction->scanner);
}

static void skip_unless_possible(struct test *test, const struct select_experiment *experiment)
{
    const struct select_problem *problem = &experiment->problem;
    const char *lacks = scan_type_lacks(&problem->type, test_device(test));
    if (lacks)
        test_skip(test, "the device has no %s", lacks);
    scan_require_memory(test, select_experiment_bytes(experiment, test_device(test)));
}

void select_experiment_run(struct test *test, const struct select_experiment *experiment)
{
    const struct select_problem *problem = &experiment->problem;
    skip_unless_possible(test, experiment);

    struct program_source source = select_program(problem, test_arena(test));
    struct program *program = program_build(test, &source);
    struct scan_problem ranking = select_ranking(problem);
    struct compaction compaction = {.experiment = experiment};
    compaction.mark = kernel_create(test, program, "mark");
    compaction.scatter = kernel_create(test, program, "scatter");
    scanner_init(
        test, &compaction.scanner, &ranking, &experiment->method,
        min_u64(kernel_max_group(test, compaction.mark), kernel_max_group(test, compaction.scatter)));
    compaction.input = guarded_buffer(test, problem->size * problem->type.element.size);
    compaction.ranks = poisoned_buffer(test, problem->size * sizeof(cl_uint));
    compaction.output = poisoned_buffer(test, problem->size * problem->type.element.size);
    compaction.positions = poisoned_buffer(test, experiment->indexed ? problem->size * sizeof(cl_uint) : 0);

    struct select_cursor cursor = {.problem = problem, .test = test};
    struct stream input = select_input(&cursor);
    upload_stream(test, compaction.input, &input);
    enqueue(test, &compaction);
    if (!test_ok(test))
        return;
    if (check_count(test, &compaction) && check_output(test, &compaction))
        check_guards(test, &compaction);
    else
        diagnose_input(test, compaction.input, &input);
}
