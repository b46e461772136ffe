#include "plan/plan.h"

#include "base/embedded.h"
#include "base/random.h"
#include "plan/binding.h"
#include "plan/first_fingerprint.h"
#include "plan/list_file.h"
#include "plan/selection.h"
#include "plan/sources.h"
#include "plan/test_id.h"

#include <stdlib.h>
#include <string.h>

struct plan {
    struct arena arena;
    struct text_table defined; /* id -> row */
    struct test_list selected;
    uint64_t hash;
};

static bool report_duplicate(const struct test_list *list, const struct test_entry *test,
                             const struct row *earlier, struct mistakes *mistakes)
{
    if (earlier != test->row)
        return mistake(mistakes, test->row->where,
                       "duplicate test id %s; it also comes from %s:%" PRIu32 ", so give one another name",
                       test->id, earlier->where.file, earlier->where.line);
    uint64_t twin = 0;
    while (strcmp(list->tests[list->count - test->index + twin].id, test->id) != 0)
        twin++;
    return mistake(mistakes, row_difference(test->row, twin, test->index),
                   "duplicate test id %s; remove the repeat, or label it: {name: NAME, value: ...}",
                   test->id);
}

static bool check_test(const struct test_entry *test, struct mistakes *mistakes)
{
    struct arena scratch = {0};
    const struct spec spec = entry_spec(test, &scratch);
    const bool valid = spec_check(&spec, mistakes);
    arena_release(&scratch);
    return valid;
}

static bool define_test(struct plan *plan, const struct test_entry *test, struct mistakes *mistakes)
{
    if (strlen(test->id) > LONGEST_ID)
        return mistake(mistakes, test->row->where, "a test id is longer than the limit of %d characters",
                       LONGEST_ID);
    const struct row *earlier = text_table_put(&plan->defined, test->id, test->row);
    if (earlier)
        return report_duplicate(&plan->selected, test, earlier, mistakes);
    plan->selected.tests[plan->selected.count++] = *test;
    return !test->row->spec.file || check_test(test, mistakes);
}

/* Only the first mistake in a row is reported: its other tests would mostly repeat it. */
static void define_tests(struct plan *plan, const struct row_list *rows, struct mistakes *mistakes)
{
    plan->selected.tests = xcalloc(rows->test_count + 1, sizeof *plan->selected.tests);
    struct strbuf id = {0};
    for (size_t r = 0; r < rows->count && !mistakes_are_full(mistakes); r++) {
        struct test_entry test = {.row = rows->rows[r]};
        for (bool good = true; good && test.index < test.row->test_count; test.index++) {
            strbuf_truncate(&id, 0);
            row_write_id(test.row, test.index, &id);
            test.id = arena_strdup(&plan->arena, strbuf_text(&id));
            good = define_test(plan, &test, mistakes);
        }
    }
    strbuf_release(&id);
}

static void select_tests(struct plan *plan, const struct plan_request *request, struct mistakes *mistakes)
{
    struct plan_request expanded = *request;
    expanded.filters = list_expand(request->filters, &plan->arena, mistakes);
    expanded.excludes = list_expand(request->excludes, &plan->arena, mistakes);
    if (mistakes->count == 0 && request->filters.count > 0 && expanded.filters.count == 0)
        mistake(mistakes, (struct location){.file = request->filters.items[0] + 1},
                "the list is empty, so --filter selects no test");
    if (mistakes->count == 0)
        select_by_filters(&plan->selected, &expanded, mistakes);
    if (mistakes->count == 0 && request->fuzz)
        select_generated(&plan->selected, &request->settings, mistakes);
    if (mistakes->count == 0 && request->settings.count > 0)
        select_with_settings(&plan->selected, &request->settings, &plan->arena, mistakes);
    for (size_t i = 0; i < request->settings.count; i++)
        plan->hash = hash_text(plan->hash, request->settings.items[i]);
    for (size_t i = 0; i < plan->selected.count; i++) {
        const struct test_entry *test = &plan->selected.tests[i];
        plan->hash = hash_text(plan->hash, test->id);
        if (test->row->setting_count > 0)
            text_table_put(&plan->defined, test->id, test->row);
    }

    if (request->shard > request->shards)
        mistake(mistakes, (struct location){0}, "there is no shard %" PRIu32 " of %" PRIu32, request->shard,
                request->shards);
    else if (request->shard > 0)
        select_shard(&plan->selected, request->shard, request->shards);
}

