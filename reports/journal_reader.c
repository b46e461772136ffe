#include "reports/reports.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    JOURNAL_FORMAT = 1
};

struct source {
    const char *path;
    FILE *file;
    uint64_t line;
    bool has_run;
    struct strbuf *error;
};

static bool refuse(const struct source *source, const char *cause)
{
    strbuf_printf(source->error, "%s:%" PRIu64 ": %s", source->path, source->line, cause);
    return false;
}

static bool accept_record(struct source *source, const json_t *record)
{
    const char *type = field_text(record, "type");
    if (!*type)
        return refuse(source, "damaged journal: a record has no type");
    if (strcmp(type, "run") != 0)
        return source->has_run || refuse(source, "not a journal: the first record is not `run`");
    source->has_run = true;
    const uint64_t format = field_u64(record, "format");
    if (format > JOURNAL_FORMAT)
        return refuse(source, "the journal has a later format: read it with a newer clconform");
    return format == JOURNAL_FORMAT || refuse(source, "damaged journal: `run` has no format");
}

static bool is_at_end(FILE *file)
{
    return ungetc(getc(file), file) == EOF;
}

static bool read_records(struct source *source, void (*visit)(void *reader, json_t *record), void *reader,
                         uint64_t *whole_bytes)
{
    char *text = NULL;
    size_t capacity = 0;
    bool sound = true;
    for (ssize_t length; sound && (length = getline(&text, &capacity, source->file)) > 0;) {
        source->line++;
        if (text[length - 1] != '\n')
            break;
        if (strspn(text, " \t\r\n") < (size_t)length) {
            json_t *record = json_loadb(text, (size_t)length, 0, NULL);
            /* After a power cut the torn line may have its newline and lack what came before. */
            if (!record && is_at_end(source->file))
                break;
            sound = record ? accept_record(source, record) : refuse(source, "damaged journal: not JSON");
            if (sound)
                visit(reader, record);
            json_decref(record);
        }
        *whole_bytes += (uint64_t)length;
    }
    free(text);
    if (sound && !feof(source->file))
        return refuse(source, strerror(errno));
    if (sound && !source->has_run)
        strbuf_printf(source->error, "%s: not a journal: it has no `run` record", source->path);
    return sound && source->has_run;
}

static FILE *open_journal(const char *path, struct strbuf *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        strbuf_printf(error, "%s: not a regular file", path);
        return NULL;
    }
    FILE *file = fopen(path, "re");
    if (!file)
        strbuf_printf(error, "%s: %s", path, strerror(errno));
    return file;
}

bool journal_read(const char *folder, void (*visit)(void *reader, json_t *record), void *reader,
                  uint64_t *whole_bytes, struct strbuf *error)
{
    struct strbuf path = {0};
    strbuf_printf(&path, "%s/results.jsonl", folder);
    struct source source = {.path = strbuf_text(&path), .error = error};
    source.file = open_journal(source.path, error);
    uint64_t whole = 0;
    const bool sound = source.file && read_records(&source, visit, reader, &whole);
    if (whole_bytes)
        *whole_bytes = whole;
    if (source.file)
        fclose(source.file);
    strbuf_release(&path);
    return sound;
}
