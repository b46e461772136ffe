#include "testlib/scan/oracle.h"

#include <string.h>

static uint64_t compose(const struct scan_field *field, uint64_t first, uint64_t second)
{
    uint32_t half = field_bits(field) / 2;
    uint64_t mask = (UINT64_C(1) << half) - 1;
    uint64_t factor = second >> half & mask;
    uint64_t offset = ((first & mask) * factor + second) & mask;
    return field_wrap(field, (first >> half) * factor << half | offset);
}

uint64_t scan_combine(const struct scan_field *field, enum scan_op op, uint64_t a, uint64_t b)
{
    switch (op) {
    case SCAN_MIN:
        return field_less(field, a, b) ? a : b;
    case SCAN_MAX:
        return field_less(field, a, b) ? b : a;
    case SCAN_AFFINE:
        return compose(field, a, b);
    case SCAN_ADD:
        break;
    }
    return field->class == ELEMENT_FLOAT ? a + b : field_wrap(field, a + b);
}

uint64_t scan_neutral(const struct scan_field *field, enum scan_op op)
{
    if (op == SCAN_ADD)
        return 0;
    if (op == SCAN_AFFINE)
        return UINT64_C(1) << field_bits(field) / 2;
    if (field->class == ELEMENT_FLOAT)
        return op == SCAN_MIN ? SCAN_FLOAT_HIGHEST : SCAN_FLOAT_LOWEST;
    uint64_t lowest = field->class == ELEMENT_SIGNED ? UINT64_C(1) << 63 : 0;
    return field_from_top(field, op == SCAN_MIN ? ~lowest : lowest);
}

static uint64_t initial_of(const struct scan_problem *problem, const struct scan_field *field)
{
    return problem->has_initial ? field_wrap(field, problem->initial) : scan_neutral(field, problem->op);
}

void scan_store_neutral(const struct scan_problem *problem, void *element)
{
    const struct scan_type *type = &problem->type;
    memset(element, 0, type->element.size);
    for (size_t i = 0; i < type->field_count; i++)
        field_store(&type->fields[i], scan_neutral(&type->fields[i], problem->op), element);
}

void scan_store_initial(const struct scan_problem *problem, void *element)
{
    const struct scan_type *type = &problem->type;
    memset(element, 0, type->element.size);
    for (size_t i = 0; i < type->field_count; i++)
        field_store(&type->fields[i], initial_of(problem, &type->fields[i]), element);
}

static void scan_field(struct scan_oracle *oracle, size_t field_index, uint64_t first, size_t count,
                       uint8_t *out)
{
    const struct scan_problem *problem = oracle->problem;
    const struct scan_field *field = &problem->type.fields[field_index];
    uint64_t neutral = scan_neutral(field, problem->op);
    uint64_t initial = initial_of(problem, field);
    uint64_t running = first == 0 ? neutral : oracle->running[field_index];
    for (size_t i = 0; i < count; i++) {
        uint64_t before = scan_head_at(problem, first + i) ? neutral : running;
        running = scan_combine(field, problem->op, before, scan_input_at(problem, field_index, first + i));
        field_store(field, scan_combine(field, problem->op, initial, problem->inclusive ? running : before),
                    out + i * problem->type.element.size);
    }
    oracle->running[field_index] = running;
}

static void scan_sum32(struct scan_oracle *oracle, uint64_t first, size_t count, uint32_t *out)
{
    struct scan_problem problem = *oracle->problem;
    struct stream input = scan_input(&problem);
    input.fill(input.state, first, count, out);

    uint32_t initial = (uint32_t)initial_of(&problem, &problem.type.fields[0]);
    uint32_t running = initial + (first == 0 ? 0 : (uint32_t)oracle->running[0]);
    bool inclusive = problem.inclusive;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        uint32_t before = running;
        running += out[i];
        out[i] = inclusive ? running : before;
    }
    oracle->running[0] = running - initial;
}

static void fill_expected(void *state, uint64_t first, size_t count, void *out)
{
    struct scan_oracle *oracle = state;
    const struct scan_type *type = &oracle->problem->type;
    if (scan_is_sum32(oracle->problem)) {
        scan_sum32(oracle, first, count, out);
        return;
    }
    memset(out, 0, count * type->element.size);
    for (size_t field = 0; field < type->field_count; field++)
        scan_field(oracle, field, first, count, out);
}

struct stream scan_expected(struct scan_oracle *oracle)
{
    return (struct stream){&oracle->problem->type.element, oracle->problem->size, fill_expected, oracle};
}

static void fill_total(void *state, uint64_t first, size_t count, void *out)
{
    const struct scan_oracle *oracle = state;
    const struct scan_problem *problem = oracle->problem;
    if (first > 0 || count == 0)
        return;
    scan_store_neutral(problem, out);
    for (size_t i = 0; i < problem->type.field_count && problem->size > 0; i++)
        field_store(&problem->type.fields[i], oracle->running[i], out);
}

struct stream scan_expected_total(struct scan_oracle *oracle)
{
    return (struct stream){&oracle->problem->type.element, 1, fill_total, oracle};
}
