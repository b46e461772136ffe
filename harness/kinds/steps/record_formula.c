/* Formulas as conditions in C. Whatever does not come from the driver is computed now, and printed as a
 * number.
 */
#include "kinds/steps/record.h"

#include "base/escape.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PLACES = 8
};

enum use {
    USE_TESTED,
    USE_COMPUTED
};

struct condition {
    struct interpreter *interpreter;
    struct expr_scope scope;
    struct strbuf text;
    const void *places[MOST_PLACES]; /* what each `$o` and `$p` stands for */
    size_t count;
    bool failed; /* a reproducer cannot say it: it has no maths library, for one */
};

static struct condition condition_at(struct interpreter *interpreter, uint64_t index)
{
    return (struct condition){.interpreter = interpreter, .scope = run_scope(interpreter, index)};
}

static void add_place(struct condition *condition, const char *text, const void *place)
{
    strbuf_add(&condition->text, text);
    condition->failed |= condition->count == MOST_PLACES;
    if (!condition->failed)
        condition->places[condition->count++] = place;
}

/* Formulas compute with 128 bits and a sign. C needs a cast for that, unless the value is only tested. */
static const char *widening(enum use use)
{
    return use == USE_COMPUTED ? "(__int128)" : "";
}

static void add_element(struct condition *condition, const struct element *element, const void *at,
                        enum use use)
{
    const bool is_half = element == data_type_named("half");
    strbuf_printf(&condition->text, "%s*(cl_%s *)",
                  is_half                           ? "half_value("
                  : element->class == ELEMENT_FLOAT ? ""
                                                    : widening(use),
                  element->name);
    add_place(condition, is_half ? "($p))" : "($p)", at);
}

static struct expr_value value_of(struct condition *condition, const struct expr *node)
{
    struct expr_value value;
    condition->failed |= expr_compute(node, &condition->scope, &value) != NULL;
    return value;
}

static void add_value(struct condition *condition, struct expr_value value)
{
    condition->failed |=
        value.is_real ? !isfinite(value.real) : value.integer < -INT64_MAX || value.integer > UINT64_MAX;
    if (value.is_real)
        strbuf_printf(&condition->text, "%#.17g", value.real);
    else if (value.integer > INT64_MAX)
        strbuf_printf(&condition->text, "%" PRIu64 "U", (uint64_t)value.integer);
    else
        strbuf_printf(&condition->text, "%" PRId64, (int64_t)value.integer);
}

static struct origin origin_of(struct condition *condition, const struct expr *node)
{
    if (node->op != EXPR_NAME)
        return (struct origin){0};
    const int128_t index = node->left ? value_of(condition, node->left).integer : 0;
    return run_origin(condition->interpreter, node->name, node->left ? &index : NULL);
}

static bool is_given(struct condition *condition, const struct expr *node)
{
    if (!node)
        return false;
    if (node->op == EXPR_SYMBOL)
        return recorder_spell(condition->interpreter->test, node, condition->scope.symbols);
    if (node->op != EXPR_NAME)
        return is_given(condition, node->left) || is_given(condition, node->right);
    const struct origin origin = origin_of(condition, node);
    return origin.element || origin.text;
}

static void add_formula(struct condition *condition, const struct expr *node, enum use use);

static void add_around(struct condition *condition, const char *before, const struct expr *node,
                       const char *after, enum use use)
{
    strbuf_add(&condition->text, before);
    add_formula(condition, node, use);
    strbuf_add(&condition->text, after);
}

static bool is_natural_number(struct condition *condition, const struct expr *node)
{
    if (is_given(condition, node))
        return false;
    const struct expr_value value = value_of(condition, node);
    return !value.is_real && value.integer >= 0 && value.integer <= INT64_MAX;
}

static enum use use_of_operands(struct condition *condition, const struct expr *node)
{
    const bool compares = node->op >= EXPR_EQUAL && node->op <= EXPR_AT_LEAST;
    const bool tests =
        compares ? is_natural_number(condition, node->left) || is_natural_number(condition, node->right)
                 : node->op == EXPR_AND || node->op == EXPR_OR;
    return tests ? USE_TESTED : USE_COMPUTED;
}

static void add_formula(struct condition *condition, const struct expr *node, enum use use)
{
    static const char *const between[EXPR_BRANCHES + 1] = {
        [EXPR_ADD] = " + ",      [EXPR_SUBTRACT] = " - ",    [EXPR_MULTIPLY] = " * ",
        [EXPR_DIVIDE] = " / ",   [EXPR_REMAINDER] = " % ",   [EXPR_MIN] = " < ",
        [EXPR_MAX] = " > ",      [EXPR_BIT_AND] = " & ",     [EXPR_BIT_OR] = " | ",
        [EXPR_BIT_XOR] = " ^ ",  [EXPR_SHIFT_LEFT] = " << ", [EXPR_SHIFT_RIGHT] = " >> ",
        [EXPR_EQUAL] = " == ",   [EXPR_UNEQUAL] = " != ",    [EXPR_LESS] = " < ",
        [EXPR_AT_MOST] = " <= ", [EXPR_GREATER] = " > ",     [EXPR_AT_LEAST] = " >= ",
        [EXPR_AND] = " && ",     [EXPR_OR] = " || ",         [EXPR_CONDITION] = " ? "};
    const struct origin origin = origin_of(condition, node);
    if (condition->failed)
        return;
    if (!is_given(condition, node)) {
        add_value(condition, value_of(condition, node));
    } else if (origin.element) {
        add_element(condition, origin.element, origin.place, use);
    } else if (origin.text && strchr(origin.text, '$')) {
        add_place(condition, origin.text, origin.place);
    } else if (origin.text || node->op == EXPR_SYMBOL) {
        strbuf_printf(&condition->text, "%s%s", widening(use),
                      origin.text
                          ? origin.text
                          : recorder_spell(condition->interpreter->test, node, condition->scope.symbols));
    } else if (node->op == EXPR_NEGATE || node->op == EXPR_ABSOLUTE) {
        add_around(condition, node->op == EXPR_NEGATE ? "-(" : "__builtin_fabsl(", node->left, ")",
                   USE_COMPUTED);
    } else if (!between[node->op] || (node->op == EXPR_REMAINDER && value_of(condition, node).is_real)) {
        condition->failed = true;
    } else {
        const struct expr *branches = node->op == EXPR_CONDITION ? node->right : node;
        const enum use inner = use_of_operands(condition, node);
        add_around(condition, "(", node->left, between[node->op], inner);
        if (node->op == EXPR_MIN || node->op == EXPR_MAX)
            add_around(condition, "", node->right, " ? ", inner);
        if (node->op == EXPR_MIN || node->op == EXPR_MAX || node->op == EXPR_CONDITION)
            add_around(condition, "", branches->left, " : ", inner);
        add_around(condition, "", branches->right, ")", inner);
    }
    condition->failed |= condition->text.length > 4 * KIB;
}

