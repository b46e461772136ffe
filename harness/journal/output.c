#include "journal/output.h"

#include "base/escape.h"
#include "base/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char manifest_name[] = ".clconform-files";

/* A file to write or remove. */
struct place {
    const char *path;
    const char *name;      /* in the manifest; NULL for a file that it does not list */
    const char *signature; /* how a file of ours starts, for where the manifest is silent; may be NULL */
};

PRINTF_LIKE(1) static void tell(const char *format, ...)
{
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    escape_line_vprintf(&line, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "clconform: %s\n", strbuf_text(&line));
    strbuf_release(&line);
}

static bool fail(struct output *output, const char *path, const char *cause)
{
    if (!output->failed)
        tell("cannot write %s: %s", path, cause);
    output->failed = true;
    return false;
}

const char *output_path(struct output *output, const char *name)
{
    return arena_printf(&output->arena, "%s/%s", output->folder, name);
}

static struct place place_of(struct output *output, const char *name)
{
    if (strcmp(name, JOURNAL_NAME) == 0)
        return (struct place){output_path(output, name), NULL, "{\"type\":\"run\""};
    if (strcmp(name, manifest_name) == 0)
        return (struct place){output_path(output, name), NULL, "{"};
    return (struct place){output_path(output, name), name, NULL};
}

static struct place place_of_junit(struct output *output, size_t part)
{
    const char *path = output->junit;
    const size_t stem = strlen(path) - (fnmatch("?*.xml", path, 0) == 0 ? strlen(".xml") : 0);
    if (part > 1)
        path = arena_printf(&output->arena, "%.*s-part%zu%s", (int)stem, path, part, path + stem);
    const char *inside = output_path(output, "");
    return (struct place){path, strncmp(path, inside, strlen(inside)) == 0 ? path + strlen(inside) : NULL,
                          JUNIT_PROLOGUE};
}

/* A regular file's content. `hash` is "" for anything else, and for one that cannot be read. */
struct content {
    char hash[17];
    bool has_signature; /* or is empty */
};

static struct content examine(const char *path, const char *signature)
{
    struct content content = {0};
    struct stat status;
    const int descriptor = file_is_regular(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return content;
    const size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : SIZE_MAX;
    void *mapped = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    close(descriptor);
    if (mapped == MAP_FAILED)
        return content;
    snprintf(content.hash, sizeof content.hash, "%016" PRIx64, hash_bytes(0, mapped ? mapped : "", size));
    content.has_signature =
        signature &&
        (!mapped || (size >= strlen(signature) && memcmp(mapped, signature, strlen(signature)) == 0));
    if (mapped)
        munmap(mapped, size);
    return content;
}

static bool is_ours(const struct output *output, struct place place)
{
    const struct content content = examine(place.path, place.signature);
    const char *listed = place.name ? field_text(output->manifest, place.name) : "";
    return *listed ? strcmp(listed, content.hash) == 0 : content.has_signature;
}

/* A device, a pipe, or the file behind our own stdout: it can only be added to. */
static bool is_stream(const char *path)
{
    struct stat status;
    struct stat out;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) ||
            (fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == status.st_dev && out.st_ino == status.st_ino));
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool move_aside(struct output *output, const char *path)
{
    const char *aside = arena_printf(&output->arena, "%s.bak", path);
    for (size_t number = 2; exists(aside); number++)
        aside = arena_printf(&output->arena, "%s.%zu.bak", path, number);
    if (rename(path, aside) != 0)
        return fail(output, path, strerror(errno));
    tell("moved %s to %s: it was edited, or clconform did not write it", path, aside);
    return true;
}

/* Returns whether the path is free, or holds a file of ours. */
static bool make_way(struct output *output, struct place place)
{
    if (file_set_has(&output->inputs, place.path))
        return fail(output, place.path, "it is an input of the run");
    return !exists(place.path) || is_ours(output, place) || move_aside(output, place.path);
}

static void clear(struct output *output, struct place place)
{
    if (!is_stream(place.path) && make_way(output, place))
        unlink(place.path);
}

static bool remove_if_ours(struct output *output, struct place place)
{
    return !file_set_has(&output->inputs, place.path) && is_ours(output, place) && unlink(place.path) == 0;
}

static const char *folder_of(struct output *output, const char *path)
{
    const char *slash = strrchr(path, '/');
    return arena_printf(&output->arena, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
}

static bool fill_file(const char *path, const char *mode, bool (*fill)(FILE *file, const void *source),
                      const void *source)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    const bool filled = fill(file, source) && fflush(file) == 0 && !ferror(file);
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = filled ? errno : cause;
    return filled && closed;
}

