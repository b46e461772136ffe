#include "supervisor/process/checker_result.h"

#include "base/escape.h"
#include "model/judge.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum {
    LINES_SHOWN = 10
};

static const char *printable(struct arena *arena, const char *text, size_t length)
{
    struct strbuf clean = {0};
    escape_printable(&clean, text, length);
    const char *copy = arena_strdup(arena, strbuf_text(&clean));
    strbuf_release(&clean);
    return copy;
}

static const char *summary(struct arena *arena, const struct checker_report *report)
{
    const char *line = arena_printf(arena, "%s: %s%s%s", report->tool, report->error,
                                    *report->site ? ", in " : "", report->site);
    return printable(arena, line, strlen(line));
}

bool sanitizer_stopped_driver(const struct process *process)
{
    const struct checker_log *log = &process->checkers;
    const struct checker_report *last = log->count ? &log->reports[log->count - 1] : NULL;
    const int number = process->shared->crash.signal;
    const bool gave_up =
        number ? number == SIGABRT
               : process->ended && (WIFEXITED(process->status) || WTERMSIG(process->status) == SIGABRT);
    return gave_up && last && last->is_drivers &&
           (last->checker == CHECKER_SANITIZER || last->checker == CHECKER_UBSAN);
}

/* Makes the report the result's cause. */
static void show_report(struct result *result, const struct checker_report *report)
{
    struct arena *arena = &result->arena;
    result->message = summary(arena, report);
    result->output = printable(arena, report->text.data, report->text.length);
    const char *line = result->output;
    for (size_t i = 0; i < LINES_SHOWN && strchr(line, '\n'); i++, line = strchr(line, '\n') + 1)
        if (*line != '\n')
            result_add_detail(result, "%.*s", (int)strcspn(line, "\n"), line);
    result->signature = arena_printf(arena, "%s %s at %s", verdict_name(result->verdict), report->tool,
                                     printable(arena, report->site, strlen(report->site)));
}

/* For a test that went well but for the report. */
static struct result *lower(struct result *result, const struct checker_report *report)
{
    const struct observation seen = {
        .symptom = report->is_drivers ? SYMPTOM_DEGRADED : SYMPTOM_MISTAKE,
        .rule = {.type = RULE_ROBUSTNESS, .text = "A checker finds no error in the driver or in the kernel."},
    };
    struct result *lowered = judge_result(&seen, 0);
    lowered->bytes_checked = result->bytes_checked;
    lowered->retries = result->retries;
    lowered->group = result->group;
    lowered->size = result->size;
    lowered->has_size = result->has_size;
    lowered->seconds = result->seconds;
    show_report(lowered, report);
    if (!report->is_drivers)
        result_add_detail(lowered, "the report is not about the driver's code");
    if (result->verdict != VERDICT_PASS)
        result_add_detail(lowered, "apart from that, a %s: %s", verdict_name(result->verdict),
                          result->message);
    result_free(result);
    return lowered;
}

/* A report on the harness comes first: the test's own result cannot be trusted then. */
static const struct checker_report *gravest(const struct checker_log *log)
{
    for (size_t i = 0; i < log->count; i++)
        if (!log->reports[i].is_drivers)
            return &log->reports[i];
    return &log->reports[0];
}

struct result *checker_result(struct process *process, struct result *result)
{
    struct checker_log *log = &process->checkers;
    checker_log_flush(log);
    const struct checker_report *cause = NULL;
    if (result->verdict == VERDICT_CRASH && sanitizer_stopped_driver(process)) {
        cause = &log->reports[log->count - 1];
        result_add_detail(result, "%s", result->message);
        result->backtrace.count = 0;
        show_report(result, cause);
    } else if (log->count && verdict_severity(result->verdict) <= verdict_severity(VERDICT_WARN)) {
        cause = gravest(log);
        result = lower(result, cause);
    }
    for (const struct checker_report *report = log->reports; report < log->reports + log->count; report++) {
        if (report != cause)
            result_add_detail(result, "also from %s", summary(&result->arena, report));
        if (report != cause && cause)
            result->output = arena_printf(&result->arena, "%s\n%s", result->output,
                                          printable(&result->arena, report->text.data, report->text.length));
    }
    checker_log_release(log);
    return result;
}
