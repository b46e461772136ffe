#include "kinds/select/oracle.h"

#include "base/random.h"

#include <string.h>

#define TOP_BIT (UINT64_C(1) << 63)

enum {
    PROGRESS_INTERVAL = 1 << 20 /* elements */
};

/* Values in the order of their ranks, whether the type is signed or not. */
static uint64_t value_of_rank(const struct select_problem *problem, uint64_t rank)
{
    const struct scan_field *field = &problem->type.fields[0];
    return field_from_top(field, field->class == ELEMENT_UNSIGNED ? rank : rank ^ TOP_BIT);
}

uint64_t select_limit(const struct select_problem *problem)
{
    return value_of_rank(problem, TOP_BIT);
}

static bool is_to_be_kept(const struct select_problem *problem, uint64_t index)
{
    uint64_t stream = ~problem->stream;
    switch (problem->keep) {
    case KEEP_HALF:
        return random_at(stream, index) % 2 == 0;
    case KEEP_FEW:
        return random_at(stream, index) % 1000 == 0;
    case KEEP_MOST:
        return random_at(stream, index) % 1000 != 0;
    case KEEP_RUNS:
        return random_at(stream, index / 1000) % 2 == 0;
    case KEEP_ALL:
        return true;
    case KEEP_NONE:
        break;
    }
    return false;
}

static uint64_t next_input(struct select_cursor *cursor)
{
    const struct select_problem *problem = cursor->problem;
    uint64_t index = cursor->index++;
    if (index % PROGRESS_INTERVAL == 0 && cursor->test)
        test_progress(cursor->test);
    uint64_t rank = random_at(problem->stream, index);
    bool kept = is_to_be_kept(problem, index);
    if (problem->op != SELECT_UNIQUE) {
        cursor->last = value_of_rank(problem, kept ? rank & ~TOP_BIT : rank | TOP_BIT);
    } else if (kept || index == 0) {
        uint64_t value = value_of_rank(problem, rank);
        cursor->last = value != cursor->last ? value : value_of_rank(problem, ~rank);
    }
    return cursor->last;
}

/* Takes the next element, and decides from the values alone. */
static bool next_is_kept(struct select_cursor *cursor)
{
    const struct select_problem *problem = cursor->problem;
    bool is_first = cursor->index == 0;
    uint64_t previous = cursor->last;
    uint64_t value = next_input(cursor);
    if (problem->op == SELECT_UNIQUE)
        return is_first || value != previous;
    return field_less(&problem->type.fields[0], value, select_limit(problem));
}

/* Moves past the next element of the output. False where the output has ended. */
static bool next_output(struct select_cursor *cursor)
{
    const struct select_problem *problem = cursor->problem;
    for (;;) {
        while (cursor->index < problem->size)
            if (next_is_kept(cursor) != cursor->rejected)
                return true;
        if (cursor->rejected || problem->op != SELECT_PARTITION)
            return false;
        *cursor = (struct select_cursor){.problem = problem, .test = cursor->test, .rejected = true};
    }
}

uint64_t select_count(struct select_cursor cursor)
{
    uint64_t count = 0;
    while (cursor.index < cursor.problem->size)
        count += next_is_kept(&cursor);
    return count;
}

static struct select_cursor *resume(struct select_cursor *cursor, uint64_t first)
{
    if (first == 0)
        *cursor = (struct select_cursor){.problem = cursor->problem, .test = cursor->test};
    return cursor;
}

static void fill_input(void *state, uint64_t first, size_t count, void *out)
{
    struct select_cursor *cursor = resume(state, first);
    const struct scan_field *field = &cursor->problem->type.fields[0];
    for (size_t i = 0; i < count; i++)
        field_store(field, next_input(cursor), (uint8_t *)out + i * field->size);
}

static void fill_values(void *state, uint64_t first, size_t count, void *out)
{
    struct select_cursor *cursor = resume(state, first);
    const struct scan_field *field = &cursor->problem->type.fields[0];
    memset(out, POISON_BYTE, count * field->size);
    for (size_t i = 0; i < count && next_output(cursor); i++)
        field_store(field, cursor->last, (uint8_t *)out + i * field->size);
}

static void fill_positions(void *state, uint64_t first, size_t count, void *out)
{
    struct select_cursor *cursor = resume(state, first);
    uint32_t *positions = out;
    memset(positions, POISON_BYTE, count * sizeof *positions);
    for (size_t i = 0; i < count && next_output(cursor); i++)
        positions[i] = (uint32_t)(cursor->index - 1);
}

struct stream select_input(struct select_cursor *cursor)
{
    return (struct stream){&cursor->problem->type.element, cursor->problem->size, fill_input, cursor};
}

struct stream select_expected(struct select_cursor *cursor)
{
    return (struct stream){&cursor->problem->type.element, cursor->problem->size, fill_values, cursor};
}

struct stream select_expected_positions(struct select_cursor *cursor)
{
    return (struct stream){element_named("uint"), cursor->problem->size, fill_positions, cursor};
}
