/* Follows every command to its end. clFinish, and even a blocking transfer, can report success for a command
 * that failed: only its event tells. */
#include "device/state.h"

#include <stdlib.h>
#include <string.h>

/* With this many commands in flight, each further one first lets go of those that have ended. */
enum {
    UNWATCHED_COMMANDS = 32
};

enum {
    STATUS_QUERIES = 3
};

/* Where the driver will not tell, the command counts as failed, with the query's name and code. */
static cl_int status_of(const struct test *test, struct command *command)
{
    cl_int code = CL_SUCCESS;
    for (int attempt = 0; attempt < STATUS_QUERIES; attempt++) {
        cl_int status = CL_QUEUED;
        struct trace_call *query = trace_begin(test->session->trace, "clGetEventInfo", command->call);
        code =
            clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        trace_end_routine(test->session->trace, query, code);
        if (code == CL_SUCCESS)
            return status;
    }
    command->call = "clGetEventInfo";
    return code;
}

static void let_go(struct test *test, const struct command *command)
{
    release_and_judge(test,
                      &(struct object){.type = OBJECT_EVENT, .handle = command->event, .references = 1});
}

/* Lets go of a command that has ended with `status`, and handles it if it failed. */
static void conclude(struct test *test, const struct command *command, cl_int status, bool blocking)
{
    let_go(test, command);
    const bool injected = status == CL_COMPLETE && command->injected != CL_SUCCESS;
    const cl_int code = injected ? command->injected : status;
    if (code == CL_COMPLETE || command->excused || test->dependency_failed)
        return;
    const struct failure failure = {.call = command->call,
                                    .entry = command->entry,
                                    .code = code,
                                    .refusal = is_resource_error(code),
                                    .in_event = true,
                                    .blocking = blocking,
                                    .injected = injected,
                                    .modest = command->modest,
                                    .ladder = test->execution->ladder};
    const bool probing = test->probing;
    struct retry never_a_repeat;
    test->probing = probing && (command->probed || !test->probe_enqueues);
    failure_handle(test, &failure, &never_a_repeat);
    test->probing = probing;
}

enum retiring {
    RETIRE_ALL,
    RETIRE_OLDEST,    /* stop at the first that is still under way */
    RETIRE_BLOCKED,   /* all, after a blocking call that made the newest */
    RETIRE_SUCCESSES, /* leave failures for later */
};

static void retire(struct test *test, enum retiring which)
{
    size_t kept = 0;
    const size_t count = test->command_count;
    for (size_t i = 0; i < count; i++) {
        struct command command = test->commands[i];
        if (which == RETIRE_OLDEST && kept) {
            if (kept < i)
                memmove(&test->commands[kept], &test->commands[i], (count - i) * sizeof command);
            kept += count - i;
            break;
        }
        const cl_int status = status_of(test, &command);
        const bool failed = status < CL_COMPLETE || command.injected != CL_SUCCESS;
        if (status > CL_COMPLETE || (failed && which == RETIRE_SUCCESSES))
            test->commands[kept++] = command;
        else
            conclude(test, &command, status, which == RETIRE_BLOCKED && i == count - 1);
    }
    test->command_count = kept;
}

void commands_retire(struct test *test)
{
    retire(test, RETIRE_ALL);
}

/* A wait may never end while a user event is unset, or after one has been failed. */
static bool may_wait(const struct test *test)
{
    return !test->unset_events && !test->dependency_failed;
}

/* Nothing is judged here: the command's status tells what became of it. */
static void wait_for(struct test *test, struct command command)
{
    if (status_of(test, &command) <= CL_COMPLETE)
        return;
    struct trace_call *wait = trace_begin(test->session->trace, "clWaitForEvents", command.call);
    trace_end(test->session->trace, wait, clWaitForEvents(1, &command.event));
}

/* A blocking write may return once the driver has a copy of the data. Where a test writes faster than the
 * device takes it in, those copies would pile up in host memory. */
static void catch_up(struct test *test)
{
    if (test->command_count > UNWATCHED_COMMANDS && may_wait(test))
        wait_for(test, test->commands[test->command_count - 1]);
}

void command_follow(struct test *test, const struct call *call, cl_event event, bool modest, uint32_t entry)
{
    const char *name = call_rows[call->id].name;
    const bool injected = injection_strikes(test, name, true);
    test->session->live_objects++;
    test->commands =
        grow(test->commands, test->command_count, &test->command_capacity, sizeof *test->commands);
    test->commands[test->command_count++] = (struct command){
        .event = event,
        .call = name,
        .queue = call->arguments[0].object,
        .entry = entry,
        .modest = modest,
        .probed = test->probing,
        .injected = injected ? test->execution->injection.error : CL_SUCCESS,
    };
    if (call_blocks(call)) {
        catch_up(test);
        retire(test, RETIRE_BLOCKED);
    } else if (test->command_count > UNWATCHED_COMMANDS) {
        retire(test, RETIRE_OLDEST);
    }
}

void event_unfollow(struct test *test, const struct object *event)
{
    size_t kept = 0;
    for (size_t i = 0; i < test->command_count; i++)
        if (test->commands[i].event == event->handle)
            let_go(test, &test->commands[i]);
        else
            test->commands[kept++] = test->commands[i];
    test->command_count = kept;
}

void commands_must_have_ended(struct test *test, const struct object *queue)
{
    static const struct rule rule = {RULE_REQUIRED,
                                     "clFinish returns only when all of the queue's commands have completed.",
                                     "clFinish", 0, 0};
    commands_retire(test);
    for (size_t i = 0; i < test->command_count && !test->dependency_failed; i++)
        if (test->commands[i].queue == queue && !test->commands[i].excused)
            test_observe(test, SYMPTOM_WRONG_VALUE, &rule,
                         "clFinish returned, and the event of %s has not completed", test->commands[i].call);
}

void commands_drain(struct test *test)
{
    if (test->outcome.abandoned || !may_wait(test))
        return;
    struct trace *trace = test->session->trace;
    for (const struct object *queue = test->queues; queue; queue = queue->next) {
        struct trace_call *flush = trace_begin(trace, "clFlush", "");
        trace_end_routine(trace, flush, clFlush(queue->handle));
    }
    for (const struct object *queue = test->queues; queue; queue = queue->next) {
        struct trace_call *finish = trace_begin(trace, "clFinish", "");
        trace_end(trace, finish, clFinish(queue->handle));
    }
    /* Those of a released queue may still use the test's host memory. */
    for (size_t i = 0; i < test->command_count; i++)
        if (!test->commands[i].queue)
            wait_for(test, test->commands[i]);
    retire(test, RETIRE_SUCCESSES);
}

void commands_release(struct test *test)
{
    for (size_t i = 0; i < test->command_count; i++)
        let_go(test, &test->commands[i]);
    free(test->commands);
    test->commands = NULL;
    test->command_count = 0;
    test->command_capacity = 0;
}

void test_finish(struct test *test)
{
    if (!test_ok(test) || !test->command_count)
        return;
    /* A command may wait for one in another queue, which need not start before that queue is flushed. */
    for (struct object *queue = test->queues; queue; queue = queue->next)
        queue_flush(test, (struct queue *)queue);
    if (may_wait(test)) {
        for (size_t i = 0; i < test->command_count && test_ok(test); i++)
            wait_for(test, test->commands[i]);
        commands_retire(test);
        for (struct object *queue = test->queues; queue; queue = queue->next)
            queue_finish(test, (struct queue *)queue);
    }
    commands_retire(test);
}
