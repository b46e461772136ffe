/* The step `printed`. */
#include "kinds/steps/family.h"

#include "kinds/steps/capture.h"
#include "kinds/steps/record.h"
#include "kinds/steps/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TEXT = 1 << 23
};

static void read_printed(struct reader *reader, struct step *step)
{
    if (!param_present(param_at(step->keys, "equals")) && !param_present(param_at(step->keys, "matches")))
        reader_fail(reader, step->keys, "this step needs `equals` or `matches`");
    read_matches(reader, step);
    reader_scalar(reader, param_at(step->keys, "times"), as_expr(param_at(step->keys, "times")));
    step->drains = as_flag(param_at(step->keys, "finish")) && !reader->unset && !reader->failed;
    reader->script->reads_output = true;
    reader->script->checks = true;
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* What follows the last newline stays at the end. */
static const char *sorted(struct arena *arena, const char *text)
{
    size_t count = 0;
    for (const char *at = text; *at; at++)
        count += *at == '\n';
    char **lines = arena_alloc(arena, count, sizeof *lines);
    char *rest = arena_strdup(arena, text);
    for (size_t k = 0; k < count; k++)
        lines[k] = strsep(&rest, "\n");
    qsort(lines, count, sizeof *lines, compare_lines);
    struct strbuf joined = {0};
    for (size_t k = 0; k < count; k++)
        strbuf_printf(&joined, "%s\n", lines[k]);
    const char *whole = arena_printf(arena, "%s%s", strbuf_text(&joined), rest);
    strbuf_release(&joined);
    return whole;
}

/* NULL where the step has no `equals`. */
static const char *wanted_text(struct interpreter *interpreter, const struct step *step)
{
    struct param times = param_at(step->keys, "times");
    const char *text = as_text(param_at(step->keys, "equals"));
    if (!text || !*text)
        return text;
    const size_t length = strlen(text);
    const uint64_t size = capped_product(length, run_count(interpreter, times, 0));
    if (size > LONGEST_TEXT) {
        run_mistake(interpreter, times, "the text may have at most %d bytes in all", LONGEST_TEXT);
        return NULL;
    }
    char *whole = arena_alloc(&interpreter->scratch, size + 1, 1);
    for (size_t k = 0; k < size; k++)
        whole[k] = text[k % length];
    return whole;
}

static void run_printed(struct interpreter *interpreter, const struct step *step)
{
    struct test *test = interpreter->test;
    if (step->drains)
        run_drain(interpreter);
    const uint64_t start = capture_position(interpreter->capture);
    const char *text = capture_take(test, interpreter->capture);
    const char *wanted = wanted_text(interpreter, step);
    if (as_flag(param_at(step->keys, "any_order"))) {
        text = sorted(test_arena(test), text);
        wanted = wanted ? sorted(test_arena(test), wanted) : NULL;
    }
    if (wanted && strcmp(text, wanted) != 0)
        recorder_expect_that(test, arena_printf(&interpreter->scratch, "printed(%" PRIu64 ", %s, %d)", start,
                                                text_in_c(interpreter, wanted),
                                                as_flag(param_at(step->keys, "any_order"))));
    run_text_check(interpreter, step, "what was printed", text, wanted, SYMPTOM_WRONG_DATA);
}

/* clang-format off */
const struct key printed_steps[] = {
    PLAIN_STEP("printed", DOES(read_printed, run_printed), "Checks what kernels have printed since the last such step.",
        {"equals", KEY_TEXT, .help = "The whole text."},
        {"times", KEY_FORMULA, "How often `equals` is repeated to make the text.", .fallback = "1"},
        {"matches", KEY_TEXT, .help = "An extended regular expression that is found in it."},
        FLAG("any_order", "Sorts the lines first, since work-items print in any order."),
        {"finish", KEY_FLAG, "Whether it first lets all commands end.", .fallback = "true"}),
    {0},
};
/* clang-format on */
