#include "plan/sources.h"

#include "base/embedded.h"
#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct walk {
    struct arena *arena;
    struct row_list *rows;
    struct mistakes *mistakes;
    struct text_table seen; /* device and inode, which also ends a loop of links */
    size_t files_found;
};

static void read_built_in(struct walk *walk)
{
    for (const struct embedded_file *embedded = embedded_files; embedded->path; embedded++) {
        const struct case_file file = {embedded->path, true, embedded->text, embedded->length};
        if (fnmatch("cases/*.yaml", embedded->path, 0) == 0 &&
            fnmatch("cases/bench/*", embedded->path, 0) != 0)
            case_file_read(&file, walk->arena, walk->rows, walk->mistakes);
    }
}

static void cannot_read(struct walk *walk, const char *path)
{
    mistake(walk->mistakes, (struct location){.file = path}, "cannot be read: %s", strerror(errno));
}

static bool is_new(struct walk *walk, const struct stat *status)
{
    const char *identity =
        arena_printf(walk->arena, "%" PRIu64 ":%" PRIu64, (uint64_t)status->st_dev, (uint64_t)status->st_ino);
    return !text_table_put(&walk->seen, identity, identity);
}

/* A file past the limit is handed on too: the part that was read is too long, and is refused there. */
static void read_file(struct walk *walk, const char *path)
{
    struct strbuf bytes = {0};
    if (file_read(path, LARGEST_FILE, &bytes) || errno == EFBIG) {
        const struct case_file file = {path, false, strbuf_text(&bytes), bytes.length};
        case_file_read(&file, walk->arena, walk->rows, walk->mistakes);
    } else {
        cannot_read(walk, path);
    }
    strbuf_release(&bytes);
}

static bool is_case_name(const char *name)
{
    return fnmatch("*.yaml", name, FNM_CASEFOLD) == 0 || fnmatch("*.yml", name, FNM_CASEFOLD) == 0;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void read_folder(struct walk *walk, const char *folder);

static void read_entry(struct walk *walk, const char *path, bool is_named)
{
    const bool is_wanted = is_named || is_case_name(path);
    struct stat status;
    if (stat(path, &status) != 0) {
        if (is_wanted)
            cannot_read(walk, path);
    } else if (S_ISDIR(status.st_mode)) {
        const size_t before = walk->files_found;
        if (!is_new(walk, &status))
            return;
        read_folder(walk, path);
        if (is_named && walk->files_found == before)
            mistake(walk->mistakes, (struct location){.file = path}, "the folder has no .yaml or .yml file");
    } else if (is_named || (is_wanted && S_ISREG(status.st_mode))) {
        walk->files_found++;
        if (is_new(walk, &status))
            read_file(walk, path);
    }
}

static void read_folder(struct walk *walk, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, by_bytes);
    if (count < 0)
        cannot_read(walk, folder);
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        if (!mistakes_are_full(walk->mistakes))
            read_entry(walk, arena_printf(walk->arena, "%s%s%s", folder, separator, entries[i]->d_name),
                       false);
        free(entries[i]);
    }
    free(entries);
}

void sources_read(const struct text_list *paths, struct arena *arena, struct row_list *rows,
                  struct mistakes *mistakes)
{
    struct walk walk = {.arena = arena, .rows = rows, .mistakes = mistakes};
    if (paths->count == 0)
        read_built_in(&walk);
    for (size_t i = 0; i < paths->count; i++)
        read_entry(&walk, arena_strdup(arena, paths->items[i]), true);
    text_table_release(&walk.seen);
}
