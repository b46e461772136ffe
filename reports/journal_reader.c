#include "reports/reports.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct source {
    const char *path;
    FILE *file;
    uint64_t line;
    bool has_run;
    struct strbuf *error;
    void (*visit)(void *reader, struct record *record); /* or NULL, where the lines go to `copy` */
    void *reader;
    FILE *copy;
};

static bool refuse(const struct source *source, const char *cause)
{
    strbuf_printf(source->error, "%s:%" PRIu64 ": %s", source->path, source->line, cause);
    return false;
}

static bool is_sound(struct source *source, const struct record *record, const json_t *json)
{
    if (!*field_text(json, "type"))
        return refuse(source, "damaged journal: a record has no type");
    if (record->type != RECORD_RUN)
        return source->has_run || refuse(source, "not a journal: the first record is not `run`");
    source->has_run = true;
    if (record->run.format > JOURNAL_FORMAT)
        return refuse(source, "the journal has a later format: read it with a newer clconform");
    return record->run.format == JOURNAL_FORMAT || refuse(source, "damaged journal: `run` has no format");
}

static bool accept_record(struct source *source, const json_t *json, const char *line)
{
    struct record *record = record_from_json(json, 0);
    if (record->type == RECORD_RESULT && !record->result->impact)
        record->result->impact = impact_of(record->result, NULL);
    const bool sound = is_sound(source, record, json);
    if (sound && source->visit)
        source->visit(source->reader, record);
    else if (sound)
        fputs(line, source->copy);
    record_release(record);
    return sound;
}

static bool is_at_end(FILE *file)
{
    return ungetc(getc(file), file) == EOF;
}

static bool read_records(struct source *source, uint64_t *whole_bytes)
{
    char *text = NULL;
    size_t capacity = 0;
    bool sound = true;
    for (ssize_t length; sound && (length = getline(&text, &capacity, source->file)) > 0;) {
        source->line++;
        if (text[length - 1] != '\n')
            break;
        if (strspn(text, " \t\r\n") < (size_t)length) {
            /* Jansson passes over a NUL that follows a number. */
            json_t *json = strlen(text) == (size_t)length ? json_loads(text, 0, NULL) : NULL;
            /* After a power cut the torn line may have its newline and lack what came before. */
            if (!json && is_at_end(source->file))
                break;
            sound = json ? accept_record(source, json, text) : refuse(source, "damaged journal: not JSON");
            json_decref(json);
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

static bool read_source(struct source source, const char *folder, uint64_t *whole_bytes)
{
    struct strbuf path = {0};
    strbuf_printf(&path, "%s/results.jsonl", folder);
    source.path = strbuf_text(&path);
    source.file = open_journal(source.path, source.error);
    uint64_t whole = 0;
    const bool sound = source.file && read_records(&source, &whole);
    if (whole_bytes)
        *whole_bytes = whole;
    if (source.file)
        fclose(source.file);
    strbuf_release(&path);
    return sound;
}

bool journal_read(const char *folder, void (*visit)(void *reader, struct record *record), void *reader,
                  uint64_t *whole_bytes, struct strbuf *error)
{
    return read_source((struct source){.error = error, .visit = visit, .reader = reader}, folder,
                       whole_bytes);
}

bool journal_copy(const char *folder, FILE *to, struct strbuf *error)
{
    return read_source((struct source){.error = error, .copy = to}, folder, NULL);
}