static bool write_place(struct output *output, struct place place,
                        bool (*fill)(FILE *file, const void *source), const void *source)
{
    if (is_stream(place.path))
        return fill_file(place.path, "ae", fill, source) || fail(output, place.path, strerror(errno));
    const char *draft = arena_printf(&output->arena, "%s.%d.part", place.path, (int)getpid());
    unlink(draft);
    if (!file_make_folder(folder_of(output, place.path)) || !fill_file(draft, "wxe", fill, source)) {
        fail(output, place.path, strerror(errno));
        unlink(draft);
        /* An earlier run's report must not pass for this one's. */
        remove_if_ours(output, place);
        return false;
    }
    const struct content content = examine(draft, NULL);
    const bool is_same = *content.hash && strcmp(content.hash, examine(place.path, NULL).hash) == 0;
    const bool written = is_same || (make_way(output, place) && (rename(draft, place.path) == 0 ||
                                                                 fail(output, place.path, strerror(errno))));
    unlink(draft);
    if (written && place.name)
        json_object_set_new(output->manifest, place.name, json_string(content.hash));
    file_set_add(&output->current, place.path);
    return written;
}

static bool fill_with_text(FILE *file, const void *source)
{
    const struct strbuf *text = source;
    return fwrite(strbuf_text(text), 1, text->length, file) == text->length;
}

static bool fill_with_file(FILE *file, const void *path)
{
    FILE *source = fopen(path, "re");
    if (!source)
        return false;
    char block[16384];
    for (size_t got; (got = fread(block, 1, sizeof block, source)) > 0 && fwrite(block, 1, got, file) == got;)
        continue;
    const bool copied = feof(source);
    return fclose(source) == 0 && copied;
}

bool output_stream(struct output *output, const char *name, bool (*fill)(FILE *file, const void *source),
                   const void *source)
{
    return write_place(output, place_of(output, name), fill, source);
}

bool output_write(struct output *output, const char *name, const struct strbuf *content)
{
    return output_stream(output, name, fill_with_text, content);
}

bool output_copy(struct output *output, const char *name, const char *path)
{
    if (!file_is_same(path, output_path(output, name)))
        return output_stream(output, name, fill_with_file, path);
    return file_set_add(&output->current, path);
}

void output_disown(struct output *output, const char *name)
{
    json_object_del(output->manifest, name);
}

bool output_replace_input(struct output *output, const char *path, const struct strbuf *content)
{
    char *target = realpath(path, NULL);
    struct stat status;
    const bool was_there = stat(path, &status) == 0;
    const bool replaced = file_replace(target ? target : path, strbuf_text(content), content->length) &&
                          (!was_there || chmod(path, status.st_mode) == 0);
    const int cause = errno;
    free(target);
    file_set_add(&output->inputs, path);
    return replaced || fail(output, path, strerror(cause));
}

void output_write_junit(struct output *output, size_t part, const struct strbuf *content)
{
    write_place(output, place_of_junit(output, part), fill_with_text, content);
}

void output_remove_junit(struct output *output, size_t first_part)
{
    for (size_t part = first_part; remove_if_ours(output, place_of_junit(output, part)); part++)
        continue;
}

/* Calls `visit` for each .csv file of the folder, and returns whether it was true of any. */
static bool visit_csv_files(struct output *output, const char *path,
                            bool (*visit)(struct file_set *set, const char *path))
{
    DIR *folder = opendir(path);
    bool any = false;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (fnmatch("*.csv", entry->d_name, FNM_CASEFOLD) == 0)
            any |= visit(&output->inputs, arena_printf(&output->arena, "%s/%s", path, entry->d_name));
    if (folder)
        closedir(folder);
    return any;
}

bool output_protect_baseline(struct output *output, const char *path)
{
    visit_csv_files(output, path, file_set_add);
    return file_set_add(&output->inputs, path);
}

static bool is_in_set(struct file_set *set, const char *path)
{
    return file_set_has(set, path);
}

bool output_holds_input(struct output *output, const char *name)
{
    const char *path = output_path(output, name);
    return file_set_has(&output->inputs, path) || visit_csv_files(output, path, is_in_set);
}

static bool can_write_in(struct output *output, const char *folder)
{
    char *name = arena_printf(&output->arena, "%s/.clconform-XXXXXX", folder);
    const int descriptor = file_make_folder(folder) ? mkstemp(name) : -1;
    return descriptor >= 0 && unlink(name) == 0 && close(descriptor) == 0;
}

