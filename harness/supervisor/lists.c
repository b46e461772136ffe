#include "supervisor/lists.h"

#include "base/units.h"
#include "model/judge.h"
#include "supervisor/complain.h"

bool lists_load(struct run *run, struct strbuf *error)
{
    struct mistakes mistakes = {.text = error};
    id_patterns_read(&run->skips, run->request->skips, &mistakes);
    id_patterns_read(&run->flakes, run->request->flakes, &mistakes);
    for (size_t i = 0; i < run->after.count && mistakes.count == 0; i++) {
        const char *id = plan_id(run->after.plan, run->after.tests[i]);
        const struct list_line *line = id_patterns_find(&run->skips, id);
        if (line)
            mistake(&mistakes, line->where, "this line skips %s, which --after would run", id);
    }
    return mistakes.count == 0;
}

void lists_excuse_flakes(const struct run *run, struct baseline *baseline)
{
    for (size_t i = 0; i < plan_count(run->plan); i++) {
        const char *id = plan_id(run->plan, i);
        const struct list_line *line = id_patterns_find(&run->flakes, id);
        if (line)
            baseline_add_flake(baseline, (struct baseline_entry){.id = id,
                                                                 .reason = line->comment,
                                                                 .line = line->where.line,
                                                                 .file = line->where.file});
    }
}

void lists_warn_of_skip_lines(const struct run *run, const struct baseline *baseline)
{
    const struct baseline_entry *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < plan_count(run->plan); i++) {
        const struct baseline_entry *entry = baseline_find(baseline, plan_id(run->plan, i));
        if (entry && entry->verdict == VERDICT_SKIP && !id_patterns_find(&run->skips, entry->id) &&
            count++ == 0)
            first = entry;
    }
    if (!first)
        return;
    struct strbuf warning = {0};
    mistake(&(struct mistakes){.text = &warning}, (struct location){first->file, first->line, 1},
            "warning: Skip in a baseline does not keep a test from running, but --skips does. %zu test%s "
            "listed so will run, starting with %s",
            count, plural(count), first->id);
    complain(&warning);
}

struct result *lists_skip(const struct run *run, const char *id)
{
    const struct list_line *line = id_patterns_find(&run->skips, id);
    if (!line)
        return NULL;
    return result_observed(SYMPTOM_UNSUPPORTED, "skipped by %s:%" PRIu32 " (%s)%s%s", line->where.file,
                           line->where.line, line->text, line->comment[0] ? ": " : "", line->comment);
}
