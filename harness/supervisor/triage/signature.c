#include "supervisor/triage/signature.h"

#include "model/result.h"

#include <string.h>

enum {
    SITE_FRAMES = 3
};

static void add_field(struct strbuf *text, const json_t *result, const char *name)
{
    if (field_text(result, name)[0])
        strbuf_printf(text, "%s ", field_text(result, name));
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The top frames of a crash, from the first that is outside the C library. Empty where that one is in no
 * shared library of the driver: the addresses in a kernel's code differ with each program. */
static struct strbuf crash_site(const json_t *result)
{
    const json_t *frames = json_object_get(result, "backtrace");
    struct strbuf site = {0};
    for (size_t i = 0, taken = 0; i < json_array_size(frames) && taken < SITE_FRAMES; i++) {
        /* A frame reads "#2 library+0x1f symbol". */
        const char *line = json_string_value(json_array_get(frames, i));
        const char *space = line ? strchr(line, ' ') : NULL;
        if (!space || !starts_with(space, " lib"))
            break;
        if (taken == 0 && starts_with(space, " libc.so"))
            continue;
        strbuf_printf(&site, "%s%.*s", taken++ ? " <" : "at", 1 + (int)strcspn(space + 1, " "), space);
    }
    return site;
}

static void add_case(struct strbuf *text, const struct pool_job *job)
{
    const struct spec *spec = job->spec;
    struct symbols symbols;
    struct param keys;
    if (!spec->kind->cause_keys || !job_bind(job, &symbols, &keys)) {
        strbuf_printf(text, "in %s/%s", spec->suite, spec->name);
        return;
    }
    strbuf_printf(text, "in %s", spec->kind->name);
    for (const char *const *key = spec->kind->cause_keys; *key; key++)
        if (param_present(param_at(keys, *key)))
            strbuf_printf(text, " %s=%s", *key, as_text(param_at(keys, *key)));
}

static struct strbuf symptom_of(const json_t *result, bool with_call)
{
    struct strbuf text = {0};
    add_field(&text, result, "verdict");
    add_field(&text, result, "symptom");
    if (result_was_injected(result))
        strbuf_add(&text, "injected ");
    if (with_call)
        add_field(&text, result, "call");
    add_field(&text, result, "code");
    add_field(&text, result, "signal");
    return text;
}

char *signature_of(const json_t *result, const struct pool_job *job)
{
    if (field_text(result, "signature")[0])
        return xstrdup(field_text(result, "signature"));
    /* Whichever test it strikes, it is one cause. */
    if (json_object_get(result, "host_trouble")) {
        struct strbuf text = {0};
        strbuf_printf(&text, "error of the host: %s", field_text(result, "host_trouble"));
        return strbuf_take(&text);
    }
    struct strbuf site = job && job->spec->kind->describe ? crash_site(result) : (struct strbuf){0};
    /* When a driver's thread crashes, chance decides which call the test has reached. */
    struct strbuf text = symptom_of(result, !field_flag(result, "other_thread") && !site.length);
    /* The test that such a failure happens to strike is no part of its cause. */
    if (field_flag(result, "after_earlier"))
        strbuf_add(&text, "after earlier tests");
    else if (site.length)
        strbuf_add(&text, strbuf_text(&site));
    else if (job)
        add_case(&text, job);
    else
        strbuf_printf(&text, "in %s", field_text(result, "id"));
    strbuf_release(&site);
    return strbuf_take(&text);
}

bool signature_needs_shrinking(const json_t *result, const struct pool_job *job)
{
    struct strbuf site = crash_site(result);
    const bool has_site = site.length > 0;
    strbuf_release(&site);
    return job->spec->kind->describe && !has_site && !field_text(result, "signature")[0];
}

char *signature_with_cause(const json_t *result, const struct pool_job *job, const char *cause)
{
    struct strbuf text = symptom_of(result, false);
    strbuf_printf(&text, "in %s: %s", job->spec->kind->name, cause);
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

bool same_failure(const struct kind *kind, const json_t *result, const json_t *other)
{
    struct strbuf site = crash_site(result);
    struct strbuf other_site = crash_site(other);
    const bool same_site = strcmp(strbuf_text(&site), strbuf_text(&other_site)) == 0;
    strbuf_release(&site);
    strbuf_release(&other_site);
    return same_symptom(result, other) && (same_site || !kind->describe);
}
