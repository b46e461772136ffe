/* What becomes of a failed call or event: a retry, a restart, a probe's answer or an observation. */
#include "base/clock.h"
#include "device/recorder.h"
#include "device/state.h"

#include <math.h>
#include <string.h>

enum {
    MOST_DOUBLINGS = 6
};

const char *const remedy_names[] = {"drain",       "release", "smaller-group", "smaller-size", "new-queue",
                                    "new-context", NULL};

static bool is_retried(const struct retry_policy *policy, const struct failure *failure)
{
    /* A refusal under another name, such as CL_MAP_FAILURE, goes as CL_OUT_OF_RESOURCES does. */
    const cl_int code =
        failure->refusal && !is_resource_error(failure->code) ? CL_OUT_OF_RESOURCES : failure->code;
    for (size_t i = 0; i < policy->error_count; i++)
        if (policy->errors[i] == code)
            return failure->ladder.refusals + 1 < policy->attempts;
    return false;
}

static bool can_help(const struct test *test, const struct failure *failure, enum remedy remedy)
{
    if (remedy == REMEDY_SMALLER_GROUP)
        return test->execution->group_scales && test->outcome.largest_group > 1 &&
               strcmp(failure->call, "clEnqueueNDRangeKernel") == 0;
    return remedy != REMEDY_SMALLER_SIZE || test->execution->size_scales;
}

/* The next remedy that can help. Past the end of the list it is the last that can, and failing that a drain.
 */
static struct retry next_retry(const struct test *test, const struct failure *failure)
{
    const struct retry_policy *policy = &test->execution->policy;
    struct retry retry = {failure->call,     failure->code, failure->injected,
                          failure->in_event, REMEDY_DRAIN,  failure->ladder};
    retry.ladder.refusals++;
    for (size_t rung = 0; rung < policy->remedy_count; rung++) {
        if (!can_help(test, failure, policy->remedies[rung]))
            continue;
        retry.remedy = policy->remedies[rung];
        if (rung >= failure->ladder.rung) {
            retry.ladder.rung = rung + 1;
            break;
        }
    }
    /* A failed command leaves its context in an unknown state, and may have done part of its work. */
    if (failure->in_event && retry.remedy != REMEDY_SMALLER_GROUP && retry.remedy != REMEDY_SMALLER_SIZE)
        retry.remedy = REMEDY_NEW_CONTEXT;
    return retry;
}

void retry_wait(struct session *session, const struct execution *execution, const struct retry *retry)
{
    const double end = clock_now() + ldexp(execution->policy.backoff,
                                           (int)min_u64(retry->ladder.refusals - 1, MOST_DOUBLINGS));
    while (clock_now() < end) {
        clock_sleep(fmin(end - clock_now(), 0.1));
        session->trace->progress++;
    }
}

void retry_record(struct session *session, struct execution *execution, const struct retry *retry,
                  cl_int code)
{
    pthread_mutex_lock(&session->lock);
    *(retry->injected ? &execution->injected_retries : &execution->real_retries) += 1;
    pthread_mutex_unlock(&session->lock);
    const bool refused = is_resource_error(code) || code == retry->code;
    const char *outcome = code == CL_SUCCESS ? "recovered" : refused ? "refused" : "failed";
    const struct shown error = show_code(retry->code);
    const struct retry_record record = {.call = retry->call,
                                        .error = error.text,
                                        .injected = retry->injected,
                                        .in_event = retry->in_event,
                                        .attempt = retry->ladder.refusals,
                                        .remedy = remedy_names[retry->remedy],
                                        .outcome = outcome};
    execution_record(session, execution, &(struct record){.type = RECORD_RETRY, .retry = record});
}

