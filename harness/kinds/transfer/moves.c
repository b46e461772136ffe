#include "kinds/transfer/moves.h"

#include "base/random.h"

#include <string.h>

const char *const transfer_call_names[] = {"write",      "read",      "copy",      "copy-within",
                                           "fill",       "map-read",  "map-write", "map-invalidate",
                                           "write-rect", "read-rect", "copy-rect", "copy-rect-within",
                                           "mixed",      NULL};
const char *const layout_names[] = {"random",          "c-order",         "fortran-order",
                                    "every-other-row", "default-pitches", NULL};

static const struct {
    enum space from;
    enum space to;
} routes[CALL_MIXED] = {
    [CALL_WRITE] = {SPACE_HOST, SPACE_BUFFER},
    [CALL_READ] = {SPACE_BUFFER, SPACE_HOST},
    [CALL_COPY] = {SPACE_OTHER_BUFFER, SPACE_BUFFER},
    [CALL_COPY_WITHIN] = {SPACE_BUFFER, SPACE_BUFFER},
    [CALL_FILL] = {SPACE_HOST, SPACE_BUFFER},
    [CALL_MAP_READ] = {SPACE_BUFFER, SPACE_HOST},
    [CALL_MAP_WRITE] = {SPACE_HOST, SPACE_BUFFER},
    [CALL_MAP_INVALIDATE] = {SPACE_HOST, SPACE_BUFFER},
    [CALL_WRITE_RECT] = {SPACE_HOST, SPACE_BUFFER},
    [CALL_READ_RECT] = {SPACE_BUFFER, SPACE_HOST},
    [CALL_COPY_RECT] = {SPACE_OTHER_BUFFER, SPACE_BUFFER},
    [CALL_COPY_RECT_WITHIN] = {SPACE_BUFFER, SPACE_BUFFER},
};

bool call_needs_1_2(enum transfer_call call)
{
    return call == CALL_FILL || call == CALL_MAP_INVALIDATE;
}

bool call_is_rect(enum transfer_call call)
{
    return call >= CALL_WRITE_RECT && call <= CALL_COPY_RECT_WITHIN;
}

struct dice {
    uint64_t stream;
    uint64_t thrown;
};

/* From 0 to `most`. */
static size_t roll(struct dice *dice, size_t most)
{
    return random_at(dice->stream, dice->thrown++) % (most + 1);
}

/* From 0 to `most`, and often at either end, where bounds are. */
static size_t roll_place(struct dice *dice, size_t most)
{
    size_t choice = roll(dice, 4);

    if (choice < 2)
        return choice * most;
    return roll(dice, most);
}

/* From 1 to `most`, with every order of magnitude about as likely. */
static size_t roll_length(struct dice *dice, size_t most)
{
    size_t bits = 64 - __builtin_clzll(most);
    size_t bound = (size_t)1 << roll(dice, bits + 1);

    return bound > 2 * most ? most : 1 + roll(dice, min_u64(bound, most) - 1);
}

static void draw_linear(struct dice *dice, size_t size, struct move *move)
{
    move->region[0] = roll_length(dice, size);
    move->from.origin[0] = roll_place(dice, size - move->region[0]);
    move->to.origin[0] = roll_place(dice, size - move->region[0]);
}

static void draw_fill(struct dice *dice, const struct move_recipe *recipe, struct move *move)
{
    size_t unit =
        recipe->pattern_size ? recipe->pattern_size : (size_t)1 << roll(dice, recipe->no_64_bits ? 6 : 7);
    size_t units = roll_length(dice, recipe->size / unit);

    move->pattern_size = unit;
    move->region[0] = units * unit;
    move->to.origin[0] = roll_place(dice, recipe->size / unit - units) * unit;
}

/* Puts two ranges side by side along one axis of `extent`, in either order, and often touching. */
static void draw_apart(struct dice *dice, size_t extent, size_t axis, struct move *move)
{
    size_t length = roll_length(dice, extent / 2);
    size_t gap = roll_place(dice, extent - 2 * length);
    size_t lower = roll_place(dice, extent - 2 * length - gap);
    bool upwards = roll(dice, 1);

    move->region[axis] = length;
    move->from.origin[axis] = upwards ? lower : lower + length + gap;
    move->to.origin[axis] = upwards ? lower + length + gap : lower;
}

/* Two boxes of one array, kept apart along one axis, so that their bytes mostly interleave. */
static void draw_rect_within(struct dice *dice, size_t size, struct move *move)
{
    size_t apart = roll(dice, 2);
    size_t extent[3];

    extent[2] = 1 + roll_length(dice, min_u64(size / 32, 8));
    extent[1] = 1 + roll_length(dice, min_u64(size / extent[2] / 4, 64));
    extent[0] = size / extent[2] / extent[1];
    move->from.row_pitch = move->to.row_pitch = extent[0];
    move->from.slice_pitch = move->to.slice_pitch = extent[0] * extent[1];
    for (size_t axis = 0; axis < 3; axis++) {
        move->region[axis] = roll_length(dice, extent[axis]);
        move->from.origin[axis] = roll_place(dice, extent[axis] - move->region[axis]);
        move->to.origin[axis] = roll_place(dice, extent[axis] - move->region[axis]);
    }
    draw_apart(dice, extent[apart], apart, move);
}

static struct rect with_default_pitches(struct rect side, const size_t region[3])
{
    if (side.row_pitch == 0)
        side.row_pitch = region[0];
    if (side.slice_pitch == 0)
        side.slice_pitch = region[1] * side.row_pitch;
    return side;
}

