#include "cli/case_commands.h"

#include "base/units.h"
#include "cli/output.h"

int check_command(const struct plan_request *request)
{
    struct plan_request everything = *request;
    everything.profile = PROFILE_FULL;
    struct plan *plan = load_or_complain(&everything);
    if (!plan)
        return EXIT_BAD_INPUT;
    struct strbuf line = {0};
    strbuf_printf(&line, "ok: %zu test%s\n", plan_count(plan), plural(plan_count(plan)));
    plan_free(plan);
    return print_and_finish(&line);
}
