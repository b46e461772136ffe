/* repro/NAME.md: all that a driver's tracker needs to know of one finding. */
#include "base/escape.h"
#include "base/units.h"
#include "kinds/registry.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_PHRASE = 600,
    EVIDENCE_LINES = 12,
    OTHER_TESTS = 10,
    SHORTEST_FENCE = 3
};

static size_t longest_backticks(const char *text)
{
    size_t longest = 0;
    for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        longest = max_u64(longest, strspn(at, "`"));
    return longest;
}

static void add_backticks(struct strbuf *markdown, size_t count)
{
    for (size_t i = 0; i < count; i++)
        strbuf_add_char(markdown, '`');
}

/* `lines` ends in a newline. The fence is longer than any inside it. */
static void add_block(struct strbuf *markdown, const char *lines)
{
    const size_t fence = max_u64(longest_backticks(lines) + 1, SHORTEST_FENCE);
    add_backticks(markdown, fence);
    strbuf_add_char(markdown, '\n');
    escape_printable(markdown, lines, strlen(lines));
    add_backticks(markdown, fence);
    strbuf_add_char(markdown, '\n');
}

/* Less than escape_markdown() takes, since a bug report is also read as it is, in a mail. */
static bool means_markup(const char *at, const char *start)
{
    const bool inside_word = at > start && at[-1] != ' ' && at[1] && at[1] != ' ';
    return *at == '_' ? !inside_word : strchr("\\`*[]<&~@", *at) != NULL;
}

static void add_phrase(struct strbuf *markdown, const char *text)
{
    struct strbuf line = {0};
    word_one_line(&line, text, LONGEST_PHRASE);
    for (const char *at = strbuf_text(&line); *at; at++) {
        if (means_markup(at, strbuf_text(&line)))
            strbuf_add_char(markdown, '\\');
        strbuf_add_char(markdown, *at);
    }
    strbuf_release(&line);
}

static void add_item(struct strbuf *markdown, const char *title, const char *text)
{
    if (!*text)
        return;
    strbuf_printf(markdown, "- **%s:** ", title);
    add_phrase(markdown, text);
    strbuf_add_char(markdown, '\n');
}

/* A kind with a rule of its own has a method of its own. With any other, the case says what is done. */
static const char *method_of(const struct report_test *test)
{
    for (const struct kind *const *kind = kinds; *kind; kind++)
        if (strcmp((*kind)->name, test->kind) == 0 && (*kind)->rule)
            return (*kind)->help;
    return "";
}

static const char *rule_source(const struct result *result, struct arena *arena)
{
    static const char *const sources[] = {
        [RULE_REQUIRED] = "required by the specification",
        [RULE_ROBUSTNESS] =
            "robustness, which applications rely on though the specification does not spell it out",
        [RULE_CASE] = "the test's own expectation",
        [RULE_INJECTED] = "none: the test injected the error",
    };
    return result->has_rule ? arena_printf(arena, "%s%s%s", sources[result->rule.type],
                                           *result->rule.link ? ", " : "", result->rule.link)
                            : "";
}

static const char *word_impact(enum impact impact)
{
    static const char *const meanings[] = {
        [IMPACT_NONE] = "",
        [IMPACT_VALIDATION] = "validation (an invalid call is mishandled)",
        [IMPACT_REFUSAL] = "refusal (valid work is refused, a query is wrong, or something leaks)",
        [IMPACT_CRASH] = "crash (valid use ends or hangs the process)",
        [IMPACT_WRONG_RESULT] = "wrong-result (wrong data, with no error)",
    };
    return meanings[impact];
}

static void add_facts(struct strbuf *markdown, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    const struct device_info *info = finding->device->info;
    const struct run_record *run = finding->device->part->run;
    struct arena arena = {0};
    add_item(markdown, "Impact", word_impact(test->result->impact));
    add_item(markdown, "Test",
             arena_printf(&arena, "%s%s%s", test->id, *test->about ? ". " : "", test->about));
    add_item(markdown, "Method", method_of(test));
    add_item(markdown, "Expected", test->result->rule.text);
    add_item(markdown, "Seen", test->message);
    add_item(markdown, "Rule", rule_source(test->result, &arena));
    add_item(markdown, "Driver",
             arena_printf(&arena, "%s %s (%s)", info->platform_name, info->driver_version,
                          info->platform_version));
    add_item(markdown, "Device", arena_printf(&arena, "%s (%s)", info->name, info->version_text));
    if (*finding->triage->case_file)
        add_item(
            markdown, "Attached",
            arena_printf(&arena, "%s.yaml, the same test as a case file for clconform", finding->repro_name));
    for (size_t i = 0; i < finding->file_count; i++)
        add_item(markdown, "Attached", finding->files[i]);
    add_item(markdown, "Found by",
             arena_printf(&arena, "clconform %s, in %zu test%s", run->version, finding->test_count,
                          plural(finding->test_count)));
    arena_release(&arena);
}

