#include "base/file.h"
#include "journal/baseline.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct baseline parsed(const char *text, size_t length)
{
    struct baseline baseline = {0};
    struct strbuf error = {0};
    const bool good = baseline_parse(&baseline, "known.csv", text, length, &error);
    cr_assert(good, "%s", strbuf_text(&error));
    return baseline;
}

static void expect_two_entries(const char *text, size_t length)
{
    struct baseline baseline = parsed(text, length);
    cr_assert_eq(baseline.count, 2, "%s", text);
    cr_expect_str_eq(baseline.entries[0].id, "a/b/size=1");
    cr_expect_str_eq(baseline.entries[0].reason, "Loses keys, at times.");
    cr_expect_eq(baseline_find(&baseline, "a/b/size=1")->verdict, VERDICT_FAIL);
    cr_expect_eq(baseline_find(&baseline, "a/c")->verdict, VERDICT_CRASH);
    cr_expect_null(baseline_find(&baseline, "a/b"));
    baseline_release(&baseline);
}

Test(baseline, reads_files_as_people_save_them)
{
    const char *const texts[] = {
        "# Loses keys, at times.\na/b/size=1,Fail\na/c,Crash\n",
        "\xEF\xBB\xBF# Loses keys, at times.\r\na/b/size=1,Fail\r\na/c,Crash",
        "# Loses keys,\r# at times.\ra/b/size=1,Fail\ra/c,Crash\r",
        "  # Loses keys, at times. \n \"a/b/size=1\" , \"fail\" \n\t'a/c',CRASH\xC2\xA0\n\n",
        "# Loses keys, at times.\na/b/size=1,Fail,0.25\na/c,Crash,1.5\n",
        "\"# Loses keys, at times.\",,\n\"a/b/size=1,Fail\",,\n,,\na/c,Crash,\n",
        "sep=;\nTest;Status\n# Loses keys, at times.;\na/b/size=1;Fail\na/c\tCrash\n",
        "Status,Test\n# Loses keys, at times.\nFail,a/b/size=1\nCrash,a/c\n",
        "a/b/size=1,Fail # Loses keys, at times.\na/c,Crash\na/c,Crash\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_two_entries(texts[i], strlen(texts[i]));
}

Test(baseline, reads_utf16_of_either_byte_order)
{
    const char text[] = "# Loses keys, at times.\r\na/b/size=1,Fail\r\na/c,Crash\r\n";
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof text] = {0};
        wide[low] = (char)0xFF;
        wide[1 - low] = (char)0xFE;
        for (size_t i = 0; text[i]; i++)
            wide[2 + 2 * i + low] = text[i];
        expect_two_entries(wide, sizeof wide);
        expect_two_entries(wide + 2, sizeof wide - 2);
    }
}

Test(baseline, a_comment_holds_until_a_gap_or_the_next_comment)
{
    const char text[] = "# The file.\n\n# One.\na/1,Fail\na/2,Fail\n# Two.\na/3,Fail\n\na/4,Fail\n";
    const char *const reasons[] = {"One.", "One.", "Two.", ""};
    struct baseline baseline = parsed(text, strlen(text));
    cr_assert_eq(baseline.count, COUNT_OF(reasons));
    for (size_t i = 0; i < baseline.count; i++)
        cr_expect_str_eq(baseline.entries[i].reason, reasons[i]);
    cr_expect_eq(baseline_find(&baseline, "a/4")->line, 9);
    baseline_release(&baseline);
}

static void expect_status(const char *status, enum verdict verdict)
{
    char text[80];
    const int length = snprintf(text, sizeof text, "a/b,%s\n", status);
    struct baseline baseline = parsed(text, (size_t)length);
    cr_expect_eq(baseline.entries[0].verdict, verdict, "%s", status);
    baseline_release(&baseline);
}

Test(baseline, reads_its_own_statuses_and_those_of_deqp_runner)
{
    for (enum verdict verdict = VERDICT_PASS; verdict < VERDICT_ERROR; verdict++)
        expect_status(baseline_status(verdict), verdict);
    cr_expect_null(baseline_status(VERDICT_ERROR));
    expect_status("ExpectedFail", VERDICT_FAIL);
    expect_status("KnownFlake", VERDICT_FLAKY);
    expect_status("Missing", VERDICT_CRASH);
    expect_status("UnexpectedPass", VERDICT_PASS);
    expect_status("UnexpectedImprovement(Pass)", VERDICT_PASS);
    expect_status("UnexpectedImprovement(Fail)", VERDICT_FAIL);
}

