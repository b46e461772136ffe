#include "kinds/leak/operations.h"

#include "base/random.h"
#include "device/call.h"
#include "device/image.h"
#include "testlib/chain.h"

#include <string.h>

enum {
    BATCH = 32, /* rounds between checks */
    WORD = sizeof(cl_uint)
};

const char *const operation_names[] = {
    "launch",          "write",      "read",  "copy",    "fill",    "map",
    "buffer",          "kernel",     "event", "queue",   "context", "svm",
    "svm_queued_free", "sub_buffer", "image", "sampler", "program", "build",
    "callback",        NULL};

static const struct rule effect_rule = {.type = RULE_REQUIRED,
                                        .text = "Every command that completes takes effect, exactly once.",
                                        .link = "_execution_model"};

struct repeater {
    struct test *test;
    enum operation operation;
    uint64_t stream;
    uint64_t done;
    struct program *program;
    struct kernel *kernel;
    struct buffer *source;  /* holds `words` */
    struct buffer *results; /* starts each batch as zeros */
    cl_uint *words;
    cl_uint *got;
    const char *text; /* of the kernels */
    struct callback_log *log;
};

bool operation_needs_kernels(enum operation operation)
{
    return operation == PER_LAUNCH || operation == PER_KERNEL || operation == PER_PROGRAM ||
           operation == PER_BUILD;
}

static bool uses_svm(enum operation operation)
{
    return operation == PER_SVM || operation == PER_SVM_QUEUED_FREE;
}

static void skip_without_svm(struct test *test)
{
    cl_device_svm_capabilities capabilities = 0;
    if (test_device(test)->version >= 200)
        call_make(test, &(struct call){CALL_clGetDeviceInfo,
                                       .arguments = {OBJECT(test_object(test, OBJECT_DEVICE)),
                                                     NUMBER(CL_DEVICE_SVM_CAPABILITIES),
                                                     NUMBER(sizeof capabilities),
                                                     BYTES(&capabilities, sizeof capabilities)}});
    if (!capabilities)
        test_skip(test, "the device has no SVM");
}

struct repeater *repeater_open(struct test *test, enum operation operation, uint64_t stream)
{
    struct repeater *repeater = arena_alloc(test_arena(test), 1, sizeof *repeater);
    *repeater = (struct repeater){.test = test, .operation = operation, .stream = stream};
    if (uses_svm(operation))
        skip_without_svm(test);
    if ((operation == PER_IMAGE || operation == PER_SAMPLER) && !test_device(test)->images)
        test_skip(test, "the device has no images");
    repeater->text = program_text(test_arena(test), (const char *const[]){"stress.cl", NULL});
    repeater->log = test_callback_log(test);
    repeater->words = test_host_memory(test, (size_t)2 * BATCH * WORD);
    repeater->got = repeater->words + BATCH;
    repeater->source = buffer_create(test, CL_MEM_READ_WRITE, (size_t)BATCH * WORD, NULL);
    repeater->results = buffer_create(test, CL_MEM_READ_WRITE, (size_t)BATCH * WORD, NULL);
    if (operation_needs_kernels(operation)) {
        repeater->program = stress_program(test);
        repeater->kernel = kernel_create(test, repeater->program, "note");
    }
    return repeater;
}

static void launch_note(const struct repeater *repeater, struct kernel *kernel, size_t slot)
{
    kernel_set_args(repeater->test, kernel,
                    ARGS(ARG_BUFFER(repeater->results), ARG_UINT(slot), ARG_UINT(repeater->words[slot])));
    kernel_launch(repeater->test, kernel, RANGE_1D(1, 1), NULL);
}

static void write_word(const struct repeater *repeater, size_t slot, const struct order *order)
{
    buffer_write(repeater->test, repeater->results, slot * WORD, WORD, &repeater->words[slot], order);
}

static void by_launch(const struct repeater *repeater, size_t slot)
{
    launch_note(repeater, repeater->kernel, slot);
}

static void by_write(const struct repeater *repeater, size_t slot)
{
    write_word(repeater, slot, &(struct order){.nonblocking = true});
}

static void by_read(const struct repeater *repeater, size_t slot)
{
    buffer_read(repeater->test, repeater->source, slot * WORD, WORD, &repeater->got[slot],
                &(struct order){.nonblocking = true});
}

static void by_copy(const struct repeater *repeater, size_t slot)
{
    buffer_copy(repeater->test, repeater->source, repeater->results, slot * WORD, slot * WORD, WORD, NULL);
}

