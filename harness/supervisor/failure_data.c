#include "supervisor/failure_data.h"

#include "base/escape.h"
#include "base/random.h"
#include "supervisor/records.h"

/* A run saves no further file once it has saved this much. */
static const uint64_t most_bytes = GIB;

const char *failure_data_prepare(struct scratch_file *scratch, const struct planned_test *test)
{
    return test->job.spec->file && scratch_file_reset(scratch) ? scratch->path : NULL;
}

/* The hash tells rounds apart, and ids that differ only in what a file's name cannot hold. */
static const char *name_for(const struct planned_test *test, struct arena *arena)
{
    const char *whole = arena_printf(arena, "%s-%s", test->target->device->label, test->job.spec->id);
    struct strbuf stem = {0};
    escape_file_name(&stem, whole);
    const char *name = arena_printf(arena, "%.100s-%08" PRIx32 ".npy", strbuf_text(&stem),
                                    (uint32_t)hash_text(test->job.seed, whole));
    strbuf_release(&stem);
    return name;
}

void failure_data_keep(struct scratch_file *scratch, struct run *run, const struct planned_test *test,
                       struct result *result)
{
    const uint64_t size = test->job.spec->file ? scratch_file_size(scratch) : 0;
    if (!size || result->symptom != SYMPTOM_WRONG_DATA ||
        standing_in_run(run, test, result) == STANDING_KNOWN)
        return;
    if (run->failure_data_bytes >= most_bytes) {
        result_add_detail(result, "the device's data is not saved: this run has saved %s already",
                          show_bytes(run->failure_data_bytes).text);
        return;
    }
    const char *name = name_for(test, &result->arena);
    if (output_copy(&run->output, arena_printf(&result->arena, "repro/%s", name), scratch->path))
        result->data_file = name;
    run->failure_data_bytes += size;
    scratch_file_reset(scratch);
}
