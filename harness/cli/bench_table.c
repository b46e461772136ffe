#include "cli/bench_table.h"

#include "base/units.h"

#include <string.h>

static double copy_seconds(const json_t *rows, double bytes)
{
    static const char copy[] = "bench/copy";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (strncmp(field_text(row, "id"), copy, strlen(copy)) == 0 && field_real(row, "bytes") == bytes)
            return field_real(row, "device_seconds");
    }
    return 0;
}

void add_copy_ratios(json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const double base = copy_seconds(rows, field_real(row, "bytes"));
        const double seconds = field_real(row, "device_seconds");
        if (base > 0 && seconds > 0)
            json_object_set_new(row, "copy_ratio", json_real(seconds / base));
    }
}

static void add_figures(struct strbuf *text, const json_t *row)
{
    const double bytes = field_real(row, "bytes");
    const double seconds = field_real(row, "device_seconds");
    strbuf_printf(text, "%10s %10.3f %10.3f %8.2f", show_bytes((uint64_t)bytes).text, seconds * 1e3,
                  field_real(row, "whole_seconds") * 1e3, bytes / seconds / 1e9);
    if (json_object_get(row, "copy_ratio"))
        strbuf_printf(text, " %7.1f", field_real(row, "copy_ratio"));
}

void add_bench_table(struct strbuf *text, const json_t *rows)
{
    size_t width = strlen("test");
    for (size_t i = 0; i < json_array_size(rows); i++)
        width = max_u64(width, strlen(field_text(json_array_get(rows, i), "id")));
    strbuf_printf(text, "%-*s %10s %10s %10s %8s %7s\n", (int)width, "test", "data", "device ms", "whole ms",
                  "GB/s", "x copy");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        strbuf_printf(text, "%-*s ", (int)width, field_text(row, "id"));
        if (field_real(row, "device_seconds") > 0)
            add_figures(text, row);
        if (json_object_get(row, "message"))
            strbuf_printf(text, "  %s: %s", field_text(row, "verdict"), field_text(row, "message"));
        strbuf_add_char(text, '\n');
    }
}
