#include "reports/writers.h"

struct sources {
    const char *const *folders;
    size_t count;
};

static void copy_record(void *file, json_t *record)
{
    json_dumpf(record, file, JSON_COMPACT);
    fputc('\n', file);
}

static bool copy_journals(FILE *file, const void *context)
{
    const struct sources *sources = context;
    struct strbuf error = {0};
    bool copied = true;
    for (size_t i = 0; copied && i < sources->count; i++)
        copied = journal_read(sources->folders[i], copy_record, file, NULL, &error) && !ferror(file);
    strbuf_release(&error);
    return copied;
}

void write_merged_journal(const char *const *folders, size_t count, struct output *output)
{
    output_stream(output, JOURNAL_NAME, copy_journals, &(struct sources){folders, count});
}
