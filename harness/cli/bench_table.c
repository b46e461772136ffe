#include "cli/bench_table.h"

#include "base/units.h"

#include <string.h>

static const struct field row_fields[] = {
    {FIELD(struct bench_row, id, TEXT)},
    {FIELD(struct bench_row, bytes, NUMBER)},
    {FIELD(struct bench_row, device_seconds, REAL)},
    {FIELD(struct bench_row, whole_seconds, REAL)},
    {FIELD(struct bench_row, verdict, NAME), .flags = FIELD_ALWAYS, .names = verdict_names},
    {FIELD(struct bench_row, message, TEXT)},
    {FIELD(struct bench_row, copy_ratio, REAL)},
    {0},
};

static double copy_seconds(const struct bench_row *rows, size_t count, uint64_t bytes)
{
    static const char copy[] = "bench/copy";
    for (size_t i = 0; i < count; i++)
        if (strncmp(rows[i].id, copy, strlen(copy)) == 0 && rows[i].bytes == bytes)
            return rows[i].device_seconds;
    return 0;
}

void set_copy_ratios(struct bench_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double base = copy_seconds(rows, count, rows[i].bytes);
        rows[i].copy_ratio = base > 0 ? rows[i].device_seconds / base : 0;
    }
}

json_t *bench_rows_to_json(const struct bench_row *rows, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, fields_to_json(row_fields, 0, &rows[i]));
    return list;
}

void add_bench_table(struct strbuf *text, const struct bench_row *rows, size_t count)
{
    size_t width = strlen("test");
    for (size_t i = 0; i < count; i++)
        width = max_u64(width, strlen(rows[i].id));
    strbuf_printf(text, "%-*s %10s %10s %10s %8s %7s\n", (int)width, "test", "data", "device ms", "whole ms",
                  "GB/s", "x copy");
    for (const struct bench_row *row = rows; row < rows + count; row++) {
        strbuf_printf(text, "%-*s ", (int)width, row->id);
        if (row->device_seconds > 0)
            strbuf_printf(text, "%10s %10.3f %10.3f %8.2f", show_bytes(row->bytes).text,
                          row->device_seconds * 1e3, row->whole_seconds * 1e3,
                          (double)row->bytes / row->device_seconds / 1e9);
        if (row->copy_ratio > 0)
            strbuf_printf(text, " %7.1f", row->copy_ratio);
        if (row->message)
            strbuf_printf(text, "  %s: %s", verdict_name(row->verdict), row->message);
        strbuf_add_char(text, '\n');
    }
}
