#include "supervisor/triage/interrupted.h"

#include <stdlib.h>
#include <string.h>

/* Every test that was started, in the places of `ids`. One that is done with has an empty outcome. */
struct interrupted_tests {
    struct text_table ids;
    struct interrupted *entries;
    size_t capacity;
    size_t taken;
};

static void note_test(struct interrupted_tests *tests, struct record *record)
{
    const size_t count = tests->ids.count;
    const size_t place = record->type == RECORD_START ? text_table_place(&tests->ids, record->id)
                                                      : text_table_get_place(&tests->ids, record->id);
    if (place == SIZE_MAX)
        return;
    if (place == count) {
        tests->entries = grow(tests->entries, count, &tests->capacity, sizeof *tests->entries);
        tests->entries[place] = (struct interrupted){0};
    }
    struct interrupted *entry = &tests->entries[place];
    const bool is_final = record->type == RECORD_RESULT;
    if (record->type == RECORD_START || (is_final && !*record->result->signature)) {
        job_outcome_release(&entry->outcome);
    } else if (record->type == RECORD_MEASUREMENT) {
        record_list_add(&entry->outcome.records, record);
    } else if (record->result) {
        result_free(entry->outcome.result);
        entry->outcome.result = result_copy(record->result);
        entry->outcome.result->is_recorded = is_final;
    }
    if (record->type == RECORD_START || is_final)
        entry->twice = false;
}

void interrupted_note(struct run *run, struct record *record)
{
    for (struct target *target = run->targets; target < run->targets + run->target_count; target++) {
        if (!target->interrupted)
            target->interrupted = xcalloc(1, sizeof *target->interrupted);
        if (strcmp(target->device->label, record->device) == 0)
            note_test(target->interrupted, record);
        for (size_t i = 0; record->type == RECORD_RESUME && i < target->interrupted->ids.count; i++)
            target->interrupted->entries[i].twice = true;
    }
}

static bool find_test(const struct plan *plan, const char *id, size_t *test)
{
    for (*test = 0; *test < plan_count(plan); ++*test)
        if (strcmp(plan_id(plan, *test), id) == 0)
            return true;
    return false;
}

bool interrupted_take(struct run *run, struct interrupted *interrupted)
{
    for (size_t i = 0; i < run->target_count; i++) {
        struct interrupted_tests *tests = run->targets[i].interrupted;
        while (tests && tests->taken < tests->ids.count) {
            const char *id = tests->ids.texts[tests->taken];
            *interrupted = tests->entries[tests->taken++];
            interrupted->pick.target = i;
            const struct result *result = interrupted->outcome.result;
            if (result && !text_table_get(&run->targets[i].findings, result->signature) &&
                find_test(run->plan, id, &interrupted->pick.test))
                return true;
            job_outcome_release(&interrupted->outcome);
        }
    }
    return false;
}

void interrupted_free(struct interrupted_tests *tests)
{
    if (!tests)
        return;
    for (size_t i = tests->taken; i < tests->ids.count; i++)
        job_outcome_release(&tests->entries[i].outcome);
    text_table_release(&tests->ids);
    free(tests->entries);
    free(tests);
}
