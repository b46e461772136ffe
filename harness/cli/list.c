#include "cli/case_commands.h"

#include "cli/output.h"

int list_command(const struct plan_request *request)
{
    struct plan *plan = load_or_complain(request);
    if (!plan)
        return EXIT_BAD_INPUT;
    struct strbuf lines = {0};
    int status = 0;
    for (size_t i = 0; i < plan_count(plan) && status == 0; i++) {
        strbuf_add(&lines, plan_id(plan, i));
        strbuf_add_char(&lines, '\n');
        if (lines.length >= 64 * KIB || i + 1 == plan_count(plan))
            status = print_and_finish(&lines);
    }
    plan_free(plan);
    return status;
}
