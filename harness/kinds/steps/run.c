/* The walk that runs the steps, and what `expect` means. */
#include "kinds/steps/run.h"

#include "kinds/steps/capture.h"
#include "kinds/steps/record.h"
#include "kinds/steps/reference.h"

struct handle *run_handle(struct interpreter *interpreter, const struct variable *variable)
{
    return &interpreter->handles[variable->index];
}

struct buffer *buffer_of(struct interpreter *interpreter, const struct variable *variable)
{
    return run_handle(interpreter, variable)->buffer;
}

struct queue *queue_of(struct interpreter *interpreter, const struct step *step)
{
    return step->queue ? run_handle(interpreter, step->queue)->queue : NULL;
}

struct event *const *events_of(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    if (!kept->events && step->list_count)
        kept->events = arena_alloc(test_arena(interpreter->test), step->list_count, sizeof(struct event *));
    for (size_t k = 0; k < step->list_count; k++)
        kept->events[k] = run_handle(interpreter, step->list[k])->event;
    return kept->events;
}

struct order run_order(struct interpreter *interpreter, const struct step *step)
{
    return (struct order){.queue = queue_of(interpreter, step),
                          .wait = events_of(interpreter, step),
                          .wait_count = step->list_count,
                          .event = step->event || step->settles ? &interpreter->event : NULL,
                          .nonblocking = !step->blocking};
}

void run_mistake(struct interpreter *interpreter, struct param where, const char *format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    struct location place = param_location(where);
    interpreter->placed |= test_ok(interpreter->test);
    test_mistake(interpreter->test, "%s:%" PRIu32 ":%" PRIu32 ": %s", place.file, place.line, place.column,
                 strbuf_text(&text));
    strbuf_release(&text);
}

void run_on_queues(struct interpreter *interpreter, void (*action)(struct test *, struct queue *))
{
    action(interpreter->test, NULL);
    for (size_t k = 0; k < interpreter->script->variable_count; k++)
        if (interpreter->script->variables[k]->type == VARIABLE_QUEUE && interpreter->handles[k].queue)
            action(interpreter->test, interpreter->handles[k].queue);
}

void run_drain(struct interpreter *interpreter)
{
    const struct script *script = interpreter->script;
    test_finish(interpreter->test);
    if (!script->loses_commands)
        return;
    run_on_queues(interpreter, queue_flush);
    run_on_queues(interpreter, queue_finish);
}

void replace_event(struct interpreter *interpreter, const struct variable *name, struct event *event)
{
    struct handle *handle = run_handle(interpreter, name);
    if (handle->event)
        event_release(interpreter->test, handle->event);
    handle->event = event;
}

static void return_lent_memory(struct interpreter *interpreter, const struct variable *buffer)
{
    struct handle *handle = run_handle(interpreter, buffer);
    if (!handle->lent || handle->buffer || buffer->in_calls)
        return;
    for (size_t k = 0; k < interpreter->script->variable_count; k++)
        if (interpreter->script->variables[k]->parent == buffer && interpreter->handles[k].buffer)
            return;
    test_release_host_memory(interpreter->test, handle->lent);
    handle->lent = NULL;
}

void run_forget(struct interpreter *interpreter, const struct variable *variable)
{
    struct handle *handle = run_handle(interpreter, variable);
    *handle = (struct handle){.lent = handle->lent, .former = run_address(interpreter, variable)};
}

void run_end(struct interpreter *interpreter, const struct variable *variable)
{
    const struct handle handle = *run_handle(interpreter, variable);
    const struct variable *parent = variable->parent;
    run_forget(interpreter, variable);
    if (variable->type != VARIABLE_MAPPING && handle.object)
        object_release(interpreter->test, handle.object);
    else if (handle.memory && parent && buffer_of(interpreter, parent))
        buffer_unmap(interpreter->test, buffer_of(interpreter, parent), handle.memory, NULL);
    return_lent_memory(interpreter, parent ? parent : variable);
}

/* A reproducer's host data has this device's size, so a step that reaches into it must keep its numbers too.
 */
static bool step_follows_limits(const struct step *step)
{
    const struct variable *made = step->made;
    const bool uses_host = step->host_size > 0 ||
                           (made && (made->type == VARIABLE_MAPPING ||
                                     (made->type == VARIABLE_BUFFER && (made->flags & HOST_POINTER_FLAGS))));
    return !step->type->prepare && !step->body && (!step->may_succeed || !uses_host);
}

