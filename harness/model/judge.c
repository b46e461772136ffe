#include "model/judge.h"

#include "base/strbuf.h"
#include "model/codes.h"

#include <string.h>

#define API_3_0 "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_API.html"
#define API_FROM_3_1 "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html"

static struct rule robustness(const char *text)
{
    return (struct rule){.type = RULE_ROBUSTNESS, .text = text};
}

static bool is_in_force(const struct rule *rule, uint64_t version)
{
    return rule->type == RULE_REQUIRED && version >= rule->since && (!rule->until || version <= rule->until);
}

/* For what no driver may do: the stated rule where that binds this device, and robustness otherwise. */
static struct judgement grave(enum verdict verdict, const struct rule *rule, uint64_t version,
                              const char *fallback)
{
    const bool binds = rule->type == RULE_REQUIRED ? is_in_force(rule, version) : rule->text != NULL;
    return (struct judgement){verdict, binds ? *rule : robustness(fallback)};
}

/* A wrong code or value fails only where the specification or the user's own case rules it out. */
static struct judgement judge_answer(const struct observation *seen, uint64_t version)
{
    const struct rule *rule = &seen->rule;
    if (rule->type == RULE_CASE)
        return (struct judgement){VERDICT_FAIL, *rule};
    if (seen->symptom == SYMPTOM_WRONG_CODE && is_resource_error(seen->code))
        return (struct judgement){
            VERDICT_WARN,
            robustness(
                "A resource error is permitted from any call, but here it hides the expected result.")};
    if (is_in_force(rule, version))
        return (struct judgement){VERDICT_FAIL, *rule};

    struct rule advice = *rule;
    advice.type = RULE_ROBUSTNESS;
    return (struct judgement){VERDICT_WARN, advice};
}

static struct judgement judge_refusal(const struct observation *seen)
{
    if (!seen->modest)
        return (struct judgement){
            VERDICT_WARN,
            robustness("Work within the advertised limits should run, though a driver may refuse it.")};
    if (seen->rule.type == RULE_CASE)
        return (struct judgement){VERDICT_FAIL, seen->rule};
    return (struct judgement){
        VERDICT_FAIL,
        robustness("Work that runs alone and is below an eighth of every limit is not refused for good.")};
}

struct judgement judge(const struct observation *observation, uint64_t version)
{
    const struct rule *rule = &observation->rule;
    if (observation->injected)
        return (struct judgement){
            VERDICT_FAIL,
            {.type = RULE_INJECTED,
             .text = "The case injected this error itself: it is no finding against the driver."}};
    switch (observation->symptom) {
    case SYMPTOM_NONE:
        return (struct judgement){.verdict = VERDICT_PASS};
    case SYMPTOM_UNSUPPORTED:
        return (struct judgement){.verdict = VERDICT_SKIP};
    case SYMPTOM_MISTAKE:
        break;
    case SYMPTOM_DEGRADED:
        return (struct judgement){VERDICT_WARN,
                                  rule->type == RULE_ROBUSTNESS || rule->type == RULE_CASE
                                      ? *rule
                                      : robustness("This is permitted, but it hurts applications.")};
    case SYMPTOM_WRONG_CODE:
    case SYMPTOM_WRONG_VALUE:
        return judge_answer(observation, version);
    case SYMPTOM_REFUSED:
        return judge_refusal(observation);
    case SYMPTOM_WRONG_DATA:
        return grave(VERDICT_FAIL, rule, version, "Data is not lost or changed without an error.");
    case SYMPTOM_BUILD:
        return grave(VERDICT_FAIL, rule, version, "A valid program builds.");
    case SYMPTOM_LEAK:
        return grave(VERDICT_FAIL, rule, version, "What was released is given back.");
    case SYMPTOM_NO_RECOVERY:
        return grave(VERDICT_FAIL, rule, version, "After a release, work that fits runs again.");
    case SYMPTOM_CRASH:
        return grave(
            VERDICT_CRASH, rule, version,
            "No call ends the process. A valid one does its work or reports a lack of resources, and an "
            "invalid one returns an error.");
    case SYMPTOM_HANG:
        return grave(VERDICT_TIMEOUT, rule, version, "Every call returns.");
    }
    return (struct judgement){.verdict = VERDICT_ERROR};
}

static struct rule with_whole_link(struct rule rule, struct arena *arena)
{
    const char *link = rule.link ? rule.link : "";
    const char *page = rule.since > 300 ? API_FROM_3_1 "#" : API_3_0 "#";
    return (struct rule){.type = rule.type,
                         .text = arena_strdup(arena, rule.text ? rule.text : ""),
                         .link =
                             arena_printf(arena, "%s%s", !*link || strstr(link, "://") ? "" : page, link)};
}

struct result *judge_result(const struct observation *observation, uint64_t version)
{
    const struct judgement judgement = judge(observation, version);
    const enum symptom symptom = observation->symptom;
    struct result *result = result_from_json(NULL, 0);
    struct arena *arena = &result->arena;
    result->verdict = judgement.verdict;
    result->symptom = symptom;
    result->message = arena_strdup(arena, observation->message ? observation->message : "");
    if (symptom == SYMPTOM_NONE)
        return result;
    if (observation->call)
        result->call = arena_strdup(arena, observation->call);
    if (observation->call && symptom != SYMPTOM_CRASH && symptom != SYMPTOM_HANG)
        result->code = arena_strdup(arena, show_code(observation->code).text);
    result->has_rule = judgement.verdict != VERDICT_SKIP && judgement.verdict != VERDICT_ERROR;
    if (result->has_rule)
        result->rule = with_whole_link(judgement.rule, arena);
    return result;
}

struct result *result_observed(enum symptom symptom, const char *format, ...)
{
    struct strbuf message = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&message, format, arguments);
    va_end(arguments);
    const struct observation observation = {
        .symptom = symptom,
        .rule = robustness("A driver must not take down the process that uses it."),
        .message = strbuf_text(&message),
    };
    struct result *result = judge_result(&observation, 0);
    strbuf_release(&message);
    return result;
}
