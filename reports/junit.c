#include "base/escape.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EVIDENCE_LINES = 40,
    LONGEST_ATTRIBUTE = 4000,
    LONGEST_BODY = 256 * 1024,
    ROOM_FOR_TAGS = 512, /* the opening and closing tags of a file and a testsuite, without their names */
};

/* Some testcases or testsuites, and their totals. */
struct batch {
    struct strbuf xml;
    uint64_t tests;
    uint64_t failures;
    uint64_t errors;
    uint64_t skipped;
    double seconds;
};

enum selection {
    SELECT_ALL,
    SELECT_FAILING,
    SELECT_OTHERS
};

struct junit {
    const struct report *report;
    const char *attachments; /* the output folder, as a CI job sees it */
    size_t limit;
    struct batch *files;
    size_t file_count;
    size_t file_capacity;
    /* The testsuite in hand. */
    struct strbuf identity; /* its attributes */
    struct strbuf properties;
    struct batch cases;
};

static void add_attribute(struct strbuf *xml, const char *name, const char *value)
{
    struct strbuf line = {0};
    word_one_line(&line, value, LONGEST_ATTRIBUTE);
    strbuf_printf(xml, " %s=\"", name);
    escape_attribute(xml, strbuf_text(&line));
    strbuf_add_char(xml, '"');
    strbuf_release(&line);
}

/* A driver's text must not be able to attach a file of the CI machine to the report. */
static void add_body(struct strbuf *xml, const char *text)
{
    struct strbuf inert = {0};
    for (const char *at = text; *at && inert.length < LONGEST_BODY; at++) {
        strbuf_add_char(&inert, *at);
        if (*at == '[' && strncmp(at, "[[ATTACHMENT|", strlen("[[ATTACHMENT|")) == 0)
            strbuf_add_char(&inert, ' ');
    }
    escape_markup(xml, strbuf_text(&inert));
    strbuf_release(&inert);
}

/* Jenkins shows the attribute and GitLab the body, so the reason is in both. */
static void add_outcome(struct batch *testcase, const char *element, const char *type, const char *message,
                        const char *body)
{
    strbuf_printf(&testcase->xml, "      <%s", element);
    add_attribute(&testcase->xml, "type", type);
    add_attribute(&testcase->xml, "message", message);
    strbuf_add_char(&testcase->xml, '>');
    add_body(&testcase->xml, body);
    strbuf_printf(&testcase->xml, "</%s>\n", element);
    testcase->failures = strcmp(element, "failure") == 0;
    testcase->errors = strcmp(element, "error") == 0;
    testcase->skipped = strcmp(element, "skipped") == 0;
}

static void add_totals(struct batch *sum, const struct batch *part)
{
    sum->tests += part->tests;
    sum->failures += part->failures;
    sum->errors += part->errors;
    sum->skipped += part->skipped;
    sum->seconds += part->seconds;
}

static void add_counts(struct strbuf *xml, const struct batch *batch)
{
    strbuf_printf(xml, " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64 "\" time=\"%.3f\"",
                  batch->tests, batch->failures, batch->errors, batch->seconds);
}

static void begin_file(struct junit *junit)
{
    junit->files = grow(junit->files, junit->file_count, &junit->file_capacity, sizeof *junit->files);
    junit->files[junit->file_count++] = (struct batch){0};
}

static void flush_suite(struct junit *junit)
{
    struct batch *file = &junit->files[junit->file_count - 1];
    if (junit->cases.tests) {
        strbuf_printf(&file->xml, "  <testsuite%s", strbuf_text(&junit->identity));
        add_counts(&file->xml, &junit->cases);
        strbuf_printf(&file->xml,
                      " skipped=\"%" PRIu64 "\">\n    <properties>\n%s    </properties>\n%s  </testsuite>\n",
                      junit->cases.skipped, strbuf_text(&junit->properties), strbuf_text(&junit->cases.xml));
        add_totals(file, &junit->cases);
    }
    strbuf_release(&junit->cases.xml);
    junit->cases = (struct batch){0};
}

/* `testcase` holds the element's children, and is released. */
static void add_testcase(struct junit *junit, const char *classname, const char *name, struct batch *testcase)
{
    struct strbuf xml = {0};
    strbuf_add(&xml, "    <testcase");
    add_attribute(&xml, "name", name);
    add_attribute(&xml, "classname", classname);
    strbuf_printf(&xml, " time=\"%.3f\"", testcase->seconds);
    if (testcase->xml.length)
        strbuf_printf(&xml, ">\n%s    </testcase>\n", strbuf_text(&testcase->xml));
    else
        strbuf_add(&xml, "/>\n");

    const size_t held = junit->files[junit->file_count - 1].xml.length + junit->cases.xml.length;
    const size_t frame = junit->identity.length + junit->properties.length + ROOM_FOR_TAGS;
    if (held && held + frame + xml.length > junit->limit) {
        flush_suite(junit);
        begin_file(junit);
    }
    strbuf_add(&junit->cases.xml, strbuf_text(&xml));
    testcase->tests = 1;
    add_totals(&junit->cases, testcase);
    strbuf_release(&xml);
    strbuf_release(&testcase->xml);
}

