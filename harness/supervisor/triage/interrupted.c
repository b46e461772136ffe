#include "supervisor/triage/interrupted.h"

#include "worker/message.h"

#include <string.h>

/* An entry of `interrupted`, by id, has the test's `records`, and once it has one its `result`. */
static void note_test(json_t *entries, json_t *record)
{
    const char *id = field_text(record, "id");
    json_t *entry = json_object_get(entries, id);
    if (message_is(record, "start")) {
        json_object_set_new(entries, id, json_pack("{s[]}", "records"));
    } else if (message_is(record, "measurement")) {
        json_array_append(json_object_get(entry, "records"), record);
    } else if (message_is(record, "pending")) {
        json_object_set(entry, "result", json_object_get(record, "result"));
    } else if (message_is(record, "result") && json_object_get(record, "signature")) {
        json_object_set(entry, "result", record);
        json_object_del(entry, "twice");
    } else if (message_is(record, "result")) {
        json_object_del(entries, id);
    }
}

void interrupted_note(struct run *run, json_t *record)
{
    for (size_t i = 0; i < run->target_count; i++) {
        json_t *entries = run->targets[i].interrupted;
        const char *id = NULL;
        json_t *entry = NULL;
        if (strcmp(run->targets[i].device->label, field_text(record, "device")) == 0)
            note_test(entries, record);
        else if (message_is(record, "resume"))
            json_object_foreach(entries, id, entry)
                json_object_set_new(entry, "twice", json_true());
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
        const struct target *target = &run->targets[i];
        for (void *first = NULL; (first = json_object_iter(target->interrupted));) {
            const char *id = json_object_iter_key(first);
            const json_t *entry = json_object_iter_value(first);
            json_t *result = json_object_get(entry, "result");
            size_t test = 0;
            const bool is_due = json_is_object(result) &&
                                !json_object_get(target->findings, field_text(result, "signature")) &&
                                find_test(run->plan, id, &test);
            if (is_due)
                *interrupted = (struct interrupted){
                    .pick = {i, test},
                    .outcome = {json_incref(result), json_incref(json_object_get(entry, "records"))},
                    .twice = field_flag(entry, "twice")};
            json_object_del(target->interrupted, id);
            if (is_due)
                return true;
        }
    }
    return false;
}
