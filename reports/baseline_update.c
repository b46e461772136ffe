/* --update-baseline: brings the lines of the tests that ran into agreement with their results. */
#include "base/units.h"
#include "journal/baseline_edit.h"
#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINES_SHOWN = 20 /* of one file */
};

struct updated_file {
    const char *path;
    struct baseline_edit edit;
    size_t disputed; /* tests that fail on one of the devices that share the file, and pass on another */
    struct updated_file *next;
};

struct update {
    struct text_list paths;
    struct updated_file *files;
    struct arena arena;
};

static struct updated_file *file_for(struct update *update, const char *path,
                                     const struct report_device *device)
{
    struct strbuf found = {0};
    baseline_locate(path, device->label, device->info->driver_version, &found);
    if (!found.length)
        strbuf_printf(&found, "%s/%s.csv", path, device->file_name);
    struct updated_file **place = &update->files;
    while (*place && strcmp((*place)->path, strbuf_text(&found)) != 0)
        place = &(*place)->next;
    if (!*place) {
        *place = arena_alloc(&update->arena, 1, sizeof **place);
        (*place)->path = arena_strdup(&update->arena, strbuf_text(&found));
    }
    strbuf_release(&found);
    return *place;
}

static enum verdict verdict_to_list(const struct report_test *test, const struct baseline_entry *entry,
                                    bool strict)
{
    const enum verdict listed = entry ? entry->verdict : VERDICT_PASS;
    switch (baseline_standing(entry, test->verdict, strict)) {
    case STANDING_FIXED: /* unless the run excused the pass, as --flakes does */
        return test->result->is_listed && test->standing == STANDING_AS_EXPECTED ? listed : VERDICT_PASS;
    case STANDING_KNOWN:
        return baseline_is_lenient(listed, test->verdict) ? test->verdict : listed;
    case STANDING_AS_EXPECTED:
        return listed;
    default:
        return test->verdict;
    }
}

static void add_change(struct update *update, struct updated_file *file, struct baseline_change wanted)
{
    struct baseline_edit *edit = &file->edit;
    struct baseline_change *change = (struct baseline_change *)text_table_get(&edit->by_id, wanted.id);
    if (!change) {
        change = arena_alloc(&update->arena, 1, sizeof *change);
        *change = wanted;
        text_table_put(&edit->by_id, change->id, change);
        edit->changes = grow(edit->changes, edit->count, &edit->capacity, sizeof(struct baseline_change *));
        edit->changes[edit->count++] = change;
        return;
    }
    file->disputed += (change->verdict == VERDICT_PASS) != (wanted.verdict == VERDICT_PASS);
    if (verdict_severity(wanted.verdict) > verdict_severity(change->verdict))
        *change = wanted;
}

static const char *one_line(struct update *update, const char *text, size_t limit)
{
    struct strbuf line = {0};
    word_one_line(&line, text, limit);
    const char *copy = arena_strdup(&update->arena, strbuf_text(&line));
    strbuf_release(&line);
    return copy;
}

static void consider_test(struct update *update, struct updated_file *file, const struct baseline *baseline,
                          const struct report_test *test, const char *reason)
{
    if (test->verdict == VERDICT_SKIP || test->verdict == VERDICT_ERROR || is_in_flakes(test))
        return;
    const struct baseline_entry *entry = baseline_find(baseline, test->id);
    add_change(
        update, file,
        (struct baseline_change){.id = one_line(update, test->id, strlen(test->id)),
                                 .verdict = verdict_to_list(test, entry, test->counted_in->run->strict),
                                 .reason = entry ? NULL : reason});
}