static void by_fill(const struct repeater *repeater, size_t slot)
{
    buffer_fill(repeater->test, repeater->results, &repeater->words[slot], WORD, slot * WORD, WORD, NULL);
}

static void by_map(const struct repeater *repeater, size_t slot)
{
    void *mapped = buffer_map(repeater->test, repeater->results, CL_MAP_WRITE, slot * WORD, WORD, NULL);
    if (mapped)
        buffer_unmap(repeater->test, repeater->results, memcpy(mapped, &repeater->words[slot], WORD), NULL);
}

static void by_new_buffer(const struct repeater *repeater, size_t slot)
{
    struct buffer *buffer = buffer_create(repeater->test, CL_MEM_READ_WRITE, 4 * KIB, NULL);
    buffer_copy(repeater->test, repeater->source, buffer, slot * WORD, 0, WORD, NULL);
    buffer_copy(repeater->test, buffer, repeater->results, 0, slot * WORD, WORD, NULL);
    buffer_release(repeater->test, buffer);
}

static void by_new_kernel(const struct repeater *repeater, size_t slot)
{
    struct kernel *kernel = kernel_create(repeater->test, repeater->program, "note");
    launch_note(repeater, kernel, slot);
    kernel_release(repeater->test, kernel);
}

static void behind_new_event(const struct repeater *repeater, size_t slot)
{
    struct event *gate = event_create_user(repeater->test);
    write_word(repeater, slot, &(struct order){.wait = &gate, .wait_count = 1, .nonblocking = true});
    event_set_user(repeater->test, gate, CL_COMPLETE);
    event_release(repeater->test, gate);
}

static void by_new_queue(const struct repeater *repeater, size_t slot)
{
    struct queue *queue = queue_create(repeater->test, 0, 0);
    write_word(repeater, slot, &(struct order){.queue = queue});
    queue_finish(repeater->test, queue);
    queue_release(repeater->test, queue);
}

static void after_new_context(const struct repeater *repeater, size_t slot)
{
    context_cycle(repeater->test);
    write_word(repeater, slot, NULL);
}

static void by_new_svm(const struct repeater *repeater, size_t slot)
{
    struct test *test = repeater->test;
    const struct argument queue = OBJECT(test_object(test, OBJECT_QUEUE));
    struct call block = {CALL_clSVMAlloc, .arguments = {OBJECT(test_object(test, OBJECT_CONTEXT)),
                                                        NUMBER(CL_MEM_READ_WRITE), NUMBER(4 * KIB)}};
    call_make(test, &block);
    call_make(test, &(struct call){CALL_clEnqueueSVMMemcpy,
                                   .arguments = {queue, NUMBER(CL_FALSE), BYTES(block.pointer, WORD),
                                                 BYTES(&repeater->words[slot], WORD), NUMBER(WORD)}});
    call_make(test, &(struct call){CALL_clEnqueueSVMMemcpy,
                                   .arguments = {queue, NUMBER(CL_TRUE), BYTES(&repeater->got[slot], WORD),
                                                 BYTES(block.pointer, WORD), NUMBER(WORD)}});
    if (repeater->operation == PER_SVM_QUEUED_FREE)
        call_make(test, &(struct call){CALL_clEnqueueSVMFree,
                                       .arguments = {queue, NUMBER(1), LIST(POINTER(block.pointer))}});
    test_finish(test);
    if (test_ok(test))
        object_release(test, block.object);
}

static void by_new_sub_buffer(const struct repeater *repeater, size_t slot)
{
    struct buffer *part = buffer_create_sub(repeater->test, repeater->source, 0, 0, (size_t)BATCH * WORD);
    buffer_copy(repeater->test, part, repeater->results, slot * WORD, slot * WORD, WORD, NULL);
    buffer_release(repeater->test, part);
}

static void by_new_image(const struct repeater *repeater, size_t slot)
{
    static const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 16, .image_height = 16};
    static const size_t origin[3] = {0, 0, 0};
    static const size_t pixel[3] = {1, 1, 1};
    struct buffer *image = image_create(repeater->test, &shape, NULL);
    image_write(repeater->test, image, origin, pixel, &repeater->words[slot]);
    image_read(repeater->test, image, origin, pixel, &repeater->got[slot]);
    buffer_release(repeater->test, image);
}

/* For objects that no command is given. */
static void after_creation(const struct repeater *repeater, size_t slot, struct call *creation)
{
    if (call_make(repeater->test, creation))
        object_release(repeater->test, creation->object);
    by_write(repeater, slot);
}

