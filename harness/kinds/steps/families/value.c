/* The steps that compute on the host: named values, host arrays and assertions. */
#include "kinds/steps/family.h"

#include "kinds/steps/load.h"
#include "kinds/steps/record.h"

#include <string.h>

enum {
    PROGRESS_INTERVAL = 1 << 16, /* elements */
    MOST_SHOWN = 300             /* bytes of the values in a message */
};

static void read_let(struct reader *reader, struct step *step)
{
    step->list_count = param_count(step->keys);
    step->list = arena_alloc(reader->arena, step->list_count, sizeof(struct variable *));
    for (size_t k = 0; k < step->list_count; k++) {
        struct param formula = param_item(step->keys, k);
        reader_scalar(reader, formula, as_expr(formula));
        step->list[k] = reader_define_value(reader, step, formula);
    }
}

static void run_let(struct interpreter *interpreter, const struct step *step)
{
    for (size_t k = 0; k < step->list_count; k++) {
        struct param formula = param_item(step->keys, k);
        const struct expr_value number = run_value(interpreter, formula, as_expr(formula), 0);
        if (!number.is_real)
            record_argument(interpreter, as_expr(formula), (uint64_t)number.integer, false);
        *run_handle(interpreter, step->list[k]) = (struct handle){.number = number, .has_number = true};
    }
}

static void read_host(struct reader *reader, struct step *step)
{
    struct param count = param_at(step->keys, "count");
    struct param fill = param_at(step->keys, "fill");
    read_load(reader, step);
    const struct element *element = loaded_type(step);
    int128_t elements = divide_up(param_count(fill), element->lanes);
    if (param_present(count))
        reader_scalar(reader, count, as_expr(count));
    const bool known = !param_present(count) || reader_constant(reader, as_expr(count), &elements);
    if (step->file && !known && reader->device)
        reader_fail(reader, count, "with `load`, `count` cannot depend on names");
    if (step->file)
        elements = read_loaded_count(reader, step, element,
                                     known && param_present(count) ? (uint64_t)elements : UNKNOWN_SIZE);
    if (known && (elements < 1 || elements > (int128_t)1 << 48))
        reader_fail(reader, step->keys, "a host array needs a `count` from 1 to 2^48, or a list in `fill`");
    if (!known && reader->device && param_count(fill) > 1)
        reader_fail(reader, count, "with a list in `fill`, `count` cannot depend on names");
    reader_values(reader, fill, element, (uint64_t)elements);

    struct variable *array = step->made =
        reader_define_visible(reader, step, param_at(step->keys, "name"), VARIABLE_ARRAY);
    array->element = element;
    array->file = step->file;
    array->size = known ? (uint64_t)elements * element->size : UNKNOWN_SIZE;
    reader_state(reader, array)->ready = true;
    use_host_memory(reader, known ? array->size : 0);
}

static void run_host(struct interpreter *interpreter, const struct step *step)
{
    struct handle *handle = run_handle(interpreter, step->made);
    const struct element *element = step->made->element;
    uint64_t size = step->made->size;
    if (size == UNKNOWN_SIZE) {
        size = capped_product(run_count(interpreter, param_at(step->keys, "count"), 0), element->size);
        if (size > max_u64(test_budget(interpreter->test), 64 * MIB))
            test_skip(interpreter->test, "`%s` would take %s of host memory", step->made->name,
                      show_bytes(size).text);
    }
    if (!test_ok(interpreter->test))
        return;
    if (!handle->memory || size > handle->size)
        handle->memory = test_host_array(interpreter->test, size);
    handle->size = size;
    if (step->file)
        run_load(interpreter, step, element, handle->memory);
    else if (param_present(param_at(step->keys, "fill")))
        run_generate(interpreter, param_at(step->keys, "fill"), element, 0, size, handle->memory);
    else
        run_poison(interpreter->test, handle->memory, size);
}

static void read_store(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "to");
    struct param count = param_at(step->keys, "count");
    struct param at = param_at(step->keys, "at");
    step->subject = reader_find(reader, name, HOST_MEMORY_TYPES);
    need_host_data(reader, step);
    if (step->subject->type == VARIABLE_MAPPING && !step->subject->by_call &&
        !(step->subject->flags & ~CL_MAP_READ))
        reader_fail(reader, name, "`%s` is not mapped for writing", step->subject->name);
    reader_scalar(reader, count, as_expr(count));
    reader_formula(reader, at, as_expr(at));
    reader_formula(reader, param_at(step->keys, "value"), as_expr(param_at(step->keys, "value")));
}

static void run_store(struct interpreter *interpreter, const struct step *step)
{
    const struct handle *handle = run_handle(interpreter, step->subject);
    const struct element *element = step->subject->element;
    const struct element *lane = element_lane(element);
    struct param value = param_at(step->keys, "value");
    const uint64_t count = run_count(interpreter, param_at(step->keys, "count"), 0);
    const uint64_t room = handle->memory ? handle->size / element->size * element->lanes : 0;
    for (uint64_t index = 0; index < count && test_ok(interpreter->test); index++) {
        const uint64_t at = run_count(interpreter, param_at(step->keys, "at"), index);
        if (at >= room)
            run_mistake(interpreter, step->keys, "element %" PRIu64 " is not in `%s`, which has %" PRIu64, at,
                        step->subject->name, room);
        if (!test_ok(interpreter->test))
            return;
        char *place = (char *)handle->memory + element_lane_offset(element, at);
        run_formula(interpreter, value, as_expr(value), lane, index, 1, place);
        recorder_store(interpreter->test, place, lane->size);
        if (index % PROGRESS_INTERVAL == 0)
            test_progress(interpreter->test);
    }
}

