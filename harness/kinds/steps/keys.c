/* The keys of a `steps` case. Those of the steps themselves are in families/. */
#include "kinds/steps/family.h"

const struct key an_error = {.name = "error", .type = KEY_ERROR};
const struct key a_name = {.name = "name", .type = KEY_TEXT};
const struct key a_formula = {.name = "formula", .type = KEY_FORMULA};
const struct key a_number = {.name = "number", .type = KEY_INTEGER};
const struct key a_file = {.name = "file", .type = KEY_FILE};
const struct key a_macro = {.name = "macro", .type = KEY_INTEGER, .or_text = true};
const struct key a_step = {"step", KEY_ONE_OF, .tables = step_families};

cl_bitfield bits_of(struct param list, const cl_bitfield *bits)
{
    cl_bitfield all = 0;
    for (size_t k = 0; k < param_count(list); k++)
        all |= bits[as_choice(param_item(list, k))];
    return all;
}

/* clang-format off */
static const struct key a_scaling_key = {"key", KEY_CHOICE, .names = NAMES("size", "group")};

const struct key steps_keys[] = {
    PROGRAM,
    ITEMS("before", a_step, "Steps that run first: a set-up that variants share."),
    NEEDED_ITEMS("steps", a_step, "The steps, in order. Offsets and counts are in elements."),
    ITEMS("after", a_step, "Steps that run last, even where a permitted error cut `steps` short."),
    ITEMS("scales", a_scaling_key, "Those of `size` and `group` for which the case holds at any smaller number, "
                                  "so that a failure can be shrunk."),
    {"group", KEY_INTEGER, "A number for the steps to use as the symbol `group`.", .axis = true},
    {"size", KEY_INTEGER, "A number for the steps to use as the symbol `size`.", .axis = true},
    {0},
};
/* clang-format on */
