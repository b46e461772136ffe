/* Buffers, and the steps that move a run of their elements. A step that expects no error must be valid. */
#include "kinds/steps/reader.h"

enum {
    MAP_WRITES = CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION,
    LARGEST_PATTERN = 128,
    /* The host memory beyond the buffer's size for a transfer that must be refused. */
    REFUSED_SLACK = 64 * 1024,
};

static struct object *find_buffer(struct reader *reader, const struct step *step, const char *key)
{
    return reader_find(reader, param_at(step->keys, key), TYPE_BIT(OBJECT_BUFFER));
}

static void use_host_memory(struct reader *reader, uint64_t size)
{
    reader->script->host_bytes = capped_sum(reader->script->host_bytes, size);
}

void need_bounds(struct reader *reader, const struct step *step, const struct object *object, uint64_t offset,
                 uint64_t size)
{
    uint64_t unit = object->element->size;
    /* Versions disagree on whether a transfer of nothing is an error. */
    const bool may_be_empty =
        step->may_be_invalid && step->type != STEP_BUFFER && step->type != STEP_SUB_BUFFER;
    if (size == 0 && !may_be_empty)
        reader_fail(reader, step->keys, "this step covers no element of `%s`", object->name);
    if (capped_sum(offset, size) > object->size)
        reader_fail(reader, step->keys,
                    "%" PRIu64 " elements from %" PRIu64 " on do not fit in `%s`, which has %" PRIu64,
                    divide_up(size, unit), offset / unit, object->name, object->size / unit);
}

static void need_host_access(struct reader *reader, const struct step *step, const struct object *buffer,
                             bool writes)
{
    cl_mem_flags against = CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
    if ((buffer->flags & against) && step_must_be_possible(step))
        reader_fail(reader, step->keys, "the flags of `%s` do not let the host %s it", buffer->name,
                    writes ? "write" : "read");
}

static void read_range(struct reader *reader, struct step *step, const char *offset_key)
{
    const struct object *subject = step->subject;
    struct param count = param_at(step->keys, "count");
    step->offset = reader_bytes(reader, param_at(step->keys, offset_key), subject->element);
    step->size = param_present(count) ? reader_bytes(reader, count, subject->element)
                                      : subject->size - min_u64(step->offset, subject->size);
    bool on_host = step->type == STEP_CHECK || subject->type != OBJECT_BUFFER;
    if (reader_is_strict(reader, step) || (on_host && reader->device))
        need_bounds(reader, step, subject, step->offset, step->size);
}

void read_buffer(struct reader *reader, struct step *step)
{
    struct object *buffer = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), OBJECT_BUFFER);
    struct param fill = param_at(step->keys, "fill");
    buffer->element = element_named(as_text(param_at(step->keys, "type")));
    buffer->size = reader_bytes(reader, param_at(step->keys, "count"), buffer->element);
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
    } else if (param_present(fill)) {
        need_host_access(reader, step, buffer, true);
        read_own_queue_use(reader, step);
    }
    step->held_back = (reader->own_queue.pending & (reader->unset | reader->failed)) != 0;
    if (param_present(fill) || (buffer->flags & HOST_POINTER_FLAGS))
        contents_write(reader, buffer, 0, buffer->size);
    if (step->may_succeed || !step->may_be_invalid) {
        reader->live_bytes = capped_sum(reader->live_bytes, buffer->size);
        reader->script->device_bytes = max_u64(reader->script->device_bytes, reader->live_bytes);
    } else {
        reader->script->refused_bytes = capped_sum(reader->script->refused_bytes, buffer->size);
    }
}

static bool widens_access(cl_mem_flags parent, cl_mem_flags flags)
{
    bool kernel =
        (parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) && (flags & KERNEL_ACCESS_FLAGS & ~parent);
    bool host =
        (parent & HOST_ACCESS_FLAGS) && (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY) & ~parent);
    return kernel || host;
}

