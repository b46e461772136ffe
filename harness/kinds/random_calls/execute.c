#include "kinds/random_calls/execute.h"

#include "base/clock.h"
#include "base/units.h"
#include "device/call.h"
#include "device/kernel.h"
#include "device/recorder.h"
#include "testlib/mismatch.h"

#include <string.h>

enum {
    CALLBACK_PAUSES =
        2000 /* of a millisecond. They are counted, so a host under load is not held against the driver */
};

static const struct rule status_rule = {.type = RULE_REQUIRED,
                                        .text = "A command does not complete before the events that it waits "
                                                "for, and is complete after a wait for it.",
                                        .link = "event-objects"};
static const struct rule event_callback_rule = {
    .type = RULE_REQUIRED,
    .text = "A callback runs once: after its event has completed, or its memory object has been released.",
    .link = "clSetEventCallback"};

/* What a name stands for. */
struct binding {
    struct object *object;
    uint8_t *address;
    struct callback_log *log;
};

struct executor {
    struct test *test;
    const struct sequence *sequence;
    struct binding *bindings;
};

static struct object *object_named(const struct executor *executor, const struct name *name)
{
    static const enum object_type own[] = {
        [NAME_CONTEXT] = OBJECT_CONTEXT, [NAME_DEVICE] = OBJECT_DEVICE, [NAME_FIRST_QUEUE] = OBJECT_QUEUE};
    if (name->type == NAME_SHARED_PROGRAM)
        return (struct object *)program_build(executor->test,
                                              &(struct program_source){.text = executor->sequence->source});
    return name->type < COUNT_OF(own) ? test_object(executor->test, own[name->type])
                                      : executor->bindings[name->index].object;
}

static struct argument scalar_argument(const struct executor *executor, const struct term *term)
{
    if (!term->name) {
        const size_t width = term->type == TERM_UINTS ? sizeof(uint32_t) : 1;
        return (struct argument){.number = term->number, .pointer = term->data, .size = term->count * width};
    }
    if (term->name->type >= NAME_HOST)
        return (struct argument)BYTES(executor->bindings[term->name->index].address + term->number,
                                      term->count);
    return (struct argument)OBJECT(object_named(executor, term->name));
}

