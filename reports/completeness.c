/* Whether the journals hold a whole run, and the exit status that follows. */
#include "reports/report.h"

enum {
    MOST_NAMED = 16 /* missing shards, and unfinished tests, of one device */
};

PRINTF_LIKE(2) static void add_problem(struct report *report, const char *format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    text_table_place(&report->problems, strbuf_text(&text));
    strbuf_release(&text);
}

static bool failed_fast(const struct report_part *part)
{
    return part->end && part->end->stopped == STOP_FAIL_FAST;
}

static const char *name_of(struct report *report, const struct report_part *part)
{
    if (!part->run->shards)
        return "the run";
    return arena_printf(&report->arena, "shard %" PRIu64 "/%" PRIu64, part->run->shard, part->run->shards);
}

static void check_ending(struct report *report, const struct report_part *part)
{
    const char *name = name_of(report, part);
    if (!part->end)
        add_problem(report, "%s did not finish: its journal has no end (--resume continues it)", name);
    else if (part->end->stopped == STOP_SIGNAL)
        add_problem(report, "%s was stopped by a signal (--resume continues it)", name);
    else if (part->end->stopped == STOP_TIME_LIMIT)
        add_problem(report, "%s reached its time limit", name);
    else if (part->end->stopped == STOP_ERROR)
        add_problem(report, "%s was stopped early", name);

    for (size_t i = 0; part->end && i < part->end->problems.count; i++) {
        const char *line = part->end->problems.items[i];
        add_problem(report, "%s", *line ? line : "a problem that the journal does not describe");
    }
}

static void check_share(struct report *report, const struct report_device *device,
                        const struct device_share *share)
{
    if (share->part->run->fuzz) /* it has no list of tests to get through */
        return;
    const uint64_t wanted = capped_product(share->planned, planned_rounds(share->part));
    if (share->finished < wanted && !failed_fast(share->part))
        add_problem(report, "%s: %s has results for %" PRIu64 " of %" PRIu64 " planned tests", device->label,
                    name_of(report, share->part), share->finished, wanted);
    else if (share->has_gap)
        add_problem(report, "%s: %s lacks a test's result for one of its rounds", device->label,
                    name_of(report, share->part));
}

/* A refusal that is only a warning says nothing of what the device computes. */
static bool checked_something(const struct report_test *test)
{
    const bool only_refused =
        test->verdict == VERDICT_WARN && !test->bytes_checked && test->result->symptom == SYMPTOM_REFUSED;
    return test->verdict != VERDICT_SKIP && test->verdict != VERDICT_ERROR && !only_refused &&
           !is_discovery(test->id, test->kind);
}

static void check_tests(struct report *report, const struct report_device *device)
{
    bool cut_short = false;
    bool had_work = false;
    for (size_t i = 0; i < device->share_count; i++) {
        const struct device_share *share = &device->shares[i];
        check_share(report, device, share);
        cut_short = cut_short || failed_fast(share->part);
        /* With more shards than tests, some shards are rightly empty. */
        had_work = had_work || share->planned > 0 || !share->part->run->shards;
    }
    if (cut_short)
        return;

    bool checked = false;
    size_t unfinished = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct report_test *test = device->tests[i];
        if (test->running && unfinished++ < MOST_NAMED)
            add_problem(report, "%s: %s started and has no result", device->label, test->id);
        checked = checked || checked_something(test);
    }
    if (had_work && !checked && !device->tally.verdicts[VERDICT_ERROR])
        add_problem(report, "%s: nothing was checked on this device", device->label);
}

static bool has_shard(const struct report_device *device, uint64_t shard)
{
    for (size_t i = 0; i < device->share_count; i++)
        if (device->shares[i].part->run->shard == shard)
            return true;
    return false;
}

static void check_shards(struct report *report, const struct report_device *device)
{
    const uint64_t shards = device->part->run->shards;
    uint64_t missing = 0;
    for (uint64_t i = 0; i < shards && missing < MOST_NAMED; i++) {
        if (has_shard(device, i + 1))
            continue;
        add_problem(report, "%s: shard %" PRIu64 "/%" PRIu64 " is missing", device->label, i + 1, shards);
        missing++;
    }
}

static bool any_failed_fast(const struct report *report)
{
    for (size_t i = 0; i < report->part_count; i++)
        if (failed_fast(report->parts[i]))
            return true;
    return false;
}

void report_find_problems(struct report *report, bool every_shard)
{
    for (size_t i = 0; i < report->part_count; i++)
        check_ending(report, report->parts[i]);

    bool has_device = false;
    for (size_t i = 0; i < report->device_count; i++) {
        const struct report_device *device = report->devices[i];
        has_device = has_device || device->is_tested;
        check_tests(report, device);
        if (every_shard && device->is_tested)
            check_shards(report, device);
    }
    if (report->problems.count > 0)
        return;
    if (!has_device)
        add_problem(report, "no device was tested");
    else if (report->tally.not_run && !any_failed_fast(report))
        add_problem(report, "not every test was run");
}

enum exit_status report_status(const struct report *report)
{
    const struct tally *tally = &report->tally;
    if (report->problems.count > 0 || tally->verdicts[VERDICT_ERROR])
        return EXIT_INCOMPLETE;
    const bool unexpected = tally->standings[STANDING_NEW] || tally->standings[STANDING_WORSE] ||
                            tally->standings[STANDING_FIXED] || report->stale_lines;
    return unexpected || any_failed_fast(report) ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
}
