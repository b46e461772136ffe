#include "model/impact.h"

#include "model/codes.h"
#include "model/result.h"
#include "model/spec.h"
#include "model/value.h"

#include <string.h>

const char *const impact_names[] = {"", "validation", "refusal", "crash", "wrong-result", NULL};

/* A valid call can meet a shortage, or a command that failed before it. */
static bool means_invalid_call(cl_int code)
{
    return code != CL_SUCCESS && code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST &&
           !is_resource_error(code);
}

/* Whether an `expect`, anywhere within the value, has the error of an invalid call. */
static bool expects_invalid_call(const struct value *value, bool in_expect) /* NOLINT(misc-no-recursion) */
{
    if (!value)
        return false;
    /* A call step is a KEY_MAP, whose entries have names of their own and hold errors as text. */
    const char *name = value->name ? value->name : value->key->name;
    in_expect = in_expect || (name && strcmp(name, "expect") == 0);
    for (size_t i = 0; i < value->count; i++)
        if (expects_invalid_call(value->items[i], in_expect))
            return true;
    return in_expect && value->text && means_invalid_call(code_named(value->text));
}

static bool names_invalid_call(const char *text)
{
    for (const struct error_code *error = error_codes; error->name; error++)
        if (means_invalid_call(error->code) && strstr(text, error->name))
            return true;
    return strstr(text, " is refused") != NULL;
}

const char *expected_codes(const struct result *result)
{
    static const char words[] = ", expected ";
    const char *at = result->symptom == SYMPTOM_WRONG_CODE ? strstr(result->message, words) : NULL;
    return at ? at + strlen(words) : "";
}

enum impact impact_of(const struct result *result, const struct spec *spec)
{
    if (verdict_severity(result->verdict) == 0 || result->verdict == VERDICT_ERROR)
        return IMPACT_NONE;
    const char *expected = expected_codes(result);
    switch (result->symptom) {
    case SYMPTOM_NONE:
        return IMPACT_NONE;
    case SYMPTOM_WRONG_DATA:
        return IMPACT_WRONG_RESULT;
    case SYMPTOM_CRASH:
    case SYMPTOM_HANG:
        return (spec ? expects_invalid_call(spec->keys, false) : names_invalid_call(result->rule.text))
                   ? IMPACT_VALIDATION
                   : IMPACT_CRASH;
    case SYMPTOM_WRONG_CODE:
        return strcmp(result->code, "CL_SUCCESS") == 0 || names_invalid_call(expected) ? IMPACT_VALIDATION
                                                                                       : IMPACT_REFUSAL;
    default:
        return IMPACT_REFUSAL;
    }
}
