#include "base/escape.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

enum {
    LONGEST_PHRASE = 600,
    EVIDENCE_LINES = 12,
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

static bool means_markup(const char *at, const char *start)
{
    const bool inside_word = at > start && at[-1] != ' ' && at[1] && at[1] != ' ';
    return *at == '_' ? !inside_word : strchr("\\`*[]<>&~@", *at) != NULL;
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

static void add_facts(struct strbuf *markdown, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    const struct device_info *info = finding->device->info;
    const struct rule *rule = &test->result->rule;
    const struct run_record *run = finding->device->part->run;
    struct arena arena = {0};
    add_item(markdown, "Expected", rule->text);
    add_item(markdown, "Seen", arena_printf(&arena, "%s: %s", verdict_name(test->verdict), test->message));
    add_item(markdown, "Rule",
             arena_printf(&arena, "%s%s%s", test->result->has_rule ? rule_class_names[rule->type] : "",
                          *rule->link ? ", " : "", rule->link));
    add_item(markdown, "Driver",
             arena_printf(&arena, "%s %s (%s)", info->platform_name, info->driver_version,
                          info->platform_version));
    add_item(markdown, "Device", arena_printf(&arena, "%s (%s)", info->name, info->version_text));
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

static void word_bug_report(struct strbuf *markdown, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    strbuf_printf(markdown, "# %s in ", verdict_name(test->verdict));
    add_phrase(markdown, test->id);
    strbuf_add(markdown, "\n\n");
    add_facts(markdown, finding);

    struct strbuf lines = {0};
    word_diagnosis_lines(&lines, test);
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
        if (finding->triage && *finding->triage->debug)
            strbuf_printf(&lines, "%s\n", finding->triage->debug);
        add_block(markdown, strbuf_text(&lines));
    }
    strbuf_release(&lines);
}

static void write_beside(struct output *output, const struct report_finding *finding, const char *extension,
                         struct strbuf *content)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "repro/%s.%s", finding->repro_name, extension);
    if (content->length)
        output_write(output, strbuf_text(&name), content);
    strbuf_release(&name);
    strbuf_release(content);
}

void write_reproducers(const struct report *report, struct output *output)
{
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct report_finding *finding = report->findings[i];
        for (size_t n = 0; n < finding->file_count; n++)
            output_copy(output, arena_printf(&output->arena, "repro/%s", finding->files[n]),
                        finding->file_sources[n]);
        if (!finding->repro_name)
            continue;
        struct strbuf content = {0};
        strbuf_add(&content, finding->triage->reproducer);
        write_beside(output, finding, "c", &content);
        strbuf_add(&content, finding->triage->case_file);
        write_beside(output, finding, "yaml", &content);
        word_bug_report(&content, finding);
        write_beside(output, finding, "md", &content);
    }
}