static enum exit_status refuse(const char *path, const char *cause, struct strbuf *error)
{
    const bool is_full = !cause && (errno == ENOSPC || errno == EDQUOT);
    strbuf_printf(error, "clconform: cannot write %s: %s\n", path, cause ? cause : strerror(errno));
    return is_full ? EXIT_INCOMPLETE : EXIT_BAD_INPUT;
}

static enum exit_status choose_junit(struct output *output, const char *path, struct strbuf *error)
{
    output->junit = path;
    if (is_stream(path))
        return access(path, W_OK) == 0 ? EXIT_AS_EXPECTED : refuse(path, NULL, error);
    struct stat status;
    const bool is_there = stat(path, &status) == 0;
    if (is_there && S_ISDIR(status.st_mode))
        return refuse(path, strerror(EISDIR), error);
    char *target = is_there && !file_is_regular(path) ? realpath(path, NULL) : NULL;
    if (target)
        output->junit = arena_strdup(&output->arena, target);
    free(target);
    /* As after `--junit *.yaml`. Moving it aside would take a case out of the run. */
    if (is_there && fnmatch("*.xml", output->junit, FNM_CASEFOLD) != 0 &&
        !is_ours(output, place_of_junit(output, 1)))
        return refuse(path, "it exists and is not a JUnit report. Is the file name after --junit missing?",
                      error);
    return can_write_in(output, folder_of(output, output->junit)) ? EXIT_AS_EXPECTED
                                                                  : refuse(path, NULL, error);
}

enum exit_status output_open(struct output *output, const char *folder, const char *junit,
                             struct strbuf *error)
{
    output->folder = folder;
    output->junit = output_path(output, "junit.xml");
    output->lock = can_write_in(output, folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (output->lock < 0)
        return refuse(folder, NULL, error);
    if (flock(output->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        strbuf_printf(error, "clconform: another run is writing to %s: choose a different --out\n", folder);
        return EXIT_BAD_INPUT;
    }
    const char *manifest = output_path(output, manifest_name);
    json_t *listed = file_is_regular(manifest) ? json_load_file(manifest, 0, NULL) : NULL;
    output->manifest = json_object();
    json_object_update(output->manifest, listed);
    json_decref(listed);

    const char *const needed[] = {junit ? junit : output->junit, output_path(output, JOURNAL_NAME),
                                  output_path(output, "report.html")};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (file_set_has(&output->inputs, needed[i]) && !is_stream(needed[i]))
            return refuse(needed[i], "it is an input of the run", error);
    return junit ? choose_junit(output, junit, error) : EXIT_AS_EXPECTED;
}

bool output_has_journal(struct output *output)
{
    struct stat status;
    return stat(output_path(output, JOURNAL_NAME), &status) == 0 && status.st_size > 0;
}

int output_begin_run(struct output *output, uint64_t kept_bytes)
{
    const struct place journal = place_of(output, JOURNAL_NAME);
    if (!kept_bytes)
        clear(output, journal);
    clear(output, place_of(output, "report.html"));
    clear(output, place_of(output, SUMMARY_NAME));
    clear(output, place_of_junit(output, 1));
    output_remove_junit(output, 2);
    remove_if_ours(output, place_of(output, "junit.xml"));
    const int is_new = kept_bytes || is_stream(journal.path) ? 0 : O_CREAT | O_EXCL;
    if (kept_bytes && truncate(journal.path, (off_t)kept_bytes) != 0)
        return -1;
    return open(journal.path, O_WRONLY | O_APPEND | O_CLOEXEC | is_new, 0666);
}

bool output_finish(struct output *output)
{
    const char *name = NULL;
    json_t *hash = NULL;
    void *next = NULL;
    json_object_foreach_safe(output->manifest, next, name, hash) {
        const struct place place = place_of(output, name);
        if (file_set_has(&output->current, place.path))
            continue;
        /* The manifest may have come with a downloaded folder, so it is trusted with nothing outside. */
        if (place.name && file_is_within(place.path, output->folder))
            remove_if_ours(output, place);
        json_object_del(output->manifest, name);
    }
    struct strbuf manifest = {0};
    json_write(&manifest, output->manifest, JSON_COMPACT);
    output_write(output, manifest_name, &manifest);
    strbuf_release(&manifest);
    return !output->failed;
}

void output_release(struct output *output)
{
    if (output->folder && output->lock >= 0)
        close(output->lock);
    json_decref(output->manifest);
    file_set_release(&output->inputs);
    file_set_release(&output->current);
    arena_release(&output->arena);
    *output = (struct output){0};
}
