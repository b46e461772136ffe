#include "supervisor/journal.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <unistd.h>

enum {
    MOST_PENDING = 256 * 1024,
    SYNC_SHARE = 50 /* syncing takes no more than one part in this many of the time */
};

void journal_begin(struct journal *journal, struct output *output, uint64_t bytes)
{
    *journal = (struct journal){.path = output_path(output, JOURNAL_NAME), .progress = progress_open(stdout)};
    journal->descriptor = output_begin_run(output, bytes);
    journal->failure = journal->descriptor < 0 ? errno : 0;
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

void journal_add(struct journal *journal, const struct record *record)
{
    json_t *json = record_to_json(record);
    json_write(&journal->pending, json, JSON_COMPACT | JSON_REAL_PRECISION(15));
    strbuf_add_char(&journal->pending, '\n');
    progress_record(journal->progress, record);
    json_decref(json);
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
    *journal = (struct journal){0};
}