Test(baseline, names_the_place_of_each_mistake)
{
    const char text[] = "a/1,Fial\na/2\na/3, Error\na/4,Fail\na/4,Crash\n";
    const char *const wanted[] = {
        "known.csv:1:5: unknown status 'Fial'; did you mean 'Fail'?\n",
        "known.csv:2:1: expected id,Status",
        "known.csv:3:6: an error is not the driver's fault",
        "known.csv:5:1: a/4 is listed as Crash here and as Fail on line 4\n",
    };
    struct baseline baseline = {0};
    struct strbuf error = {0};
    cr_expect_not(baseline_parse(&baseline, "known.csv", text, strlen(text), &error));
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        cr_expect(strstr(strbuf_text(&error), wanted[i]), "%s", strbuf_text(&error));
    strbuf_release(&error);
}

Test(baseline, standing)
{
    static const struct {
        enum verdict listed;
        enum verdict got;
        enum standing lenient;
        enum standing strict;
    } rows[] = {
        {VERDICT_PASS, VERDICT_PASS, STANDING_AS_EXPECTED, STANDING_AS_EXPECTED},
        {VERDICT_PASS, VERDICT_WARN, STANDING_AS_EXPECTED, STANDING_NEW},
        {VERDICT_SKIP, VERDICT_FAIL, STANDING_NEW, STANDING_NEW},
        {VERDICT_WARN, VERDICT_WARN, STANDING_KNOWN, STANDING_KNOWN},
        {VERDICT_WARN, VERDICT_PASS, STANDING_AS_EXPECTED, STANDING_FIXED},
        {VERDICT_WARN, VERDICT_FLAKY, STANDING_WORSE, STANDING_WORSE},
        {VERDICT_FLAKY, VERDICT_PASS, STANDING_AS_EXPECTED, STANDING_AS_EXPECTED},
        {VERDICT_FLAKY, VERDICT_FAIL, STANDING_WORSE, STANDING_WORSE},
        {VERDICT_FAIL, VERDICT_FLAKY, STANDING_KNOWN, STANDING_KNOWN},
        {VERDICT_FAIL, VERDICT_PASS, STANDING_FIXED, STANDING_FIXED},
        {VERDICT_FAIL, VERDICT_SKIP, STANDING_AS_EXPECTED, STANDING_AS_EXPECTED},
        {VERDICT_FAIL, VERDICT_CRASH, STANDING_WORSE, STANDING_WORSE},
        {VERDICT_CRASH, VERDICT_TIMEOUT, STANDING_KNOWN, STANDING_KNOWN},
        {VERDICT_CRASH, VERDICT_ERROR, STANDING_WORSE, STANDING_WORSE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct baseline_entry entry = {.verdict = rows[i].listed};
        cr_expect_eq(baseline_standing(&entry, rows[i].got, false), rows[i].lenient, "row %zu", i);
        cr_expect_eq(baseline_standing(&entry, rows[i].got, true), rows[i].strict, "row %zu", i);
    }
    cr_expect_eq(baseline_standing(NULL, VERDICT_FAIL, false), STANDING_NEW);
    cr_expect_eq(baseline_standing(NULL, VERDICT_SKIP, true), STANDING_AS_EXPECTED);
}

static void expect_file(const char *label, const char *version, const char *wanted)
{
    struct baseline baseline = {0};
    struct strbuf error = {0};
    cr_assert(baseline_load(&baseline, ".", label, version, &error));
    cr_expect_str_eq(baseline.file ? baseline.file : "none", wanted);
    cr_expect_eq(baseline_find(&baseline, "a/b") != NULL, baseline.file != NULL);
    baseline_release(&baseline);
}

Test(baseline, a_folder_gives_the_file_that_fits_best)
{
    const char *const names[] = {"x-cpu.csv", "x-cpu@3.csv", "x-cpu@3.1.csv", "x-cpu-3.csv", "x-gpu@9.csv"};
    char folder[] = "/tmp/clconform-baselines-XXXXXX";
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_assert(file_replace(names[i], "a/b,Fail\n", 9));

    expect_file("x-cpu", "7.1", "./x-cpu.csv");
    expect_file("x-cpu", "3.0", "./x-cpu@3.csv");
    expect_file("x-cpu", "3.1+debian", "./x-cpu@3.1.csv");
    expect_file("x-cpu-2", "3.1", "./x-cpu@3.1.csv");
    expect_file("x-cpu-3", "3.1", "./x-cpu-3.csv");
    expect_file("x-gpu", "3.1", "none");
    expect_file("x", "3.1", "none");

    struct baseline baseline = {0};
    struct strbuf error = {0};
    cr_expect_not(baseline_load(&baseline, "absent.csv", "x-cpu", "1", &error));
    cr_expect(strstr(strbuf_text(&error), "absent.csv: cannot read the baseline: No such file"));
    strbuf_release(&error);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        unlink(names[i]);
    rmdir(folder);
}
