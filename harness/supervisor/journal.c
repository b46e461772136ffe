#include "supervisor/journal.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_PENDING = 256 * 1024,
    SYNC_SHARE = 50 /* syncing takes no more than one part in this many of the time */
};

static bool can_write_in(const char *folder)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "%s/.clconform-XXXXXX", folder);
    const int descriptor = file_make_folder(folder) ? mkstemp(name.data) : -1;
    const int cause = errno;
    if (descriptor >= 0) {
        unlink(name.data);
        close(descriptor);
    }
    strbuf_release(&name);
    errno = cause;
    return descriptor >= 0;
}

static bool can_write_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = EISDIR;
        return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
    }
    const char *slash = strrchr(path, '/');
    struct strbuf folder = {0};
    strbuf_printf(&folder, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    const bool writable = can_write_in(strbuf_text(&folder));
    strbuf_release(&folder);
    return writable;
}

static enum exit_status refuse(const char *path, struct strbuf *error)
{
    const int cause = errno;
    strbuf_printf(error, "clconform: cannot write %s: %s\n", path, strerror(cause));
    return cause == ENOSPC || cause == EDQUOT ? EXIT_INCOMPLETE : EXIT_BAD_INPUT;
}

enum exit_status journal_open(struct journal *journal, const char *folder, const char *junit,
                              struct strbuf *error)
{
    struct strbuf path = {0};
    strbuf_printf(&path, "%s/results.jsonl", folder);
    *journal = (struct journal){.descriptor = -1, .path = strbuf_take(&path)};
    if (!can_write_in(folder))
        return refuse(folder, error);
    if (junit && !can_write_file(junit))
        return refuse(junit, error);
    journal->descriptor = open(journal->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (journal->descriptor < 0)
        return refuse(journal->path, error);
    if (flock(journal->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        strbuf_printf(error, "clconform: another run is writing to %s: choose a different --out\n", folder);
        return EXIT_BAD_INPUT;
    }
    return EXIT_AS_EXPECTED;
}

bool journal_is_empty(const struct journal *journal)
{
    struct stat status;
    return fstat(journal->descriptor, &status) == 0 && status.st_size == 0;
}

static void remove_report(const char *path)
{
    if (path && file_is_regular(path))
        unlink(path);
}

void journal_begin(struct journal *journal, const char *folder, const char *junit, uint64_t bytes)
{
    /* EINVAL: it is no regular file, and so has no old content. */
    if (ftruncate(journal->descriptor, (off_t)bytes) != 0 && errno != EINVAL)
        journal->failure = errno;
    struct arena arena = {0};
    remove_report(arena_printf(&arena, "%s/junit.xml", folder));
    remove_report(arena_printf(&arena, "%s/report.html", folder));
    remove_report(junit);
    arena_release(&arena);
    journal->progress = progress_open(stdout);
}

static void write_pending(struct journal *journal)
{
    if (!journal->pending.length)
        return;
    /* After a failure nothing more is written: a torn line is harmless only at the end. */
    if (!journal->failure &&
        !file_write_all(journal->descriptor, journal->pending.data, journal->pending.length))
        journal->failure = errno;
    strbuf_truncate(&journal->pending, 0);
    journal->unsynced = true;
}

void journal_add(struct journal *journal, const char *type, json_t *fields)
{
    json_t *record = json_pack("{ss}", "type", type);
    json_object_update_missing(record, fields);
    json_decref(fields);
    json_write(&journal->pending, record, JSON_COMPACT | JSON_REAL_PRECISION(15));
    strbuf_add_char(&journal->pending, '\n');
    progress_record(journal->progress, record);
    json_decref(record);
    if (journal->pending.length > MOST_PENDING)
        write_pending(journal);
}

void journal_flush(struct journal *journal, bool risky)
{
    write_pending(journal);
    const double now = clock_now();
    if (!journal->unsynced || journal->failure || (!risky && now < journal->next_sync))
        return;
    if (fdatasync(journal->descriptor) != 0 && errno != EINVAL)
        journal->failure = errno;
    journal->unsynced = false;
    journal->next_sync = now + SYNC_SHARE * (clock_now() - now);
}

void journal_finish(struct journal *journal)
{
    journal_flush(journal, true);
    if (journal->progress)
        progress_close(journal->progress);
    journal->progress = NULL;
}

void journal_close(struct journal *journal)
{
    if (!journal->path)
        return;
    if (journal->descriptor >= 0)
        close(journal->descriptor);
    strbuf_release(&journal->pending);
    free(journal->path);
    *journal = (struct journal){0};
}
