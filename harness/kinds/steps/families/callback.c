/* The step `callback`. A call step makes a callback by naming it as its `pfn_notify`. */
#include "kinds/steps/family.h"

#include "base/clock.h"
#include "base/units.h"
#include "kinds/steps/record.h"

static void read_callback(struct reader *reader, struct step *step)
{
    struct param calls = param_at(step->keys, "calls");
    step->subject = reader_find(reader, param_at(step->keys, "name"), TYPE_BIT(VARIABLE_CALLBACK));
    reader_scalar(reader, calls, as_expr(calls));
    if (as_seconds(param_at(step->keys, "within")) > 60)
        reader_fail(reader, param_at(step->keys, "within"), "a wait may last at most a minute");
    reader->script->checks = true;
}

/* The pauses are added up, and the clock is not read: time in which the host gave this process no turn is not
 * the driver's. */
static uint64_t await_calls(struct test *test, const struct callback_log *log, uint64_t calls, double seconds)
{
    double pause = 2e-5;
    while ((uint64_t)log->calls < calls && seconds > 0 && test_ok(test)) {
        clock_sleep(pause);
        seconds -= pause;
        pause *= pause < 5e-3 ? 2 : 1;
        test_progress(test);
    }
    return (uint64_t)log->calls;
}

static void run_callback(struct interpreter *interpreter, const struct step *step)
{
    struct test *test = interpreter->test;
    struct param within = param_at(step->keys, "within");
    const uint64_t wanted = run_count(interpreter, param_at(step->keys, "calls"), 0);
    const struct callback_log *log = run_handle(interpreter, step->subject)->callback;
    const uint64_t calls = await_calls(test, log, wanted, as_seconds(within));
    if (calls != wanted)
        recorder_expect_between(test, (const void *)&log->calls, sizeof log->calls, NUMBER_SIGNED, wanted,
                                wanted);
    else if (wanted > 0)
        recorder_need(test, arena_printf(&interpreter->scratch, "await_calls($p, %" PRIu64 ")", wanted),
                      &log->calls);
    if (calls == wanted)
        test_checked_fact(test);
    else
        test_observe(test, SYMPTOM_WRONG_VALUE, test_case_rule(test),
                     "the callback `%s` ran %" PRIu64 " time%s%s%s, expected %" PRIu64, step->subject->name,
                     calls, plural(calls), calls < wanted ? " within " : "",
                     calls < wanted ? as_text(within) : "", wanted);
}

/* clang-format off */
const struct key callback_steps[] = {
    PLAIN_STEP("callback", DOES(read_callback, run_callback), "Waits for a callback, and checks how often it has run.",
        NAME("name", "The name that a call gave as its function."),
        {"calls", KEY_FORMULA, "How often it must have run in all.", .fallback = "1"},
        {"within", KEY_DURATION, "How long it may take to get there.", .fallback = "2s"}),
    {0},
};
/* clang-format on */