/* New lines go to the last of the device's files, by finding. */
static void consider_device(struct update *update, const struct report *report,
                            const struct report_device *device, const struct baseline *baseline)
{
    for (size_t n = 0; n < update->paths.count; n++) {
        struct updated_file *file = file_for(update, update->paths.items[n], device);
        const bool is_last = n + 1 == update->paths.count;
        if (is_last && device->is_tested)
            file->edit.edition = device->part->run->edition;
        for (size_t f = 0; f < report->finding_count; f++) {
            const struct report_finding *finding = report->findings[f];
            const char *reason =
                is_last ? one_line(update, finding->example->message, LONGEST_COMMENT) : NULL;
            for (size_t i = 0; finding->device == device && i < finding->test_count; i++)
                consider_test(update, file, baseline, finding->tests[i], reason);
        }
        for (size_t i = 0; i < device->test_count; i++)
            if (!device->tests[i]->finding)
                consider_test(update, file, baseline, device->tests[i], NULL);
    }
}

static bool plan_update(struct update *update, const struct report *report, struct strbuf *error)
{
    for (size_t d = 0; d < report->device_count; d++) {
        const struct report_device *device = report->devices[d];
        struct baseline baseline = {0};
        for (size_t n = 0; n < update->paths.count; n++)
            if (!baseline_load(&baseline, update->paths.items[n], device->label, device->info->driver_version,
                               error))
                return false;
        if (device->is_tested || baseline.file || device->tally.standings[STANDING_NEW])
            consider_device(update, report, device, &baseline);
        baseline_release(&baseline);
    }
    return true;
}

static void print_changes(const struct updated_file *file, const struct console *console)
{
    size_t added = 0;
    size_t removed = 0;
    size_t changed = 0;
    for (size_t i = 0; i < file->edit.count; i++) {
        const struct baseline_change *change = file->edit.changes[i];
        const bool is_new = change->before == VERDICT_PASS;
        if (change->before == change->verdict || (is_new && !change->reason))
            continue;
        const bool is_gone = change->verdict == VERDICT_PASS;
        ++*(is_new ? &added : is_gone ? &removed : &changed);
        if (added + removed + changed > LINES_SHOWN)
            continue;
        if (!is_new)
            console_print(console, TINT_NONE, "  - %s,%s\n", change->id, baseline_status(change->before));
        if (!is_gone)
            console_print(console, TINT_NONE, "  + %s,%s\n", change->id, baseline_status(change->verdict));
    }
    if (added + removed + changed > LINES_SHOWN)
        console_print(console, TINT_NONE, "  and %zu more\n", added + removed + changed - LINES_SHOWN);
    console_print(console, TINT_STRONG, "Baseline %s: %zu line%s added, %zu changed, %zu removed\n",
                  file->path, added, plural(added), changed, removed);
    if (file->disputed)
        console_print(
            console, TINT_NONE,
            "The devices that share it disagree on %zu test%s: give each a file of its own in a folder\n",
            file->disputed, plural(file->disputed));
}

static bool update_file(const struct updated_file *file, struct output *output, const struct console *console,
                        struct strbuf *error)
{
    struct strbuf before = {0};
    struct strbuf after = {0};
    bool good = file_read(file->path, LARGEST_BASELINE, &before) || errno == ENOENT;
    if (good) {
        baseline_edit_text(&file->edit, &before, &after);
        good = output_replace_input(output, file->path, &after);
    } else {
        strbuf_printf(error, "%s: %s\n", file->path, strerror(errno));
    }
    if (good)
        print_changes(file, console);
    strbuf_release(&before);
    strbuf_release(&after);
    return good;
}

bool update_baselines(const struct report *report, struct text_list paths, struct output *output,
                      FILE *terminal)
{
    const struct console console = console_on(terminal);
    struct update update = {.paths = paths};
    struct strbuf error = {0};
    bool good = plan_update(&update, report, &error);
    for (struct updated_file *file = update.files; file; file = file->next) {
        good = good && update_file(file, output, &console, &error);
        free(file->edit.changes);
        text_table_release(&file->edit.by_id);
    }
    if (good && report->stale_lines)
        console_print(&console, TINT_NONE, "The stale lines were kept, since no test of theirs ran\n");
    if (error.length)
        (void)fprintf(stderr, "%sclconform: the baseline was not updated\n", strbuf_text(&error));
    strbuf_release(&error);
    arena_release(&update.arena);
    return good;
}
