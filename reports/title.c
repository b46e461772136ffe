/* The titles of findings (reports/wording.h). */
#include "model/backtrace.h"
#include "model/query_name.h"
#include "reports/wording.h"

#include <string.h>

enum {
    LONGEST_TITLE = 200
};

const char *finding_tag(const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    return test->result->impact && test->verdict != VERDICT_WARN ? impact_names[test->result->impact]
                                                                 : verdict_name(test->verdict);
}

/* A wait has no part in what goes wrong during it. */
static const char *culprit(const struct result *result)
{
    return strcmp(result->call, "clWaitForEvents") == 0 || strcmp(result->call, "clFinish") == 0
               ? "a queued command"
               : result->call;
}

static const char *title_of_crash(const struct result *result, const char *given, struct arena *arena)
{
    const struct assertion assertion = assertion_in(result->output, arena);
    if (assertion.function)
        return arena_printf(arena, "the assertion '%.80s' fails in %.80s", assertion.expression,
                            assertion.function);
    const struct text_list frames = backtrace_of_driver(result->backtrace);
    const char *symbol =
        frames.count && !frame_is_runtime(frames.items[0]) ? frame_parse(frames.items[0], arena).symbol : "";
    return arena_printf(arena, "%s crashes with %s%s%.*s%s", culprit(result), result->signal,
                        *symbol ? " in " : "", (int)strcspn(symbol, " ("), symbol, given);
}

static const char *aftermath(const struct result *result, struct arena *arena)
{
    if (result->symptom != SYMPTOM_DEGRADED)
        return result->symptom == SYMPTOM_HANG ? "the driver hangs" : "data or work is lost";
    if (*result->signal)
        return arena_printf(arena, "the driver crashes with %s", result->signal);
    return *result->code ? arena_printf(arena, "the work ends in %s", result->code)
                         : "the driver does not recover";
}

static const char *title_of(const struct result *result, struct arena *arena)
{
    const char *given = *result->cause ? arena_printf(arena, " for %s", result->cause) : "";
    const bool is_accepted = strcmp(result->code, "CL_SUCCESS") == 0;
    if (result->symptom == SYMPTOM_WRONG_DATA && *given && !result->after_earlier)
        return arena_printf(arena, "wrong data%s", given);
    const char *query = result->after_earlier ? "" : query_name_of(result, arena);
    if (*query && result->symptom == SYMPTOM_WRONG_CODE)
        return arena_printf(arena, "%s refuses %s with %s", result->call, query, result->code);
    /* A formula makes no title. */
    if (*query && strstr(result->message, "` does not hold"))
        return arena_printf(arena, "wrong answer to %s", query);
    const char *plain = result->symptom == SYMPTOM_CRASH && *given
                            ? arena_printf(arena, "%s,%s", result->message, given)
                            : result->message;
    if (!*result->call || result->after_earlier)
        return result->after_earlier ? result->message : plain;
    if (result->allocations.worst)
        return arena_printf(arena, "if an allocation in %s fails, %s", result->call,
                            aftermath(result, arena));
    /* Whatever is known of the cause, such as a checker's report, stands before these words or replaces them.
     */
    const char *death = strstr(result->message, " died of ");
    if (result->symptom == SYMPTOM_CRASH && death && death < strchrnul(result->message, ':'))
        return title_of_crash(result, given, arena);
    if (result->symptom == SYMPTOM_HANG)
        return arena_printf(arena, "%s hangs%s", culprit(result), given);
    if (is_accepted && *result->cause)
        return arena_printf(arena, "%s accepts %s", result->call, result->cause);
    if (*expected_codes(result) && !strstr(result->message, "status"))
        return arena_printf(arena, "%s returns %s%s, and not %s", result->call, result->code, given,
                            expected_codes(result));
    return plain;
}

void word_title(struct strbuf *out, const struct report_finding *finding)
{
    struct arena arena = {0};
    strbuf_add(out, finding->example->verdict == VERDICT_FLAKY ? "at times, " : "");
    word_one_line(out, title_of(finding->example->result, &arena), LONGEST_TITLE);
    /* Wrong data looks alike in all generated tests, so what is left of the program tells them apart. */
    const char *before_cause = arena_printf(&arena, " in %s: ", finding->example->kind);
    const char *cause = strstr(finding->example->result->signature, before_cause);
    if (cause && *finding->triage->program) {
        strbuf_add(out, ", reduced to: ");
        word_one_line(out, cause + strlen(before_cause), LONGEST_TITLE);
    }
    arena_release(&arena);
}
