#include "kinds/arithmetic/run.h"

#include "device/kernel.h"
#include "device/recorder.h"

#include <math.h>
#include <string.h>

enum {
    LISTED_OVERLOADS = 20,
    ITEM_MULTIPLE = 64 /* leaves the driver a choice of work-group sizes */
};

static void store(uint8_t *buffer, const struct array *array, size_t call, uint32_t lane, uint64_t bits)
{
    element_store(buffer + array_offset(array, call, lane), scalar_element(array->type)->size, bits);
}

/* Each result starts as the complement of the right one, so that one which is never written shows. */
static void prepare(const struct statement *statement, uint8_t *in, uint8_t *out)
{
    const struct operand_table *table = &statement->table;
    for (size_t call = 0; call < table->calls; call++)
        for (uint32_t lane = 0; lane < table->overload->lanes; lane++) {
            const struct operand_set set = operand_table_at(table, call, lane);
            for (uint32_t k = 0; k < overload_arity(table->overload); k++)
                if (lane < statement->operands[k].lanes)
                    store(in, &statement->operands[k], call, lane, set.operands[k]);
            store(out, &statement->result, call, lane, ~set.result.bits);
        }
}

static void launch_parts(struct test *test, const struct arithmetic_program *program, struct buffer *out,
                         struct buffer *in)
{
    const struct program *built =
        program_build(test, &(struct program_source){.text = program->source, .options = program->options});
    for (size_t first = 0; first < program->count && test_ok(test); first += STATEMENTS_PER_KERNEL) {
        size_t items = 0;
        for (size_t i = first; i < program->count && i < first + STATEMENTS_PER_KERNEL; i++)
            items = max_u64(items, program->statements[i].table.calls);
        items = round_up(items, ITEM_MULTIPLE);
        struct kernel *kernel = kernel_create(
            test, built, arena_printf(test_arena(test), "part%zu", first / STATEMENTS_PER_KERNEL));
        kernel_set_args(test, kernel, ARGS(ARG_BUFFER(out), ARG_BUFFER(in)));
        kernel_launch(test, kernel, RANGE_1D(items, 0), NULL);
        /* A driver may compile at the launch, and the timeout is for one such compile. */
        test_finish(test);
    }
}

struct wrong_results {
    size_t count;
    struct operand_set first;
    uint32_t lane;
    const uint8_t *got;
};

static struct wrong_results compare(const struct statement *statement, const uint8_t *out)
{
    const struct array *result = &statement->result;
    struct wrong_results wrong = {0};
    for (size_t call = 0; call < statement->table.calls; call++)
        for (uint32_t lane = 0; lane < result->lanes; lane++) {
            const struct operand_set set = operand_table_at(&statement->table, call, lane);
            const uint8_t *place = out + array_offset(result, call, lane);
            const uint64_t got = element_bits(place, scalar_element(result->type)->size);
            const bool right = set.result.certainty == RESULT_NAN ? scalar_is_nan(result->type, got)
                                                                  : got == set.result.bits;
            if (!right && wrong.count++ == 0)
                wrong = (struct wrong_results){1, set, lane, place};
        }
    return wrong;
}

static struct shown show_value(enum scalar_type type, uint64_t bits)
{
    uint64_t value = 0;
    element_store(&value, scalar_element(type)->size, bits);
    return element_show(scalar_element(type), &value);
}

/* "rotate(uchar4, uchar4) of 1, 255 in lane 2 gave 0, expected 128 (3 of 256 results differ)" */
static const char *describe_wrong(const struct statement *statement, const struct wrong_results *wrong,
                                  struct arena *arena)
{
    const struct array *result = &statement->result;
    struct strbuf text = {0};
    statement_add_signature(&text, statement, arena);
    for (uint32_t k = 0; k < overload_arity(statement->table.overload); k++)
        strbuf_printf(&text, "%s%s", k ? ", " : " of ",
                      show_value(statement->operands[k].type, wrong->first.operands[k]).text);
    if (result->lanes > 1)
        strbuf_printf(&text, " in lane %" PRIu32, wrong->lane);
    strbuf_printf(&text, " gave %s, expected %s (%zu of %zu results differ)",
                  element_show(scalar_element(result->type), wrong->got).text,
                  show_value(result->type, wrong->first.result.bits).text, wrong->count,
                  statement->table.calls * result->lanes);
    const char *line = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return line;
}

static void record_expectation(struct test *test, enum scalar_type type, const struct wrong_results *wrong)
{
    const size_t size = scalar_element(type)->size;
    uint64_t wanted = 0;
    element_store(&wanted, size, wrong->first.result.bits);
    if (wrong->first.result.certainty == RESULT_NAN)
        recorder_expect_between(test, wrong->got, size, NUMBER_FLOAT, NAN, NAN);
    else
        recorder_expect(test, wrong->got, &wanted, size, size);
}

/* The first wrong overload is the message. One of each further function is a detail. */
static void check(struct test *test, const struct arithmetic_program *program, const uint8_t *out)
{
    size_t wrong_overloads = 0;
    size_t listed = 0;
    const char *last_listed = "";
    for (size_t i = 0; i < program->count; i++) {
        const struct statement *statement = &program->statements[i];
        const struct array *result = &statement->result;
        const struct wrong_results wrong = compare(statement, out);
        test_checked_bytes(test, statement->table.calls * result->lanes * scalar_element(result->type)->size);
        wrong_overloads += wrong.count > 0;
        if (!wrong.count || listed == LISTED_OVERLOADS ||
            strcmp(last_listed, statement->table.overload->name) == 0)
            continue;
        last_listed = statement->table.overload->name;
        const char *line = describe_wrong(statement, &wrong, test_arena(test));
        if (listed++ > 0) {
            test_detail(test, "also %s", line);
            continue;
        }
        record_expectation(test, result->type, &wrong);
        test_observe(test, SYMPTOM_WRONG_DATA, test_rule(test), "%s", line);
    }
    if (wrong_overloads > 1)
        test_detail(test, "%zu of %zu overloads give wrong results", wrong_overloads, program->count);
}

void arithmetic_run(struct test *test, const struct arithmetic_program *program)
{
    uint8_t *operands = test_host_memory(test, program->in_bytes);
    uint8_t *results = test_host_memory(test, program->out_bytes);
    for (size_t i = 0; i < program->count; i++)
        prepare(&program->statements[i], operands, results);

    struct buffer *in = buffer_create(test, CL_MEM_READ_ONLY, program->in_bytes, NULL);
    struct buffer *out = buffer_create(test, CL_MEM_READ_WRITE, program->out_bytes, NULL);
    buffer_write(test, in, 0, program->in_bytes, operands, NULL);
    buffer_write(test, out, 0, program->out_bytes, results, NULL);
    launch_parts(test, program, out, in);
    buffer_read(test, out, 0, program->out_bytes, results, NULL);
    if (test_ok(test))
        check(test, program, results);
}
