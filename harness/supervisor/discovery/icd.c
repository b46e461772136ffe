#include "supervisor/discovery/icd.h"

#include "base/file.h"
#include "supervisor/discovery/loader.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct search {
    struct icd_list *list;
    struct arena *arena;
    struct loader loader;
};

static bool is_icd_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ".icd") == 0;
}

static bool name_is_taken(const struct icd_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return true;
    return false;
}

static const char *unique_name(const struct search *search, const char *path)
{
    const char *slash = strrchr(path, '/');
    char *stem = arena_strdup(search->arena, slash ? slash + 1 : path);
    char *suffix = is_icd_file(stem) ? strrchr(stem, '.') : strstr(stem, ".so");
    if (!is_icd_file(stem) && strncmp(stem, "lib", 3) == 0)
        stem += 3;
    if (suffix)
        *suffix = '\0';
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_.+-", *at))
            *at = '_';
    const char *base = stem[0] ? stem : "driver";
    const char *name = base;
    for (size_t number = 2; name_is_taken(search->list, name); number++)
        name = arena_printf(search->arena, "%s-%zu", base, number);
    return name;
}

static void add(const struct search *search, struct icd icd)
{
    struct icd_list *list = search->list;
    for (size_t i = 0; i < list->count; i++) {
        struct icd *listed = &list->items[i];
        if (!icd.library[0] || strcmp(listed->library, icd.library) != 0)
            continue;
        /* One sound mention is enough for an application to get the driver. */
        listed->is_malformed &= icd.is_malformed;
        listed->is_nested &= icd.is_nested;
        return;
    }
    char *path = realpath(icd.library, NULL);
    icd.is_linked = search->loader.is_driver && path && strcmp(path, search->loader.path) == 0;
    free(path);
    icd.name = unique_name(search, icd.file ? icd.file : icd.library);
    list->items = grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count++] = icd;
}

/* `icd` has the flags that the file's place gives it. */
static void add_file(const struct search *search, const char *path, struct icd icd)
{
    struct strbuf content = {0};
    const char *line = file_read(path, 64 * KIB, &content) ? strbuf_text(&content) : "";
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    line += strspn(line, " \t\r\n");
    size_t length = strcspn(line, "\r\n");
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    icd.file = file_absolute_path(search->arena, path);
    icd.library = arena_strndup(search->arena, line, length);
    icd.is_malformed = length && content.length != length + (line[length] == '\n');
    add(search, icd);
    strbuf_release(&content);
}

/* The paths in a folder, by name, and then NULL. Anything but a folder has none. */
static const char **list_folder(struct arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char **paths = arena_alloc(arena, count > 0 ? (size_t)count + 1 : 1, sizeof *paths);
    for (int i = 0, kept = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            paths[kept++] = arena_printf(arena, "%s%s%s", folder, separator, name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static void add_files(const struct search *search, const char **paths, bool is_nested)
{
    for (; *paths; paths++)
        if (is_icd_file(*paths))
            add_file(search, *paths, (struct icd){.is_nested = is_nested});
}

/* conda's loader enters subfolders, and finds the system's drivers through a link to their folder. */
static void add_folder(const struct search *search, const char *folder)
{
    const char **paths = list_folder(search->arena, folder);
    add_files(search, paths, false);
    for (; *paths; paths++)
        add_files(search, list_folder(search->arena, *paths), true);
}

static void add_path(const struct search *search, const char *path, bool asked_for)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        add_folder(search, path);
    else if (is_icd_file(path))
        add_file(search, path, (struct icd){.asked_for = asked_for});
    else
        add(search, (struct icd){.library = exists ? file_absolute_path(search->arena, path)
                                                   : arena_strdup(search->arena, path),
                                 .asked_for = asked_for});
}

static const char *variable(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && value[0] ? value : fallback;
}

/* The union of what ocl-icd and the Khronos loader would find. */
static void add_installed(const struct search *search)
{
    if (search->loader.is_driver) {
        add(search, (struct icd){.library = search->loader.path});
        return;
    }
    char *libraries = arena_strdup(search->arena, variable("OCL_ICD_FILENAMES", ""));
    for (const char *library = strsep(&libraries, ":"); library; library = strsep(&libraries, ":"))
        if (library[0])
            add(search, (struct icd){.library = library});

    const char *folder = search->loader.folder;
    const char *vendors = variable("OCL_ICD_VENDORS", NULL);
    if (!vendors) {
        add_folder(search, folder);
        return;
    }
    const char *in_folder = arena_printf(search->arena, "%s/%s", folder, vendors);
    struct stat status;
    const bool is_in_folder = is_icd_file(vendors) && !strchr(vendors, '/') && stat(in_folder, &status) == 0;
    add_path(search, is_in_folder ? in_folder : vendors, false);
}

bool icd_find(struct icd_list *list, struct text_list paths, struct arena *arena, struct strbuf *error)
{
    const struct search search = {list, arena, loader_inspect(arena)};
    if (!paths.count)
        add_installed(&search);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        struct stat status;
        /* A bare name such as libpocl.so.2 is for the dynamic linker to find. */
        if (stat(path, &status) != 0 && (strchr(path, '/') || !strstr(path, ".so"))) {
            strbuf_printf(error, "clconform: --icd %s: %s\n", path, strerror(errno));
            return false;
        }
        add_path(&search, path, true);
    }
    return true;
}
