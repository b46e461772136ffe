/* How a call is traced, injected into, retried and judged. */
#include "device/recorder.h"
#include "device/state.h"

#include <stdlib.h>

/* A call across its attempts. */
struct attempts {
    struct test *test;
    const struct call *call;
    struct shown_arguments shown;
    bool modest;
    struct recorded_call recorded;
    struct retry retry;
};

static bool is_refusal(const struct call *call)
{
    if (call->code != CL_MAP_FAILURE || call_rows[call->id].returns != OBJECT_MAPPING)
        return is_resource_error(call->code);
    const struct object *buffer = call->arguments[1].object;
    return buffer && !(buffer->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR));
}

/* Once a command has failed, its context may answer any call with any error. */
static bool may_follow_from_failed_command(const struct test *test, const struct call *call)
{
    return call->code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
           (!is_refusal(call) && (!test->probing || test->probe_enqueues));
}

/* Takes in how an attempt ended, and tells whether to make another. */
static bool goes_again(struct attempts *attempts, bool injected)
{
    struct test *test = attempts->test;
    const struct call *call = attempts->call;
    const char *name = call_rows[call->id].name;
    if (attempts->retry.call)
        retry_record(test->session, test->execution, &attempts->retry, call->code);
    if (test->probing) {
        test->probed.call = name;
        test->probed.arguments = attempts->shown;
        test->probed.entry = attempts->recorded.index;
    }
    if (call->code == CL_SUCCESS)
        return false;
    if (call->is_handled && call->is_handled(call->code) && !test->probing && !injected)
        return false;

    if (!injected && may_follow_from_failed_command(test, call)) {
        commands_retire(test);
        if (!test_ok(test))
            return false;
    }
    const struct failure failure = {
        .call = name,
        .arguments = attempts->shown,
        .entry = attempts->recorded.index,
        .code = call->code,
        .refusal = is_refusal(call),
        .blocking = call_blocks(call),
        .injected = injected,
        .modest = attempts->modest,
        .ladder = attempts->retry.ladder,
    };
    return failure_handle(test, &failure, &attempts->retry);
}

static struct answer attempt(struct attempts *attempts, struct call *call)
{
    struct test *test = attempts->test;
    const char *name = call_rows[call->id].name;
    struct answer answer = {0};
    for (bool again = true; again;) {
        free((void *)answer.handles);
        const bool injected = injection_strikes(test, name, false);
        if (injected) {
            answer = (struct answer){.code = test->execution->injection.error};
        } else {
            struct trace_call *traced = trace_begin(test->session->trace, name, attempts->shown.text);
            allocator_watch(watch_for(test, name), name);
            answer = call_invoke(test->session, call);
            allocator_watch(NULL, NULL);
            trace_end(test->session->trace, traced, answer.code);
        }
        call->code = answer.code;
        again = goes_again(attempts, injected);
    }
    return answer;
}

static void skip_if_too_new(struct test *test, enum call_id id)
{
    const struct call_row *row = &call_rows[id];
    if (test_device(test)->version < row->since)
        test_skip(test, "%s needs OpenCL %" PRIu32 ".%" PRIu32, row->name, row->since / 100,
                  row->since / 10 % 10);
    else if (!test->session->functions[id])
        test_skip(test, "the ICD loader has no %s", row->name);
}

static void observe_null(struct test *test, const struct attempts *attempts)
{
    const struct call_row *row = &call_rows[attempts->call->id];
    const struct rule rule = {RULE_REQUIRED,
                              row->returns == OBJECT_MAPPING
                                  ? "A map that reports success returns a pointer to the region."
                                  : "A call that reports success returns a valid object.",
                              row->name, 0, 0};
    test_observe(test, SYMPTOM_WRONG_CODE, &rule, "%s(%s) reported success and gave NULL", row->name,
                 attempts->shown.text);
}

bool call_make(struct test *test, struct call *call)
{
    const enum object_type returns = call_rows[call->id].returns;
    const size_t event = parameter_of_type(call->id, PARAMETER_EVENT_OUT);
    const bool is_followed = event < MOST_PARAMETERS && call->arguments[event].number != EVENT_NONE;
    struct attempts attempts = {.test = test, .call = call, .retry.ladder = test->execution->ladder};
    struct answer answer = {0};
    skip_if_too_new(test, call->id);
    test->probe_enqueues |= test->probing && event < MOST_PARAMETERS;
    call->made = test_ok(test);
    call->code = CL_SUCCESS;
    if (call->made) {
        attempts.shown = show_arguments(call);
        attempts.modest = usage_is_modest(test, call);
        attempts.recorded = recorder_call(test, call);
        answer = attempt(&attempts, call);
    }
    const bool must_return = returns != OBJECT_CODE && returns <= OBJECT_MAPPING;
    const bool gave_null = call->made && call->code == CL_SUCCESS &&
                           ((must_return && !answer.result) || (is_followed && !answer.event));
    const bool succeeded = call->made && call->code == CL_SUCCESS && !gave_null;
    objects_take_in(test, call, &answer, succeeded);
    if (call->pointer)
        test->session->trace->has_driver_memory = true;
    recorder_return(test, call, &attempts.recorded);
    if (gave_null && call->object)
        recorder_expect_that(test, "$o != NULL", call->object);
    if (gave_null)
        observe_null(test, &attempts);
    free((void *)answer.handles);
    if (call->arguments[event].number == EVENT_KEPT)
        call->event = event_share(test, succeeded ? answer.event : NULL, attempts.recorded.entry.event);
    if (succeeded && is_followed)
        command_follow(test, call, answer.event, attempts.modest, attempts.recorded.index);
    if (succeeded && call->id == CALL_clFinish)
        commands_must_have_ended(test, call->arguments[0].object);
    if (succeeded && call->id == CALL_clWaitForEvents)
        commands_retire(test);
    return succeeded;
}

bool call_blocks(const struct call *call)
{
    return call->arguments[parameter_of_type(call->id, PARAMETER_BLOCKING)].number;
}

struct rule valid_call_rule(const struct test *test, const char *call)
{
    if (test->execution->rule.type == RULE_CASE)
        return test->execution->rule;
    return (struct rule){RULE_REQUIRED,
                         "A call with valid arguments succeeds, or reports a lack of resources.", call, 0, 0};
}
