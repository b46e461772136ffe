#include "plan/axis.h"

#include "model/spec.h"
#include "plan/test_id.h"

#include <string.h>

enum run_type {
    RUN_SINGLE,
    RUN_RANGE,
    RUN_RANDOM
};

/* Consecutive members of an axis that come from one item of its list. */
struct value_run {
    enum run_type type;
    uint64_t start; /* the index of its first member on the axis */
    uint64_t length;
    const struct value *value; /* the single value, or the lower end */
    const struct value *upper;
    const char *base;  /* of a range: the symbolic part as written, or "" */
    const char *label; /* of the single value, or of that part */
    int128_t first;    /* the first offset from the base, or the number of the first draw */
    uint32_t edition;
};

static const struct key *integer_key(const struct key *key)
{
    const struct key *scalar = key_for_shape(key, NODE_SCALAR);
    return scalar && scalar->type == KEY_INTEGER ? scalar : NULL;
}

static bool is_range(const struct key *key, const struct node *node)
{
    return integer_key(key) && strstr(node->text, "..");
}

static bool is_random(const struct key *key, const struct node *node)
{
    return integer_key(key) && node_find(node, "random");
}

static bool is_labelled(const struct key *key, const struct node *node)
{
    if (node->shape == NODE_MAPPING && key_is_scalar(key->type == KEY_LIST ? key->item : key))
        return !is_random(key, node);
    return node->count == 2 && node_find(node, "name") && node_find(node, "value");
}

static bool has_edition(const struct node *node)
{
    return node->count == 2 && node_find(node, "edition") && node_find(node, "value");
}

bool axis_is_written(const struct key *key, const struct node *node)
{
    if (!key->axis)
        return false;
    if (node->shape == NODE_LIST)
        return node->count > 0 || key->type != KEY_LIST;
    return is_range(key, node) || is_random(key, node) || is_labelled(key, node) || has_edition(node);
}

static bool read_single(struct reader *reader, const struct key *key, const struct node *node,
                        struct value_run *run)
{
    run->value = read_value(reader, key, node);
    if (!run->value)
        return false;
    struct strbuf label = {0};
    const bool has_label = label_value(run->value, &label);
    run->label = arena_strdup(reader->arena, strbuf_text(&label));
    strbuf_release(&label);
    return has_label ||
           mistake(reader->mistakes, node->where,
                   "this value of %s cannot show in a test id: write {name: NAME, value: ...}", key->name);
}

static bool read_labelled(struct reader *reader, const struct key *key, const struct node *node,
                          struct value_run *run)
{
    struct key *keys = arena_alloc(reader->arena, 3, sizeof *keys);
    keys[0] = (struct key){.name = "name", .type = KEY_TEXT, .required = true};
    keys[1] = (struct key){.name = "value", .type = KEY_TEXT, .required = true};
    const struct node *value = node_find(node, "value");
    const struct node *name = node_find(node, "name");
    if (node->count != 2 || !name || !value) {
        const struct key table = {.name = "a labelled value", .type = KEY_TABLE, .keys = keys};
        return read_table(reader, &table, node, NULL) != NULL;
    }
    if (!is_id_name(name->text))
        return mistake(reader->mistakes, name->where, "a label has 1 to %d of A-Z a-z 0-9 _ . + ^ -",
                       LONGEST_NAME);
    run->label = name->text;
    run->value = read_value(reader, key, value);
    return run->value != NULL;
}

/* Splits "tile*tile-1" into its symbolic base, which is "" for a constant, and a constant offset. */
static const char *split_end(struct arena *arena, const struct value *end, int128_t *offset)
{
    struct expr_error error;
    if (expr_evaluate(end->expr, NULL, offset, &error))
        return "";
    const struct expr *top = end->expr;
    const bool is_sum = top->op == EXPR_ADD || top->op == EXPR_SUBTRACT;
    int32_t depth = 0;
    for (size_t at = strlen(end->text); is_sum && at-- > 1;) {
        depth += (end->text[at] == ')') - (end->text[at] == '(');
        if (depth != 0 || (end->text[at] != '+' && end->text[at] != '-'))
            continue;
        const char *base = trimmed(arena, end->text, at);
        const struct expr *rest = expr_parse(arena, end->text + at, false, &error);
        if (rest && expr_parse(arena, base, false, &error) && expr_evaluate(rest, NULL, offset, &error))
            return base;
    }
    *offset = 0;
    return end->text;
}