static void add_property(struct strbuf *xml, const char *name, const char *value)
{
    strbuf_printf(xml, "      <property name=\"%s\"", name);
    add_attribute(xml, "value", value);
    strbuf_add(xml, "/>\n");
}

static void add_number(struct strbuf *xml, const char *name, uint64_t value)
{
    strbuf_printf(xml, "      <property name=\"%s\" value=\"%" PRIu64 "\"/>\n", name, value);
}

static void add_properties(struct strbuf *xml, const struct report_device *device,
                           const struct run_record *run)
{
    if (device && device->is_tested) {
        const struct device_info *info = device->info;
        add_property(xml, "device", info->name);
        add_property(xml, "driver", info->driver_version);
        add_property(xml, "platform", info->platform_name);
        add_property(xml, "platform_version", info->platform_version);
        add_property(xml, "opencl_version", info->version_text);
        add_number(xml, "max_alloc", info->max_alloc);
        add_number(xml, "global_mem", info->global_mem);
        add_number(xml, "local_mem", info->local_mem);
        add_number(xml, "constant_mem", info->constant_mem);
        add_number(xml, "max_wg", info->max_wg);
        add_property(xml, "icd", device->record->icd);
        add_property(xml, "library", device->record->library);
        if (*device->record->baseline)
            add_property(xml, "baseline", device->record->baseline);
    }
    add_property(xml, "loader", run->loader);
    add_number(xml, "seed", run->seed);
    add_property(xml, "profile", run->profile);
    add_property(xml, "clconform_version", run->version);
}

/* Returns the name of the testsuite and the classname of its cases, which the caller frees. Jenkins splits
 * it at the last dot, into a package for the device and a class for the suite. */
static char *begin_suite(struct junit *junit, const struct report_device *device, const char *suite)
{
    const struct run_record *run = (device ? device->part : junit->report->parts[0])->run;
    struct strbuf name = {0};
    strbuf_printf(&name, "%s.", device ? device->label : "clconform");
    for (const char *at = suite; *at; at++)
        strbuf_add_bytes(&name, *at == '.' ? "_" : at, 1);

    flush_suite(junit);
    strbuf_truncate(&junit->identity, 0);
    add_attribute(&junit->identity, "name", strbuf_text(&name));
    if (*run->started)
        add_attribute(&junit->identity, "timestamp", run->started);
    add_attribute(&junit->identity, "hostname", run->host);
    strbuf_truncate(&junit->properties, 0);
    add_properties(&junit->properties, device, run);
    return strbuf_take(&name);
}

static void word_account(struct strbuf *text, const struct report_test *test)
{
    word_standing_lines(text, test);
    word_diagnosis_lines(text, test);
    word_rule_lines(text, test);
    const struct report_finding *finding = test->finding;
    if (finding && finding->example != test && finding->type != FINDING_KNOWN)
        strbuf_printf(text, "one of %zu tests with the same cause as %s\n", finding->test_count,
                      finding->example->id);
    word_evidence_lines(text, test, EVIDENCE_LINES);
    if (finding && *rerun_command(test))
        strbuf_printf(text, "rerun: %s\n", rerun_command(test));
}

static const char *element_of(const struct report_test *test)
{
    if (test->verdict == VERDICT_ERROR)
        return "error";
    if (standing_fails(test->standing))
        return "failure";
    return test->standing == STANDING_KNOWN || test->verdict == VERDICT_SKIP ? "skipped" : NULL;
}

static const char *type_of(const struct report_test *test)
{
    if (test->standing == STANDING_FIXED || test->standing == STANDING_KNOWN)
        return standing_names[test->standing];
    return test->not_run ? "not-run" : verdict_name(test->verdict);
}

static void add_attachment(const struct junit *junit, struct strbuf *xml, const char *name,
                           const char *extension)
{
    strbuf_add(xml, "[[ATTACHMENT|");
    escape_markup(xml, junit->attachments);
    strbuf_printf(xml, "/repro/%s%s]]\n", name, extension);
}

static void add_output(const struct junit *junit, struct strbuf *xml, const struct report_test *test)
{
    struct strbuf text = {0};
    if (!element_of(test)) {
        strbuf_add(&text, test->verdict == VERDICT_WARN ? "warn: " : "");
        word_account(&text, test);
    }
    word_retry_lines(&text, test);
    word_measurement_lines(&text, test);
    const char *reproducer = test->finding ? test->finding->repro_name : NULL;
    const size_t files = test->finding ? test->finding->file_count : 0;
    if (text.length || reproducer || files) {
        strbuf_add(xml, "      <system-out>");
        add_body(xml, strbuf_text(&text));
        if (reproducer && *test->finding->triage->reproducer)
            add_attachment(junit, xml, reproducer, ".c");
        if (reproducer && *test->finding->triage->case_file)
            add_attachment(junit, xml, reproducer, ".yaml");
        for (size_t i = 0; i < files; i++)
            add_attachment(junit, xml, test->finding->files[i], "");
        strbuf_add(xml, "</system-out>\n");
    }
    strbuf_release(&text);
}