static struct plan *finish(struct plan *plan, struct row_list *rows, const struct plan_request *request,
                           struct mistakes *mistakes)
{
    plan->hash = rows->hash;
    if (rows->test_count <= MOST_TESTS)
        define_tests(plan, rows, mistakes);
    free(rows->rows);
    if (mistakes->count == 0)
        select_tests(plan, request, mistakes);
    /* Checking is most of the time of loading, so built-in tests are checked only once they are selected. */
    for (size_t i = 0; i < plan->selected.count && mistakes->count == 0; i++)
        if (!plan->selected.tests[i].row->spec.file)
            check_test(&plan->selected.tests[i], mistakes);
    if (mistakes->count == 0)
        return plan;
    plan_free(plan);
    return NULL;
}

struct plan *plan_load(const struct plan_request *request, struct strbuf *error)
{
    struct plan *plan = xcalloc(1, sizeof *plan);
    struct mistakes mistakes = {.text = error};
    struct row_list rows = {0};
    sources_read(&request->paths, &plan->arena, &rows, &mistakes);
    return finish(plan, &rows, request, &mistakes);
}

struct plan *plan_load_text(const struct plan_request *request, const char *name, const char *text,
                            size_t length, struct strbuf *error)
{
    struct plan *plan = xcalloc(1, sizeof *plan);
    struct mistakes mistakes = {.text = error};
    struct row_list rows = {0};
    const struct case_file file = {arena_strdup(&plan->arena, name), embedded_find(name) != NULL, text,
                                   length};
    case_file_read(&file, &plan->arena, &rows, &mistakes);
    return finish(plan, &rows, request, &mistakes);
}

void plan_free(struct plan *plan)
{
    if (!plan)
        return;
    free(plan->selected.tests);
    text_table_release(&plan->defined);
    arena_release(&plan->arena);
    free(plan);
}

size_t plan_count(const struct plan *plan)
{
    return plan->selected.count;
}

const char *plan_id(const struct plan *plan, size_t index)
{
    return plan->selected.tests[index].id;
}

const char *plan_suite_about(const struct plan *plan, size_t index)
{
    return plan->selected.tests[index].row->suite_about;
}

const char *plan_filter_id(const struct plan *plan, size_t index, struct arena *arena)
{
    struct strbuf id = {0};
    row_write_id(plan->selected.tests[index].row, plan->selected.tests[index].index, &id);
    const char *copy = arena_strdup(arena, strbuf_text(&id));
    strbuf_release(&id);
    return copy;
}

const struct spec *plan_spec(const struct plan *plan, size_t index, struct arena *arena)
{
    struct spec *spec = arena_alloc(arena, 1, sizeof *spec);
    *spec = entry_spec(&plan->selected.tests[index], arena);
    return spec;
}

bool plan_defines(const struct plan *plan, const char *id)
{
    return text_table_get(&plan->defined, id) != NULL;
}

uint64_t plan_fingerprint(const struct plan *plan)
{
    static const char folder[] = "kernels/";
    uint64_t hash = plan->hash;
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (strncmp(file->path, folder, sizeof folder - 1) == 0)
            hash = hash_bytes(hash, file->text, file->length);
    return hash;
}

uint64_t plan_first_fingerprint(const struct plan *plan)
{
    return hash_first_kernels(plan->hash);
}
