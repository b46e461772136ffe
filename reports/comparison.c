#include "reports/comparison.h"

#include "reports/console.h"
#include "reports/wording.h"

#include <stdlib.h>

enum {
    LINES_LISTED = 200, /* of each sort of change, for each device */
    LONGEST_NOTE = 200
};

enum change {
    CHANGE_BROKE,
    CHANGE_NEW_FAILING,
    CHANGE_FIXED,
    CHANGE_OTHER,
    CHANGE_NEW,
    CHANGE_VANISHED,
    CHANGE_NONE,
    CHANGE_COUNT
};

static const struct {
    const char *title;
    enum tint tint;
} styles[] = {
    [CHANGE_BROKE] = {"broke", TINT_BAD},  [CHANGE_NEW_FAILING] = {"new and failing", TINT_BAD},
    [CHANGE_FIXED] = {"fixed", TINT_GOOD}, [CHANGE_OTHER] = {"changed", TINT_WARNING},
    [CHANGE_NEW] = {"new", TINT_STRONG},   [CHANGE_VANISHED] = {"vanished", TINT_WARNING},
};

/* One test in both runs. Either may be NULL. */
struct test_pair {
    const struct report_test *before;
    const struct report_test *after;
    enum change change;
};

struct comparison {
    struct console console;
    uint64_t counts[CHANGE_COUNT];
    uint64_t shared; /* tests that both runs have */
    bool lost_device;
};

static bool ran(enum verdict verdict)
{
    return verdict != VERDICT_SKIP && verdict != VERDICT_ERROR;
}

static enum change change_between(const struct report_test *before, const struct report_test *after)
{
    if (!after)
        return CHANGE_VANISHED;
    if (before && after->not_run)
        return before->not_run ? CHANGE_NONE : CHANGE_VANISHED;
    if (!before || before->not_run)
        return verdict_fails(after->verdict, false) ? CHANGE_NEW_FAILING : CHANGE_NEW;
    const enum verdict was = before->verdict;
    const enum verdict is = after->verdict;
    if (was == is)
        return CHANGE_NONE;
    if (is == VERDICT_SKIP)
        return verdict_fails(was, false) ? CHANGE_OTHER : CHANGE_BROKE;
    if (!ran(was))
        return verdict_fails(is, false) ? CHANGE_BROKE : CHANGE_OTHER;
    if (verdict_severity(is) > verdict_severity(was))
        return CHANGE_BROKE;
    return is == VERDICT_PASS ? CHANGE_FIXED : CHANGE_OTHER;
}

/* `pairs` has room for the tests of both devices. Returns how many there are. */
static size_t pair_tests(const struct report_device *before, const struct report_device *after,
                         struct test_pair *pairs)
{
    struct text_table index = {0};
    size_t count = 0;
    for (size_t i = 0; i < after->test_count; i++) {
        text_table_place(&index, after->tests[i]->id);
        pairs[count++].after = after->tests[i];
    }
    for (size_t i = 0; i < before->test_count; i++) {
        const size_t place = text_table_place(&index, before->tests[i]->id);
        count += place == count;
        pairs[place].before = before->tests[i];
    }
    for (size_t i = 0; i < count; i++)
        pairs[i].change = change_between(pairs[i].before, pairs[i].after);
    text_table_release(&index);
    return count;
}

static void print_pair(const struct console *console, const struct test_pair *pair)
{
    const struct report_test *latest = pair->after ? pair->after : pair->before;
    struct strbuf line = {0};
    strbuf_printf(&line, "%s: %s", latest->id, verdict_name((pair->before ? pair->before : latest)->verdict));
    if (pair->before && pair->after)
        strbuf_printf(&line, " -> %s", verdict_name(latest->verdict));
    if (pair->after && latest->verdict != VERDICT_PASS && *latest->message) {
        strbuf_add(&line, ": ");
        word_one_line(&line, latest->message, LONGEST_NOTE);
    }
    console_print(console, TINT_NONE, "  %s\n", strbuf_text(&line));
    strbuf_release(&line);
}