static struct argument list_argument(const struct executor *executor, const struct term *terms, size_t count)
{
    struct argument *items = arena_alloc(test_arena(executor->test), count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = scalar_argument(executor, &terms[i]);
    return (struct argument){.items = items, .count = count};
}

/* Also supplies what a `steps` case leaves out: counts, an argument's size, the source, and room for results.
 */
static void bind_argument(struct executor *executor, const struct line *line, size_t index, struct call *call)
{
    const enum parameter_type type = call_rows[line->call].parameters[index].type;
    const struct term *term = &line->terms[index];
    struct argument *argument = &call->arguments[index];
    if (type == PARAMETER_CALLBACK && term->name) {
        argument[0].number = 1;
        argument[1].pointer = executor->bindings[term->name->index].log = test_callback_log(executor->test);
    } else if (type == PARAMETER_EVENT_OUT) {
        argument->number = line->event ? EVENT_KEPT : line->passes_no_event ? EVENT_NONE : EVENT_FOLLOWED;
    } else if (type == PARAMETER_TEXTS) {
        *argument = list_argument(executor, &(struct term){TERM_TEXT, .data = executor->sequence->source}, 1);
    } else if (type == PARAMETER_OUTPUT && term->type == TERM_ABSENT) {
        *argument = (struct argument)BYTES(test_host_memory(executor->test, sizeof(size_t)), sizeof(size_t));
    } else if (term->type == TERM_LIST) {
        *argument = list_argument(executor, term->data, term->count);
    } else if (type == PARAMETER_VALUE && term->type == TERM_NAME) {
        *argument = list_argument(executor, term, 1);
    } else if (term->type != TERM_ABSENT) {
        *argument = scalar_argument(executor, term);
    }
    if (index && call_rows[line->call].parameters[index - 1].type == PARAMETER_COUNT)
        argument[-1].number = argument->count;
    if (line->call == CALL_clSetKernelArg && type == PARAMETER_VALUE)
        argument[-1].number = argument->items ? sizeof(void *) : argument->size;
}

static void make_call(struct executor *executor, const struct line *line)
{
    struct call call = {.id = line->call};
    for (size_t i = 0; i < call_rows[line->call].count; i++)
        bind_argument(executor, line, i, &call);
    const bool succeeded = call_make(executor->test, &call);
    if (line->name)
        executor->bindings[line->name->index] =
            (struct binding){.object = call.object, .address = call.pointer};
    if (line->event)
        executor->bindings[line->event->index].object = call.event;
    if (succeeded && line->is_last_release && line->call == CALL_clReleaseEvent)
        event_unfollow(executor->test, call.arguments[0].object);
}

static void check_bytes(struct executor *executor, const struct line *line)
{
    struct test *test = executor->test;
    struct mismatch mismatch = {
        .element = element_named("uchar"), .total = line->size, .test = test, .name = line->name->text};
    mismatch_compare(&mismatch, 0, line->size, line->bytes,
                     executor->bindings[line->name->index].address + line->offset);
    if (!mismatch_report(test, &mismatch, test_rule(test)))
        test_detail(test, "%s has the data of %s", line->name->text, line->origin);
}

static void check_status(struct executor *executor, const struct line *line)
{
    struct test *test = executor->test;
    const bool must_be_complete = line->type == LINE_COMPLETE;
    cl_int *status = test_host_memory(test, sizeof *status);
    struct call query = {CALL_clGetEventInfo,
                         .arguments = {OBJECT(object_named(executor, line->name)),
                                       NUMBER(CL_EVENT_COMMAND_EXECUTION_STATUS), NUMBER(sizeof *status),
                                       BYTES(status, sizeof *status)}};
    if (!call_make(test, &query))
        return;
    /* A failed command is judged where its event is followed. */
    if (*status < 0 || (*status == CL_COMPLETE) == must_be_complete) {
        test_checked_fact(test);
        return;
    }
    recorder_expect_between(test, status, sizeof *status, NUMBER_SIGNED,
                            must_be_complete ? CL_COMPLETE : CL_RUNNING,
                            must_be_complete ? CL_COMPLETE : CL_QUEUED);
    test_observe(test, SYMPTOM_WRONG_VALUE, &status_rule, "%s %s", line->name->text,
                 must_be_complete ? "is not complete after a wait for it"
                                  : "is complete, although it depends on a user event that is not set");
}

static void check_callback(struct executor *executor, const struct line *line)
{
    struct test *test = executor->test;
    struct callback_log *log = executor->bindings[line->name->index].log;
    const int32_t wanted = line->type == LINE_CALLED;
    for (int pauses = 0; log->calls < wanted && pauses < CALLBACK_PAUSES; pauses++) {
        clock_sleep(1e-3);
        test_progress(test);
    }
    const int32_t calls = log->calls;
    if (calls == wanted) {
        test_checked_fact(test);
        return;
    }
    recorder_expect_between(test, (const void *)&log->calls, sizeof calls, NUMBER_SIGNED, wanted, wanted);
    test_observe(test, SYMPTOM_WRONG_VALUE, &event_callback_rule,
                 "%s has run %" PRId32 " time%s, expected %" PRId32, line->name->text, calls, plural(calls),
                 wanted);
}

static void write_bytes(struct executor *executor, const struct line *line)
{
    struct binding *binding = &executor->bindings[line->name->index];
    if (line->type == LINE_HOST)
        binding->address = test_host_memory(executor->test, line->size);
    if (line->bytes)
        memcpy(binding->address + line->offset, line->bytes, line->size);
    if (line->type == LINE_STORE)
        recorder_store(executor->test, binding->address + line->offset, line->size);
}

static cl_device_svm_capabilities svm_capabilities(struct test *test)
{
    cl_device_svm_capabilities capabilities = 0;
    call_make(test,
              &(struct call){CALL_clGetDeviceInfo,
                             .arguments = {OBJECT(test_object(test, OBJECT_DEVICE)),
                                           NUMBER(CL_DEVICE_SVM_CAPABILITIES), NUMBER(sizeof capabilities),
                                           BYTES(&capabilities, sizeof capabilities)}});
    return capabilities;
}

static void skip_if_lacking(struct test *test, const struct sequence *sequence)
{
    const struct device_info *device = test_device(test);
    const uint32_t used = sequence->used;
    const uint64_t svm = (used >> USE_SVM & 1 ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0) |
                         (used >> USE_FINE_SVM & 1 ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER : 0);
    if (device->version < sequence->version)
        test_skip(test, "the sequence needs OpenCL %" PRIu32 ".%" PRIu32, sequence->version / 100,
                  sequence->version / 10 % 10);
    else if (used >> USE_OUT_OF_ORDER & 1 && !device->out_of_order_queues)
        test_skip(test, "the sequence needs out-of-order queues");
    else if (used >> USE_IMAGES & 1 && !device->images)
        test_skip(test, "the sequence needs images");
    else if (sequence->origin_alignment % max_u64(device->align_bits / 8, 1))
        test_skip(test, "the sequence needs sub-buffers at multiples of %" PRIu64 " bytes",
                  sequence->origin_alignment);
    else if (svm && (svm_capabilities(test) & svm) != svm)
        test_skip(test, "the sequence needs %sSVM", used >> USE_FINE_SVM & 1 ? "fine-grained " : "");
}

void sequence_execute(struct test *test, const struct sequence *sequence)
{
    struct executor executor = {test, sequence,
                                arena_alloc(test_arena(test), sequence->name_count, sizeof(struct binding))};
    skip_if_lacking(test, sequence);
    for (const struct line *line = sequence->lines; line && test_ok(test); line = line->next) {
        if (line->type == LINE_CALL)
            make_call(&executor, line);
        else if (line->type == LINE_HOST || line->type == LINE_STORE)
            write_bytes(&executor, line);
        else if (line->type == LINE_CHECK)
            check_bytes(&executor, line);
        else if (line->type == LINE_COMPLETE || line->type == LINE_PENDING)
            check_status(&executor, line);
        else
            check_callback(&executor, line);
    }
    /* That every call succeeded is all that some reduced sequences show. */
    if (test_ok(test))
        test_checked_fact(test);
}
