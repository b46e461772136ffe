/* The walk through the steps, what `expect` means, and the steps for queues and events. */
#include "kinds/steps/run.h"

#include "base/clock.h"
#include "kinds/steps/formula.h"

#include <string.h>

static void run_list(struct run *run, const struct step *step);

struct handle *run_handle(struct run *run, const struct object *object)
{
    return &run->handles[object->index];
}

static struct queue *queue_of(struct run *run, const struct step *step)
{
    return step->queue ? run_handle(run, step->queue)->queue : NULL;
}

static struct event *const *events_of(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    if (!kept->events && step->list_count)
        kept->events = arena_alloc(test_arena(run->test), step->list_count, sizeof(struct event *));
    for (size_t k = 0; k < step->list_count; k++)
        kept->events[k] = run_handle(run, step->list[k])->event;
    return kept->events;
}

struct order run_order(struct run *run, const struct step *step)
{
    return (struct order){.queue = queue_of(run, step),
                          .wait = events_of(run, step),
                          .wait_count = step->list_count,
                          .event = step->event || step->settles ? &run->event : NULL,
                          .nonblocking = !step->blocking};
}

void run_mistake(struct run *run, struct param where, const char *format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    struct location place = param_location(where);
    run->placed |= test_ok(run->test);
    test_mistake(run->test, "%s:%" PRIu32 ":%" PRIu32 ": %s", place.file, place.line, place.column,
                 strbuf_text(&text));
    strbuf_release(&text);
}

static void fill_from(const struct values *values, struct param formula, uint64_t first, size_t count,
                      void *out)
{
    struct formula_error error = {0};
    if (!formula_fill(as_expr(formula), formula.symbols, values->element, first, count, out, &error))
        run_mistake(values->run, formula, "%s in the formula, at i = %" PRIu64, error.cause, error.index);
}

void values_fill(void *values, uint64_t first, size_t count, void *out)
{
    const struct values *from = values;
    size_t listed = param_count(from->list);
    if (listed == 0)
        memset(out, 0, count * from->element->size);
    else if (listed == 1)
        fill_from(from, param_item(from->list, 0), first, count, out);
    else
        for (size_t k = 0; k < count; k++)
            fill_from(from, param_item(from->list, first + k - from->start), first + k, 1,
                      (char *)out + k * from->element->size);
    test_progress(from->run->test);
}

static void run_queue(struct run *run, const struct step *step)
{
    if ((step->made->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) && !step->may_be_invalid &&
        !test_device(run->test)->out_of_order_queues)
        test_skip(run->test, "the device has no out-of-order queues");
    run_handle(run, step->made)->queue = queue_create(run->test, 0, step->made->flags);
}

static void run_flush(struct run *run, const struct step *step)
{
    queue_flush(run->test, queue_of(run, step));
}

static void run_finish(struct run *run, const struct step *step)
{
    queue_finish(run->test, queue_of(run, step));
}

static void run_mark(struct run *run, const struct step *step)
{
    struct order order = run_order(run, step);
    queue_mark(run->test, step->type == STEP_BARRIER, &order);
}

static void replace_event(struct run *run, const struct object *name, struct event *event)
{
    struct handle *handle = run_handle(run, name);
    if (handle->event)
        event_release(run->test, handle->event);
    handle->event = event;
}

static void run_user_event(struct run *run, const struct step *step)
{
    replace_event(run, step->made, event_create_user(run->test));
}

static void run_signal(struct run *run, const struct step *step)
{
    event_set_user(run->test, run_handle(run, step->subject)->event,
                   as_error(param_at(step->keys, "status")));
    if (!step->flushes_all || !run->script->has_queues)
        return;
    queue_flush(run->test, NULL);
    for (size_t k = 0; k < run->script->object_count; k++)
        if (run->handles[k].queue)
            queue_flush(run->test, run->handles[k].queue);
}

static void run_wait(struct run *run, const struct step *step)
{
    event_wait(run->test, events_of(run, step), step->list_count);
}