void read_sub_buffer(struct reader *reader, struct step *step)
{
    struct object *parent = step->subject = find_buffer(reader, step, "buffer");
    cl_mem_flags flags = memory_flags_of(param_at(step->keys, "flags"));
    read_range(reader, step, "offset");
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

    struct object *sub = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), OBJECT_BUFFER);
    sub->element = parent->element;
    sub->parent = parent;
    sub->origin = step->offset;
    sub->size = step->size;
    sub->flags = flags | (flags & HOST_ACCESS_FLAGS ? 0 : parent->flags & HOST_ACCESS_FLAGS);
}

void read_host_side(struct reader *reader, struct step *step, uint64_t size, bool writes)
{
    const struct element *element = step->subject->element;
    step->host_size =
        step->may_succeed ? size : min_u64(size, capped_sum(step->subject->size, REFUSED_SLACK));
    step->blocking = as_flag(param_at(step->keys, "blocking"));
    use_host_memory(reader, step->host_size);
    need_host_access(reader, step, step->subject, writes);
    if (as_flag(param_at(step->keys, "null_pointer")) && step->may_succeed)
        reader_fail(reader, step->keys, "a null pointer is an error, so this step must `expect` one");

    if (writes) {
        reader_values(reader, param_at(step->keys, "fill"), element, size / element->size);
    } else if (param_present(param_at(step->keys, "into"))) {
        step->made = reader_define(reader, step, param_at(step->keys, "into"), OBJECT_ARRAY);
        step->made->element = element;
        step->made->size = size;
    }
    read_order(reader, step);
}

/* For a step that reaches into a host array or a mapping, with no OpenCL call. */
static void need_host_data(struct reader *reader, const struct step *step)
{
    if (!reader_state(reader, step->subject)->ready)
        reader_fail(reader, step->keys, "`%s` may not have arrived yet: wait for its event first",
                    step->subject->name);
    if (param_present(param_at(step->keys, "queue")) || param_present(param_at(step->keys, "wait")) ||
        step->code_count > 0 || (step->type == STEP_WRITE && param_present(param_at(step->keys, "event"))))
        reader_fail(reader, step->keys, "`%s` is host memory, so this step has no queue, events or errors",
                    step->subject->name);
}

void read_write(struct reader *reader, struct step *step)
{
    struct object *subject = step->subject = reader_find(reader, param_at(step->keys, "buffer"),
                                                         TYPE_BIT(OBJECT_BUFFER) | TYPE_BIT(OBJECT_MAPPING));
    read_range(reader, step, "offset");
    if (subject->type == OBJECT_BUFFER) {
        read_host_side(reader, step, step->size, true);
    } else {
        need_host_data(reader, step);
        reader_values(reader, param_at(step->keys, "fill"), subject->element,
                      step->size / subject->element->size);
        if (!(subject->flags & MAP_WRITES))
            reader_fail(reader, step->keys, "`%s` is not mapped for writing", subject->name);
    }
    if (step->may_succeed)
        contents_write(reader, subject, step->offset, step->size);
}

void read_read(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    read_range(reader, step, "offset");
    read_host_side(reader, step, step->size, false);
    if (step->made && reader_is_strict(reader, step))
        contents_need(reader, step->keys, step->subject, step->offset, step->size);
}

static bool copy_overlaps(const struct step *step)
{
    uint64_t from = step->offset;
    uint64_t to = step->target_offset;
    if (contents_root(step->subject, &from) != contents_root(step->target, &to))
        return false;
    return max_u64(from, to) - min_u64(from, to) < step->size;
}

void read_copy(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "from");
    step->target = find_buffer(reader, step, "to");
    read_range(reader, step, "from_offset");
    step->target_offset = reader_bytes(reader, param_at(step->keys, "to_offset"), step->subject->element);
    if (reader_is_strict(reader, step)) {
        need_bounds(reader, step, step->target, step->target_offset, step->size);
        contents_need(reader, step->keys, step->subject, step->offset, step->size);
        if (copy_overlaps(step))
            reader_fail(reader, step->keys, "the source and the destination overlap");
    }
    if (step->may_succeed)
        contents_write(reader, step->target, step->target_offset, step->size);
    read_order(reader, step);
}

