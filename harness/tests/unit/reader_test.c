#include "plan/axis.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct key colour = {.type = KEY_CHOICE, .names = NAMES("red", "Green")};
static const struct key number = {.type = KEY_INTEGER, .max = 9};
static const struct key shapes[] = {
    {.name = "one", .type = KEY_INTEGER}, {.name = "many", .type = KEY_LIST, .item = &number}, {0}};
static const struct key pause_keys[] = {{.name = "time", .type = KEY_DURATION, .fallback = "2m"}, {0}};
static const struct key step;
static const struct key step_keys[] = {
    {.name = "pause", .type = KEY_TABLE, .keys = pause_keys},
    {.name = "count", .type = KEY_EITHER, .keys = shapes},
    {.name = "repeat", .type = KEY_LIST, .item = &step},
    {0},
};
static const struct key step = {.type = KEY_ONE_OF, .keys = step_keys};
static const struct key keys[] = {
    {.name = "colours", .type = KEY_LIST, .item = &colour, .axis = true},
    {.name = "steps", .type = KEY_LIST, .item = &step},
    {.name = "defines", .type = KEY_MAP, .item = &number},
    {.name = "group", .type = KEY_INTEGER, .names = NAMES("none", "max"), .fallback = "max"},
    {.name = "flag", .type = KEY_FLAG},
    {.name = "since", .type = KEY_VERSION},
    {.name = "expect", .type = KEY_ERROR},
    {.name = "wait", .type = KEY_TABLE, .keys = pause_keys},
    {0},
};
static const struct key table = {.name = "test", .type = KEY_TABLE, .keys = keys};

struct reading {
    struct arena arena;
    struct strbuf error;
    struct mistakes mistakes;
    struct reader reader;
};

static const struct node *start(struct reading *reading, const char *text)
{
    *reading = (struct reading){.mistakes = {.text = &reading->error}};
    reading->reader = (struct reader){.arena = &reading->arena, .mistakes = &reading->mistakes};
    return node_parse(&reading->arena, "t", text, strlen(text), &reading->mistakes)->items[0];
}

static struct param read_keys(struct reading *reading, const char *text)
{
    const struct node *node = start(reading, text);
    return (struct param){.value = read_value(&reading->reader, &table, node)};
}

static void finish(struct reading *reading)
{
    reader_release(&reading->reader);
    strbuf_release(&reading->error);
    arena_release(&reading->arena);
}

Test(reader, scalars_and_defaults)
{
    struct reading reading;
    const struct param read = read_keys(&reading, "\n{flag: Yes, since: 1.2, expect: cl_invalid_value}");
    cr_expect(as_flag(param_at(read, "flag")));
    cr_expect_eq(as_version(param_at(read, "since")), 120);
    cr_expect_eq(as_error(param_at(read, "expect")), -30);
    cr_expect_str_eq(as_text(param_at(read, "expect")), "CL_INVALID_VALUE");

    const struct param group = param_at(read, "group");
    cr_expect(param_present(group) && !param_given(group) && as_choice(group) == 1 && !as_expr(group));
    cr_expect_eq(param_location(group).line, 2);
    cr_expect_not(param_present(param_at(param_at(read, "wait"), "time")));
    cr_expect_eq(param_count(param_at(read, "steps")), 0);
    finish(&reading);
}

Test(reader, collections)
{
    struct reading reading;
    const struct param read = read_keys(&reading, "colours: green | RED\ndefines: {N: 3}\n"
                                                  "steps: [pause, repeat: {count: [4, 5]}, count: 6]");
    cr_assert(param_present(read), "%s", strbuf_text(&reading.error));
    cr_expect_str_eq(as_text(param_item(param_at(read, "colours"), 0)), "Green");
    cr_expect_str_eq(param_name(param_item(param_at(read, "defines"), 0)), "N");

    const struct param steps = param_at(read, "steps");
    cr_expect_eq(as_seconds(param_at(param_item(param_item(steps, 0), 0), "time")), 120);
    const struct param count = param_item(param_item(param_item(param_item(steps, 1), 0), 0), 0);
    cr_expect_str_eq(param_name(count), "count");
    cr_expect_str_eq(param_shape(count), "many");
    cr_expect_eq(as_u64(param_item(count, 1)), 5);
    cr_expect_str_eq(param_shape(param_item(param_item(steps, 2), 0)), "one");
    finish(&reading);
}

Test(reader, mistakes)
{
    const char *const rows[][2] = {
        {"steps: [{pause: {}, count: 1}]", "t:1:21: only one key belongs here"},
        {"steps: [{count: {a: 1}}]", "t:1:17: count cannot be a mapping"},
        {"steps: [puase]", "t:1:9: unknown key 'puase'; did you mean 'pause'?"},
        {"defines: {1x: 1}", "t:1:11: '1x' is no identifier"},
        {"defines: {x: 10}", "t:1:14: the value is 10, out of its range of 0 to 9"},
        {"colours: red|", "t:1:10: an item here takes a single value, not nothing"},
        {"group: nome", "this key also takes: none, max"},
        {"flag: maybe", "t:1:7: expected true or false"},
        {"since: 1.2.3", "t:1:8: expected an OpenCL version"},
        {"wait: 3", "t:1:7: wait takes a mapping of keys, not a single value"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct reading reading;
        cr_expect_not(param_present(read_keys(&reading, rows[i][0])));
        cr_expect(strstr(strbuf_text(&reading.error), rows[i][1]), "%s", strbuf_text(&reading.error));
        finish(&reading);
    }
}

Test(reader, an_axis_of_lists)
{
    struct reading reading;
    struct axis axis = {0};
    struct strbuf labels = {0};
    const struct node *node = start(&reading, "[red, red|green, [green, red], [], {name: n, value: [red]}]");
    cr_assert(axis_read(&reading.reader, &keys[0], node, &axis));
    for (uint64_t i = 0; i < axis.length; i++) {
        axis_label(&axis, i, &labels);
        strbuf_printf(&labels, ":%zu ", axis_value(&axis, i, &reading.arena)->count);
    }
    cr_expect_str_eq(strbuf_text(&labels), "red:1 red+Green:2 Green+red:2 none:0 n:1 ");
    strbuf_release(&labels);
    finish(&reading);
}
