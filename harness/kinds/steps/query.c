/* A call step for a clGet*Info. Unless it gives `param_value` or its size, it asks for the size, fetches the
 * answer into a buffer of just that size, and checks it. */
#include "kinds/steps/call.h"

#include "kinds/steps/record.h"
#include "kinds/steps/text.h"
#include "testlib/mismatch.h"

#include <string.h>

enum {
    USUAL_ANSWER = 4096, /* the bytes that a query gets where it is to be refused */
    SPARE_ROOM = 64 << 10,
    LARGEST_ANSWER = 256 << 20
};

const char *const query_keys[] = {"type", "count", "equals", "contains", "matches", "assert", "into", NULL};

struct query {
    const struct element *element; /* NULL where the step expects an error */
    bool is_text;
    const struct expr *count; /* NULL for any */
    struct variable *answer;
    const struct expr **equals;
    const struct expr *contains;
    const struct expr *assertion;
};

bool call_is_query(enum call_id id)
{
    return parameter_named(id, "param_value_size_ret") < MOST_PARAMETERS;
}

static const struct expr *read_formula(struct reader *reader, const struct step *step, const char *key)
{
    struct param value = param_find(step->keys, key);
    return param_present(value) ? reader_parse(reader, value) : NULL;
}

static void read_wanted(struct reader *reader, const struct step *step, struct query *query)
{
    struct param equals = param_find(step->keys, "equals");
    struct param count = param_find(step->keys, "count");
    struct param matches = param_find(step->keys, "matches");
    if (param_present(matches) && *reader_text(reader, matches) && !query->is_text)
        reader_fail(reader, matches, "`matches` is for the type `string`");
    if (reader_ok(reader))
        read_matches(reader, step);
    if (query->is_text) {
        if (param_present(equals))
            reader_text(reader, equals);
        if (param_present(count) || param_present(param_find(step->keys, "contains")))
            reader_fail(reader, step->keys,
                        "a string has `equals` and `matches`, and no `count` or `contains`");
        return;
    }
    query->contains = read_formula(reader, step, "contains");
    query->equals = arena_alloc(reader->arena, items_in(equals), sizeof(const struct expr *));
    for (size_t k = 0; k < items_in(equals); k++)
        query->equals[k] = reader_parse(reader, item_in(equals, k));
    struct expr *usual = arena_alloc(reader->arena, 1, sizeof *usual);
    usual->integer = param_present(equals) ? items_in(equals) : 1;
    if (!param_present(count))
        query->count = query->contains ? NULL : usual;
    else if (usual->integer != 1)
        reader_fail(reader, count, "the list in `equals` gives the count already");
    else if (strcmp(reader_text(reader, count), "any") != 0)
        query->count = reader_parse(reader, count);
}

void read_query(struct reader *reader, struct step *step, struct call_step *call)
{
    const bool is_plain = step->code_count || param_present(param_find(step->keys, "param_value")) ||
                          param_present(param_find(step->keys, "param_value_size")) ||
                          param_present(param_find(step->keys, "param_value_size_ret"));
    struct query *query = arena_alloc(reader->arena, 1, sizeof *query);
    for (const char *const *key = query_keys; *key && is_plain; key++)
        if (param_present(param_find(step->keys, *key)))
            reader_fail(reader, param_find(step->keys, *key),
                        "with `expect` or a `param_value...` key this is one plain call, which has no `%s`",
                        *key);
    if (is_plain) {
        call->query = param_present(param_find(step->keys, "param_value")) ? NULL : query;
        return;
    }
    struct param type = param_find(step->keys, "type");
    struct param into = param_find(step->keys, "into");
    if (!param_present(type))
        reader_fail(reader, step->keys,
                    "a query needs the `type` of its answer, such as uint, size_t, pointer or string");
    query->is_text = strcmp(reader_text(reader, type), "string") == 0;
    query->element = query->is_text ? element_named("uchar") : read_element(reader, type);
    read_wanted(reader, step, query);
    query->answer =
        param_present(into) ? reader_define_value(reader, step, into) : reader_define_answer(reader, step);
    query->assertion = read_formula(reader, step, "assert");
    call->query = query;
    reader->script->checks = true;
}

/* The size that the driver reports is left in the call's last argument. */
static bool ask(struct test *test, struct call call, uint64_t size, void *bytes, size_t room)
{
    struct argument *answer = &call.arguments[call_rows[call.id].count - 3];
    answer[0] = (struct argument)NUMBER(size);
    answer[1] = (struct argument)BYTES(bytes, room);
    if (answer[2].pointer)
        run_poison(test, (void *)answer[2].pointer, answer[2].size);
    return call_make(test, &call);
}

static const size_t *reported_size(const struct call *call)
{
    return call->arguments[call_rows[call->id].count - 1].pointer;
}

