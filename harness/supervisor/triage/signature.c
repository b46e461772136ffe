#include "supervisor/triage/signature.h"

#include "model/result.h"

#include <string.h>

static void add_field(struct strbuf *text, const json_t *result, const char *name)
{
    if (field_text(result, name)[0])
        strbuf_printf(text, "%s ", field_text(result, name));
}

static void add_cause(struct strbuf *text, const struct task *task)
{
    const struct spec *spec = task->spec;
    struct symbols symbols;
    struct param keys;
    struct strbuf error = {0};
    if (spec->kind->cause_keys && spec_bind(spec, &task->device->info, task->seed, &symbols, &keys, &error)) {
        strbuf_printf(text, "in %s", spec->kind->name);
        for (const char *const *key = spec->kind->cause_keys; *key; key++)
            if (param_present(param_at(keys, *key)))
                strbuf_printf(text, " %s=%s", *key, as_text(param_at(keys, *key)));
    } else {
        strbuf_printf(text, "in %s/%s", spec->suite, spec->name);
    }
    strbuf_release(&error);
}

char *signature_of(const json_t *result, const struct task *task)
{
    struct strbuf text = {0};
    add_field(&text, result, "verdict");
    add_field(&text, result, "symptom");
    if (result_was_injected(result))
        strbuf_add(&text, "injected ");

    /* When a driver's thread crashes, chance decides which call the test has reached. */
    if (!field_flag(result, "other_thread"))
        add_field(&text, result, "call");
    add_field(&text, result, "code");
    add_field(&text, result, "signal");
    /* The test that such a failure happens to strike is no part of its cause. */
    if (field_flag(result, "after_earlier"))
        strbuf_add(&text, "after earlier tests");
    else if (task)
        add_cause(&text, task);
    else
        strbuf_printf(&text, "in %s", field_text(result, "id"));
    return strbuf_take(&text);
}

static bool agree(const json_t *result, const json_t *other, const char *name)
{
    return strcmp(field_text(result, name), field_text(other, name)) == 0;
}

bool same_symptom(const json_t *result, const json_t *other)
{
    /* Where corrupted memory brings a process down, and by which signal, changes with the size. */
    if (result_symptom(result) == SYMPTOM_CRASH)
        return result_symptom(other) == SYMPTOM_CRASH;
    return result_went_wrong(other) && agree(result, other, "symptom") && agree(result, other, "code");
}