static const char *label_of_base(struct reader *reader, const struct value *end, const char *base)
{
    struct value whole = *end;
    whole.text = base;
    struct strbuf label = {0};
    if (base[0])
        label_value(&whole, &label);
    const char *copy = arena_strdup(reader->arena, strbuf_text(&label));
    strbuf_release(&label);
    return copy;
}

static bool same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (!*a || !*b || (*a | ' ') != (*b | ' '))
            return !*a && !*b;
    }
}

static const struct value *read_bound(struct reader *reader, const struct key *key, const struct node *node)
{
    const struct value *bound = read_value(reader, integer_key(key), node);
    if (bound && !bound->expr) {
        mistake(reader->mistakes, node->where, "a number is needed here, not '%s'", bound->text);
        return NULL;
    }
    return bound;
}

static bool read_range(struct reader *reader, const struct key *key, const struct node *node,
                       struct value_run *run)
{
    const char *dots = strstr(node->text, "..");
    const struct node lower =
        node_of_text(trimmed(reader->arena, node->text, (size_t)(dots - node->text)), node->where);
    const struct node upper = node_of_text(trimmed(reader->arena, dots + 2, strlen(dots + 2)), node->where);
    if (!lower.text[0] || !upper.text[0] || upper.text[0] == '.')
        return mistake(reader->mistakes, node->where, "a range is two numbers with two dots between: 1..10");
    run->type = RUN_RANGE;
    run->value = read_bound(reader, key, &lower);
    run->upper = read_bound(reader, key, &upper);
    if (!run->value || !run->upper)
        return false;

    int128_t last = 0;
    run->base = split_end(reader->arena, run->value, &run->first);
    if (!same_but_for_spaces(run->base, split_end(reader->arena, run->upper, &last)))
        return mistake(
            reader->mistakes, node->where,
            "the ends of a range must differ by a constant, as in wg-1..wg+1, so that every device "
            "has the same tests");
    if (last < run->first)
        return mistake(reader->mistakes, node->where, "the range %.80s runs backwards", node->text);
    run->label = label_of_base(reader, run->value, run->base);
    if (strlen(run->base) > LONGEST_NAME || run->first < -(int128_t)UINT64_MAX || last > UINT64_MAX)
        return mistake(reader->mistakes, node->where, "the ends of this range are too long for a test id");
    run->length = last - run->first < MOST_TESTS ? (uint64_t)(last - run->first) + 1 : MOST_TESTS + 1;
    return true;
}

static bool read_random(struct reader *reader, const struct key *key, const struct node *node,
                        struct value_run *run)
{
    static const struct key keys[] = {
        {.name = "random", .type = KEY_INTEGER, .required = true, .min = 1, .max = MOST_TESTS},
        {.name = "from", .type = KEY_TEXT, .required = true},
        {.name = "to", .type = KEY_TEXT, .required = true},
        {0},
    };
    static const struct key table = {.name = "a random draw", .type = KEY_TABLE, .keys = keys};
    const struct value *draws = read_table(reader, &table, node, NULL);
    if (!draws || !value_evaluate(draws->items[0], NULL, &run->length, reader->mistakes))
        return false;
    run->type = RUN_RANDOM;
    run->value = read_bound(reader, key, node_find(node, "from"));
    run->upper = read_bound(reader, key, node_find(node, "to"));
    if (!run->value || !run->upper)
        return false;
    const bool is_constant = run->value->symbols == 0 && run->upper->symbols == 0;
    if (is_constant &&
        as_u64((struct param){.value = run->value}) > as_u64((struct param){.value = run->upper}))
        return mistake(reader->mistakes, node->where, "`from` is greater than `to`");
    return true;
}

