#include "reports/reports.h"

#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

static bool writes_into_source(const struct report_request *request)
{
    for (size_t i = 0; i < request->folder_count; i++)
        if (file_is_same(request->folders[i], request->out))
            return true;
    return false;
}

static bool load(struct report *report, const struct report_request *request)
{
    struct strbuf error = {0};
    bool loaded = false;
    if (request->folder_count > 1 && writes_into_source(request))
        strbuf_printf(&error, "%s is one of the folders to merge: give another as --out", request->out);
    else
        loaded = report_load(report, request->folders, request->folder_count, request->merge, &error);
    if (!loaded) {
        const struct console console = console_on(stderr);
        console_print(&console, TINT_NONE, "clconform: %s\n", strbuf_text(&error));
    }
    strbuf_release(&error);
    return loaded;
}

static void print_outcome(const struct report *report, const struct report_request *request,
                          size_t junit_files, bool written)
{
    const struct console console = console_on(request->terminal);
    const enum exit_status status = written ? report_status(report) : EXIT_INCOMPLETE;
    if (written)
        console_print(&console, TINT_NONE, "Reports: %s/report.html, %s%s\n", request->out,
                      request->junit ? request->junit : request->out, request->junit ? "" : "/junit.xml");
    if (written && junit_files > 1)
        console_print(&console, TINT_NONE, "JUnit is in %zu files, since GitLab takes 30 MB at most\n",
                      junit_files);
    struct strbuf outcome = {0};
    word_outcome(&outcome, report);
    console_print(&console, status == EXIT_AS_EXPECTED ? TINT_GOOD : TINT_BAD, "%s", status_title(status));
    console_print(&console, TINT_NONE, ": %s\n",
                  written ? strbuf_text(&outcome) : "the reports could not be written");
    strbuf_release(&outcome);
}

static enum exit_status write_all(const struct report *report, const struct report_request *request,
                                  struct output *output)
{
    if (request->merge && !writes_into_source(request))
        write_merged_journal(request->folders, request->folder_count, output);
    const size_t junit_files = write_junit(report, output, JUNIT_FILE_LIMIT);
    write_html(report, output);
    write_markdown(report, output);
    const char *failures = write_failures(report, output);
    write_newer_failures(report, output);
    write_reproducers(report, output);
    bool written = output_finish(output);

    print_findings(report, request);
    print_summary(report, request);
    const struct console console = console_on(request->terminal);
    if (strcmp(failures, "failures") != 0)
        console_print(&console, TINT_NONE,
                      "The baseline in %s/failures is left as it is, and this run's failures are in %s/%s\n",
                      request->out, request->out, failures);
    if (request->baselines_to_update.count)
        written =
            written && update_baselines(report, request->baselines_to_update, output, request->terminal);
    print_outcome(report, request, junit_files, written);
    return written ? report_status(report) : EXIT_INCOMPLETE;
}

/* A path that leads nowhere from here may be one into the output folder, from before that was moved. */
static void protect_baseline(struct output *output, const char *out, const char *path)
{
    bool found = !*path || output_protect_baseline(output, path);
    for (const char *tail = strchr(path, '/'); !found && tail && tail[1]; tail = strchr(tail + 1, '/'))
        found = output_protect_baseline(output, arena_printf(&output->arena, "%s%s", out, tail));
}

static enum exit_status open_output(struct output *output, const struct report *report,
                                    const struct report_request *request)
{
    for (size_t i = 0; i < report->part_count; i++) {
        const struct text_list paths = report->parts[i]->run->baselines;
        for (size_t n = 0; n < paths.count; n++)
            protect_baseline(output, request->out, paths.items[n]);
        if (!paths.count)
            protect_baseline(output, request->out, report->parts[i]->run->baseline);
    }
    for (size_t i = 0; i < request->baselines_to_update.count; i++)
        output_protect_baseline(output, request->baselines_to_update.items[i]);
    struct strbuf error = {0};
    const enum exit_status status = output_open(output, request->out, request->junit, &error);
    const struct console console = console_on(stderr);
    if (error.length)
        console_print(&console, TINT_NONE, "%.*s\n", (int)error.length - 1, strbuf_text(&error));
    strbuf_release(&error);
    return status;
}

enum exit_status reports_write(const struct report_request *request, struct output *output)
{
    struct report report = {0};
    enum exit_status status = request->merge ? EXIT_BAD_INPUT : EXIT_INCOMPLETE;
    if (load(&report, request))
        status = output->folder ? EXIT_AS_EXPECTED : open_output(output, &report, request);
    if (status == EXIT_AS_EXPECTED)
        status = write_all(&report, request, output);
    report_release(&report);
    return status;
}
