#include "reports/reports.h"

#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <errno.h>
#include <sys/stat.h>

static bool is_same_folder(const char *one, const char *other)
{
    struct stat left;
    struct stat right;
    return stat(one, &left) == 0 && stat(other, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

static bool writes_into_source(const struct report_request *request)
{
    for (size_t i = 0; i < request->folder_count; i++)
        if (is_same_folder(request->folders[i], request->out))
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

static enum exit_status write_all(const struct report *report, const struct report_request *request)
{
    struct outbox outbox = outbox_open(request->out);
    if (request->merge && !writes_into_source(request))
        write_merged_journal(request->folders, request->folder_count, &outbox);
    const size_t junit_files = write_junit(report, &outbox, request->junit, JUNIT_FILE_LIMIT);
    write_html(report, &outbox);
    const char *failures = write_failures(report, &outbox);
    write_reproducers(report, &outbox);
    const bool written = outbox_close(&outbox);

    print_findings(report, request->terminal, request->out);
    print_summary(report, request->terminal);
    const struct console console = console_on(request->terminal);
    if (outbox.kept)
        console_print(&console, TINT_NONE,
                      "The baseline in %s/%s is left as it is, and this run's failures are in %s/%s\n",
                      request->out, outbox.kept, request->out, failures);
    print_outcome(report, request, junit_files, written);
    /* A log on a full disk is a cut-off report too. A reader that has left, as `head` does, is not. */
    const bool logged = fflush(request->terminal) == 0 || errno == EPIPE;
    return written && logged ? report_status(report) : EXIT_INCOMPLETE;
}

enum exit_status reports_write(const struct report_request *request)
{
    struct report report = {0};
    enum exit_status status = request->merge ? EXIT_BAD_INPUT : EXIT_INCOMPLETE;
    if (load(&report, request))
        status = write_all(&report, request);
    report_release(&report);
    return status;
}