static void add_test(struct junit *junit, const char *classname, const struct report_test *test)
{
    struct batch testcase = {.seconds = test->seconds};
    const char *element = element_of(test);
    if (element) {
        struct strbuf headline = {0};
        struct strbuf account = {0};
        if (test->result->impact && test->standing != STANDING_KNOWN)
            strbuf_printf(&headline, "[%s] ", impact_names[test->result->impact]);
        word_headline(&headline, test);
        word_account(&account, test);
        add_outcome(&testcase, element, type_of(test), strbuf_text(&headline), strbuf_text(&account));
        strbuf_release(&account);
        strbuf_release(&headline);
    }
    add_output(junit, &testcase.xml, test);
    add_testcase(junit, classname, test->id, &testcase);
}

static void add_suites(struct junit *junit, enum selection selection)
{
    for (size_t d = 0; d < junit->report->device_count; d++) {
        const struct report_device *device = junit->report->devices[d];
        for (size_t i = 0; i < device->test_count;) {
            char *classname = begin_suite(junit, device, device->tests[i]->suite);
            for (const size_t end = suite_end(device, i); i < end; i++)
                if (selection == SELECT_ALL ||
                    standing_fails(device->tests[i]->standing) == (selection == SELECT_FAILING))
                    add_test(junit, classname, device->tests[i]);
            free(classname);
        }
    }
    flush_suite(junit);
}

static void add_stale_lines(struct junit *junit, const struct report_device *device)
{
    char *classname = begin_suite(junit, device, "stale-baseline");
    for (size_t i = 0; i < device->stale.count; i++) {
        const struct record *stale = device->stale.items[i];
        struct batch testcase = {0};
        struct strbuf text = {0};
        word_stale(&text, stale);
        add_outcome(&testcase, "failure", "stale", strbuf_text(&text), strbuf_text(&text));
        add_testcase(junit, classname, stale->id, &testcase);
        strbuf_release(&text);
    }
    free(classname);
}

/* Without this a reader would show a run that was cut short as green. */
static void add_problems(struct junit *junit)
{
    const struct text_table *problems = &junit->report->problems;
    if (!problems->count)
        return;
    struct strbuf text = {0};
    for (size_t i = 0; i < problems->count; i++)
        strbuf_printf(&text, "%s\n", problems->texts[i]);
    char *classname = begin_suite(junit, NULL, "run");
    struct batch testcase = {0};
    add_outcome(&testcase, "error", "incomplete", problems->texts[0], strbuf_text(&text));
    add_testcase(junit, classname, "run/complete", &testcase);
    free(classname);
    strbuf_release(&text);
}

static void fill_files(struct junit *junit, bool failures_first)
{
    while (junit->file_count)
        strbuf_release(&junit->files[--junit->file_count].xml);
    begin_file(junit);
    add_problems(junit);
    for (size_t i = 0; i < junit->report->device_count; i++)
        add_stale_lines(junit, junit->report->devices[i]);
    if (failures_first)
        add_suites(junit, SELECT_FAILING);
    add_suites(junit, failures_first ? SELECT_OTHERS : SELECT_ALL);
}

static void write_file(struct output *output, size_t part, struct batch *file)
{
    struct strbuf xml = {0};
    strbuf_add(&xml, JUNIT_PROLOGUE);
    add_counts(&xml, file);
    strbuf_printf(&xml, ">\n%s</testsuites>\n", strbuf_text(&file->xml));
    output_write_junit(output, part, &xml);
    strbuf_release(&xml);
    strbuf_release(&file->xml);
}

/* GitLab wants attachments relative to the project's folder, which is where its jobs run. */
static const char *relative_to_here(const char *folder)
{
    char here[PATH_MAX];
    const size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    return length > 1 && strncmp(folder, here, length) == 0 && folder[length] == '/' ? folder + length + 1
                                                                                     : folder;
}

size_t write_junit(const struct report *report, struct output *output, size_t limit)
{
    struct junit junit = {.report = report, .attachments = relative_to_here(output->folder), .limit = limit};
    fill_files(&junit, false);
    if (junit.file_count > 1)
        fill_files(&junit, true);
    for (size_t i = 0; i < junit.file_count; i++)
        write_file(output, i + 1, &junit.files[i]);
    output_remove_junit(output, junit.file_count + 1);
    free(junit.files);
    strbuf_release(&junit.identity);
    strbuf_release(&junit.properties);
    return junit.file_count;
}
