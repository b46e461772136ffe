#include "device/call.h"

#include <stdio.h>

struct call call_begin(struct test *test, const char *name, const char *format, ...)
{
    struct call call = {.test = test, .name = name, .modest = memory_is_modest(test, 0)};
    call.retry.ladder = test->trial->ladder;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call.arguments, sizeof call.arguments, format, arguments);
    va_end(arguments);
    return call;
}

static bool is_refusal(const struct call *call)
{
    return is_resource_error(call->code) || call->code == call->other_refusal;
}

/* Once a command has failed, its context may answer any call with any error. */
static bool may_follow_from_failed_command(const struct call *call)
{
    const struct test *test = call->test;
    return call->code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
           (!is_refusal(call) && (!test->probing || test->probe_enqueues));
}

/* Takes in how an attempt ended, and tells whether to make another. */
static bool goes_again(struct call *call, bool injected)
{
    struct test *test = call->test;
    if (call->retry.call)
        retry_record(test->session, test->trial, &call->retry, call->code);
    if (test->probing)
        test->probed.call = call->name;
    if (call->code == CL_SUCCESS)
        return false;
    if (call->is_handled && call->is_handled(call->code) && !test->probing && !injected)
        return false;

    if (!injected && may_follow_from_failed_command(call)) {
        commands_retire(test);
        if (!test_ok(test))
            return false;
    }
    const struct failure failure = {
        .call = call->name,
        .arguments = call->arguments,
        .code = call->code,
        .refusal = is_refusal(call),
        .blocking = call->blocking,
        .injected = injected,
        .modest = call->modest,
        .ladder = call->retry.ladder,
    };
    return failure_handle(test, &failure, &call->retry);
}

bool call_attempt(struct call *call)
{
    struct test *test = call->test;
    if (call->in_flight) {
        trace_end(test->session->trace, call->in_flight, call->code);
        call->in_flight = NULL;
        if (!goes_again(call, false))
            return false;
    } else if (!test_ok(test)) {
        return false;
    }
    call->made = true;
    while (injection_strikes(test, call->name, false)) {
        call->code = test->trial->injection.error;
        if (!goes_again(call, true))
            return false;
    }
    call->code = CL_SUCCESS;
    call->event = NULL;
    call->in_flight = trace_begin(test->session->trace, call->name, call->arguments);
    return true;
}

bool call_succeeded(const struct call *call)
{
    return call->made && call->code == CL_SUCCESS;
}

struct rule valid_call_rule(const struct test *test, const char *call)
{
    if (test->trial->rule.type == RULE_CASE)
        return test->trial->rule;
    return (struct rule){RULE_REQUIRED,
                         "A call with valid arguments succeeds, or reports a lack of resources.", call, 0, 0};
}

bool call_created(struct call *call, const void *handle)
{
    struct test *test = call->test;
    if (handle)
        test->session->live_objects++;
    if (call_succeeded(call) && !handle) {
        const struct rule rule = {RULE_REQUIRED, "A call that reports success returns a valid object.",
                                  call->name, 0, 0};
        test_observe(test, SYMPTOM_WRONG_CODE, &rule, "%s(%s) reported success and gave NULL", call->name,
                     call->arguments);
    }
    return call_succeeded(call) && handle;
}

struct trace_call *release_begin(struct test *test, const char *name, const void *handle)
{
    return handle && !test->outcome.abandoned ? trace_begin(test->session->trace, name, "") : NULL;
}

void release_end(struct test *test, struct trace_call *release, cl_int code)
{
    const char *name =
        code == CL_SUCCESS ? NULL : arena_strndup(&test->arena, release->name, sizeof release->name);
    trace_end_routine(test->session->trace, release, code);
    test->session->live_objects--;
    if (!name)
        return;
    test_taint(test);
    if (is_resource_error(code)) {
        test_warn(test, "%s was refused with %s", name, show_code(code).text);
        return;
    }
    static const struct rule rule = {RULE_REQUIRED, "Releasing a valid object succeeds.",
                                     "clReleaseMemObject", 0, 0};
    test_observe(test, SYMPTOM_WRONG_CODE, &rule, "%s of a valid object failed with %s", name,
                 show_code(code).text);
}
