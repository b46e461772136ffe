#include "cli/report_commands.h"

#include "reports/reports.h"

int report_command(const struct run_request *given, const char *out)
{
    const char *const *folders = given->plan.paths.items;
    const size_t count = given->plan.paths.count;
    if (!out)
        out = count == 1 ? folders[0] : "clconform-out";
    const struct report_request request = {.folders = folders,
                                           .folder_count = count,
                                           .out = out,
                                           .junit = given->junit,
                                           .baselines_to_update = given->baselines,
                                           .terminal = stdout,
                                           .verbose = given->verbose,
                                           .merge = true};
    struct output output = {0};
    const enum exit_status status = reports_write(&request, &output);
    output_release(&output);
    return (int)status;
}