static void run_status(struct run *run, const struct step *step)
{
    struct param wanted = param_at(step->keys, "is");
    cl_int status = event_status(run->test, run_handle(run, step->subject)->event);
    int32_t seen = STATUS_FAILED;
    if (status >= CL_COMPLETE)
        seen = status == CL_COMPLETE ? STATUS_COMPLETE : STATUS_PENDING;
    if (seen == as_choice(wanted))
        test_checked_fact(run->test);
    else if (is_resource_error(status))
        test_finish(run->test);
    if (seen != as_choice(wanted))
        test_observe(run->test, SYMPTOM_WRONG_VALUE, test_case_rule(run->test),
                     "the event `%s` must be %s, and its status is %" PRId32 " (%s)", step->subject->name,
                     as_text(wanted), status, status_names[seen]);
}

static void run_pause(struct run *run, const struct step *step)
{
    double seconds = as_seconds(step->keys);
    uint32_t slices = 1 + (uint32_t)(10 * seconds);
    for (uint32_t k = 0; k < slices; k++) {
        clock_sleep(seconds / slices);
        test_progress(run->test);
    }
}

static void return_lent_memory(struct run *run, const struct object *buffer)
{
    struct handle *handle = run_handle(run, buffer);
    if (!handle->lent || handle->buffer)
        return;
    for (size_t k = 0; k < run->script->object_count; k++)
        if (run->script->objects[k]->parent == buffer && run->handles[k].buffer)
            return;
    test_release_host_memory(run->test, handle->lent);
    handle->lent = NULL;
}

void run_end(struct run *run, const struct object *object)
{
    struct handle *handle = run_handle(run, object);
    if (object->type == OBJECT_MAPPING && handle->memory && run_handle(run, object->parent)->buffer)
        buffer_unmap(run->test, run_handle(run, object->parent)->buffer, handle->memory, NULL);
    if (handle->buffer)
        buffer_release(run->test, handle->buffer);
    if (handle->queue)
        queue_release(run->test, handle->queue);
    if (handle->event)
        event_release(run->test, handle->event);
    *handle = (struct handle){.lent = handle->lent};
    return_lent_memory(run, object->parent ? object->parent : object);
}

static void run_release(struct run *run, const struct step *step)
{
    for (size_t k = 0; k < step->list_count; k++)
        run_end(run, step->list[k]);
}

/* A round that a permitted error cut short has not ended what it made. Newer objects go first. */
static void end_leftovers(struct run *run, const struct step *step)
{
    if (!step)
        return;
    end_leftovers(run, step->next);
    const enum object_type type = step->made ? step->made->type : OBJECT_EVENT;
    if (type == OBJECT_BUFFER || type == OBJECT_MAPPING || type == OBJECT_QUEUE)
        run_end(run, step->made);
}

static void run_repeat(struct run *run, const struct step *step)
{
    uint64_t times = as_u64(param_at(step->keys, "times"));
    for (uint64_t round = 1; round <= times && test_ok(run->test) && !run->stopped; round++) {
        run_list(run, step->body);
        if (!test_ok(run->test))
            test_detail(run->test, "in round %" PRIu64 " of %" PRIu64, round, times);
        else if (!run->stopped)
            end_leftovers(run, step->body);
    }
}

static void (*const runners[STEP_TYPE_COUNT])(struct run *, const struct step *) = {
    [STEP_BUFFER] = run_buffer,
    [STEP_SUB_BUFFER] = run_sub_buffer,
    [STEP_WRITE] = run_write,
    [STEP_READ] = run_read,
    [STEP_COPY] = run_copy,
    [STEP_FILL] = run_fill,
    [STEP_MAP] = run_map,
    [STEP_UNMAP] = run_unmap,
    [STEP_WRITE_RECT] = run_write,
    [STEP_READ_RECT] = run_read,
    [STEP_COPY_RECT] = run_copy,
    [STEP_CHECK] = run_check,
    [STEP_BUILD] = run_build,
    [STEP_LAUNCH] = run_launch,
    [STEP_KERNEL_INFO] = run_kernel_info,
    [STEP_QUEUE] = run_queue,
    [STEP_FLUSH] = run_flush,
    [STEP_FINISH] = run_finish,
    [STEP_MARKER] = run_mark,
    [STEP_BARRIER] = run_mark,
    [STEP_USER_EVENT] = run_user_event,
    [STEP_SIGNAL] = run_signal,
    [STEP_WAIT] = run_wait,
    [STEP_STATUS] = run_status,
    [STEP_PAUSE] = run_pause,
    [STEP_RELEASE] = run_release,
    [STEP_REPEAT] = run_repeat,
};

