/* What this machine has to give, within the limits of the process and of its control groups (v1 and v2). */
#pragma once

#include "base/fields.h"

/* `root` stands before /proc and /sys in every path: "" except in tests. */
uint64_t host_available_memory(const char *root);
size_t host_cores(const char *root);

/* The soft limit on an RLIMIT_ resource, which workers inherit. UINT64_MAX for none. */
uint64_t host_limit(int resource);
/* Name -> number, for each limit that is set and that can break a driver. */
struct pairs host_limits(struct arena *arena);
/* Whether this many more threads can exist at once. It tries. */
bool host_grants_threads(size_t count);
bool host_has_program(const char *name);
/* Fills the empty `list`, as in "A or B", with the folders where drivers keep kernel caches or temporary
 * files, and in which writing fails with `error`. ENOENT is for a broken link. Which one a driver uses is not
 * known. */
void host_unusable_folders(int error, struct strbuf *list);
/* Whether the file exists, on a file system that is mounted noexec. */
bool host_forbids_running(const char *path);

/* The number on the line of `text` that starts with `name`, as in /proc/meminfo, or 0. */
uint64_t number_after(const char *text, const char *name);
/* Points XDG_CACHE_HOME, and each variable that names a cache, at this folder, for children that start from
 * here on. It does nothing where a driver could not load a compiled kernel from there. */
void host_move_caches(const char *folder);