static void after_new_sampler(const struct repeater *repeater, size_t slot)
{
    after_creation(
        repeater, slot,
        &(struct call){CALL_clCreateSampler,
                       .arguments = {OBJECT(test_object(repeater->test, OBJECT_CONTEXT)), NUMBER(CL_FALSE),
                                     NUMBER(CL_ADDRESS_CLAMP), NUMBER(CL_FILTER_NEAREST)}});
}

static void after_new_program(const struct repeater *repeater, size_t slot)
{
    after_creation(repeater, slot,
                   &(struct call){CALL_clCreateProgramWithSource,
                                  .arguments = {OBJECT(test_object(repeater->test, OBJECT_CONTEXT)),
                                                NUMBER(1), LIST(POINTER(repeater->text))}});
}

static void by_new_build(const struct repeater *repeater, size_t slot)
{
    struct program *program =
        program_create(repeater->test, &(struct program_source){.text = repeater->text});
    struct kernel *kernel = kernel_create(repeater->test, program, "note");
    launch_note(repeater, kernel, slot);
    kernel_release(repeater->test, kernel);
    program_release(repeater->test, program);
}

static void with_callback(const struct repeater *repeater, size_t slot)
{
    struct event *written = NULL;
    write_word(repeater, slot, &(struct order){.event = &written, .nonblocking = true});
    call_make(repeater->test, &(struct call){CALL_clSetEventCallback,
                                             .arguments = {OBJECT(written), NUMBER(CL_COMPLETE), NUMBER(1),
                                                           BYTES(repeater->log, sizeof *repeater->log)}});
    event_release(repeater->test, written);
}

static void check_batch(const struct repeater *repeater, size_t count)
{
    struct test *test = repeater->test;
    test_finish(test);
    if (repeater->operation != PER_READ && repeater->operation != PER_IMAGE && !uses_svm(repeater->operation))
        buffer_read(test, repeater->results, 0, count * WORD, repeater->got, NULL);
    for (size_t slot = 0; slot < count && test_ok(test); slot++)
        if (repeater->got[slot] != repeater->words[slot])
            test_observe(test, SYMPTOM_WRONG_DATA, &effect_rule,
                         "round %" PRIu64 " %s: want %" PRIu32 ", got %" PRIu32, repeater->done + slot + 1,
                         repeater->got[slot] ? "had the wrong effect" : "had no effect",
                         repeater->words[slot], repeater->got[slot]);
    test_checked_bytes(test, count * WORD);
}

static void run_batch(struct repeater *repeater, size_t count)
{
    static void (*const deliver[])(const struct repeater *, size_t) = {
        [PER_LAUNCH] = by_launch,
        [PER_WRITE] = by_write,
        [PER_READ] = by_read,
        [PER_COPY] = by_copy,
        [PER_FILL] = by_fill,
        [PER_MAP] = by_map,
        [PER_BUFFER] = by_new_buffer,
        [PER_KERNEL] = by_new_kernel,
        [PER_EVENT] = behind_new_event,
        [PER_QUEUE] = by_new_queue,
        [PER_CONTEXT] = after_new_context,
        [PER_SVM] = by_new_svm,
        [PER_SVM_QUEUED_FREE] = by_new_svm,
        [PER_SUB_BUFFER] = by_new_sub_buffer,
        [PER_IMAGE] = by_new_image,
        [PER_SAMPLER] = after_new_sampler,
        [PER_PROGRAM] = after_new_program,
        [PER_BUILD] = by_new_build,
        [PER_CALLBACK] = with_callback,
    };
    struct test *test = repeater->test;
    for (size_t slot = 0; slot < count; slot++) {
        repeater->words[slot] = random32_at(repeater->stream, repeater->done + slot) | 1;
        repeater->got[slot] = 0;
    }
    buffer_write(test, repeater->source, 0, count * WORD, repeater->words, NULL);
    buffer_write(test, repeater->results, 0, count * WORD, repeater->got, NULL);
    /* Some rounds use another queue, for which a write that has merely returned need not have ended. */
    test_finish(test);
    for (size_t slot = 0; slot < count && test_ok(test); slot++)
        deliver[repeater->operation](repeater, slot);
    check_batch(repeater, count);
    repeater->done += count;
}

void repeater_run(struct repeater *repeater, uint64_t rounds)
{
    for (uint64_t done = 0; done < rounds && test_ok(repeater->test); done += BATCH)
        run_batch(repeater, min_u64(BATCH, rounds - done));
}
