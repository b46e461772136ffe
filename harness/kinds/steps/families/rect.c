/* The rectangular transfers. */
#include "kinds/steps/family.h"

/* A rectangle with its pitches' defaults filled in. */
struct placed {
    uint64_t first;
    uint64_t size; /* from its first byte to its last */
    uint64_t row_pitch;
    uint64_t slice_pitch;
};

static void read_triple(struct reader *reader, struct param list, const struct element *element,
                        size_t absent, size_t triple[3])
{
    if (param_count(list) > 3)
        reader_fail(reader, list, "there are at most 3 dimensions");
    triple[0] =
        param_count(list) ? reader_bytes(reader, param_item(list, 0), element) : absent * element->size;
    for (size_t k = 1; k < 3; k++)
        triple[k] = k < param_count(list) ? reader_number(reader, param_item(list, k)) : absent;
}

static uint64_t byte_at(const struct placed *placed, uint64_t x, uint64_t y, uint64_t z)
{
    return capped_sum(
        x, capped_sum(capped_product(y, placed->row_pitch), capped_product(z, placed->slice_pitch)));
}

static struct placed read_side(struct reader *reader, struct step *step, size_t side, const char *key)
{
    const struct element *element = step->subject->element;
    const size_t *region = step->region;
    struct param keys = param_at(step->keys, key);
    struct rect *rect = &step->rects[side];
    read_triple(reader, param_at(keys, "origin"), element, 0, rect->origin);
    rect->row_pitch = reader_bytes(reader, param_at(keys, "row_pitch"), element);
    rect->slice_pitch = reader_bytes(reader, param_at(keys, "slice_pitch"), element);

    struct placed placed = {.row_pitch = rect->row_pitch ? rect->row_pitch : region[0]};
    uint64_t rows = capped_product(region[1], placed.row_pitch);
    placed.slice_pitch = rect->slice_pitch ? rect->slice_pitch : rows;
    placed.first = byte_at(&placed, rect->origin[0], rect->origin[1], rect->origin[2]);
    if (region[0] == 0 || region[1] == 0 || region[2] == 0)
        return placed;
    placed.size = byte_at(&placed, region[0], region[1] - 1, region[2] - 1);
    /* OpenCL 1.1 names no error for these. */
    if (reader->device && !step->may_be_invalid &&
        (placed.row_pitch < region[0] || placed.slice_pitch < rows ||
         placed.slice_pitch % placed.row_pitch != 0))
        reader_fail(reader, step->keys, "the pitches of `%s` must hold a row, and a whole number of rows",
                    key);
    return placed;
}

static void need_source(struct reader *reader, const struct step *step, const struct placed *placed)
{
    if (placed->size == 0)
        return;
    contents_need(reader, step->keys, step->subject, placed->first, step->region[0]);
    contents_need(reader, step->keys, step->subject, placed->first + placed->size - step->region[0],
                  step->region[0]);
}

static void read_host_rect(struct reader *reader, struct step *step, bool writes)
{
    step->subject = reader_find(reader, param_at(step->keys, "buffer"), TYPE_BIT(VARIABLE_BUFFER));
    read_triple(reader, param_at(step->keys, "region"), step->subject->element, 1, step->region);
    struct placed inside = read_side(reader, step, 0, "in_buffer");
    struct placed host = read_side(reader, step, 1, "on_host");
    read_host_side(reader, step, capped_sum(host.first, host.size), writes);
    if (reader_is_strict(reader, step)) {
        need_bounds(reader, step, step->subject, inside.first, inside.size);
        if (step->made)
            need_source(reader, step, &inside);
    }
    if (writes && step->may_succeed)
        contents_write_within(reader, step->subject, inside.first, inside.size);
}

static void read_write_rect(struct reader *reader, struct step *step)
{
    read_host_rect(reader, step, true);
}

static void run_write_rect(struct interpreter *interpreter, const struct step *step)
{
    const void *data = run_host_memory(interpreter, step, "fill", 0);
    struct order order = run_order(interpreter, step);
    buffer_write_rect(interpreter->test, buffer_of(interpreter, step->subject), &step->rects[0],
                      &step->rects[1], step->region, data, &order);
}

static void read_read_rect(struct reader *reader, struct step *step)
{
    read_host_rect(reader, step, false);
}

static void run_read_rect(struct interpreter *interpreter, const struct step *step)
{
    void *data = run_host_memory(interpreter, step, NULL, 0);
    struct order order = run_order(interpreter, step);
    buffer_read_rect(interpreter->test, buffer_of(interpreter, step->subject), &step->rects[0],
                     &step->rects[1], step->region, data, &order);
}

