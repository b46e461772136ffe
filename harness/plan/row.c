#include "plan/row.h"

#include "plan/test_id.h"

#include <stdlib.h>
#include <string.h>

struct axis_collector {
    struct reader *reader;
    const struct key *table;
    const struct node *shown;
    struct axis *axes;
    size_t count;
    size_t capacity;
};

static bool can_show(const struct key *key, const struct node *node)
{
    return node->shape == NODE_SCALAR ? !strchr(node->text, '\n') && strlen(node->text) <= LONGEST_NAME
                                      : axis_is_written(key, node);
}

/* These say where a test applies and what it proves. They do not make it another test. */
static bool only_describes(const char *name)
{
    return strcmp(name, "needs") == 0 || strcmp(name, "rule") == 0;
}

static bool collect_axis(void *state, const struct key *key, const char *name, const struct node *node,
                         const struct value **value)
{
    struct axis_collector *collector = state;
    struct reader *reader = collector->reader;
    const bool must_show = node_find(collector->shown, name) && !only_describes(name);
    if (!must_show && !axis_is_written(key, node))
        return false;

    struct axis axis = {.name = name};
    if (must_show && !can_show(key, node)) {
        mistake(reader->mistakes, node->where,
                "this value of %s cannot show in a test id, so the row needs a `name`", name);
    } else if (!key_path_find(collector->table, name, &axis.path)) {
        mistake(reader->mistakes, node->where, "%s lies too deep to be an axis", name);
    } else if (axis_read(reader, key, node, &axis)) {
        collector->axes = grow(collector->axes, collector->count, &collector->capacity, sizeof axis);
        collector->axes[collector->count++] = axis;
        *value = axis_value(&axis, 0, reader->arena);
    }
    return true;
}

static int by_rank(const void *a, const void *b)
{
    const uint64_t left = id_rank(&((const struct axis *)a)->path);
    const uint64_t right = id_rank(&((const struct axis *)b)->path);
    return (left > right) - (left < right);
}

bool row_read(struct reader *reader, struct row *row, const struct node *keys, const struct node *shown)
{
    struct axis_collector collector = {
        .reader = reader, .table = kind_table(reader, row->spec.kind), .shown = shown};
    const struct member_hook hook = {.read = collect_axis, .state = &collector};
    row->spec.keys = read_table(reader, collector.table, keys, &hook);

    row->axis_count = collector.count;
    row->axes = arena_alloc(reader->arena, collector.count, sizeof *row->axes);
    row->test_count = 1;
    for (size_t i = 0; i < collector.count; i++) {
        row->axes[i] = collector.axes[i];
        row->test_count = capped_product(row->test_count, row->axes[i].length);
    }
    qsort(row->axes, row->axis_count, sizeof *row->axes, by_rank);
    free(collector.axes);
    return row->spec.keys != NULL;
}

static uint64_t position_on(const struct row *row, size_t axis, uint64_t index)
{
    for (size_t later = axis + 1; later < row->axis_count; later++)
        index /= row->axes[later].length;
    return index % row->axes[axis].length;
}

void row_write_id(const struct row *row, uint64_t index, struct strbuf *out)
{
    strbuf_add(out, row->spec.id);
    for (size_t i = 0; i < row->axis_count; i++) {
        strbuf_add_char(out, '/');
        strbuf_add(out, row->axes[i].name);
        strbuf_add_char(out, '=');
        axis_label(&row->axes[i], position_on(row, i, index), out);
    }
}

uint32_t row_edition(const struct row *row, uint64_t index)
{
    uint64_t edition = row->spec.edition;
    for (size_t i = 0; i < row->axis_count; i++)
        edition = max_u64(edition, axis_edition(&row->axes[i], position_on(row, i, index)));
    return (uint32_t)edition;
}

struct spec row_spec(const struct row *row, uint64_t index, const char *id, struct arena *arena)
{
    struct spec spec = row->spec;
    spec.id = id;
    spec.edition = row_edition(row, index);
    for (size_t i = 0; i < row->axis_count; i++) {
        const struct axis *axis = &row->axes[i];
        const uint64_t position = position_on(row, i, index);
        if (position > 0)
            spec.keys = value_with(spec.keys, &axis->path, axis_value(axis, position, arena), arena);
    }
    return spec;
}

struct location row_difference(const struct row *row, uint64_t first, uint64_t second)
{
    for (size_t i = 0; i < row->axis_count; i++)
        if (position_on(row, i, first) != position_on(row, i, second))
            return axis_location(&row->axes[i], position_on(row, i, second));
    return row->where;
}
