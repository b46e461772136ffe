/* The steps that make buffers and move their data. */
#include "kinds/steps/run.h"

#include "testlib/stream.h"

#include <string.h>

static struct buffer *buffer_of(struct run *run, const struct object *object)
{
    return run_handle(run, object)->buffer;
}

static void generate(struct run *run, struct param list, const struct element *element, uint64_t first,
                     uint64_t size, void *out)
{
    enum {
        SLICE = 1 << 20 /* elements between signs of progress */
    };
    struct values values = {run, list, element, first};
    uint64_t count = size / element->size;
    for (uint64_t done = 0; done < count && test_ok(run->test); done += SLICE)
        values_fill(&values, first + done, min_u64(SLICE, count - done), (char *)out + done * element->size);
}

/* Where the host may not write a buffer, a copy from another one still may. */
static void poison_by_copy(struct test *test, struct buffer *buffer)
{
    uint64_t size = buffer_size(buffer);
    uint64_t piece = min_u64(size, MIB);
    struct buffer *source = buffer_create(test, CL_MEM_READ_WRITE, piece, NULL);
    poison(test, source, 0, piece);
    for (uint64_t done = 0; done < size && test_ok(test); done += piece)
        buffer_copy(test, source, buffer, 0, done, min_u64(piece, size - done), NULL);
    buffer_release(test, source);
}

static void give_content(struct run *run, const struct step *step)
{
    const struct object *made = step->made;
    struct values values = {run, param_at(step->keys, "fill"), made->element, 0};
    struct stream stream = {made->element, made->size / made->element->size, values_fill, &values};
    if (param_present(values.list))
        upload_stream(run->test, buffer_of(run, made), &stream);
    else if (made->flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY))
        poison_by_copy(run->test, buffer_of(run, made));
    else
        poison(run->test, buffer_of(run, made), 0, made->size);
    if (step_awaits_content(run->script, step))
        queue_finish(run->test, NULL);
}

void run_buffer(struct run *run, const struct step *step)
{
    const struct object *made = step->made;
    const struct device_info *device = test_device(run->test);
    if (made->size > device->max_alloc && !step->may_be_invalid)
        test_skip(run->test, "`%s` has %" PRIu64 " bytes, and the device allocates at most %" PRIu64,
                  made->name, made->size, device->max_alloc);
    memory_flags_require(run->test, made->flags);

    void *memory = NULL;
    if ((made->flags & HOST_POINTER_FLAGS) && test_ok(run->test)) {
        memory = run_handle(run, made)->lent = test_host_memory(run->test, max_u64(made->size, 1));
        generate(run, param_at(step->keys, "fill"), made->element, 0, made->size, memory);
    }
    run_handle(run, made)->buffer = buffer_create(run->test, made->flags, made->size, memory);
    if (step_gives_content(step))
        give_content(run, step);
}

void run_sub_buffer(struct run *run, const struct step *step)
{
    run_handle(run, step->made)->buffer =
        buffer_create_sub(run->test, buffer_of(run, step->subject),
                          memory_flags_of(param_at(step->keys, "flags")), step->offset, step->size);
}

/* The step's own host memory, the same in every round. `key` names its content, if it has any. */
static void *host_memory(struct run *run, const struct step *step, const char *key, uint64_t first)
{
    struct kept *kept = &run->kept[step->index];
    if (!kept->memory && !as_flag(param_at(step->keys, "null_pointer"))) {
        kept->memory = test_host_memory(run->test, max_u64(step->host_size, 1));
        if (key)
            generate(run, param_at(step->keys, key), step->subject->element, first, step->host_size,
                     kept->memory);
    }
    return kept->memory;
}

void run_write(struct run *run, const struct step *step)
{
    const struct object *subject = step->subject;
    uint64_t first = step->offset / subject->element->size;
    if (subject->type == OBJECT_MAPPING) {
        generate(run, param_at(step->keys, "fill"), subject->element, first, step->size,
                 (char *)run_handle(run, subject)->memory + step->offset);
        return;
    }
    const void *data = host_memory(run, step, "fill", first);
    struct order order = run_order(run, step);
    if (step->type == STEP_WRITE)
        buffer_write(run->test, buffer_of(run, subject), step->offset, step->size, data, &order);
    else
        buffer_write_rect(run->test, buffer_of(run, subject), &step->rects[0], &step->rects[1], step->region,
                          data, &order);
}

void run_read(struct run *run, const struct step *step)
{
    void *data = host_memory(run, step, NULL, 0);
    struct order order = run_order(run, step);
    if (step->made)
        run_handle(run, step->made)->memory = data;
    if (step->type == STEP_READ)
        buffer_read(run->test, buffer_of(run, step->subject), step->offset, step->size, data, &order);
    else
        buffer_read_rect(run->test, buffer_of(run, step->subject), &step->rects[0], &step->rects[1],
                         step->region, data, &order);
}

void run_copy(struct run *run, const struct step *step)
{
    struct buffer *from = buffer_of(run, step->subject);
    struct buffer *to = buffer_of(run, step->target);
    struct order order = run_order(run, step);
    if (step->type == STEP_COPY)
        buffer_copy(run->test, from, to, step->offset, step->target_offset, step->size, &order);
    else
        buffer_copy_rect(run->test, from, to, &step->rects[0], &step->rects[1], step->region, &order);
}

/* The pattern is the application's again as soon as the call returns, so it is wiped then. */
void run_fill(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    const void *pattern = host_memory(run, step, "pattern", 0);
    if (pattern && !kept->pattern)
        kept->pattern = test_host_memory(run->test, max_u64(step->host_size, 1));
    if (pattern)
        memcpy(kept->pattern, pattern, step->host_size);
    struct order order = run_order(run, step);
    buffer_fill(run->test, buffer_of(run, step->subject), kept->pattern, step->host_size, step->offset,
                step->size, &order);
    if (pattern)
        memset(kept->pattern, 0xEE, step->host_size);
}

void run_map(struct run *run, const struct step *step)
{
    struct order order = run_order(run, step);
    run_handle(run, step->made)->memory = buffer_map(run->test, buffer_of(run, step->subject),
                                                     step->made->flags, step->offset, step->size, &order);
}

void run_unmap(struct run *run, const struct step *step)
{
    struct order order = run_order(run, step);
    buffer_unmap(run->test, buffer_of(run, step->subject->parent), run_handle(run, step->subject)->memory,
                 &order);
    run_handle(run, step->subject)->memory = NULL;
}
