#include "supervisor/triage/signature.h"

#include "model/backtrace.h"
#include "model/query_name.h"

#include <string.h>

enum {
    FAULT_FRAMES = 5,
    ABORT_FRAMES = 12 /* the top ones are often a driver's one way of giving up */
};

static void add_word(struct strbuf *text, const char *word)
{
    if (*word)
        strbuf_printf(text, "%s ", word);
}

static void add_frames(struct strbuf *site, const struct result *result, struct arena *arena)
{
    const struct text_list frames = backtrace_of_driver(result->backtrace);
    const bool is_fault = *result->signal && strcmp(result->signal, "SIGABRT") != 0;
    for (size_t i = 0; i < min_u64(frames.count, is_fault ? FAULT_FRAMES : ABORT_FRAMES); i++) {
        const struct frame frame = frame_parse(frames.items[i], arena);
        /* The addresses in a kernel's code differ with each program. */
        if (strncmp(frame.library, "lib", strlen("lib")) != 0 ||
            (i == 0 && frame_is_runtime(frames.items[i])))
            break;
        strbuf_printf(site, "%s %s+0x%" PRIx64, i ? " <" : "at", frame.library, frame.offset);
    }
}

/* Where the C library notices a damaged heap is a matter of chance. */
static bool is_heap_damage(const char *output)
{
    return strstr(output, "malloc(): ") || strstr(output, "free(): ") ||
           strstr(output, "double free or corruption") || strstr(output, "corrupted size") ||
           strstr(output, "corrupted double-linked list");
}

/* The assertion that failed, or else the driver's top frames. Empty where neither says anything. */
static struct strbuf crash_site(const struct result *result)
{
    struct strbuf site = {0};
    if (result->symptom != SYMPTOM_CRASH || is_heap_damage(result->output))
        return site;
    struct arena arena = {0};
    const struct assertion assertion = assertion_in(result->output, &arena);
    if (assertion.function) {
        strbuf_printf(&site, "at %s: ", assertion.function);
        for (const char *at = assertion.expression; *at; at++)
            if (*at != ' ')
                strbuf_add_char(&site, *at);
    } else {
        add_frames(&site, result, &arena);
    }
    arena_release(&arena);
    return site;
}

static void add_query(struct strbuf *text, const struct result *result)
{
    struct arena arena = {0};
    add_word(text, query_name_of(result, &arena));
    arena_release(&arena);
}

static void add_case(struct strbuf *text, const struct result *result, const struct pool_job *job)
{
    const struct spec *spec = job->spec;
    struct symbols symbols;
    struct param keys;
    /* There is no end to such tests, so they cannot be a finding each. */
    if (spec->is_fuzzed) {
        strbuf_printf(text, "in %s, not reduced", spec->kind->name);
        return;
    }
    /* Many seeds may share one program. */
    if (spec->kind->describe && result->symptom == SYMPTOM_BUILD && job->demand.program) {
        strbuf_printf(text, "in %s, program %" PRIx64, spec->kind->name, job->demand.program);
        return;
    }
    if (!spec->kind->cause_keys || !job_bind(job, &symbols, &keys)) {
        add_query(text, result);
        strbuf_printf(text, "in %s/%s", spec->suite, spec->name);
        return;
    }
    strbuf_printf(text, "in %s", spec->kind->name);
    for (const char *const *key = spec->kind->cause_keys; *key; key++)
        if (param_present(param_at(keys, *key)))
            strbuf_printf(text, " %s=%s", *key, as_text(param_at(keys, *key)));
}

static struct strbuf symptom_of(const struct result *result, bool with_call)
{
    struct strbuf text = {0};
    add_word(&text, verdict_name(result->verdict));
    add_word(&text, symptom_names[result->symptom]);
    if (result_was_injected(result))
        strbuf_add(&text, "injected ");
    if (with_call)
        add_word(&text, result->call);
    add_word(&text, result->code);
    add_word(&text, result->signal);
    return text;
}

char *signature_of(const struct result *result, const struct pool_job *job, const char *id)
{
    if (result->signature[0])
        return xstrdup(result->signature);
    /* Whichever test it strikes, it is one cause. */
    if (*result->host_trouble) {
        struct strbuf text = {0};
        strbuf_printf(&text, "error of the host: %s", result->host_trouble);
        return strbuf_take(&text);
    }
    struct strbuf site = job ? crash_site(result) : (struct strbuf){0};
    const char *cause = job ? job->spec->cause : "";
    /* When a driver's thread crashes, chance decides which call the test has reached. */
    struct strbuf text = symptom_of(result, !result->other_thread && !site.length && !*cause);
    /* The test that such a failure happens to strike is no part of its cause. */
    if (result->after_earlier)
        strbuf_add(&text, "after earlier tests");
    else if (site.length)
        strbuf_add(&text, strbuf_text(&site));
    else if (*cause)
        strbuf_printf(&text, "for %s", cause);
    else if (job)
        add_case(&text, result, job);
    else
        strbuf_printf(&text, "in %s", id);
    strbuf_release(&site);
    return strbuf_take(&text);
}

bool signature_needs_shrinking(const struct result *result, const struct pool_job *job)
{
    struct strbuf site = crash_site(result);
    const bool has_site = site.length > 0;
    strbuf_release(&site);
    return job->spec->kind->describe && !has_site && !result->signature[0];
}

char *signature_with_cause(const struct result *result, const struct pool_job *job, const char *cause)
{
    struct strbuf text = symptom_of(result, false);
    strbuf_printf(&text, "in %s: %s", job->spec->kind->name, cause);
    return strbuf_take(&text);
}

bool same_symptom(const struct result *result, const struct result *other)
{
    /* Where corrupted memory brings a process down, and by which signal, changes with the size. */
    if (result->symptom == SYMPTOM_CRASH)
        return other->symptom == SYMPTOM_CRASH;
    return result_went_wrong(other) && result->symptom == other->symptom &&
           strcmp(result->code, other->code) == 0;
}

bool same_failure(const struct kind *kind, const struct result *result, const struct result *other)
{
    struct strbuf site = crash_site(result);
    struct strbuf other_site = crash_site(other);
    const bool same_site = strcmp(strbuf_text(&site), strbuf_text(&other_site)) == 0;
    strbuf_release(&site);
    strbuf_release(&other_site);
    return same_symptom(result, other) && (same_site || !kind->describe);
}
