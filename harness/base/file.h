/* Whole files and folders. On failure each function returns false and leaves the cause in errno. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"
#include "base/text_table.h"

/* Files by identity, so that a link or another spelling of a path is the same file. Zeroed, it is empty. */
struct file_set {
    struct text_table identities;
    struct arena arena;
};

/* Returns whether the file exists. */
bool file_set_add(struct file_set *set, const char *path);
bool file_set_has(const struct file_set *set, const char *path);
void file_set_release(struct file_set *set);

/* Until it is called with NULL, each file that this thread reads with file_read() is added to `inputs`. */
void file_collect_inputs(struct file_set *inputs);
/* Adds an input that is read in another way. */
void file_note_input(const char *path);

/* Appends the file to `out`. Fails with EFBIG as soon as it has read more than `limit` bytes. */
bool file_read(const char *path, size_t limit, struct strbuf *out);
/* Reads exactly `length` bytes. Fails with ENODATA where the file ends before that. */
bool file_read_at(int descriptor, void *out, size_t length, uint64_t offset);
/* Writes every byte, across interruptions and short writes. */
bool file_write_all(int descriptor, const void *bytes, size_t length);
/* Leaves either the whole new content at `path` or what was there before, never a part.
 * A path that is a device or a pipe is written in place. */
bool file_replace(const char *path, const void *bytes, size_t length);
/* Makes a folder and any that are missing above it. */
bool file_make_folder(const char *path);
/* Removes as much of a folder and its content as it can, and follows no link. */
void file_remove_tree(const char *folder);
/* A link is not followed, and so is no regular file. */
bool file_is_regular(const char *path);
bool file_is_same(const char *one, const char *other);
/* Whether `path` is the folder or lies below it, with links resolved. Both must exist. */
bool file_is_within(const char *path, const char *folder);
/* A path that works from any folder. Links are not resolved: a link's own name is the one that people know.
 */
const char *file_absolute_path(struct arena *arena, const char *path);
