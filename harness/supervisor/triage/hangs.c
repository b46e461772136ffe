#include "supervisor/triage/hangs.h"

#include "model/result.h"

#include <stdlib.h>

enum {
    SURE_HANGS_ENOUGH = 2,
    HANGS_OF_ONE_CASE = 3,
    MOST_HANG_SECONDS = 600
};

static char *case_name(const struct task *task)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "%s/%s", task->spec->suite, task->spec->name);
    return strbuf_take(&name);
}

void hangs_note(struct target *target, const struct task *task, const json_t *result, bool sure)
{
    char *name = case_name(task);
    count_one(target->hung_cases, name);
    free(name);
    target->hang_seconds += field_real(result, "seconds");
    /* A case with a timeout of its own may be a probe for one particular hang, which says little of others.
     */
    if (sure && task->timeout == 0) {
        target->sure_hangs++;
        count_one(target->hung_calls, field_text(result, "call"));
    }
}

bool hangs_justify_hurry(const struct run *run, const struct target *target, const struct task *task)
{
    const struct baseline_entry *entry = baseline_find(&target->baseline, task->spec->id);
    const bool is_likely =
        target->sure_hangs >= SURE_HANGS_ENOUGH || (entry && entry->verdict == VERDICT_TIMEOUT);
    return is_likely && task->timeout == 0 && !run->limits.timeout_is_fixed;
}

bool hangs_explain(const struct target *target, const json_t *result)
{
    return field_u64(target->hung_calls, field_text(result, "call")) >= SURE_HANGS_ENOUGH;
}

json_t *hangs_rule_out(struct target *target, const struct task *task)
{
    if (target->hang_seconds < MOST_HANG_SECONDS || baseline_find(&target->baseline, task->spec->id))
        return NULL;
    char *name = case_name(task);
    const bool keeps_hanging = field_u64(target->hung_cases, name) >= HANGS_OF_ONE_CASE;
    free(name);
    if (!keeps_hanging)
        return NULL;
    target->left_out++;
    return result_observed(SYMPTOM_UNSUPPORTED,
                           "not run: hangs have cost this device over %s, and this case keeps hanging",
                           show_seconds(MOST_HANG_SECONDS).text);
}
