/* The steps that create buffers. */
#include "kinds/steps/family.h"

#include "kinds/steps/load.h"
#include "kinds/steps/record.h"
#include "testlib/stream.h"

static const struct key a_memory_flag = {
    .name = "flag", .type = KEY_CHOICE, .names = NAMES(MEMORY_FLAG_NAMES)};

static cl_mem_flags memory_flags_of(struct param list)
{
    return bits_of(list, (const cl_bitfield[]){MEMORY_FLAG_BITS});
}

static bool has_content(const struct step *step)
{
    return step->file || param_present(param_at(step->keys, "fill"));
}

static void read_type_and_size(struct reader *reader, struct step *step, struct variable *buffer)
{
    read_load(reader, step);
    buffer->file = step->file;
    buffer->element = loaded_type(step);
    buffer->count = param_at(step->keys, "count");
    if (step->file)
        buffer->size = buffer->element->size * read_loaded_count(reader, step, buffer->element,
                                                                 reader_known_number(reader, buffer->count));
    else if (param_present(buffer->count))
        buffer->size = reader_bytes(reader, buffer->count, buffer->element);
    else
        reader_fail(reader, step->keys, "buffer needs the key 'count', or 'load'");
}

static void read_buffer(struct reader *reader, struct step *step)
{
    step->makes_buffer = true;
    struct variable *buffer = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), VARIABLE_BUFFER);
    struct param fill = param_at(step->keys, "fill");
    read_type_and_size(reader, step, buffer);
    buffer->flags = memory_flags_of(param_at(step->keys, "flags"));
    reader_values(reader, fill, buffer->element, buffer->size / buffer->element->size);
    if (memory_flags_conflict(buffer->flags) && step_must_be_possible(step))
        reader_fail(reader, param_at(step->keys, "flags"), "these flags exclude each other");
    if (reader_is_strict(reader, step))
        need_bounds(reader, step, buffer, 0, buffer->size);

    if (buffer->flags & HOST_POINTER_FLAGS) {
        const bool freed_in_time = !(reader->unset | reader->failed);
        reader->lent_bytes =
            capped_sum(reader->lent_bytes, capped_product(buffer->size, freed_in_time ? 1 : reader->rounds));
        reader->most_lent_bytes = max_u64(reader->most_lent_bytes, reader->lent_bytes);
    } else if (has_content(step)) {
        need_host_access(reader, step, buffer, true);
        read_own_queue_use(reader, step);
    }
    step->held_back = (reader->own_queue.pending & (reader->unset | reader->failed)) != 0;
    if (has_content(step) || (buffer->flags & HOST_POINTER_FLAGS))
        contents_write(reader, buffer, 0, buffer->size);
    if (step->may_succeed || !step->may_be_invalid) {
        reader->live_bytes = capped_sum(reader->live_bytes, buffer->size);
        reader->script->device_bytes = max_u64(reader->script->device_bytes, reader->live_bytes);
    } else {
        reader->script->refused_bytes = capped_sum(reader->script->refused_bytes, buffer->size);
    }
}

/* Allocation may be lazy, so only a buffer that must be refused as invalid is left alone. */
static bool step_gives_content(const struct step *step)
{
    if ((step->made->flags & HOST_POINTER_FLAGS) || (!step->may_succeed && step->may_be_invalid))
        return false;
    return has_content(step) || (step->made->poisoned && !step->held_back);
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

static void give_content(struct interpreter *interpreter, const struct step *step)
{
    const struct variable *made = step->made;
    struct values values = {interpreter, param_at(step->keys, "fill"), made->element, 0};
    struct stream stream = {made->element, made->size / made->element->size, values_fill, &values};
    struct loaded loaded = loaded_open(interpreter, step, made->element);
    if (step->file)
        stream = (struct stream){stream.element, stream.count, loaded_fill, &loaded};
    if (has_content(step))
        upload_stream(interpreter->test, buffer_of(interpreter, made), &stream);
    else if (made->flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY))
        poison_by_copy(interpreter->test, buffer_of(interpreter, made));
    else
        poison(interpreter->test, buffer_of(interpreter, made), 0, made->size);
    data_reader_close(&loaded.reader);
    /* Beyond this, only the own queue's order makes the content arrive before it is used. */
    if (interpreter->script->has_queues || step->code_count > 0)
        queue_finish(interpreter->test, NULL);
}

