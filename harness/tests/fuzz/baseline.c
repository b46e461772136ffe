#include "journal/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct baseline baseline = {0};
    struct strbuf error = {0};
    if (baseline_parse(&baseline, "fuzz.csv", (const char *)data, size, &error) != (error.length == 0))
        __builtin_trap();
    for (size_t i = 0; i < baseline.count; i++) {
        const struct baseline_entry *found = baseline_find(&baseline, baseline.entries[i].id);
        if (!found || found->line != baseline.entries[i].line || !baseline_status(found->verdict))
            __builtin_trap();
    }
    baseline_release(&baseline);
    strbuf_release(&error);
    return 0;
}
