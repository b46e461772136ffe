/* report.html is the page of templates/html/ and the report as JSON, which its scripts show as text. */
#include "base/embedded.h"
#include "base/units.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <math.h>
#include <string.h>

enum {
    EVIDENCE_LINES = 60
};

struct page {
    struct strbuf html;
    struct text_table texts; /* each text once; tests refer to them by place */
};

/* Takes the reference. With no `<` left, nothing in the data can end its script element. */
static void add_json(struct page *page, json_t *value)
{
    struct strbuf text = {0};
    json_write(&text, value, JSON_COMPACT | JSON_REAL_PRECISION(12));
    for (const char *at = strbuf_text(&text); *at;) {
        const size_t plain = strcspn(at, "<");
        strbuf_add_bytes(&page->html, at, plain);
        strbuf_add(&page->html, at[plain] ? "\\u003c" : "");
        at += plain + (at[plain] != '\0');
    }
    strbuf_release(&text);
    json_decref(value);
}

static json_t *text_place(struct page *page, const char *text)
{
    return json_u64(text_table_place(&page->texts, text));
}

static json_t *texts_json(const struct text_table *places)
{
    json_t *list = json_array();
    for (size_t i = 0; i < places->count; i++)
        json_array_append_new(list, json_text(places->texts[i]));
    return list;
}

static json_t *take_text(struct strbuf *text)
{
    json_t *string = json_text(strbuf_text(text));
    strbuf_release(text);
    return string;
}

static void set_text(struct page *page, json_t *object, const char *name, const char *text)
{
    if (*text)
        json_object_set_new(object, name, text_place(page, text));
}

static void word_evidence(struct strbuf *out, const struct report_test *test)
{
    word_evidence_lines(out, test, EVIDENCE_LINES);
}

static void word_rerun(struct strbuf *out, const struct report_test *test)
{
    strbuf_add(out, rerun_command(test));
}

/* What a plain pass does not have. */
static json_t *particulars_of(struct page *page, const struct report_test *test)
{
    static const struct {
        const char *name;
        void (*word)(struct strbuf *out, const struct report_test *test);
    } sections[] = {
        {"diagnosis", word_prose_diagnosis_lines},
        {"standing", word_standing_lines},
        {"evidence", word_evidence},
        {"retried", word_retry_lines},
        {"measured", word_measurement_lines},
        {"tried", word_triage_lines},
        {"rerun", word_rerun},
    };
    json_t *texts = json_object();
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        struct strbuf text = {0};
        sections[i].word(&text, test);
        set_text(page, texts, sections[i].name, strbuf_text(&text));
        strbuf_release(&text);
    }
    set_text(page, texts, "impact", impact_names[test->result->impact]);
    const struct rule *rule = &test->result->rule;
    if (test->result->has_rule && test->verdict != VERDICT_ERROR) {
        set_text(page, texts, "ruleType", rule_class_names[rule->type]);
        set_text(page, texts, "ruleText", rule->text);
        set_text(page, texts, "ruleLink", rule->link);
    }
    return texts;
}

static json_t *records_json(struct record_list records)
{
    json_t *list = json_array();
    for (size_t i = 0; i < records.count; i++)
        json_array_append_new(list, record_body_to_json(records.items[i]));
    return list;
}

static json_t *history_json(const struct test_history *history)
{
    json_t *tallies = json_array();
    for (size_t i = 0; i < history->tally_count; i++) {
        json_t *tally = record_body_to_json(history->tallies[i].first);
        json_object_set_new(tally, "count", json_u64(history->tallies[i].count));
        json_array_append_new(tallies, tally);
    }
    return json_pack("{so s[oo] so sb so*}", "measurements", records_json(history->measurements), "retries",
                     json_u64(history->retries[false]), json_u64(history->retries[true]), "tallies", tallies,
                     "wasShrunk", history->was_shrunk, "smallest",
                     history->smallest ? record_body_to_json(history->smallest) : NULL);
}

/* A row rather than an object, to keep the file small. model.js names the columns. */
static json_t *test_row(struct page *page, size_t device, const struct report_test *test)
{
    json_t *row = json_pack("[I o i i f o o o o I]", (json_int_t)device, json_text(test->id),
                            (int)test->verdict, (int)test->standing, round(test->seconds * 1e4) / 1e4,
                            test->has_size ? json_u64(test->size) : json_null(), text_place(page, test->kind),
                            text_place(page, test->about), text_place(page, test->message),
                            test->finding ? (json_int_t)test->finding->number : -1);
    if (test->record || test->history)
        json_array_append_new(row, particulars_of(page, test));
    if (test->history)
        json_array_append_new(row, history_json(test->history));
    return row;
}