static void check_untouched(struct test *test, const char *subject, const uint8_t *bytes, size_t size,
                            const struct rule *rule)
{
    uint8_t intact[ROOM_GUARD];
    recorder_expect(test, bytes + size, memset(intact, POISON_BYTE, sizeof intact), sizeof intact, 1);
    if (memcmp(bytes + size, intact, sizeof intact) != 0)
        test_observe(test, SYMPTOM_WRONG_DATA, rule, "%s was written past the end of a buffer of %zu bytes",
                     subject, size);
}

static void try_short_buffer(struct interpreter *interpreter, const struct step *step,
                             const struct call *call, const char *subject, size_t size)
{
    struct test *test = interpreter->test;
    const struct rule rule = {RULE_REQUIRED,
                              "A query into a buffer that is too small gives CL_INVALID_VALUE.",
                              call_rows[call->id].name, 0, 0};
    uint8_t *bytes = run_room(interpreter, step, size);
    probe_begin(test, PROBE_RETRIED);
    ask(test, *call, size - 1, bytes, size + ROOM_GUARD);
    const struct probe probe = probe_end(test);
    if (is_resource_error(probe.code))
        probe_escalate(test, probe);
    probe_expect(test, probe, &(cl_int){CL_INVALID_VALUE}, 1, &rule);
    check_untouched(test, subject, bytes, size - 1, &rule);
}

static void check_size(struct interpreter *interpreter, const struct step *step, const char *subject,
                       const size_t *reported)
{
    const struct query *query = ((const struct call_step *)step->own)->query;
    struct test *test = interpreter->test;
    const size_t size = *reported;
    const size_t unit = query->element->size;
    const double wanted =
        query->count ? expr_value_real(run_value(interpreter, step->keys, query->count, 0)) * (double)unit
                     : 0;
    if (query->count && (double)size != wanted) {
        record_argument(interpreter, query->count, (uint64_t)wanted / unit, false);
        recorder_expect_between(test, reported, sizeof size, NUMBER_UNSIGNED, wanted, wanted);
        test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test), "%s has %zu bytes, expected %.0f",
                     subject, size, wanted);
    } else if (size > LARGEST_ANSWER) {
        recorder_expect_between(test, reported, sizeof size, NUMBER_UNSIGNED, 0, LARGEST_ANSWER);
        test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test), "%s is said to have %zu bytes", subject,
                     size);
    } else if (size % unit != 0) {
        recorder_expect_that(test, arena_printf(&interpreter->scratch, "*(size_t *)($p) %% %zu == 0", unit),
                             reported);
        test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test),
                     "%s has %zu bytes, expected a multiple of %zu", subject, size, unit);
    }
    test_checked_fact(test);
}

static void check_elements(struct interpreter *interpreter, const struct step *step, const char *subject,
                           const struct handle *answer)
{
    const struct query *query = ((const struct call_step *)step->own)->query;
    const struct element *element = query->element;
    struct test *test = interpreter->test;
    struct param equals = param_find(step->keys, "equals");
    const size_t count = answer->size / element->size;
    uint64_t wanted = 0;
    for (size_t k = 0; k < count && param_present(equals) && test_ok(test); k++) {
        const size_t listed = items_in(equals) > 1 ? k : 0;
        const void *got = (const char *)answer->memory + k * element->size;
        run_formula(interpreter, item_in(equals, listed), query->equals[listed], element, k, 1, &wanted);
        if (memcmp(&wanted, got, element->size) == 0)
            continue;
        record_element(interpreter, element, got, query->equals[listed], k, &wanted);
        const char *formula = as_text(item_in(equals, listed));
        const struct shown value = element_show(element, &wanted);
        test_observe(
            test, SYMPTOM_WRONG_VALUE, test_case_rule(test), "%s%s is %s, expected %s%s", subject,
            count > 1 ? arena_printf(&interpreter->scratch, "[%zu]", k) : "", element_show(element, got).text,
            value.text,
            strcmp(formula, value.text) == 0 ? "" : arena_printf(&interpreter->scratch, " (%s)", formula));
    }
    if (!query->contains)
        return;
    struct param contains = param_find(step->keys, "contains");
    run_formula(interpreter, contains, query->contains, element, 0, 1, &wanted);
    for (size_t k = 0; k < count; k++)
        if (memcmp(&wanted, (const char *)answer->memory + k * element->size, element->size) == 0)
            return;
    if (count == 1)
        record_element(interpreter, element, answer->memory, query->contains, 0, &wanted);
    test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test), "%s does not contain %s", subject,
                 as_text(contains));
}

