#include "supervisor/process/checker_log.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct code_map map = {{0x100000, 0x200000}, {0x500000, 0x600000}, {0x300000, 0x400000}};

/* A byte at a time, as a pipe may deliver it. */
static struct checker_log read_all(const char *text)
{
    struct checker_log log = {0};
    for (; *text; text++)
        checker_log_read(&log, text, 1, &map);
    checker_log_flush(&log);
    return log;
}

static void expect_one(const char *text, const char *tool, const char *error, const char *site,
                       bool is_drivers)
{
    struct checker_log log = read_all(text);
    cr_assert_eq(log.count, 1, "%s", text);
    cr_expect_str_eq(log.reports[0].tool, tool);
    cr_expect_str_eq(log.reports[0].error, error);
    cr_expect_str_eq(log.reports[0].site, site);
    cr_expect_eq(log.reports[0].is_drivers, is_drivers, "%s", text);
    cr_expect_null(strstr(strbuf_text(&log.reports[0].text), "chatter"));
    checker_log_release(&log);
}

#define ASAN(error, frame)                                                                                   \
    "chatter\n==7==ERROR: AddressSanitizer: " error " on address 0x60 at pc 0x1\n"                           \
    "    #0 0x900001 in __interceptor_memcpy ../src/libsanitizer/x.inc:827\n"                                \
    "    #1 " frame "\n    #2 0x100020 in main main.c:1\n\nSUMMARY: AddressSanitizer: x\nchatter\n"

Test(checker_log, the_first_frame_outside_the_runtime_tells_whose_code_it_is)
{
    expect_one(ASAN("heap-use-after-free", "0x700010 in copy drv.c:9"), "AddressSanitizer",
               "heap-use-after-free", "copy drv.c:9", true);
    expect_one(ASAN("heap-use-after-free", "0x700010  (/lib/libdrv.so+0x10) (BuildId: 12)"),
               "AddressSanitizer", "heap-use-after-free", "(/lib/libdrv.so+0x10)", true);
    expect_one(ASAN("heap-use-after-free", "0x100010 in check run.c:9"), "AddressSanitizer",
               "heap-use-after-free", "check run.c:9", false);
    expect_one("WARNING: ThreadSanitizer: data race (pid=7)\n  Write of size 4:\n"
               "    #0 <null> <null> (clconform+0x12)\n",
               "ThreadSanitizer", "data race", "<null> <null> (clconform+0x12)", false);
    expect_one("a.c:3:5: runtime error: shift exponent 40 is too large\nchatter\n",
               "UndefinedBehaviorSanitizer", "shift exponent 40 is too large", "", false);
}

Test(checker_log, a_sanitizer_that_runs_out_does_not_accuse_the_driver)
{
    expect_one(ASAN("requested allocation size 0xffff exceeds", "0x700010 in make drv.c:2"),
               "AddressSanitizer", "requested allocation size", "make drv.c:2", false);
}

Test(checker_log, valgrind_and_oclgrind_are_known_by_their_second_line)
{
    expect_one("==7== Invalid read of size 1\n==7==    at 0x500010: strlen (strlen.S:76)\n"
               "==7==    by 0x700010: name (in /lib/libdrv.so)\n==7==  Address 0x4 is 0 bytes after a block\n"
               "==7==    at 0x900001: calloc (vg_replace_malloc.c:1)\n==7== \n==7== chatter\n",
               "valgrind", "Invalid read of size 1", "name (in /lib/libdrv.so)", true);
    expect_one("\nWrite-write data race at global memory address 0x10\n\tKernel: sum\n\t\n"
               "\tAt line 12 (column 3) of input.cl:\n\tAt line 14 (column 3) of input.cl:\n\nchatter\n",
               "Oclgrind", "Write-write data race at global memory", "kernel sum, line 12", true);
}

Test(checker_log, other_output_is_no_report)
{
    struct checker_log log = read_all(
        "==7== Memcheck, a memory error detector\n==7== Warning: set address range perms: large\n"
        "==7== Process terminating with default action of signal 11\n==7==    at 0x700010: f (a.c:1)\n"
        "==7==    by 0x700020: g (a.c:2)\n==7==WARNING: AddressSanitizer failed to allocate 0x8 bytes\n"
        "ERROR: no Sanitizer: here\n==7== Invalid read of size 8\n==7==    at 0x300010: strncmp (s.S:1)\n");
    cr_expect_eq(log.count, 0);
    checker_log_release(&log);
}

Test(checker_log, a_flood_keeps_each_site_once_and_the_last)
{
    struct strbuf text = {0};
    for (size_t i = 0; i < 100; i++)
        strbuf_printf(&text, "Invalid read\n\tKernel: k%zu\n\t%09000d\n\n", i / 2, 0);
    struct checker_log log = read_all(strbuf_text(&text));
    cr_assert_eq(log.count, MOST_CHECKER_REPORTS);
    cr_expect_str_eq(log.reports[1].site, "kernel k1");
    cr_expect_str_eq(log.reports[MOST_CHECKER_REPORTS - 1].site, "kernel k49");
    cr_expect_lt(log.reports[0].text.length, 2000);
    checker_log_release(&log);
    strbuf_release(&text);
}
