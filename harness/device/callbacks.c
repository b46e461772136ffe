#include "device/callbacks.h"

#include <string.h>

static void log_callback(struct callback_log *log, cl_int status)
{
    static _Atomic int32_t total;
    if (!log)
        return;
    log->status = status;
    log->after = total++;
    log->calls++;
}

/* A reproducer has the same text, and so makes the same calls. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "reports/templates/prelude/on_build_query.c"
#include "reports/templates/prelude/on_error.c"
#include "reports/templates/prelude/on_event.c"
#include "reports/templates/prelude/on_event_enqueue.c"
#include "reports/templates/prelude/on_event_profile.c"
#include "reports/templates/prelude/on_event_query.c"
#include "reports/templates/prelude/on_event_retain.c"
#include "reports/templates/prelude/on_event_signal.c"
#include "reports/templates/prelude/on_free.c"
#include "reports/templates/prelude/on_object.c"
/* NOLINTEND(bugprone-suspicious-include) */

#define FUNCTION(name) #name, (void *)(name)

static const struct callback_function plain[] = {
    [CALLBACK_CONTEXT_ERROR] = {CALLBACK_CONTEXT_ERROR, NULL, FUNCTION(on_error)},
    [CALLBACK_CONTEXT] = {CALLBACK_CONTEXT, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_MEMORY] = {CALLBACK_MEMORY, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_PROGRAM] = {CALLBACK_PROGRAM, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_EVENT] = {CALLBACK_EVENT, NULL, FUNCTION(on_event)},
    [CALLBACK_SVM_FREE] = {CALLBACK_SVM_FREE, NULL, FUNCTION(on_free)}};

static const struct callback_function active[] = {{CALLBACK_EVENT, "query", FUNCTION(on_event_query)},
                                                  {CALLBACK_EVENT, "profile", FUNCTION(on_event_profile)},
                                                  {CALLBACK_EVENT, "retain", FUNCTION(on_event_retain)},
                                                  {CALLBACK_EVENT, "signal", FUNCTION(on_event_signal)},
                                                  {CALLBACK_EVENT, "enqueue", FUNCTION(on_event_enqueue)},
                                                  {CALLBACK_PROGRAM, "query", FUNCTION(on_build_query)}};

enum {
    FIRST_ACTIVE = 2,
    ACTIVE_COUNT = sizeof active / sizeof *active
};

uint64_t callback_with_action(enum callback_type type, const char *action)
{
    for (size_t k = 0; k < ACTIVE_COUNT; k++)
        if (active[k].type == type && strcmp(active[k].action, action) == 0)
            return FIRST_ACTIVE + k;
    return 0;
}

const struct callback_function *callback_function(enum callback_type type, uint64_t number)
{
    return number - FIRST_ACTIVE < ACTIVE_COUNT ? &active[number - FIRST_ACTIVE] : &plain[type];
}