void read_fill(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    const struct element *element = step->subject->element;
    struct param pattern = param_at(step->keys, "pattern");
    struct param length = param_at(step->keys, "length");
    read_range(reader, step, "offset");
    uint64_t size = step->host_size =
        param_present(length) ? reader_bytes(reader, length, element) : param_count(pattern) * element->size;
    reader_values(reader, pattern, element, size / element->size);
    if (reader_is_strict(reader, step)) {
        if (size == 0 || size > LARGEST_PATTERN || (size & (size - 1)) ||
            as_flag(param_at(step->keys, "null_pointer")))
            reader_fail(reader, pattern, "a pattern has 1, 2, 4, ... or 128 bytes");
        else if (step->offset % size != 0 || step->size % size != 0)
            reader_fail(reader, step->keys, "`offset` and `count` must be multiples of the pattern's length");
    }
    if (step->may_succeed)
        contents_write(reader, step->subject, step->offset, step->size);
    read_order(reader, step);
}

void read_map(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    read_range(reader, step, "offset");
    struct object *mapping = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), OBJECT_MAPPING);
    mapping->element = step->subject->element;
    mapping->parent = step->subject;
    mapping->origin = step->offset;
    mapping->size = step->size;
    mapping->flags = map_flags_of(param_at(step->keys, "flags"));
    if (mapping->flags & CL_MAP_READ)
        need_host_access(reader, step, step->subject, false);
    if (mapping->flags & MAP_WRITES)
        need_host_access(reader, step, step->subject, true);
    if (mapping->flags > CL_MAP_WRITE_INVALIDATE_REGION && step_must_be_possible(step))
        reader_fail(reader, param_at(step->keys, "flags"), "these flags exclude each other");
    if (step->may_succeed && reader->device && !reader->device->host_memory)
        use_host_memory(reader, step->size);
    step->blocking = as_flag(param_at(step->keys, "blocking"));
    read_order(reader, step);
}

void read_unmap(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "name");
    step->subject = reader_find(reader, name, TYPE_BIT(OBJECT_MAPPING));
    reader_end(reader, step->subject, name, "unmapped");
    read_order(reader, step);
}

static void read_tolerance(struct reader *reader, const struct step *step)
{
    struct param tolerance = param_at(step->keys, "tolerance");
    if (!param_present(tolerance))
        return;
    if (step->subject->element->class != ELEMENT_FLOAT)
        reader_fail(reader, tolerance, "a tolerance is for float and double, and `%s` holds %s",
                    step->subject->name, step->subject->element->name);
    if (expr_contains(as_expr(tolerance), EXPR_INDEX))
        reader_fail(reader, tolerance, "a tolerance is the same for every element");
}

void read_check(struct reader *reader, struct step *step)
{
    struct object *subject = step->subject =
        reader_find(reader, param_at(step->keys, "buffer"),
                    TYPE_BIT(OBJECT_BUFFER) | TYPE_BIT(OBJECT_ARRAY) | TYPE_BIT(OBJECT_MAPPING));
    read_range(reader, step, "offset");
    reader_values(reader, param_at(step->keys, "equals"), subject->element,
                  step->size / subject->element->size);
    read_tolerance(reader, step);
    if (reader->device && subject->type != OBJECT_ARRAY)
        contents_need(reader, step->keys, subject, step->offset, step->size);
    reader->script->checks = true;
    if (subject->type != OBJECT_BUFFER) {
        need_host_data(reader, step);
        return;
    }
    need_host_access(reader, step, subject, false);
    step->blocking = true;
    read_order(reader, step);
    step->drains = !step->queue && step->list_count == 0 && !reader->unset && !reader->failed;
}
