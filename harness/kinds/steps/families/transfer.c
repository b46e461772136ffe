/* The steps that move a run of a buffer's elements. */
#include "kinds/steps/family.h"

#include "kinds/steps/record.h"

#include <string.h>

enum {
    MAP_WRITES = CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION,
    LARGEST_PATTERN = 128,
};

static const struct key a_map_flag = {
    .name = "flag",
    .type = KEY_CHOICE,
    .names = NAMES("CL_MAP_READ", "CL_MAP_WRITE", "CL_MAP_WRITE_INVALIDATE_REGION")};

static cl_map_flags map_flags_of(struct param list)
{
    return bits_of(list, (const cl_bitfield[]){CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION});
}

static void read_write(struct reader *reader, struct step *step)
{
    struct variable *subject = step->subject = reader_find(
        reader, param_at(step->keys, "buffer"), TYPE_BIT(VARIABLE_BUFFER) | TYPE_BIT(VARIABLE_MAPPING));
    read_buffer_range(reader, step, "offset");
    if (subject->type == VARIABLE_BUFFER) {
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

static void run_write(struct interpreter *interpreter, const struct step *step)
{
    const struct variable *subject = step->subject;
    uint64_t first = step->offset / subject->element->size;
    if (subject->type == VARIABLE_MAPPING) {
        run_generate(interpreter, param_at(step->keys, "fill"), subject->element, first, step->size,
                     (char *)run_handle(interpreter, subject)->memory + step->offset);
        return;
    }
    const void *data = run_host_memory(interpreter, step, "fill", first);
    struct order order = run_order(interpreter, step);
    buffer_write(interpreter->test, buffer_of(interpreter, subject), step->offset, step->size, data, &order);
}

static void read_read(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    read_buffer_range(reader, step, "offset");
    read_host_side(reader, step, step->size, false);
    if (step->made && reader_is_strict(reader, step))
        contents_need(reader, step->keys, step->subject, step->offset, step->size);
}

static void run_read(struct interpreter *interpreter, const struct step *step)
{
    void *data = run_host_memory(interpreter, step, NULL, 0);
    struct order order = run_order(interpreter, step);
    buffer_read(interpreter->test, buffer_of(interpreter, step->subject), step->offset, step->size, data,
                &order);
}

static bool copy_overlaps(const struct step *step)
{
    uint64_t from = step->offset;
    uint64_t to = step->target_offset;
    if (contents_root(step->subject, &from) != contents_root(step->target, &to))
        return false;
    return max_u64(from, to) - min_u64(from, to) < step->size;
}

static void read_copy(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "from");
    step->target = find_buffer(reader, step, "to");
    read_buffer_range(reader, step, "from_offset");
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

static void run_copy(struct interpreter *interpreter, const struct step *step)
{
    struct buffer *from = buffer_of(interpreter, step->subject);
    struct buffer *to = buffer_of(interpreter, step->target);
    struct order order = run_order(interpreter, step);
    buffer_copy(interpreter->test, from, to, step->offset, step->target_offset, step->size, &order);
}

static void read_fill(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    const struct element *element = step->subject->element;
    struct param pattern = param_at(step->keys, "pattern");
    struct param length = param_at(step->keys, "length");
    read_buffer_range(reader, step, "offset");
    uint64_t size = step->host_size = param_present(length)
                                          ? reader_bytes(reader, length, element)
                                          : divide_up(param_count(pattern), element->lanes) * element->size;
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

/* The pattern is the application's again as soon as the call returns, so it is wiped then. */
static void run_fill(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    const void *pattern = run_host_memory(interpreter, step, "pattern", 0);
    if (pattern && !kept->pattern)
        kept->pattern = test_host_array(interpreter->test, max_u64(step->host_size, 1));
    if (pattern)
        recorder_store(interpreter->test, memcpy(kept->pattern, pattern, step->host_size), step->host_size);
    struct order order = run_order(interpreter, step);
    buffer_fill(interpreter->test, buffer_of(interpreter, step->subject), kept->pattern, step->host_size,
                step->offset, step->size, &order);
    if (pattern)
        recorder_store(interpreter->test, memset(kept->pattern, 0xEE, step->host_size), step->host_size);
}

static void read_map(struct reader *reader, struct step *step)
{
    step->subject = find_buffer(reader, step, "buffer");
    read_buffer_range(reader, step, "offset");
    struct variable *mapping = step->made =
        reader_define(reader, step, param_at(step->keys, "name"), VARIABLE_MAPPING);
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

static void run_map(struct interpreter *interpreter, const struct step *step)
{
    struct order order = run_order(interpreter, step);
    run_handle(interpreter, step->made)->memory =
        buffer_map(interpreter->test, buffer_of(interpreter, step->subject), step->made->flags, step->offset,
                   step->size, &order);
    run_handle(interpreter, step->made)->size = step->size;
}

static void read_unmap(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "name");
    step->subject = reader_find(reader, name, TYPE_BIT(VARIABLE_MAPPING));
    if (step->subject->by_call)
        reader_fail(reader, name, "a call maps `%s`, so clEnqueueUnmapMemObject must unmap it",
                    step->subject->name);
    reader_end(reader, step->subject, name, "unmapped");
    read_order(reader, step);
}

static void run_unmap(struct interpreter *interpreter, const struct step *step)
{
    struct order order = run_order(interpreter, step);
    buffer_unmap(interpreter->test, buffer_of(interpreter, step->subject->parent),
                 run_handle(interpreter, step->subject)->memory, &order);
    run_forget(interpreter, step->subject);
}

/* clang-format off */
const struct key transfer_steps[] = {
    STEP("write", DOES(read_write, run_write),
        "Writes to a buffer, or through a mapping.",
        NAME("buffer", "The buffer or mapping."), RANGE, FILL, TRANSFER),
    STEP("read", DOES(read_read, run_read),
        "Reads from a buffer.", NAME("buffer", "The buffer."), RANGE, INTO, TRANSFER),
    STEP("copy", DOES(read_copy, run_copy),
        "Copies between buffers. Counts and offsets are in elements of `from`.",
        NAME("from", "The source."), NAME("to", "The destination."),
        INTEGER("from_offset", "The first element to read; 0 if absent."),
        INTEGER("to_offset", "The first element to write; 0 if absent."),
        INTEGER("count", "How many elements; all from `from_offset` on if absent."), ORDER),
    STEP("fill", DOES(read_fill, run_fill),
        "Fills a buffer with a pattern.",
        NAME("buffer", "The buffer."), RANGE,
        NEEDED_ITEMS("pattern", a_formula, "A formula over the index `i` in the pattern, or a list."),
        {"length", KEY_INTEGER, "The elements in the pattern; as many as it lists if absent.", .max = 4096},
        NULL_POINTER, ORDER),
    STEP("map", DOES(read_map, run_map),
        "Maps a buffer. `write` and `check` take the mapping's name.",
        NAME("name", "The mapping's name."), NAME("buffer", "The buffer."), RANGE,
        {"flags", KEY_LIST, "Map flags.", .fallback = "[CL_MAP_READ, CL_MAP_WRITE]", .item = &a_map_flag},
        BLOCKING, ORDER),
    STEP("unmap", DOES(read_unmap, run_unmap),
        "Ends a mapping.", NAME("name", "The mapping."), ORDER),
    {0},
};
/* clang-format on */
