#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Thread_local struct file_set *collected_inputs;

struct identity {
    char text[40]; /* "" where there is no such file */
};

static struct identity identity_of(const char *path)
{
    struct identity identity = {""};
    struct stat status;
    if (stat(path, &status) == 0)
        snprintf(identity.text, sizeof identity.text, "%" PRIx64 ":%" PRIx64, (uint64_t)status.st_dev,
                 (uint64_t)status.st_ino);
    return identity;
}

bool file_set_add(struct file_set *set, const char *path)
{
    const char *identity = arena_strdup(&set->arena, identity_of(path).text);
    if (*identity)
        text_table_put(&set->identities, identity, identity);
    return *identity != '\0';
}

bool file_set_has(const struct file_set *set, const char *path)
{
    return text_table_get(&set->identities, identity_of(path).text) != NULL;
}

void file_set_release(struct file_set *set)
{
    text_table_release(&set->identities);
    arena_release(&set->arena);
}

void file_collect_inputs(struct file_set *inputs)
{
    collected_inputs = inputs;
}

void file_note_input(const char *path)
{
    if (collected_inputs)
        file_set_add(collected_inputs, path);
}

bool file_is_same(const char *one, const char *other)
{
    const struct identity identity = identity_of(one);
    return *identity.text && strcmp(identity.text, identity_of(other).text) == 0;
}

/* Closes the descriptor, and keeps the first failure's errno. */
static bool finish(int descriptor, bool succeeded)
{
    const int cause = errno;
    const bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

bool file_read(const char *path, size_t limit, struct strbuf *out)
{
    file_note_input(path);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const size_t start = out->length;
    for (;;) {
        char block[16384];
        const ssize_t got = read(descriptor, block, sizeof block);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return finish(descriptor, got == 0);
        strbuf_add_bytes(out, block, (size_t)got);
        if (out->length - start > limit) {
            errno = EFBIG;
            return finish(descriptor, false);
        }
    }
}

bool file_read_at(int descriptor, void *out, size_t length, uint64_t offset)
{
    for (size_t done = 0; done < length;) {
        const ssize_t got = pread(descriptor, (char *)out + done, length - done, (off_t)(offset + done));
        if (got == 0)
            errno = ENODATA;
        if (got <= 0 && errno != EINTR)
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool file_write_all(int descriptor, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool write_file(const char *path, const void *bytes, size_t length)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return descriptor >= 0 && finish(descriptor, file_write_all(descriptor, bytes, length));
}

bool file_replace(const char *path, const void *bytes, size_t length)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_file(path, bytes, length);

    struct strbuf draft = {0};
    strbuf_printf(&draft, "%s.%d.part", path, (int)getpid());
    const char *draft_path = strbuf_text(&draft);
    const bool replaced = write_file(draft_path, bytes, length) && rename(draft_path, path) == 0;
    const int cause = errno;
    if (!replaced)
        unlink(draft_path);
    strbuf_release(&draft);
    errno = cause;
    return replaced;
}

bool file_make_folder(const char *path)
{
    char *above = xstrdup(path);
    for (char *slash = strchr(above, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(above, 0777);
        *slash = '/';
    }
    free(above);

    struct stat status;
    if (mkdir(path, 0777) == 0)
        return true;
    if (errno != EEXIST || stat(path, &status) != 0)
        return false;
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_within(const char *path, const char *folder)
{
    char *outer = realpath(folder, NULL);
    char *inner = realpath(path, NULL);
    const size_t length = outer ? strlen(outer) : 0;
    const bool within =
        outer && inner && strncmp(inner, outer, length) == 0 && (inner[length] == '/' || !inner[length]);
    free(inner);
    free(outer);
    return within;
}

const char *file_absolute_path(struct arena *arena, const char *path)
{
    char *here = path[0] == '/' ? NULL : realpath(".", NULL);
    const char *below = strncmp(path, "./", 2) == 0 ? path + 2 : path;
    const char *whole = here ? arena_printf(arena, "%s/%s", here, below) : arena_strdup(arena, path);
    free(here);
    return whole;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void file_remove_tree(const char *folder)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