static void show_value(struct strbuf *out, struct expr_value value)
{
    if (value.is_real)
        strbuf_printf(out, "%.9g", value.real);
    else
        int128_write(value.integer, out);
}

static void show_names(const struct expr *node, const struct expr_scope *scope, struct strbuf *out)
{
    struct expr_value value;
    struct expr_value index;
    if (!node || out->length > MOST_SHOWN)
        return;
    if (node->op == EXPR_NAME && strcmp(node->name, "null") != 0 && !expr_compute(node, scope, &value)) {
        struct strbuf one = {0};
        strbuf_printf(&one, ", %s", node->name);
        if (node->left && !expr_compute(node->left, scope, &index))
            strbuf_printf(&one, "[%.0f]", expr_value_real(index));
        strbuf_add(&one, " = ");
        if (!strstr(strbuf_text(out), strbuf_text(&one))) {
            strbuf_add(out, strbuf_text(&one));
            show_value(out, value);
        }
        strbuf_release(&one);
    }
    show_names(node->left, scope, out);
    show_names(node->right, scope, out);
}

void run_assert(struct interpreter *interpreter, struct param where, const struct expr *formula,
                uint64_t index, enum symptom symptom, const char *subject)
{
    struct test *test = interpreter->test;
    if (expr_value_real(run_value(interpreter, where, formula, index)) != 0) {
        test_checked_fact(test);
        return;
    }
    record_assertion(interpreter, formula, index);
    const struct expr_scope scope = run_scope(interpreter, index);
    struct strbuf values = {0};
    if (expr_contains(formula, EXPR_INDEX))
        strbuf_printf(&values, ", i = %" PRIu64, index);
    show_names(formula, &scope, &values);
    test_observe(test, symptom, test_case_rule(test), "%s%s`%s` does not hold%s%s", subject ? subject : "",
                 subject ? ": " : "", as_text(where), values.length ? ":" : "",
                 strbuf_text(&values) + (values.length > 0));
    strbuf_release(&values);
}

static void read_assert(struct reader *reader, struct step *step)
{
    reader_scalar(reader, step->keys, as_expr(step->keys));
    if (reader_ok(reader) && !expr_contains(as_expr(step->keys), EXPR_NAME))
        reader_fail(reader, step->keys,
                    "this assertion names nothing that the driver gave, so it checks nothing");
    reader->script->checks = true;
}

static void run_one_assert(struct interpreter *interpreter, const struct step *step)
{
    run_assert(interpreter, step->keys, as_expr(step->keys), 0, SYMPTOM_WRONG_VALUE, NULL);
}

static void read_assert_each(struct reader *reader, struct step *step)
{
    struct param count = param_at(step->keys, "count");
    struct param that = param_at(step->keys, "that");
    reader_scalar(reader, count, as_expr(count));
    reader_formula(reader, that, as_expr(that));
    reader->script->checks = true;
}

static void run_assert_each(struct interpreter *interpreter, const struct step *step)
{
    struct param that = param_at(step->keys, "that");
    const uint64_t count = run_count(interpreter, param_at(step->keys, "count"), 0);
    for (uint64_t index = 0; index < count && test_ok(interpreter->test); index++) {
        run_assert(interpreter, that, as_expr(that), index, SYMPTOM_WRONG_DATA, NULL);
        if (index % PROGRESS_INTERVAL == 0)
            test_progress(interpreter->test);
    }
}

/* clang-format off */
const struct key value_steps[] = {
    {"let", KEY_MAP, "Gives names to the values of formulas, in order.", .item = &a_formula,
        .meaning = DOES(read_let, run_let)},
    PLAIN_STEP("host", DOES(read_host, run_host), "Makes a host array, which starts on a page. Without `fill` its bytes are 0xA5.",
        NAME("name", "Its name."), DATA_TYPE, {"count", KEY_FORMULA, .help = "How many elements; as many as `fill` lists if absent."}, FILL, LOAD),
    PLAIN_STEP("store", DOES(read_store, run_store), "Stores elements on the host, for each `i` from 0 on.",
        NAME("to", "A host array, a mapping or SVM."), FORMULA("value", "What is stored."),
        {"at", KEY_FORMULA, "The element that takes it.", .fallback = "i"},
        {"count", KEY_FORMULA, "How many are stored.", .fallback = "1"}),
    {"assert", KEY_FORMULA, "Checks that a formula holds.", .meaning = DOES(read_assert, run_one_assert)},
    PLAIN_STEP("assert_each", DOES(read_assert_each, run_assert_each), "Checks data by a formula, for each `i` from 0 on.",
        FORMULA("count", "For how many."), FORMULA("that", "What must hold.")),
    {0},
};
/* clang-format on */
