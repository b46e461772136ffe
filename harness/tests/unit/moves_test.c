#include "kinds/transfer/moves.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    LARGEST = 1500
};

/* Marks the bytes of one side by the specification's formula, and fails on any rule that the side breaks. */
static void mark_side(const struct rect *side, const size_t region[3], size_t size, uint8_t *marks)
{
    size_t row = side->row_pitch ? side->row_pitch : region[0];
    size_t slice = side->slice_pitch ? side->slice_pitch : row * region[1];
    size_t start = side->origin[2] * slice + side->origin[1] * row + side->origin[0];
    size_t end = start + (region[2] - 1) * slice + (region[1] - 1) * row + region[0];

    cr_assert(region[0] && region[1] && region[2] && row >= region[0] && slice >= row * region[1] &&
              slice % row == 0 && end <= size);
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++)
            for (size_t x = 0; x < region[0]; x++)
                marks[start + z * slice + y * row + x]++;
}

static void assert_legal(const struct move *move, size_t size)
{
    uint8_t marks[SPACE_COUNT][LARGEST] = {{0}};

    mark_side(&move->from, move->region, size, marks[move->from_space]);
    mark_side(&move->to, move->region, size, marks[move->to_space]);
    cr_assert_null(memchr(marks, 2, sizeof marks), "source and destination overlap");
    if (move->from_space == move->to_space)
        cr_assert(move->from.row_pitch == move->to.row_pitch &&
                  move->from.slice_pitch == move->to.slice_pitch);
    if (move->call == CALL_FILL)
        cr_assert(move->region[0] % move->pattern_size == 0 && move->to.origin[0] % move->pattern_size == 0);
}

Test(moves, every_move_is_legal)
{
    for (uint64_t round = 0; round < 20000; round++) {
        struct move_recipe recipe = {.stream = 1,
                                     .size = SMALLEST_SPACE +
                                             round / 5 % 2 * (round % (LARGEST - SMALLEST_SPACE)),
                                     .call = CALL_MIXED,
                                     .layout = round % 5,
                                     .before_1_2 = round % 3 == 0};
        struct move move = move_draw(&recipe, round);
        assert_legal(&move, recipe.size);
        cr_assert_not(recipe.before_1_2 && call_needs_1_2(move.call));
    }
}

Test(moves, both_ends_and_odd_places_are_reached)
{
    struct move_recipe recipe = {.stream = 2, .size = 4099, .call = CALL_WRITE};
    size_t at_start = 0;
    size_t at_end = 0;
    size_t odd = 0;

    for (uint64_t round = 0; round < 100; round++) {
        struct move move = move_draw(&recipe, round);
        at_start += move.to.origin[0] == 0;
        at_end += move.to.origin[0] + move.region[0] == recipe.size;
        odd += move.to.origin[0] % 2 == 1 && move.region[0] % 2 == 1;
    }
    cr_assert(at_start >= 10 && at_end >= 10 && odd >= 10);
}

Test(moves, the_model_follows_pitches_and_their_defaults)
{
    uint8_t host[] = "abcdefghijklmnop";
    uint8_t buffer[] = "................";
    struct move move = {.call = CALL_WRITE_RECT,
                        .from_space = SPACE_HOST,
                        .to_space = SPACE_BUFFER,
                        .from = {.origin = {1, 0, 1}},
                        .to = {.origin = {1, 1, 0}, .row_pitch = 3, .slice_pitch = 6},
                        .region = {2, 1, 2}};

    move_model(&move, (uint8_t *const[]){host, buffer, NULL});
    cr_assert_str_eq((char *)buffer, "....de....fg....");
}