uint32_t read_edition(struct reader *reader, const struct node *mapping, uint32_t inherited)
{
    static const struct key key = {
        .name = "edition", .type = KEY_INTEGER, .min = FIRST_EDITION, .max = NEWEST_EDITION};
    const struct node *node = node_find(mapping, key.name);
    const struct value *value = node ? read_value(reader, &key, node) : NULL;
    uint64_t edition = 0;
    if (!value || !value_evaluate(value, NULL, &edition, reader->mistakes) || reader->case_file)
        return inherited;
    return (uint32_t)max_u64(edition, inherited);
}

static bool read_run(struct reader *reader, const struct key *key, const struct node *node,
                     struct value_run *run)
{
    run->length = 1;
    if (has_edition(node)) {
        run->edition = read_edition(reader, node, 0);
        node = node_find(node, "value");
    }
    if (is_range(key, node))
        return read_range(reader, key, node, run);
    if (is_random(key, node))
        return read_random(reader, key, node, run);
    if (is_labelled(key, node))
        return read_labelled(reader, key, node, run);
    return read_single(reader, key, node, run);
}

bool axis_read(struct reader *reader, const struct key *key, const struct node *node, struct axis *axis)
{
    const bool is_list = key->axis && node->shape == NODE_LIST;
    axis->run_count = is_list ? node->count : 1;
    if (axis->run_count == 0)
        return mistake(reader->mistakes, node->where, "an empty list for %s gives no test", key->name);
    axis->runs = arena_alloc(reader->arena, axis->run_count, sizeof *axis->runs);
    axis->length = 0;

    bool good = true;
    uint64_t draws = 0;
    for (size_t i = 0; i < axis->run_count; i++) {
        struct value_run *run = &axis->runs[i];
        if (mistakes_are_full(reader->mistakes))
            return false;
        good &= key->axis ? read_run(reader, key, is_list ? node->items[i] : node, run)
                          : read_single(reader, key, node, run);
        if (run->type == RUN_RANDOM) {
            run->first = draws + 1;
            draws += run->length;
        }
        run->length = max_u64(run->length, 1);
        run->start = axis->length;
        axis->length += run->length;
    }
    return good;
}

static const struct value_run *run_at(const struct axis *axis, uint64_t index)
{
    size_t low = 0;
    for (size_t high = axis->run_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (axis->runs[middle].start <= index)
            low = middle;
        else
            high = middle;
    }
    return &axis->runs[low];
}

static void write_member(const char *base, int128_t offset, struct strbuf *out)
{
    strbuf_add(out, base);
    if (base[0] && offset > 0)
        strbuf_add_char(out, '+');
    if (!base[0] || offset != 0)
        int128_write(offset, out);
}

static const struct value *range_member(const struct value_run *run, int128_t offset, struct arena *arena)
{
    struct strbuf text = {0};
    write_member(run->base, offset, &text);
    struct value *member = arena_alloc(arena, 1, sizeof *member);
    struct expr_error error;
    *member = *run->value;
    member->text = arena_strdup(arena, strbuf_text(&text));
    member->expr = expr_parse(arena, member->text, false, &error);
    if (!member->expr)
        die("'%s' in a range: %s", member->text, error.message);
    strbuf_release(&text);
    return member;
}

const struct value *axis_value(const struct axis *axis, uint64_t index, struct arena *arena)
{
    const struct value_run *run = run_at(axis, index);
    const int128_t number = run->first + (index - run->start);
    if (run->type == RUN_RANDOM)
        return value_random(run->value, run->upper, (uint64_t)number, arena);
    return run->type == RUN_RANGE ? range_member(run, number, arena) : run->value;
}

void axis_label(const struct axis *axis, uint64_t index, struct strbuf *out)
{
    const struct value_run *run = run_at(axis, index);
    const int128_t number = run->first + (index - run->start);
    if (run->type == RUN_RANDOM)
        strbuf_printf(out, "random-%" PRIu64, (uint64_t)number);
    else if (run->type == RUN_RANGE)
        write_member(run->label, number, out);
    else
        strbuf_add(out, run->label);
}

uint32_t axis_edition(const struct axis *axis, uint64_t index)
{
    return run_at(axis, index)->edition;
}

struct location axis_location(const struct axis *axis, uint64_t index)
{
    return run_at(axis, index)->value->where;
}
