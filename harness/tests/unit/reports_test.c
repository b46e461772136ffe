#include "base/file.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RUN "{\"type\":\"run\",\"format\":1}\n"
#define END "{\"type\":\"end\"}\n"

/* Criterion runs each test in a process of its own. */
static char folder[] = "/tmp/clconform-reports-XXXXXX";
static struct arena arena;

static void make_folder(void)
{
    cr_assert_not_null(mkdtemp(folder));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    arena_release(&arena);
}

TestSuite(reports, .init = make_folder, .fini = remove_folder);

static void write_journal(const char *text)
{
    cr_assert(file_replace(arena_printf(&arena, "%s/results.jsonl", folder), text, strlen(text)));
}

static void count_record(void *count, struct record *record)
{
    *(size_t *)count += record->type != RECORD_UNKNOWN;
}

Test(reports, a_torn_last_line_is_passed_over)
{
    static const char *const tails[] = {"", "{\"type\":\"res", "{\"type\":\"end\"}", "ult\"}\n"};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        write_journal(arena_printf(&arena, RUN END "%s", tails[i]));
        size_t count = 0;
        uint64_t whole = 0;
        struct strbuf error = {0};
        cr_expect(journal_read(folder, count_record, &count, &whole, &error));
        cr_expect_eq(count, 2);
        cr_expect_eq(whole, strlen(RUN END));
    }
}

Test(reports, damage_elsewhere_is_refused_with_its_line)
{
    static const char *const rows[][2] = {
        {"", "results.jsonl: not a journal"},
        {END, "results.jsonl:1: not a journal"},
        {RUN "{\"type\n" END, "results.jsonl:2: damaged"},
        {RUN "[1]\n" END, "results.jsonl:2: damaged"},
        {"{\"type\":\"run\",\"format\":2}\n", "results.jsonl:1: the journal has a later format"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_journal(rows[i][0]);
        size_t count = 0;
        struct strbuf error = {0};
        cr_expect_not(journal_read(folder, count_record, &count, NULL, &error));
        cr_expect_not_null(strstr(strbuf_text(&error), rows[i][1]), "%s", strbuf_text(&error));
        strbuf_release(&error);
    }
}

Test(reports, a_line_with_a_nul_byte_is_damage)
{
    static const char text[] = RUN "{\"type\":\"device\",\"planned\":6\0}\n" END;
    cr_assert(file_replace(arena_printf(&arena, "%s/results.jsonl", folder), text, sizeof text - 1));
    size_t count = 0;
    struct strbuf error = {0};
    cr_expect_not(journal_read(folder, count_record, &count, NULL, &error));
    cr_expect_not_null(strstr(strbuf_text(&error), "results.jsonl:2: damaged"), "%s", strbuf_text(&error));
    strbuf_release(&error);
}

static void load(struct report *report, struct strbuf *records)
{
    write_journal(arena_printf(&arena, RUN "%s" END, strbuf_text(records)));
    strbuf_release(records);
    const char *const folders[] = {folder};
    struct strbuf error = {0};
    cr_assert(report_load(report, folders, 1, false, &error), "%s", strbuf_text(&error));
}

Test(reports, a_test_keeps_a_bounded_history_and_exact_counts)
{
    struct strbuf records = {0};
    for (int round = 0; round < 500; round++)
        strbuf_printf(
            &records,
            "{\"type\":\"retry\",\"id\":\"a\"}\n{\"type\":\"measurement\",\"id\":\"a\",\"name\":\"%d\"}\n"
            "{\"type\":\"result\",\"id\":\"a\",\"verdict\":\"%s\",\"seed\":%d,\"message\":\"%d\"}\n",
            round, round % 2 ? "fail" : "pass", round, round);
    struct report report = {0};
    load(&report, &records);
    const struct report_test *test = report.devices[0]->tests[0];
    cr_expect_eq(report.tally.tests, 1);
    cr_expect_eq(test->rounds, 500);
    cr_expect_eq(test->failed_rounds, 250);
    cr_expect_str_eq(test->message, "1");
    cr_expect_eq(test->history->retries[false], 500);
    cr_expect_eq(test->history->attempts[false].count, RECORDS_KEPT);
    cr_expect_eq(test->history->measurements.count, RECORDS_KEPT);
    cr_expect_eq(test->history->seed_count, SEEDS_KEPT);
    cr_expect_lt(report.texts.count, 10);
    report_release(&report);
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

Test(reports, junit_past_the_limit_is_split_with_the_failures_first)
{
    enum {
        TESTS = 300,
        LIMIT = 5000
    };
    struct strbuf records = {0};
    for (int i = 0; i < TESTS; i++)
        strbuf_printf(&records, "{\"type\":\"result\",\"id\":\"s%d/%d\",\"verdict\":\"%s\"}\n", i / 70, i,
                      i % 100 == 99 ? "fail" : "pass");
    struct report report = {0};
    load(&report, &records);
    struct output output = {0};
    struct strbuf error = {0};
    cr_assert_eq(output_open(&output, folder, NULL, &error), EXIT_AS_EXPECTED);
    const size_t files = write_junit(&report, &output, LIMIT);
    cr_expect_gt(files, 2);

    size_t testcases = 0;
    for (size_t i = 1; i <= files; i++) {
        struct strbuf xml = {0};
        const char *suffix = i == 1 ? "" : arena_printf(&arena, "-part%zu", i);
        cr_assert(file_read(arena_printf(&arena, "%s/junit%s.xml", folder, suffix), LIMIT, &xml));
        testcases += occurrences(xml.data, "<testcase name=\"s");
        cr_expect_eq(occurrences(xml.data, "<failure"), i == 1 ? 3 : 0);
        cr_expect_eq(occurrences(xml.data, "<testsuite "), occurrences(xml.data, "</testsuite>"));
        strbuf_release(&xml);
    }
    cr_expect_eq(testcases, TESTS);

    cr_expect_eq(write_junit(&report, &output, SIZE_MAX), 1);
    cr_expect_neq(access(arena_printf(&arena, "%s/junit-part%zu.xml", folder, files), F_OK), 0);
    cr_expect(output_finish(&output));
    output_release(&output);
    report_release(&report);
}

Test(reports, a_line_is_cut_between_characters)
{
    struct strbuf line = {0};
    word_one_line(&line, "a\nb\xc3\xa9z", 4);
    cr_expect_str_eq(strbuf_text(&line), "a b...");
    strbuf_release(&line);
}
