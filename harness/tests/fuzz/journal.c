/* Any bytes as a journal, through the reader, the progress display, every writer and the comparison.
 * Start it on a results.jsonl or two: random bytes are seldom JSON. */
#include "base/file.h"
#include "reports/comparison.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void show_record(void *progress, struct record *record)
{
    progress_record(progress, record);
    progress_tick(progress);
}

static void show_progress(const char *folder, FILE *terminal)
{
    struct strbuf error = {0};
    struct progress *progress = progress_open(terminal);
    journal_read(folder, show_record, progress, NULL, &error);
    progress_close(progress);
    strbuf_release(&error);
}

/* The merged journal must say what the original said. */
static void compare_with_copy(const char *folder, const char *copy, FILE *terminal)
{
    struct report before = {0};
    struct report after = {0};
    struct strbuf error = {0};
    if (!report_load(&before, &folder, 1, true, &error) || !report_load(&after, &copy, 1, true, &error) ||
        report_status(&before) != report_status(&after) || before.tally.tests != after.tally.tests)
        abort();
    print_comparison(&before, &after, terminal);
    report_release(&after);
    report_release(&before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    const char *folder = arena_printf(&arena, "fuzz-journal.%d", (int)getpid());
    const char *out = arena_printf(&arena, "%s/out", folder);
    char *shown = NULL;
    size_t length = 0;
    FILE *terminal = open_memstream(&shown, &length);
    if (!terminal || !file_make_folder(folder) ||
        !file_replace(arena_printf(&arena, "%s/results.jsonl", folder), data, size))
        abort();

    show_progress(folder, terminal);
    const struct report_request request = {
        .folders = &folder, .folder_count = 1, .out = out, .terminal = terminal, .merge = true};
    struct output output = {0};
    if (reports_write(&request, &output) != EXIT_BAD_INPUT)
        compare_with_copy(folder, out, terminal);
    output_release(&output);

    fclose(terminal);
    if (memchr(shown, '\033', length))
        abort();
    free(shown);
    arena_release(&arena);
    return 0;
}