/* Any place at which the last byte is still inside, the very end included. */
static void draw_origin(struct dice *dice, size_t size, const size_t region[3], struct rect *side)
{
    struct rect real = with_default_pitches(*side, region);
    size_t span = (region[2] - 1) * real.slice_pitch + (region[1] - 1) * real.row_pitch + region[0];
    size_t offset = roll_place(dice, size - span);

    side->origin[2] = offset / real.slice_pitch;
    side->origin[1] = offset % real.slice_pitch / real.row_pitch;
    side->origin[0] = offset % real.row_pitch;
}

/* A box anywhere in an array that fills the space. */
static struct rect draw_in_array(struct dice *dice, size_t size, const size_t region[3])
{
    size_t rows = region[1] + roll(dice, region[1]);
    size_t width = region[0] + roll(dice, size / region[2] / rows - region[0]);
    size_t slices = size / rows / width;
    struct rect side = {.row_pitch = width, .slice_pitch = width * rows};

    side.origin[0] = roll_place(dice, width - region[0]);
    side.origin[1] = roll_place(dice, rows - region[1]);
    side.origin[2] = roll_place(dice, slices - region[2]);
    return side;
}

static struct rect draw_side(struct dice *dice, size_t size, enum layout layout, const size_t region[3])
{
    struct rect side = {0};

    if (layout == LAYOUT_C_ORDER || layout == LAYOUT_FORTRAN_ORDER)
        return draw_in_array(dice, size, region);
    if (layout == LAYOUT_EVERY_OTHER_ROW) {
        side.row_pitch = 2 * region[0];
        side.slice_pitch = region[1] * side.row_pitch;
    } else if (layout == LAYOUT_RANDOM) {
        size_t row_pitch = region[0] + roll_place(dice, region[0]);
        size_t rows = region[1] + roll_place(dice, region[1]);
        side.row_pitch = row_pitch == region[0] && roll(dice, 1) ? 0 : row_pitch;
        side.slice_pitch = rows == region[1] && roll(dice, 1) ? 0 : rows * row_pitch;
    }
    draw_origin(dice, size, region, &side);
    return side;
}

/* The region takes at most a quarter of the space, which leaves room to double both pitches. */
static void draw_rect(struct dice *dice, const struct move_recipe *recipe, struct move *move)
{
    size_t room = recipe->size / 4;
    size_t *region = move->region;

    region[2] = roll_length(dice, 4);
    if (recipe->layout == LAYOUT_FORTRAN_ORDER) {
        /* A row of a column-major array is a column of single elements. */
        region[0] = (size_t)1 << roll(dice, 3);
        region[1] = roll_length(dice, room / region[2] / region[0]);
    } else {
        region[1] = roll_length(dice, min_u64(room / region[2], 64));
        region[0] = roll_length(dice, room / region[2] / region[1]);
    }
    move->from = draw_side(dice, recipe->size, recipe->layout, region);
    move->to = draw_side(dice, recipe->size, recipe->layout, region);

    /* The strided layouts are mostly gathered into packed memory, or scattered from it. */
    bool strided = recipe->layout == LAYOUT_FORTRAN_ORDER || recipe->layout == LAYOUT_EVERY_OTHER_ROW;
    size_t packed = strided ? roll(dice, 2) : 0;
    if (packed != 0)
        *(packed == 1 ? &move->from : &move->to) =
            (struct rect){.row_pitch = region[0], .slice_pitch = region[0] * region[1]};
}

static enum transfer_call draw_call(struct dice *dice, const struct move_recipe *recipe)
{
    enum transfer_call call = recipe->call;

    while (call == CALL_MIXED || (recipe->call == CALL_MIXED && recipe->before_1_2 && call_needs_1_2(call)))
        call = roll(dice, CALL_MIXED - 1);
    return call;
}

struct move move_draw(const struct move_recipe *recipe, uint64_t round)
{
    struct dice dice = {.stream = random_at(recipe->stream, round)};
    enum transfer_call call = draw_call(&dice, recipe);
    struct move move = {.call = call,
                        .from_space = routes[call].from,
                        .to_space = routes[call].to,
                        .region = {1, 1, 1},
                        .blocking = round % 2 == 0};

    if (call == CALL_FILL)
        draw_fill(&dice, recipe, &move);
    else if (call == CALL_COPY_WITHIN)
        draw_apart(&dice, recipe->size, 0, &move);
    else if (call == CALL_COPY_RECT_WITHIN)
        draw_rect_within(&dice, recipe->size, &move);
    else if (call_is_rect(call))
        draw_rect(&dice, recipe, &move);
    else
        draw_linear(&dice, recipe->size, &move);
    return move;
}

static size_t row_start(const struct rect *side, size_t row, size_t slice)
{
    return (side->origin[2] + slice) * side->slice_pitch + (side->origin[1] + row) * side->row_pitch +
           side->origin[0];
}

static void model_row(const struct move *move, uint8_t *to, const uint8_t *from)
{
    if (move->call == CALL_FILL) {
        for (size_t at = 0; at < move->region[0]; at += move->pattern_size)
            memcpy(to + at, from, move->pattern_size);
    } else if (move->call == CALL_MAP_WRITE) {
        for (size_t at = 0; at < move->region[0]; at++)
            to[at] ^= from[at];
    } else {
        memcpy(to, from, move->region[0]);
    }
}

void move_model(const struct move *move, uint8_t *const spaces[SPACE_COUNT])
{
    struct rect from = with_default_pitches(move->from, move->region);
    struct rect to = with_default_pitches(move->to, move->region);

    for (size_t slice = 0; slice < move->region[2]; slice++)
        for (size_t row = 0; row < move->region[1]; row++)
            model_row(move, spaces[move->to_space] + row_start(&to, row, slice),
                      spaces[move->from_space] + row_start(&from, row, slice));
}
