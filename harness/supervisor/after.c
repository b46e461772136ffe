#include "supervisor/after.h"

#include "plan/list_file.h"

static struct plan *plan_of_ids(const struct run *run, struct text_list ids, struct strbuf *error)
{
    struct plan_request request = {.paths = run->request->plan.paths,
                                   .filters = ids,
                                   .filter_option = "--after",
                                   .settings = run->request->plan.settings};
    struct strbuf ignored = {0};
    struct plan *plan = plan_load(&request, &ignored);
    strbuf_release(&ignored);
    if (plan)
        return plan;
    /* The settings may be for a key that only the selected test has. */
    request.settings.count = 0;
    return plan_load(&request, error);
}

static bool resolve(struct run *run, struct text_list ids, struct strbuf *error)
{
    run->after_plan = plan_of_ids(run, ids, error);
    if (!run->after_plan)
        return false;
    struct text_table places = {0}; /* from 1 */
    for (size_t i = 0; i < plan_count(run->after_plan); i++)
        *text_table_number(&places, plan_filter_id(run->after_plan, i, &run->arena)) = i + 1;
    uint32_t *tests = arena_alloc(&run->arena, ids.count, sizeof *tests);
    size_t count = 0;
    for (; count < ids.count && text_table_get_number(&places, ids.items[count]); count++)
        tests[count] = (uint32_t)text_table_get_number(&places, ids.items[count]) - 1;
    text_table_release(&places);
    if (count < ids.count)
        strbuf_printf(error, "clconform: --after %s: this must be one test's whole id\n", ids.items[count]);
    run->after = (struct prelude){run->after_plan, tests, count};
    return count == ids.count;
}

bool load_after(struct run *run, struct strbuf *error)
{
    struct mistakes mistakes = {.text = error};
    const struct text_list ids = list_expand(run->request->after, &run->arena, &mistakes);
    return mistakes.count == 0 && (!ids.count || resolve(run, ids, error));
}
