#include "journal/baseline.h"

#include "base/file.h"
#include "model/mistakes.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* How well a file's name fits: 0 not at all, 1 for LABEL.csv, and more the longer a fitting VERSION is. */
static size_t fit_of(const char *name, const char *label, size_t label_length, const char *version)
{
    static const char extension[] = ".csv";
    const size_t length = strlen(name);
    if (length < label_length + strlen(extension) || strncmp(name, label, label_length) != 0)
        return 0;
    const size_t stem = length - strlen(extension);
    if (strcasecmp(name + stem, extension) != 0)
        return 0;
    const size_t rest = stem - label_length;
    const bool fits =
        rest == 0 || (name[label_length] == '@' && strncmp(name + label_length + 1, version, rest - 1) == 0);
    return fits ? 1 + rest : 0;
}

static void find_best(DIR *folder, const char *label, size_t label_length, const char *version,
                      struct strbuf *best)
{
    size_t best_fit = 0;
    rewinddir(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const size_t fit = fit_of(entry->d_name, label, label_length, version);
        if (fit > best_fit) {
            best_fit = fit;
            strbuf_truncate(best, 0);
            strbuf_add(best, entry->d_name);
        }
    }
}

/* The length of "pocl-cpu" in "pocl-cpu-2"; the whole length where the label has no such number. */
static size_t length_without_number(const char *label)
{
    const char *dash = strrchr(label, '-');
    const bool numbered = dash && isdigit((uint8_t)dash[1]) && !dash[1 + strspn(dash + 1, "0123456789")];
    return numbered ? (size_t)(dash - label) : strlen(label);
}

/* Leaves `file` empty where the folder has none for the device. */
static bool find_in_folder(const char *path, const char *label, const char *version, struct strbuf *file)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    struct strbuf name = {0};
    find_best(folder, label, strlen(label), version, &name);
    if (name.length == 0)
        find_best(folder, label, length_without_number(label), version, &name);
    closedir(folder);
    if (name.length > 0)
        strbuf_printf(file, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", strbuf_text(&name));
    strbuf_release(&name);
    return true;
}

static bool cannot_read(struct baseline *baseline, const char *path, struct strbuf *error)
{
    const int cause = errno;
    baseline_release(baseline);
    struct mistakes mistakes = {.text = error};
    const struct location where = {.file = path};
    if (cause == EFBIG)
        return mistake(&mistakes, where, "the baseline is larger than the limit of %d MiB",
                       (int)(LARGEST_BASELINE / MIB));
    return mistake(&mistakes, where, "cannot read the baseline: %s", strerror(cause));
}

static bool load_file(struct baseline *baseline, const char *path, struct strbuf *error)
{
    struct strbuf bytes = {0};
    const bool loaded = file_read(path, LARGEST_BASELINE, &bytes)
                            ? baseline_parse(baseline, path, strbuf_text(&bytes), bytes.length, error)
                            : cannot_read(baseline, path, error);
    strbuf_release(&bytes);
    return loaded;
}

bool baseline_locate(const char *path, const char *label, const char *driver_version, struct strbuf *file)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return find_in_folder(path, label, driver_version ? driver_version : "", file);
    strbuf_add(file, path);
    return true;
}

bool baseline_load(struct baseline *baseline, const char *path, const char *label, const char *driver_version,
                   struct strbuf *error)
{
    struct strbuf file = {0};
    if (!baseline_locate(path, label, driver_version, &file))
        return cannot_read(baseline, path, error);
    const bool loaded = file.length == 0 || load_file(baseline, strbuf_text(&file), error);
    strbuf_release(&file);
    return loaded;
}

/* A flaky result says too little, and so does any result of a known flake. */
bool baseline_is_lenient(enum verdict listed, enum verdict verdict)
{
    return (verdict == VERDICT_FAIL || verdict == VERDICT_WARN) && listed != VERDICT_FLAKY &&
           verdict_severity(verdict) < verdict_severity(listed);
}

enum standing baseline_standing(const struct baseline_entry *entry, enum verdict verdict, bool strict)
{
    const enum verdict listed = entry ? entry->verdict : VERDICT_PASS;
    if (verdict == VERDICT_PASS && entry && entry->may_pass)
        return STANDING_AS_EXPECTED;
    /* A known flake passes most of the time, and a skip says nothing about the defect. */
    if (verdict == VERDICT_PASS && listed != VERDICT_FLAKY && verdict_fails(listed, strict))
        return STANDING_FIXED;
    if (verdict_severity(verdict) > 0 && verdict_severity(verdict) <= verdict_severity(listed))
        return STANDING_KNOWN;
    if (!verdict_fails(verdict, strict))
        return STANDING_AS_EXPECTED;
    return verdict_severity(listed) > 0 ? STANDING_WORSE : STANDING_NEW;
}

const char *baseline_status(enum verdict verdict)
{
    static const char *const statuses[VERDICT_COUNT] = {
        [VERDICT_PASS] = "Pass",       [VERDICT_SKIP] = "Skip", [VERDICT_WARN] = "Warn",
        [VERDICT_FLAKY] = "Flake",     [VERDICT_FAIL] = "Fail", [VERDICT_CRASH] = "Crash",
        [VERDICT_TIMEOUT] = "Timeout",
    };
    return statuses[verdict];
}
