/* The steps for events. */
#include "kinds/steps/family.h"

#include "kinds/steps/record.h"

enum {
    STATUS_PENDING,
    STATUS_COMPLETE,
    STATUS_FAILED
};

static const char *const status_names[] = {"pending", "complete", "failed", NULL};

static void read_user_event(struct reader *reader, struct step *step)
{
    step->makes_user_event = true;
    step->made = reader_define(reader, step, param_at(step->keys, "name"), VARIABLE_EVENT);
    order_user_event(reader, step);
}

static void run_user_event(struct interpreter *interpreter, const struct step *step)
{
    replace_event(interpreter, step->made, event_create_user(interpreter->test));
}

static void read_signal(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "event");
    step->subject = reader_find(reader, name, TYPE_BIT(VARIABLE_EVENT));
    order_signal(reader, step, name, as_error(param_at(step->keys, "status")) != CL_SUCCESS);
}

static void run_signal(struct interpreter *interpreter, const struct step *step)
{
    event_set_user(interpreter->test, run_handle(interpreter, step->subject)->event,
                   as_error(param_at(step->keys, "status")));
    if (step->flushes_all && interpreter->script->has_queues)
        run_on_queues(interpreter, queue_flush);
}

static void read_wait(struct reader *reader, struct step *step)
{
    read_events(reader, step, param_at(step->keys, "events"));
    order_wait(reader, step);
    if (step->list_count == 0 && step_must_be_possible(step))
        reader_fail(reader, step->keys, "there is no event to wait for");
}

static void run_wait(struct interpreter *interpreter, const struct step *step)
{
    event_wait(interpreter->test, events_of(interpreter, step), step->list_count);
}

static void read_status(struct reader *reader, struct step *step)
{
    step->subject = reader_find(reader, param_at(step->keys, "event"), TYPE_BIT(VARIABLE_EVENT));
    if (!reader_ok(reader))
        return;
    const struct state *event = reader_state(reader, step->subject);
    const bool held = (event->holding & reader->unset) != 0;
    const bool awaited = event->gate || event->maker->settles || event->maker->index < reader->awaited;
    const bool pending = as_choice(param_at(step->keys, "is")) == STATUS_PENDING;
    if (pending && !held)
        reader_fail(reader, step->keys, "no user event holds `%s` back, so it may have ended already",
                    step->subject->name);
    if (!pending && (!awaited || (held && !(event->holding & reader->failed))))
        reader_fail(reader, step->keys, "no earlier step waits for `%s`, so it may not have ended yet",
                    step->subject->name);
    reader->script->checks = true;
}

static void run_status(struct interpreter *interpreter, const struct step *step)
{
    struct param wanted = param_at(step->keys, "is");
    static const long double bounds[][2] = {
        [STATUS_PENDING] = {CL_RUNNING, INT32_MAX}, [STATUS_FAILED] = {INT32_MIN, -1}};
    cl_int *answer = (cl_int *)run_room(interpreter, step, sizeof *answer);
    call_make(interpreter->test,
              &(struct call){CALL_clGetEventInfo,
                             .arguments = {OBJECT(run_handle(interpreter, step->subject)->event),
                                           NUMBER(CL_EVENT_COMMAND_EXECUTION_STATUS), NUMBER(sizeof *answer),
                                           BYTES(answer, sizeof *answer)}});
    const cl_int status = *answer;
    int32_t seen = STATUS_FAILED;
    if (status >= CL_COMPLETE)
        seen = status == CL_COMPLETE ? STATUS_COMPLETE : STATUS_PENDING;
    if (seen == as_choice(wanted))
        test_checked_fact(interpreter->test);
    else if (is_resource_error(status))
        test_finish(interpreter->test);
    if (seen == as_choice(wanted))
        return;
    recorder_expect_between(interpreter->test, answer, sizeof *answer, NUMBER_SIGNED,
                            bounds[as_choice(wanted)][0], bounds[as_choice(wanted)][1]);
    test_observe(interpreter->test, SYMPTOM_WRONG_VALUE, test_case_rule(interpreter->test),
                 "the event `%s` must be %s, and its status is %" PRId32 " (%s)", step->subject->name,
                 as_text(wanted), status, status_names[seen]);
}

/* clang-format off */
const struct key event_steps[] = {
    STEP("user_event", DOES(read_user_event, run_user_event),
        "Creates a user event.", NAME("name", "Its name.")),
    STEP("signal", DOES(read_signal, run_signal),
        "Sets a user event's status.", NAME("event", "The user event."),
        {"status", KEY_ERROR, "CL_SUCCESS completes it, and an error fails it.", .fallback = "CL_SUCCESS"}),
    STEP("wait", DOES(read_wait, run_wait),
        "Calls clWaitForEvents.", NEEDED_ITEMS("events", a_name, "The events.")),
    STEP("status", DOES(read_status, run_status),
        "Checks an event's status.", NAME("event", "The event."),
        {"is", KEY_CHOICE, "What it must be.", .required = true, .names = status_names}),
    {0},
};
/* clang-format on */
