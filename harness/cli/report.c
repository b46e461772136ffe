#include "cli/report_commands.h"

#include "reports/reports.h"

int report_command(const char *const *folders, size_t count, const char *out, const char *junit)
{
    if (!out)
        out = count == 1 ? folders[0] : "clconform-out";
    const struct report_request request = {.folders = folders,
                                           .folder_count = count,
                                           .out = out,
                                           .junit = junit,
                                           .terminal = stdout,
                                           .merge = true};
    struct output output = {0};
    const enum exit_status status = reports_write(&request, &output);
    output_release(&output);
    return (int)status;
}
