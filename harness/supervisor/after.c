#include "supervisor/after.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct id_list {
    struct text_list ids;
    size_t capacity;
};

static void add_id(struct id_list *list, const char *id)
{
    list->ids.items = grow(list->ids.items, list->ids.count, &list->capacity, sizeof *list->ids.items);
    list->ids.items[list->ids.count++] = id;
}

static bool add_listed_ids(struct id_list *list, const char *path, struct arena *arena, struct strbuf *error)
{
    struct strbuf content = {0};
    const bool was_read = file_read(path, 16 * MIB, &content);
    if (!was_read)
        strbuf_printf(error, "clconform: --after @%s: %s\n", path, strerror(errno));
    char *rest = arena_strdup(arena, strbuf_text(&content));
    strbuf_release(&content);
    for (const char *id = strsep(&rest, " \t\r\n"); id; id = strsep(&rest, " \t\r\n"))
        if (id[0])
            add_id(list, id);
    return was_read;
}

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
    const struct text_list words = run->request->after;
    struct id_list list = {0};
    bool good = true;
    for (size_t i = 0; i < words.count && good; i++) {
        if (words.items[i][0] == '@')
            good = add_listed_ids(&list, words.items[i] + 1, &run->arena, error);
        else
            add_id(&list, words.items[i]);
    }
    good = good && (!list.ids.count || resolve(run, list.ids, error));
    free(list.ids.items);
    return good;
}