static void run_buffer(struct interpreter *interpreter, const struct step *step)
{
    const struct variable *made = step->made;
    const struct device_info *device = test_device(interpreter->test);
    if (made->size > device->max_alloc && !step->may_be_invalid)
        test_skip(interpreter->test, "`%s` has %" PRIu64 " bytes, and the device allocates at most %" PRIu64,
                  made->name, made->size, device->max_alloc);
    memory_flags_require(interpreter->test, made->flags);

    void *memory = NULL;
    if ((made->flags & HOST_POINTER_FLAGS) && test_ok(interpreter->test)) {
        memory = run_handle(interpreter, made)->lent =
            test_host_array(interpreter->test, max_u64(made->size, 1));
        if (step->file)
            run_load(interpreter, step, made->element, memory);
        else
            run_generate(interpreter, param_at(step->keys, "fill"), made->element, 0, made->size, memory);
    }
    run_handle(interpreter, made)->buffer = buffer_create(interpreter->test, made->flags, made->size, memory);
    run_handle(interpreter, made)->size = made->size;
    record_plain_numbers(interpreter);
    if (step_gives_content(step))
        give_content(interpreter, step);
}

static bool widens_access(cl_mem_flags parent, cl_mem_flags flags)
{
    bool kernel =
        (parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) && (flags & KERNEL_ACCESS_FLAGS & ~parent);
    bool host =
        (parent & HOST_ACCESS_FLAGS) && (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY) & ~parent);
    return kernel || host;
}

static void read_sub_buffer(struct reader *reader, struct step *step)
{
    step->makes_buffer = true;
    struct variable *parent = step->subject = find_buffer(reader, step, "buffer");
    cl_mem_flags flags = memory_flags_of(param_at(step->keys, "flags"));
    read_buffer_range(reader, step, "offset");
    if (step_must_be_possible(step)) {
        if (parent->parent)
            reader_fail(reader, step->keys, "`%s` is a sub-buffer itself", parent->name);
        if (memory_flags_conflict(flags) || (flags & ~(KERNEL_ACCESS_FLAGS | HOST_ACCESS_FLAGS)) ||
            widens_access(parent->flags, flags))
            reader_fail(reader, step->keys, "a sub-buffer of `%s` cannot have these flags", parent->name);
    }
    if (reader->device && !step->may_be_invalid &&
        step->offset % max_u64(reader->device->align_bits / 8, 1) != 0)
        reader_fail(reader, step->keys, "the sub-buffer starts at byte %" PRIu64 ", no multiple of `align`",
                    step->offset);

    struct variable *sub = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), VARIABLE_BUFFER);
    sub->element = parent->element;
    sub->count = param_at(step->keys, "count");
    sub->parent = parent;
    sub->origin = step->offset;
    sub->size = step->size;
    sub->flags = flags | (flags & HOST_ACCESS_FLAGS ? 0 : parent->flags & HOST_ACCESS_FLAGS);
}

static void run_sub_buffer(struct interpreter *interpreter, const struct step *step)
{
    run_handle(interpreter, step->made)->buffer =
        buffer_create_sub(interpreter->test, buffer_of(interpreter, step->subject),
                          memory_flags_of(param_at(step->keys, "flags")), step->offset, step->size);
    run_handle(interpreter, step->made)->size = step->size;
}

/* clang-format off */
const struct key buffer_steps[] = {
    STEP("buffer", DOES(read_buffer, run_buffer),
        "Creates a buffer.",
        NAME("name", "Its name."), DATA_TYPE,
        {"count", KEY_INTEGER, "How many elements. Required without `load`.", .or_else = NAMES("load")},
        ITEMS("flags", a_memory_flag, "Memory flags. Where they need a host pointer, it holds `fill`, or zeros."), FILL, LOAD),
    STEP("sub_buffer", DOES(read_sub_buffer, run_sub_buffer),
        "Creates a sub-buffer, of its parent's type.",
        NAME("name", "Its name."), NAME("buffer", "The parent."), RANGE,
        ITEMS("flags", a_memory_flag, "Memory flags.")),
    {0},
};
/* clang-format on */