/* A folder, named with its last slash, is the one value of OCL_ICD_VENDORS that every loader takes. */
static void add_build_lines(struct strbuf *lines, const struct report_finding *finding)
{
    strbuf_printf(lines, "cc %s.c -lOpenCL -o repro\n", finding->repro_name);
    const char *library = finding->device->record->library;
    /* A libOpenCL that is itself the driver reads no .icd file. */
    if (*library && strcmp(library, finding->device->part->run->loader) != 0) {
        strbuf_add(lines, "vendors=$(mktemp -d) && printf '%s\\n' ");
        escape_shell(lines, library);
        strbuf_add(lines, " >\"$vendors/driver.icd\"\n");
        strbuf_add(lines, "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=\"$vendors/\" ");
    }
    const struct pairs environment = finding->device->part->run->environment;
    for (size_t i = 0; i < environment.count; i++) {
        const char *name = environment.items[i].key;
        /* The reproducer needs the one driver, not the whole set that the run chose from. */
        if (strncmp(name, "OCL_ICD_", strlen("OCL_ICD_")) == 0)
            continue;
        escape_shell(lines, name);
        strbuf_add_char(lines, '=');
        escape_shell(lines, environment.items[i].value);
        strbuf_add_char(lines, ' ');
    }
    strbuf_add(lines, "./repro\n");
}

static void add_other_tests(struct strbuf *markdown, const struct report_finding *finding)
{
    if (finding->test_count < 2)
        return;
    strbuf_add(markdown, "\nOther tests that fail in the same way:\n\n");
    size_t named = 0;
    const char *last = finding->example->id;
    for (size_t i = 0; i < finding->test_count && named < OTHER_TESTS; i++) {
        /* Of many, one of each case shows the most. */
        const char *id = finding->tests[i]->id;
        const size_t suite = strcspn(id, "/");
        const size_t name = suite + (id[suite] ? 1 + strcspn(id + suite + 1, "/") : 0);
        if (finding->tests[i] == finding->example ||
            (finding->test_count > OTHER_TESTS && strncmp(id, last, name + 1) == 0))
            continue;
        strbuf_add(markdown, "- ");
        add_phrase(markdown, id);
        strbuf_add_char(markdown, '\n');
        last = id;
        named++;
    }
    if (named + 1 < finding->test_count)
        strbuf_printf(markdown, "- and %zu more\n", finding->test_count - named - 1);
}

static void add_title(struct strbuf *markdown, const struct report_finding *finding)
{
    const struct result *result = finding->example->result;
    struct strbuf title = {0};
    strbuf_add(&title, result->impact == IMPACT_WRONG_RESULT && !*result->cause ? "wrong result: " : "");
    word_title(&title, finding);
    strbuf_printf(&title, " (%s)", finding->example->id);
    if (strncmp(title.data, "cl", 2) != 0)
        title.data[0] = (char)toupper((unsigned char)title.data[0]);
    strbuf_add(markdown, "# ");
    add_phrase(markdown, title.data);
    strbuf_add(markdown, "\n\n");
    strbuf_release(&title);
}

void word_bug_report(struct strbuf *markdown, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    add_title(markdown, finding);
    add_facts(markdown, finding);

    struct strbuf lines = {0};
    word_diagnosis_lines(&lines, test);
    word_measurement_lines(&lines, test);
    word_evidence_lines(&lines, test, EVIDENCE_LINES);
    strbuf_add_char(markdown, '\n');
    add_block(markdown, strbuf_text(&lines));

    if (*finding->triage->reproducer) {
        strbuf_add(markdown,
                   "\nThe attached program exits 0 on a sound driver, and 2 where it cannot run:\n\n");
        strbuf_truncate(&lines, 0);
        add_build_lines(&lines, finding);
        add_block(markdown, strbuf_text(&lines));
    }
    if (*rerun_command(test)) {
        strbuf_add(markdown, "\nOr with clconform:\n\n");
        strbuf_truncate(&lines, 0);
        strbuf_printf(&lines, "%s\n", rerun_command(test));
        if (*finding->triage->debug)
            strbuf_printf(&lines, "%s\n", finding->triage->debug);
        add_block(markdown, strbuf_text(&lines));
    }
    add_other_tests(markdown, finding);
    strbuf_release(&lines);
}