static void check_answer(struct interpreter *interpreter, const struct step *step, const char *subject,
                         const struct handle *answer)
{
    const struct query *query = ((const struct call_step *)step->own)->query;
    struct test *test = interpreter->test;
    const char *wanted = query->is_text ? as_text(param_find(step->keys, "equals")) : NULL;
    if (query->is_text && !memchr(answer->memory, 0, answer->size))
        recorder_expect_that(test, "memchr($p, 0, *(size_t *)($p))", answer->memory, answer->size_at);
    else if (wanted && strcmp(answer->memory, wanted) != 0)
        recorder_expect_that(
            test, arena_printf(&interpreter->scratch, "strcmp($p, %s) == 0", text_in_c(interpreter, wanted)),
            answer->memory);
    if (!query->is_text)
        check_elements(interpreter, step, subject, answer);
    else if (!memchr(answer->memory, 0, answer->size))
        test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test),
                     "%s has %" PRIu64 " bytes, and no final NUL", subject, answer->size);
    else
        run_text_check(interpreter, step, subject, answer->memory, wanted, SYMPTOM_WRONG_VALUE);
    const size_t times = expr_contains(query->assertion, EXPR_INDEX) ? answer->size / query->element->size
                                                                     : query->assertion != NULL;
    for (size_t k = 0; k < times && test_ok(test); k++)
        run_assert(interpreter, param_find(step->keys, "assert"), query->assertion, k, SYMPTOM_WRONG_VALUE,
                   subject);
}

/* A string's length differs between drivers. Checked first in a buffer with room to spare, a wrong one has a
 * reproducer that runs on any. */
static void check_string_with_room(struct interpreter *interpreter, const struct step *step,
                                   const struct call *call, const char *subject, const struct rule *rule)
{
    const struct query *query = ((const struct call_step *)step->own)->query;
    struct test *test = interpreter->test;
    const size_t size = *reported_size(call);
    const size_t room = size + SPARE_ROOM;
    size_t *reported = (size_t *)run_room(interpreter, step, sizeof size + room);
    struct call again = *call;
    again.arguments[call_rows[call->id].count - 1].pointer = reported;
    struct handle *answer = run_handle(interpreter, query->answer);
    *answer =
        (struct handle){.memory = reported + 1, .size = size, .element = query->element, .size_at = reported};
    if (!ask(test, again, room, answer->memory, room + ROOM_GUARD))
        return;
    if (*reported == size) {
        check_answer(interpreter, step, subject, answer);
        return;
    }
    recorder_expect_that(test, "*(size_t *)($p) == *(size_t *)($p)", reported, reported_size(call));
    test_observe(test, SYMPTOM_WRONG_VALUE, rule, "%s has %zu bytes at first, and then %zu", subject, size,
                 *reported);
}

static void run_plain(struct interpreter *interpreter, const struct step *step, const struct call *call)
{
    const size_t index = parameter_named(call->id, "param_value_size");
    const uint64_t size = param_present(param_find(step->keys, "param_value_size"))
                              ? call->arguments[index].number
                              : USUAL_ANSWER;
    const size_t room = min_u64(max_u64(size, USUAL_ANSWER), LARGEST_ANSWER);
    ask(interpreter->test, *call, size, run_room(interpreter, step, room), room);
}

void run_query(struct interpreter *interpreter, const struct step *step, const struct call *call)
{
    const struct query *query = ((const struct call_step *)step->own)->query;
    struct test *test = interpreter->test;
    if (!query->element) {
        run_plain(interpreter, step, call);
        return;
    }
    const struct rule rule = {RULE_REQUIRED, "A query reports the size of its answer, and writes no more.",
                              call_rows[call->id].name, 0, 0};
    const size_t name = parameter_named(call->id, "param_name");
    const char *subject =
        constant_name(call_rows[call->id].parameters[name].set, (int64_t)call->arguments[name].number);
    if (!subject)
        subject =
            arena_printf(&interpreter->scratch, "the answer to %#" PRIx64, call->arguments[name].number);
    if (!ask(test, *call, 0, NULL, 0))
        return;
    const size_t size = *reported_size(call);
    check_size(interpreter, step, subject, reported_size(call));
    if (query->is_text && test_ok(test))
        check_string_with_room(interpreter, step, call, subject, &rule);
    if (!test_ok(test))
        return;
    if (!query->count || expr_contains(query->count, EXPR_NAME))
        recorder_need(test, arena_printf(&interpreter->scratch, "*(size_t *)($p) == %zu", size),
                      reported_size(call));
    /* A step that names the answer is there for a later one, and should not fail in its place. */
    if (size > 0 && !param_present(param_find(step->keys, "into")))
        try_short_buffer(interpreter, step, call, subject, size);
    struct handle *answer = run_handle(interpreter, query->answer);
    *answer = (struct handle){.memory = run_room(interpreter, step, size),
                              .size = size,
                              .element = query->element,
                              .size_at = reported_size(call)};
    if (size > 0 && ask(test, *call, size, answer->memory, size + ROOM_GUARD) &&
        *reported_size(call) != size) {
        recorder_expect_between(test, reported_size(call), sizeof size, NUMBER_UNSIGNED, size, size);
        test_observe(test, SYMPTOM_WRONG_VALUE, &rule, "%s has %zu bytes at first, and then %zu", subject,
                     size, *reported_size(call));
    }
    check_untouched(test, subject, answer->memory, size, &rule);
    if (test_ok(test))
        check_answer(interpreter, step, subject, answer);
}
