#include "cli/report_commands.h"

#include "reports/comparison.h"
#include "reports/console.h"

int diff_command(const char *old_folder, const char *new_folder)
{
    struct report before = {0};
    struct report after = {0};
    struct strbuf error = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (report_load(&before, &old_folder, 1, false, &error) &&
        report_load(&after, &new_folder, 1, false, &error)) {
        status = print_comparison(&before, &after, stdout);
    } else {
        const struct console console = console_on(stderr);
        console_print(&console, TINT_NONE, "clconform: %s\n", strbuf_text(&error));
    }
    strbuf_release(&error);
    report_release(&after);
    report_release(&before);
    return (int)status;
}