static void state(struct condition *condition, void (*statement)(struct test *, const char *, ...))
{
    const void *const *p = condition->places;
    if (!condition->failed)
        statement(condition->interpreter->test, strbuf_text(&condition->text), p[0], p[1], p[2], p[3], p[4],
                  p[5], p[6], p[7]);
    strbuf_release(&condition->text);
}

static void expect_between(struct test *test, const struct element *element, const void *got, long double low,
                           long double high)
{
    static const enum number_class classes[] = {[ELEMENT_UNSIGNED] = NUMBER_UNSIGNED,
                                                [ELEMENT_SIGNED] = NUMBER_SIGNED,
                                                [ELEMENT_FLOAT] = NUMBER_FLOAT};
    recorder_expect_between(test, got, element->size, classes[element->class], low, high);
}

/* A range is a check that the harness can try, so that the calls which it does not need are left out. */
static bool record_as_range(struct condition *condition, const struct expr *formula)
{
    const enum expr_op op = formula->op;
    if (op < EXPR_EQUAL || op > EXPR_AT_LEAST || op == EXPR_UNEQUAL || is_given(condition, formula->right))
        return false;
    const struct origin origin = origin_of(condition, formula->left);
    const struct expr_value bound = value_of(condition, formula->right);
    if (!origin.element || origin.element->class == ELEMENT_FLOAT || bound.is_real || condition->failed)
        return false;
    expect_between(
        condition->interpreter->test, origin.element, origin.place,
        op == EXPR_LESS || op == EXPR_AT_MOST ? -INFINITY
                                              : (long double)(bound.integer + (op == EXPR_GREATER)),
        op == EXPR_GREATER || op == EXPR_AT_LEAST ? INFINITY
                                                  : (long double)(bound.integer - (op == EXPR_LESS)));
    return true;
}

void record_assertion(struct interpreter *interpreter, const struct expr *formula, uint64_t index)
{
    struct condition condition = condition_at(interpreter, index);
    if (!recorder_is_on(interpreter->test) || record_as_range(&condition, formula) ||
        !is_given(&condition, formula))
        return;
    add_formula(&condition, formula, USE_TESTED);
    state(&condition, recorder_expect_that);
}

void record_element(struct interpreter *interpreter, const struct element *element, const void *got,
                    const struct expr *formula, uint64_t index, const void *wanted)
{
    struct condition condition = condition_at(interpreter, index);
    if (!recorder_is_on(interpreter->test))
        return;
    if (!is_given(&condition, formula)) {
        const struct expr_value value = element_value(element, wanted);
        const long double exact = value.is_real ? value.real : (long double)value.integer;
        expect_between(interpreter->test, element, got, exact, exact);
        return;
    }
    add_element(&condition, element, got, USE_TESTED);
    strbuf_printf(&condition.text, " == (cl_%s)", element->name);
    add_formula(&condition, formula, USE_TESTED);
    state(&condition, recorder_expect_that);
}

void record_branch(struct interpreter *interpreter, const struct expr *formula, bool holds)
{
    struct condition condition = condition_at(interpreter, 0);
    if (!recorder_is_on(interpreter->test) || !is_given(&condition, formula))
        return;
    add_around(&condition, holds ? "" : "!", formula, "", USE_TESTED);
    state(&condition, recorder_need);
}

void record_argument(struct interpreter *interpreter, const struct expr *formula, uint64_t value,
                     bool may_vary)
{
    struct condition condition = condition_at(interpreter, 0);
    if (!recorder_is_on(interpreter->test) || !is_given(&condition, formula))
        return;
    add_around(&condition, "(uint64_t)", formula, "", USE_TESTED);
    if (may_vary && !condition.failed && condition.count == 0)
        record_limit(interpreter, value, strbuf_text(&condition.text), NULL);
    condition.failed |= !expr_contains(formula, EXPR_NAME) || (may_vary && condition.count == 0);
    strbuf_printf(&condition.text, " == %" PRIu64 "U", value);
    state(&condition, recorder_need);
}

const char *text_in_c(struct interpreter *interpreter, const char *text)
{
    struct strbuf literal = {0};
    struct strbuf safe = {0};
    escape_c_string(&literal, text);
    for (const char *at = strbuf_text(&literal); *at; at++)
        strbuf_add_bytes(&safe, *at == '$' ? "\\044" : at, *at == '$' ? strlen("\\044") : 1);
    const char *kept = arena_strdup(&interpreter->scratch, strbuf_text(&safe));
    strbuf_release(&literal);
    strbuf_release(&safe);
    return kept;
}