static void perform(struct interpreter *interpreter, const struct step *step)
{
    if (step_follows_limits(step))
        record_limits_of(interpreter, step);
    step->type->run(interpreter, step);
    record_plain_numbers(interpreter);
    struct event *event = interpreter->event;
    if (!event)
        return;
    interpreter->event = NULL;
    if (step->settles)
        event_wait(interpreter->test, &event, 1);
    if (!step->event) {
        event_release(interpreter->test, event);
        return;
    }
    replace_event(interpreter, step->event, event);
    if (step_flushes(interpreter->script, step))
        queue_flush(interpreter->test, queue_of(interpreter, step));
}

static void note_skipped_steps(struct interpreter *interpreter, const struct step *step, struct probe probe)
{
    struct kept *kept = &interpreter->kept[step->index];
    if (kept->noted)
        return;
    kept->noted = true;
    const char *ending = probe.in_event
                             ? arena_printf(test_arena(interpreter->test), "the status %" PRId32, probe.code)
                             : arena_strdup(test_arena(interpreter->test), show_code(probe.code).text);
    test_note(interpreter->test, "checks were skipped after %s ended in %s, which the case permits",
              probe.call, ending);
    test_detail(interpreter->test, "%s:%" PRIu32 ": after %s, the rest of %s was skipped",
                step->location.file, step->location.line, ending, probe.in_event ? "the case" : "this list");
}

/* Returns whether the step's list goes on. */
static bool perform_expecting(struct interpreter *interpreter, const struct step *step)
{
    struct test *test = interpreter->test;
    probe_begin(test, PROBE_ONCE);
    perform(interpreter, step);
    struct probe probe = probe_end(test);
    if (probe.code == CL_SUCCESS && step->may_succeed && step->may_fail) {
        /* A launch past a limit can give right data and still have overrun the driver's own memory. */
        if (step->type->launches)
            test_taint(test);
        return true;
    }
    if (probe.code == CL_SUCCESS && step->type->launches && step_expects_refused_argument(step))
        probe.call = "clSetKernelArg";
    if (probe.in_event && step_takes_any_status(step))
        test_checked_fact(test);
    else
        probe_expect(test, probe, step->codes, step->code_count, test_case_rule(test));
    if (probe.code == CL_SUCCESS || !test_ok(test))
        return true;

    if (step->guards && step->type->doubt)
        step->type->doubt(interpreter, step, probe.code);
    interpreter->stopped = probe.in_event;
    if (step->guards || interpreter->stopped)
        note_skipped_steps(interpreter, step, probe);
    return !step->may_succeed;
}

static void name_step(struct interpreter *interpreter, const struct step *step)
{
    if (!test_ok(interpreter->test) && !interpreter->placed)
        test_detail(interpreter->test, "at %s:%" PRIu32 " (%s)", step->location.file, step->location.line,
                    param_name(step->keys));
    interpreter->placed |= !test_ok(interpreter->test);
}

void run_list(struct interpreter *interpreter, const struct step *step)
{
    for (bool goes_on = true; step && goes_on && test_ok(interpreter->test) && !interpreter->stopped;
         step = step->next) {
        arena_release(&interpreter->scratch);
        reference_note(interpreter, &step->index, sizeof step->index);
        if (step->type->prepare)
            step->type->prepare(interpreter, step);
        if (step->code_count && test_ok(interpreter->test))
            goes_on = perform_expecting(interpreter, step);
        else if (test_ok(interpreter->test))
            perform(interpreter, step);
        name_step(interpreter, step);
    }
}

void script_run(struct test *test, const struct script *script)
{
    struct interpreter interpreter = {.test = test, .script = script};
    interpreter.handles = arena_alloc(test_arena(test), script->variable_count, sizeof *interpreter.handles);
    interpreter.kept = arena_alloc(test_arena(test), script->step_count, sizeof *interpreter.kept);
    reference_begin(&interpreter);
    if (script->reads_output)
        interpreter.capture = capture_begin(test);
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        run_list(&interpreter, script->parts[part]);
    if (script->ends_clean && !interpreter.stopped)
        run_drain(&interpreter);
    arena_release(&interpreter.scratch);
    capture_end(interpreter.capture);
    reference_end(&interpreter);
    if (interpreter.closest_check)
        test_note(test, "%s", interpreter.closest_check);
    static const struct rule rule = {.type = RULE_CASE, .text = "A check tells right data from zeros."};
    if (interpreter.weak_check)
        test_observe(test, SYMPTOM_DEGRADED, &rule, "%s", interpreter.weak_check);
}
