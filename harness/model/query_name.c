#include "model/query_name.h"

#include "model/impact.h"

#include <string.h>

static const char *constant_at(const char *text, struct arena *arena)
{
    const size_t length = strncmp(text, "CL_", 3) ? 0 : strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return arena_printf(arena, "%.*s", (int)length, text);
}

const char *query_name_of(const struct result *result, struct arena *arena)
{
    if (result->symptom == SYMPTOM_WRONG_VALUE)
        return constant_at(result->message, arena);
    if (result->symptom != SYMPTOM_WRONG_CODE || *expected_codes(result) || !strstr(result->call, "Info") ||
        !result->details.count)
        return "";
    /* The first detail is the call with its arguments. */
    const char *name = strstr(result->details.items[0], "CL_");
    return name ? constant_at(name, arena) : "";
}
