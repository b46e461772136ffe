#include "testlib/scan/experiment.h"

#include "device/recorder.h"
#include "testlib/mismatch.h"
#include "testlib/rounds.h"
#include "testlib/scan/oracle.h"
#include "testlib/scan/scanner.h"

#include <string.h>

struct scan_buffers {
    struct scan_problem problem;
    uint64_t first_stream;
    struct scanner scanner;
    struct buffer *input;
    struct buffer *heads;
    struct buffer *output; /* the input, for a scan in place */
};

uint64_t scan_experiment_bytes(const struct scan_experiment *experiment, const struct device_info *device)
{
    const struct scan_problem *problem = &experiment->problem;
    struct scan_shape shape = scan_shape_of(&experiment->method, problem, device);
    uint64_t each = problem->type.element.size * (experiment->in_place ? 1 : 2);
    return problem->size * (each + (problem->segments != SEGMENTS_NONE)) + scan_totals_bytes(&shape, problem);
}

struct padded_check {
    struct test *test;
    const struct scan_type *type;
    const struct stream *expected;
    struct mismatch mismatch;
};

static void compare_fields(void *state, uint64_t first, size_t count, const void *data)
{
    struct padded_check *check = state;
    const struct scan_type *type = check->type;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *got = (const uint8_t *)data + i * type->element.size;
        uint8_t fields[SCAN_LARGEST_TYPE];
        uint8_t wanted[SCAN_LARGEST_TYPE];
        check->expected->fill(check->expected->state, first + i, 1, fields);
        memcpy(wanted, got, type->element.size);
        for (const struct scan_field *field = type->fields; field < type->fields + type->field_count;
             field++) {
            memcpy(wanted + field->offset, fields + field->offset, field->size);
            if (!check->mismatch.wrong)
                recorder_expect(check->test, got + field->offset, fields + field->offset, field->size,
                                field->size);
        }
        mismatch_compare(&check->mismatch, first + i, 1, wanted, got);
    }
}

/* As check_stream(), except that padding may hold anything. */
static bool check_elements(struct test *test, const struct scan_type *type, struct buffer *buffer,
                           const struct stream *expected, uint64_t tile)
{
    if (type->element.class != ELEMENT_BYTES)
        return check_stream(test, buffer, expected, tile);
    struct padded_check check = {
        test, type, expected, {.element = &type->element, .total = expected->count, .group = tile}};
    download(test, buffer, type->element.size, expected->count, compare_fields, &check);
    return mismatch_report(test, &check.mismatch, test_rule(test));
}

static void generate(struct test *test, void *state, uint64_t round)
{
    struct scan_buffers *scan = state;
    scan->problem.stream = scan->first_stream + round;
    struct stream input = scan_input(&scan->problem);
    struct stream heads = scan_heads(&scan->problem);
    upload_stream(test, scan->input, &input);
    upload_stream(test, scan->heads, &heads);
}

static void enqueue(struct test *test, void *state)
{
    const struct scan_buffers *scan = state;
    scanner_enqueue(test, &scan->scanner, scan->input, scan->heads, scan->output);
}

static void check(struct test *test, void *state)
{
    struct scan_buffers *scan = state;
    const struct scan_type *type = &scan->problem.type;
    bool in_place = scan->input == scan->output;
    if (!test_ok(test))
        return;

    struct scan_oracle oracle = {.problem = &scan->problem};
    struct stream expected = scan_expected(&oracle);
    if (!check_elements(test, type, scan->output, &expected, scan_tile(&scan->scanner.shape))) {
        struct stream input = scan_input(&scan->problem);
        if (!in_place)
            diagnose_input(test, scan->input, &input);
        return;
    }
    struct stream total = scan_expected_total(&oracle);
    if (!check_elements(test, type, scanner_total(&scan->scanner), &total, 0)) {
        test_detail(test, "this is the grand total; the output is right");
        return;
    }
    check_guard(test, scan->output, "the output");
    if (!in_place)
        check_guard(test, scan->input, "the input");
    scanner_check_guards(test, &scan->scanner);
}

void scan_experiment_run(struct test *test, const struct scan_experiment *experiment)
{
    static const struct round_steps steps = {generate, enqueue, check};
    struct scan_buffers scan = {.problem = experiment->problem, .first_stream = experiment->problem.stream};
    uint64_t bytes = scan.problem.size * scan.problem.type.element.size;
    scan_require_memory(test, scan_experiment_bytes(experiment, test_device(test)));

    scanner_init(test, &scan.scanner, &scan.problem, &experiment->method, UINT64_MAX);
    scan.problem.boundary = scan_span(&scan.scanner.shape);
    scan.input = guarded_buffer(test, bytes);
    scan.heads = guarded_buffer(test, scan_heads(&scan.problem).count);
    scan.output = experiment->in_place ? scan.input : poisoned_buffer(test, bytes);

    run_rounds(test, &steps, &scan, experiment->timed_rounds, bytes);

    if (!experiment->in_place)
        buffer_release(test, scan.output);
    buffer_release(test, scan.heads);
    buffer_release(test, scan.input);
    scanner_release(test, &scan.scanner);
}
