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
        return grave(VERDICT_CRASH, rule, version,
                     "A driver reports an error, and does not end the process.");
    case SYMPTOM_HANG:
        return grave(VERDICT_TIMEOUT, rule, version, "Every call returns.");
    }
    return (struct judgement){.verdict = VERDICT_ERROR};
}

static json_t *rule_to_json(const struct rule *rule)
{
    json_t *json = json_pack("{ss so}", "type", rule_class_names[rule->type], "text", json_text(rule->text));
    if (rule->link && *rule->link) {
        struct strbuf link = {0};
        const char *page = rule->since > 300 ? API_FROM_3_1 "#" : API_3_0 "#";
        strbuf_printf(&link, "%s%s", strstr(rule->link, "://") ? "" : page, rule->link);
        json_object_set_new(json, "link", json_text(strbuf_text(&link)));
        strbuf_release(&link);
    }
    return json;
}

json_t *judge_to_json(const struct observation *observation, uint64_t version)
{
    const struct judgement judgement = judge(observation, version);
    json_t *result = json_pack("{ss so}", "verdict", verdict_name(judgement.verdict), "message",
                               json_text(observation->message));
    if (observation->symptom == SYMPTOM_NONE)
        return result;
    json_object_set_new(result, "symptom", json_string(symptom_name(observation->symptom)));
    if (observation->call)
        json_object_set_new(result, "call", json_text(observation->call));
    if (observation->call && observation->symptom != SYMPTOM_CRASH && observation->symptom != SYMPTOM_HANG)
        json_object_set_new(result, "code", json_string(show_code(observation->code).text));
    if (judgement.verdict != VERDICT_SKIP && judgement.verdict != VERDICT_ERROR)
        json_object_set_new(result, "rule", rule_to_json(&judgement.rule));
    return result;
}