/* For two rectangles with the same pitches, `distance` bytes apart. A byte that both have lies in the same
 * slice and row of the later one as its start, or in the next. */
static bool rects_overlap(const struct placed *placed, const size_t region[3], uint64_t distance)
{
    for (uint64_t z = distance / placed->slice_pitch; z <= distance / placed->slice_pitch + 1; z++) {
        uint64_t slice = z * placed->slice_pitch;
        uint64_t within = max_u64(slice, distance) - min_u64(slice, distance);
        uint64_t y = within / placed->row_pitch;
        uint64_t x = within % placed->row_pitch;
        bool rows_meet =
            (y < region[1] && x < region[0]) || (y + 1 < region[1] && placed->row_pitch - x < region[0]);
        if (z < region[2] && rows_meet)
            return true;
    }
    return false;
}

static void need_no_overlap(struct reader *reader, const struct step *step, struct placed from,
                            struct placed to)
{
    if (!reader_ok(reader) || from.size == 0 ||
        contents_root(step->subject, &from.first) != contents_root(step->target, &to.first))
        return;
    if (from.row_pitch != to.row_pitch || from.slice_pitch != to.slice_pitch) {
        if (step->subject == step->target)
            reader_fail(reader, step->keys, "within one buffer both sides must have the same pitches");
    } else if (rects_overlap(&from, step->region,
                             max_u64(from.first, to.first) - min_u64(from.first, to.first))) {
        reader_fail(reader, step->keys, "the source and the destination overlap");
    }
}

static void read_copy_rect(struct reader *reader, struct step *step)
{
    step->subject = reader_find(reader, param_at(step->keys, "from"), TYPE_BIT(VARIABLE_BUFFER));
    step->target = reader_find(reader, param_at(step->keys, "to"), TYPE_BIT(VARIABLE_BUFFER));
    read_triple(reader, param_at(step->keys, "region"), step->subject->element, 1, step->region);
    struct placed from = read_side(reader, step, 0, "in_from");
    struct placed to = read_side(reader, step, 1, "in_to");
    if (reader_is_strict(reader, step)) {
        need_bounds(reader, step, step->subject, from.first, from.size);
        need_bounds(reader, step, step->target, to.first, to.size);
        need_source(reader, step, &from);
        need_no_overlap(reader, step, from, to);
    }
    if (step->may_succeed)
        contents_write_within(reader, step->target, to.first, to.size);
    read_order(reader, step);
}

static void run_copy_rect(struct interpreter *interpreter, const struct step *step)
{
    struct order order = run_order(interpreter, step);
    buffer_copy_rect(interpreter->test, buffer_of(interpreter, step->subject),
                     buffer_of(interpreter, step->target), &step->rects[0], &step->rects[1], step->region,
                     &order);
}

/* clang-format off */
#define SIDE(key, text) {key, KEY_TABLE, text, .fallback = "{}", .keys = side_keys}
#define REGION NEEDED_ITEMS("region", a_number, "Elements, rows and slices; 1 where left out.")

static const struct key side_keys[] = {
    ITEMS("origin", a_number, "The first element, row and slice; 0 where left out."),
    INTEGER("row_pitch", "Elements from one row to the next; 0, the default, leaves it to the driver."),
    INTEGER("slice_pitch", "Elements from one slice to the next; likewise."),
    {0},
};

const struct key rect_steps[] = {
    STEP("write_rect", DOES(read_write_rect, run_write_rect),
        "Writes a rectangle from a host array that `fill` gives.",
        NAME("buffer", "The buffer."), REGION, SIDE("in_buffer", "Its place in the buffer."),
        SIDE("on_host", "Its place in the host array."), FILL, TRANSFER),
    STEP("read_rect", DOES(read_read_rect, run_read_rect),
        "Reads a rectangle into a host array of zeros, which ends where it does.",
        NAME("buffer", "The buffer."), REGION, SIDE("in_buffer", "Its place in the buffer."),
        SIDE("on_host", "Its place in the host array."), INTO, TRANSFER),
    STEP("copy_rect", DOES(read_copy_rect, run_copy_rect),
        "Copies a rectangle, measured in elements of `from`.",
        NAME("from", "The source."), NAME("to", "The destination."), REGION,
        SIDE("in_from", "Its place in the source."), SIDE("in_to", "Its place in the destination."), ORDER),
    {0},
};
/* clang-format on */
