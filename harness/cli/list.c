#include "cli/case_commands.h"

#include "base/escape.h"
#include "base/text_table.h"
#include "cli/output.h"
#include "supervisor/complain.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct suite {
    size_t tests;
    const char *about;
};

static void add_suites(struct strbuf *text, const struct plan *plan)
{
    struct arena arena = {0};
    struct text_table names = {0};
    struct suite *suites = xcalloc(plan_count(plan) + 1, sizeof *suites);
    size_t width = strlen("suite");
    for (size_t i = 0; i < plan_count(plan); i++) {
        const size_t length = strcspn(plan_id(plan, i), "/");
        struct suite *suite =
            &suites[text_table_place(&names, arena_strndup(&arena, plan_id(plan, i), length))];
        if (suite->tests++ == 0 || !*suite->about)
            suite->about = plan_suite_about(plan, i);
        width = max_u64(width, length);
    }
    strbuf_printf(text, "%-*s %6s  what it checks\n", (int)width, "suite", "tests");
    for (size_t i = 0; i < names.count; i++)
        escape_line_printf(text, "%-*s %6zu  %s\n", (int)width, names.texts[i], suites[i].tests,
                           suites[i].about);
    free(suites);
    text_table_release(&names);
    arena_release(&arena);
}

int list_command(const struct plan_request *request, bool suites)
{
    struct plan *plan = load_or_complain(request);
    if (!plan)
        return EXIT_BAD_INPUT;
    struct strbuf lines = {0};
    int status = 0;
    for (size_t i = 0; i < plan_count(plan) && status == 0 && !suites; i++) {
        strbuf_add(&lines, plan_id(plan, i));
        strbuf_add_char(&lines, '\n');
        if (lines.length >= 64 * KIB || i + 1 == plan_count(plan))
            status = print_and_finish(&lines);
    }
    if (suites) {
        add_suites(&lines, plan);
        status = print_and_finish(&lines);
    } else if (isatty(STDOUT_FILENO) && !request->filters.count && !request->paths.count) {
        strbuf_add_char(&lines, '\n');
        add_suites(&lines, plan);
        complain(&lines);
    }
    plan_free(plan);
    return status;
}
