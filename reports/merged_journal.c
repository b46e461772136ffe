#include "reports/writers.h"

struct sources {
    const char *const *folders;
    size_t count;
};

static bool copy_journals(FILE *file, const void *context)
{
    const struct sources *sources = context;
    struct strbuf error = {0};
    bool copied = true;
    for (size_t i = 0; copied && i < sources->count; i++)
        copied = journal_copy(sources->folders[i], file, &error) && !ferror(file);
    strbuf_release(&error);
    return copied;
}

void write_merged_journal(const char *const *folders, size_t count, struct output *output)
{
    output_stream(output, JOURNAL_NAME, copy_journals, &(struct sources){folders, count});
}