/* Any negative status means that a command failed. Drivers often use -1, whose name would mislead. */
static const char *show_ending(struct test *test, cl_int code, bool in_event)
{
    if (in_event && !is_resource_error(code) && code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        return arena_printf(&test->arena, "%" PRId32, code);
    return arena_strdup(&test->arena, show_code(code).text);
}

static void observe_failure(struct test *test, const struct failure *failure)
{
    const struct rule rule = valid_call_rule(test, failure->call);
    const uint32_t attempts = failure->ladder.refusals + 1;
    const char *how = failure->in_event  ? "ended with the status"
                      : failure->refusal ? "was refused with"
                                         : "failed with";
    recorder_expect_codes(test, failure, failure->entry, &(cl_int){CL_SUCCESS}, 1);
    test_observe(test, failure->refusal ? SYMPTOM_REFUSED : SYMPTOM_WRONG_CODE, &rule, "%s %s %s%s%s",
                 failure->call, how, show_ending(test, failure->code, failure->in_event),
                 failure->injected ? " (injected)" : "",
                 attempts > 1 ? arena_printf(&test->arena, " after %" PRIu32 " attempts", attempts) : "");
    if (failure->arguments.text[0])
        test_detail(test, "%s(%s)", failure->call, failure->arguments.text);
    struct observation *seen = &test->outcome.observation;
    seen->call = failure->call;
    seen->code = failure->code;
    seen->injected = failure->injected;
    seen->modest = failure->modest;
}

static void hand_to_probe(struct test *test, const struct failure *failure)
{
    test->probed = *failure;
    for (size_t i = 0; failure->in_event && i < test->command_count; i++)
        test->commands[i].excused |= test->commands[i].probed;
}

bool failure_handle(struct test *test, const struct failure *failure, struct retry *retry)
{
    if (failure->in_event && !failure->injected)
        test_taint(test);
    if (!test_ok(test))
        return false;
    if (test->diagnosing && !test->probing) {
        test->diagnosis_failed = true;
        return false;
    }

    const bool once = test->probing && (test->probe_mode == PROBE_ONCE || test->diagnosing);
    const bool retried = !once && is_retried(&test->execution->policy, failure);
    *retry = next_retry(test, failure);
    if (retried && retry->remedy <= REMEDY_RELEASE) {
        if (retry->remedy == REMEDY_RELEASE)
            release_held_buffers(test);
        commands_drain(test);
        retry_wait(test->session, test->execution, retry);
        return true;
    }
    /* A kind that probes for a real limit must not mistake an injected error for it. */
    if (once || (test->probing && !failure->injected))
        hand_to_probe(test, failure);
    else if (retried)
        test->outcome.restart = *retry;
    else
        observe_failure(test, failure);
    return false;
}

void probe_begin(struct test *test, enum probe_mode mode)
{
    if (test->probing)
        die("a probe within a probe");
    test->probing = true;
    test->probe_mode = mode;
    test->probe_enqueues = false;
    test->probed = (struct failure){.call = "no call"};
    test->probe_start = recorder_position(test);
}

struct probe probe_end(struct test *test)
{
    test->probing = false;
    for (size_t i = test->command_count; i && test->commands[i - 1].probed; i--)
        test->commands[i - 1].probed = false;
    const struct failure *failure = &test->probed;
    return (struct probe){failure->code, failure->call, failure->in_event, failure->blocking};
}

void probe_expect(struct test *test, struct probe probe, const cl_int *codes, size_t count,
                  const struct rule *rule)
{
    if (!test_ok(test))
        return;
    for (size_t i = 0; i < count; i++) {
        if (codes[i] == probe.code) {
            test_checked_fact(test);
            return;
        }
    }
    if (rule && rule->type == RULE_REQUIRED && (rule->since || rule->until))
        recorder_need(test, rule->until ? arena_printf(&test->arena,
                                                       "version() >= %" PRIu32 " && version() <= %" PRIu32,
                                                       rule->since, rule->until)
                                        : arena_printf(&test->arena, "version() >= %" PRIu32, rule->since));
    /* Where only success will do, the calls before the one that failed are not in question. */
    const bool wants_success = count == 1 && codes[0] == CL_SUCCESS;
    recorder_expect_codes(test, &test->probed, wants_success ? test->probed.entry : test->probe_start, codes,
                          count);
    const char *wanted = "";
    for (size_t i = 0; i < count; i++)
        wanted = arena_printf(&test->arena, "%s%s%s", wanted, i ? " or " : "", show_code(codes[i]).text);
    const char *arguments = strcmp(probe.call, test->probed.call) == 0 ? test->probed.arguments.text : "";
    const bool injected = test->probed.injected && test->probed.code == probe.code;
    test_observe(test, SYMPTOM_WRONG_CODE, rule, "%s%s %s %s%s, expected %s", probe.call,
                 arguments[0] ? arena_printf(&test->arena, "(%s)", arguments) : "",
                 probe.in_event ? "ended with the status" : "returned",
                 show_ending(test, probe.code, probe.in_event), injected ? " (injected)" : "", wanted);
    if (test->diagnosing)
        return;
    test->outcome.observation.call = probe.call;
    test->outcome.observation.code = probe.code;
    test->outcome.observation.injected = injected;
}

void probe_escalate(struct test *test, struct probe probe)
{
    if (probe.code == CL_SUCCESS || !test_ok(test))
        return;
    struct failure failure = {.call = probe.call,
                              .code = probe.code,
                              .refusal = is_resource_error(probe.code),
                              .in_event = probe.in_event,
                              .modest = memory_is_modest(test, 0),
                              .ladder = test->execution->ladder};
    if (test->probed.code == probe.code)
        failure = test->probed;

    /* The call is over, so even a remedy that would only repeat it has to start the test again. */
    struct retry retry;
    if (failure_handle(test, &failure, &retry))
        test->outcome.restart = retry;
}