static json_t *part_json(const struct report_part *part)
{
    const struct run_record *run = part->run;
    json_t *facts = json_pack("{so}", "seed", json_sprintf("%" PRIu64, run->seed));
    const struct pair texts[] = {{"version", run->version},
                                 {"started", run->started},
                                 {"host", run->host},
                                 {"profile", run->profile},
                                 {"loader", run->loader}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_object_set_new(facts, texts[i].key, json_text(texts[i].value));
    json_t *variables = json_array();
    for (size_t i = 0; i < run->environment.count; i++) {
        struct strbuf text = {0};
        strbuf_printf(&text, "%s=%s", run->environment.items[i].key, run->environment.items[i].value);
        json_array_append_new(variables, take_text(&text));
    }
    json_object_set_new(facts, "environment", variables);
    return facts;
}

static json_t *device_json(const struct report_device *device)
{
    json_t *stale_lines = json_array();
    for (size_t i = 0; i < device->stale.count; i++) {
        const struct record *stale = device->stale.items[i];
        struct strbuf text = {0};
        word_stale(&text, stale);
        json_array_append_new(stale_lines,
                              json_pack("{so so}", "id", json_text(stale->id), "text", take_text(&text)));
    }
    json_t *parts = json_array();
    for (size_t i = 0; i < device->share_count; i++)
        json_array_append_new(parts, part_json(device->shares[i].part));
    const struct record record = {.type = RECORD_DEVICE, .tested = *device->record};
    return json_pack("{so so* so so}", "label", json_text(device->label), "record",
                     device->is_tested ? record_body_to_json(&record) : NULL, "stale", stale_lines, "parts",
                     parts);
}

static json_t *finding_json(const struct report_finding *finding)
{
    static const char *const types[] = {[FINDING_UNEXPECTED] = "unexpected",
                                        [FINDING_ERROR] = "error",
                                        [FINDING_WARNING] = "warning",
                                        [FINDING_KNOWN] = "known"};
    const struct finding_record *triage = finding->triage;
    json_t *files = json_array();
    for (size_t i = 0; i < finding->file_count; i++)
        json_array_append_new(files, json_text(finding->files[i]));
    struct strbuf title = {0};
    word_title(&title, finding);
    return json_pack("{ss so so ss* sb so so so}", "type", types[finding->type], "title", take_text(&title),
                     "exampleId", json_text(finding->example->id), "reproName", finding->repro_name,
                     "hasReproducer", *triage->reproducer != '\0', "program", json_text(triage->program),
                     "caseFile", json_text(triage->case_file), "files", files);
}

static json_t *run_json(const struct report *report)
{
    struct strbuf outcome = {0};
    word_outcome(&outcome, report);
    json_t *parts = json_array();
    for (size_t i = 0; i < report->part_count; i++)
        json_array_append_new(parts, part_json(report->parts[i]));
    return json_pack("{ss so so so so ss ss}", "status", status_title(report_status(report)), "outcome",
                     take_text(&outcome), "problems", texts_json(&report->problems), "parts", parts, "notRun",
                     json_u64(report->tally.not_run), "took", show_seconds(report->seconds).text, "checked",
                     show_bytes(report->tally.bytes_checked).text);
}

static json_t *overview_json(const struct report *report)
{
    json_t *verdicts = json_array();
    json_t *standings = json_array();
    json_t *devices = json_array();
    json_t *findings = json_array();
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_array_append_new(verdicts, json_string(verdict_name(verdict)));
    for (enum standing standing = 0; standing <= STANDING_FIXED; standing++)
        json_array_append_new(standings, json_string(standing_names[standing]));
    for (size_t i = 0; i < report->device_count; i++)
        json_array_append_new(devices, device_json(report->devices[i]));
    for (size_t i = 0; i < report->finding_count; i++)
        json_array_append_new(findings, finding_json(report->findings[i]));
    return json_pack("{so so so so so}", "run", run_json(report), "verdicts", verdicts, "standings",
                     standings, "devices", devices, "findings", findings);
}

static void add_data(struct page *page, const struct report *report)
{
    strbuf_add(&page->html, "{\"overview\":");
    add_json(page, overview_json(report));
    strbuf_add(&page->html, ",\n\"tests\":[");
    const char *separator = "\n";
    for (size_t d = 0; d < report->device_count; d++) {
        for (size_t i = 0; i < report->devices[d]->test_count; i++) {
            strbuf_add(&page->html, separator);
            add_json(page, test_row(page, d, report->devices[d]->tests[i]));
            separator = ",\n";
        }
    }
    strbuf_add(&page->html, "],\n\"texts\":");
    add_json(page, texts_json(&page->texts));
    strbuf_add_char(&page->html, '}');
}

/* In the page, {{data}} stands for the report and any other {{NAME}} for the file of that name. */
static void fill_in(struct page *page, const struct report *report, const char *name, size_t length)
{
    struct strbuf path = {0};
    strbuf_printf(&path, "reports/templates/html/%.*s", (int)length, name);
    if (strncmp(name, "data}}", strlen("data}}")) == 0)
        add_data(page, report);
    else
        strbuf_add(&page->html, embedded_text(strbuf_text(&path)));
    strbuf_release(&path);
}

void write_html(const struct report *report, struct output *output)
{
    struct page page = {0};
    const char *rest = embedded_text("reports/templates/html/page.html");
    for (const char *mark; (mark = strstr(rest, "{{"));) {
        const char *name = mark + strlen("{{");
        const size_t length = strcspn(name, "}");
        strbuf_add_bytes(&page.html, rest, (size_t)(mark - rest));
        fill_in(&page, report, name, length);
        rest = name + length + strlen("}}");
    }
    strbuf_add(&page.html, rest);
    output_write(output, "report.html", &page.html);
    strbuf_release(&page.html);
    text_table_release(&page.texts);
}
