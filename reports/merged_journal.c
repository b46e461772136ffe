#include "reports/writers.h"

#include <unistd.h>

static void copy_record(void *file, json_t *record)
{
    json_dumpf(record, file, JSON_COMPACT);
    fputc('\n', file);
}

static bool copy_journals(const char *const *folders, size_t count, const char *path)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    struct strbuf error = {0};
    bool copied = true;
    for (size_t i = 0; copied && i < count; i++)
        copied = journal_read(folders[i], copy_record, file, NULL, &error) && !ferror(file);
    strbuf_release(&error);
    return fclose(file) == 0 && copied;
}

/* A journal can be larger than memory, so this does not go through outbox_write(). */
void write_merged_journal(const char *const *folders, size_t count, struct outbox *outbox)
{
    struct arena arena = {0};
    const char *path = arena_printf(&arena, "%s/results.jsonl", outbox->folder);
    const char *draft = arena_printf(&arena, "%s.%d.part", path, (int)getpid());
    if (!copy_journals(folders, count, draft) || rename(draft, path) != 0) {
        outbox_fail(outbox, path);
        unlink(draft);
    }
    arena_release(&arena);
}