static void perform(struct run *run, const struct step *step)
{
    runners[step->type](run, step);
    struct event *event = run->event;
    if (!event)
        return;
    run->event = NULL;
    if (step->settles)
        event_wait(run->test, &event, 1);
    if (!step->event) {
        event_release(run->test, event);
        return;
    }
    replace_event(run, step->event, event);
    if (step_flushes(run->script, step))
        queue_flush(run->test, queue_of(run, step));
}

static void note_skipped_steps(struct run *run, const struct step *step, struct probe probe)
{
    struct kept *kept = &run->kept[step->index];
    if (kept->noted)
        return;
    kept->noted = true;
    const char *ending = probe.in_event
                             ? arena_printf(test_arena(run->test), "the status %" PRId32, probe.code)
                             : arena_strdup(test_arena(run->test), show_code(probe.code).text);
    test_note(run->test, "checks were skipped after %s ended in %s, which the case permits", probe.call,
              ending);
    test_detail(run->test, "%s:%" PRIu32 ": after %s, the rest of %s was skipped", step->location.file,
                step->location.line, ending, probe.in_event ? "the case" : "this list");
}

/* Returns whether the step's list goes on. */
static bool perform_expecting(struct run *run, const struct step *step)
{
    struct test *test = run->test;
    probe_begin(test, PROBE_ONCE);
    perform(run, step);
    struct probe probe = probe_end(test);
    if (probe.code == CL_SUCCESS && step->may_succeed && step->may_fail) {
        /* A launch past a limit can give right data and still have overrun the driver's own memory. */
        if (step->type == STEP_LAUNCH)
            test_taint(test);
        return true;
    }
    if (probe.code == CL_SUCCESS && step->type == STEP_LAUNCH && step_expects_refused_argument(step))
        probe.call = "clSetKernelArg";
    if (probe.in_event && step_takes_any_status(step))
        test_checked_fact(test);
    else
        probe_expect(test, probe, step->codes, step->code_count, test_case_rule(test));
    if (probe.code == CL_SUCCESS || !test_ok(test))
        return true;

    run->stopped = probe.in_event;
    if (step->guards || run->stopped)
        note_skipped_steps(run, step, probe);
    return !step->may_succeed;
}

static void name_step(struct run *run, const struct step *step)
{
    if (!test_ok(run->test) && !run->placed)
        test_detail(run->test, "at %s:%" PRIu32 " (%s)", step->location.file, step->location.line,
                    step_keys[step->type].name);
    run->placed |= !test_ok(run->test);
}

static void run_list(struct run *run, const struct step *step)
{
    for (bool goes_on = true; step && goes_on && test_ok(run->test) && !run->stopped; step = step->next) {
        if (step->type == STEP_LAUNCH || step->type == STEP_KERNEL_INFO || step->type == STEP_BUILD)
            run_prepare_kernel(run, step);
        if (step->code_count && test_ok(run->test))
            goes_on = perform_expecting(run, step);
        else if (test_ok(run->test))
            perform(run, step);
        name_step(run, step);
    }
}

void script_run(struct test *test, const struct script *script)
{
    struct run run = {.test = test, .script = script};
    run.handles = arena_alloc(test_arena(test), script->object_count, sizeof *run.handles);
    run.kept = arena_alloc(test_arena(test), script->step_count, sizeof *run.kept);
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        run_list(&run, script->parts[part]);
    if (script->ends_clean && !run.stopped)
        test_finish(test);
    static const struct rule rule = {.type = RULE_CASE, .text = "A check tells right data from zeros."};
    if (run.weak_check)
        test_observe(test, SYMPTOM_DEGRADED, &rule, "%s", run.weak_check);
}