static void print_changes(struct comparison *comparison, const struct test_pair *pairs, size_t count,
                          enum change change)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += pairs[i].change == change;
    comparison->counts[change] += total;
    if (!total || change == CHANGE_NONE)
        return;
    console_print(&comparison->console, styles[change].tint, "%s (%zu):", styles[change].title, total);
    fputc('\n', comparison->console.file);
    const bool regression = change == CHANGE_BROKE || change == CHANGE_NEW_FAILING;
    const size_t limit = regression ? total : LINES_LISTED;
    for (size_t i = 0, shown = 0; i < count && shown < limit; i++) {
        if (pairs[i].change != change)
            continue;
        print_pair(&comparison->console, &pairs[i]);
        shown++;
    }
    if (total > limit)
        console_print(&comparison->console, TINT_NONE, "  ... and %zu more\n", total - limit);
}

static void print_side(const struct console *console, const char *side, const struct report_device *device)
{
    struct strbuf name = {0};
    if (device->is_tested) {
        strbuf_add(&name, ", ");
        word_device(&name, device->info);
    }
    console_print(console, TINT_STRONG, "%s %s%s", side, device->label, strbuf_text(&name));
    fputc('\n', console->file);
    strbuf_release(&name);
}

/* Either device may be NULL. */
static void compare_devices(struct comparison *comparison, const struct report_device *before,
                            const struct report_device *after)
{
    static const struct report_device absent = {.label = "(no such device)"};
    before = before ? before : &absent;
    after = after ? after : &absent;
    print_side(&comparison->console, "---", before);
    print_side(&comparison->console, "+++", after);
    struct test_pair *pairs = xcalloc(before->test_count + after->test_count, sizeof *pairs);
    const size_t count = pair_tests(before, after, pairs);
    if (after->is_tested)
        comparison->shared += before->test_count + after->test_count - count;
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        print_changes(comparison, pairs, count, change);
    fputc('\n', comparison->console.file);
    free(pairs);
}

static void compare_runs(struct comparison *comparison, const struct report *before,
                         const struct report *after)
{
    bool *taken = xcalloc(before->device_count, sizeof *taken);
    const struct report_device **partners = pair_devices(before, after, taken);
    for (size_t i = 0; i < after->device_count; i++)
        compare_devices(comparison, partners[i], after->devices[i]);
    for (size_t i = 0; i < before->device_count; i++) {
        if (taken[i])
            continue;
        compare_devices(comparison, before->devices[i], NULL);
        comparison->lost_device |= before->devices[i]->is_tested;
    }
    free(partners);
    free(taken);
}

/* A run that --fail-fast stopped has another status, but has left tests out all the same. */
static bool is_incomplete(const struct report *report)
{
    return report_status(report) == EXIT_INCOMPLETE || report->tally.not_run;
}

static void print_caveats(const struct comparison *comparison, const struct report *before,
                          const struct report *after)
{
    const struct console *console = &comparison->console;
    if (before->parts[0]->run->seed != after->parts[0]->run->seed)
        console_print(console, TINT_NONE, "The runs have different seeds, and so different data.\n");
    if (is_incomplete(before))
        console_print(console, TINT_NONE, "The old run is incomplete.\n");
    if (is_incomplete(after))
        console_print(console, TINT_NONE, "The new run is incomplete.\n");
    if (comparison->lost_device)
        console_print(console, TINT_NONE, "A device of the old run is missing from the new one.\n");
    if (!comparison->shared)
        console_print(console, TINT_NONE, "The runs have no test in common.\n");
}

enum exit_status print_comparison(const struct report *before, const struct report *after, FILE *terminal)
{
    struct comparison comparison = {.console = console_on(terminal)};
    compare_runs(&comparison, before, after);
    print_caveats(&comparison, before, after);

    const uint64_t *counts = comparison.counts;
    console_print(&comparison.console, TINT_NONE,
                  "%" PRIu64 " broke, %" PRIu64 " fixed, %" PRIu64 " new (%" PRIu64 " failing), %" PRIu64
                  " vanished, %" PRIu64 " changed otherwise, %" PRIu64 " unchanged\n",
                  counts[CHANGE_BROKE], counts[CHANGE_FIXED], counts[CHANGE_NEW] + counts[CHANGE_NEW_FAILING],
                  counts[CHANGE_NEW_FAILING], counts[CHANGE_VANISHED], counts[CHANGE_OTHER],
                  counts[CHANGE_NONE]);
    if (counts[CHANGE_BROKE] || counts[CHANGE_NEW_FAILING])
        return EXIT_UNEXPECTED;
    const bool whole = !is_incomplete(after) && !comparison.lost_device && comparison.shared;
    return whole ? EXIT_AS_EXPECTED : EXIT_INCOMPLETE;
}
