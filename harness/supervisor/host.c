#include "supervisor/host.h"

#include "base/arena.h"
#include "base/file.h"

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* With less room than this, a compiler's temporary files may not fit. */
static const uint64_t least_free_space = 16 * MIB;

/* What one control group allows, from the files in its folder. UINT64_MAX where it sets no limit. */
typedef uint64_t group_limit(struct arena *arena, const char *folder);

uint64_t number_after(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if (at == text || at[-1] == '\n')
            return strtoull(at + strlen(name), NULL, 10);
    return 0;
}

/* "" where there is no such file. */
static char *text_of(struct arena *arena, const char *folder, const char *name)
{
    struct strbuf content = {0};
    file_read(arena_printf(arena, "%s/%s", folder, name), MIB, &content);
    char *text = arena_strdup(arena, strbuf_text(&content));
    strbuf_release(&content);
    return text;
}

/* No limit is spelled "max", "-1", or by a missing file. */
static uint64_t limit_in(const char *text)
{
    return text[0] >= '0' && text[0] <= '9' ? strtoull(text, NULL, 10) : UINT64_MAX;
}

static uint64_t memory_left(struct arena *arena, const char *folder)
{
    const uint64_t limit = min_u64(min_u64(limit_in(text_of(arena, folder, "memory.max")),
                                           limit_in(text_of(arena, folder, "memory.high"))),
                                   limit_in(text_of(arena, folder, "memory.limit_in_bytes")));
    if (limit == UINT64_MAX)
        return limit;
    const uint64_t used = strtoull(text_of(arena, folder, "memory.current"), NULL, 10) +
                          strtoull(text_of(arena, folder, "memory.usage_in_bytes"), NULL, 10);
    /* The page cache counts as used, but the kernel gives it up before it kills. */
    const char *stat = text_of(arena, folder, "memory.stat");
    const uint64_t cache =
        max_u64(number_after(stat, "inactive_file ") + number_after(stat, "active_file "),
                number_after(stat, "total_inactive_file ") + number_after(stat, "total_active_file "));
    return limit - min_u64(limit, used - min_u64(used, cache));
}

static uint64_t cores_allowed(struct arena *arena, const char *folder)
{
    const char *both = text_of(arena, folder, "cpu.max");
    const char *space = strchr(both, ' ');
    const uint64_t quota = limit_in(space ? both : text_of(arena, folder, "cpu.cfs_quota_us"));
    const uint64_t period = limit_in(space ? space + 1 : text_of(arena, folder, "cpu.cfs_period_us"));
    return quota == UINT64_MAX || period == 0 ? UINT64_MAX : divide_up(quota, period);
}

/* A limit on any group above ours binds us too. In a container the upper part of the path is not mounted, and
 * the mount point itself is our group. */
static uint64_t least_on_path(struct arena *arena, const char *mount, char *group, group_limit *limit)
{
    uint64_t least = limit(arena, mount);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        least = min_u64(least, limit(arena, arena_printf(arena, "%s%s", mount, group)));
        *slash = '\0';
    }
    return least;
}

static uint64_t least_of_groups(const char *root, const char *controller, group_limit *limit)
{
    struct arena arena = {0};
    uint64_t least = UINT64_MAX;
    const char *wanted = arena_printf(&arena, ",%s,", controller);
    char *lines = text_of(&arena, root, "proc/self/cgroup");
    /* Each line is number:controllers:path, and version 2 names no controllers. */
    for (char *line = strsep(&lines, "\n"); line; line = strsep(&lines, "\n")) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (!line || (controllers[0] && !strstr(arena_printf(&arena, ",%s,", controllers), wanted)))
            continue;
        const char *mount = arena_printf(&arena, "%s/sys/fs/cgroup/%s", root, controllers);
        least = min_u64(least, least_on_path(&arena, mount, line, limit));
    }
    arena_release(&arena);
    return least;
}

uint64_t host_available_memory(const char *root)
{
    struct arena arena = {0};
    uint64_t available = number_after(text_of(&arena, root, "proc/meminfo"), "MemAvailable:") * KIB;
    arena_release(&arena);
    if (!available)
        available = (uint64_t)sysconf(_SC_AVPHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return min_u64(available, least_of_groups(root, "memory", memory_left));
}

size_t host_cores(const char *root)
{
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                           : sysconf(_SC_NPROCESSORS_ONLN);
    return max_u64(1, min_u64((uint64_t)cores, least_of_groups(root, "cpu", cores_allowed)));
}

uint64_t host_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ? UINT64_MAX : limit.rlim_cur;
}

static uint64_t jobs_allowed(struct arena *arena, const char *folder)
{
    return limit_in(text_of(arena, folder, "pids.max"));
}

struct pairs host_limits(struct arena *arena)
{
    const struct {
        const char *name;
        uint64_t value;
    } limits[] = {
        {"address_space", host_limit(RLIMIT_AS)},
        {"data", host_limit(RLIMIT_DATA)},
        {"stack", host_limit(RLIMIT_STACK)},
        {"locked_memory", host_limit(RLIMIT_MEMLOCK)},
        {"file_size", host_limit(RLIMIT_FSIZE)},
        {"open_files", host_limit(RLIMIT_NOFILE)},
        {"cpu_seconds", host_limit(RLIMIT_CPU)},
        {"processes", min_u64(host_limit(RLIMIT_NPROC), least_of_groups("", "pids", jobs_allowed))},
    };
    struct pairs set = {0};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].value != UINT64_MAX)
            pairs_set(&set, arena, limits[i].name, arena_printf(arena, "%" PRIu64, limits[i].value));
    return set;
}

static void *wait_at_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

bool host_grants_threads(size_t count)
{
    pthread_t *threads = xcalloc(count, sizeof *threads);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 * KIB); /* so that a limit on memory does not decide */
    pthread_mutex_lock(&gate);
    size_t started = 0;
    while (started < count && pthread_create(&threads[started], &attributes, wait_at_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    free(threads);
    return started == count;
}

bool host_has_program(const char *name)
{
    struct arena arena = {0};
    const char *path = getenv("PATH");
    char *folders = arena_strdup(&arena, path ? path : "");
    bool found = false;
    for (const char *folder = strsep(&folders, ":"); folder && !found; folder = strsep(&folders, ":"))
        found = access(arena_printf(&arena, "%s/%s", folder[0] ? folder : ".", name), X_OK) == 0;
    arena_release(&arena);
    return found;
}

/* The errno with which writing in the folder would fail, or 0. */
static int write_error(const char *folder)
{
    struct stat status;
    struct statvfs space;
    if (stat(folder, &status) == 0 && !S_ISDIR(status.st_mode))
        return ENOTDIR;
    if (access(folder, W_OK | X_OK) != 0)
        return errno;
    if (statvfs(folder, &space) != 0)
        return 0;
    const bool is_full = (space.f_blocks && space.f_bavail * space.f_frsize < least_free_space) ||
                         (space.f_files && space.f_favail < 16);
    return is_full ? ENOSPC : 0;
}

/* A folder that does not exist would be made in the nearest one that does, unless a broken link is nearer. */
static bool is_unusable(struct arena *arena, const char *folder, int error)
{
    struct stat status;
    char *path = arena_strdup(arena, file_absolute_path(arena, folder));
    while (*path == '/' && lstat(path, &status) != 0 && errno == ENOENT)
        *strrchr(path, '/') = '\0';
    return write_error(*path ? path : "/") == error;
}

static bool list_if_unusable(struct arena *arena, const char *folder, int error, struct strbuf *list)
{
    if (!is_unusable(arena, folder, error))
        return false;
    strbuf_printf(list, "%s%s", list->length ? " or " : "", folder);
    return true;
}

/* A driver's own folder lies a level or two down, and one run under sudo leaves that to root. */
static void list_cache(struct arena *arena, const char *folder, int error, struct strbuf *list)
{
    if (list_if_unusable(arena, folder, error, list))
        return;
    glob_t below = {0};
    glob(arena_printf(arena, "%s/*/", folder), 0, NULL, &below);
    glob(arena_printf(arena, "%s/*/*/", folder), GLOB_APPEND, NULL, &below);
    for (size_t i = 0; i < below.gl_pathc && !list_if_unusable(arena, below.gl_pathv[i], error, list); i++)
        continue;
    globfree(&below);
}

/* Whether an entry of the environment is like XDG_CACHE_HOME=/a or SOME_CACHE_DIR=b. */
static bool names_a_cache(struct arena *arena, const char *entry)
{
    const size_t length = strcspn(entry, "=");
    const char *name = arena_strndup(arena, entry, length);
    return entry[length] && entry[length + 1] && strcasestr(name, "CACHE") &&
           (strcasestr(name, "DIR") || strchr(entry + length, '/'));
}

void host_unusable_folders(int error, struct strbuf *list)
{
    struct arena arena = {0};
    const char *home = getenv("HOME");
    const char *temporary = getenv("TMPDIR");
    for (char **entry = environ; *entry; entry++)
        if (names_a_cache(&arena, *entry))
            list_cache(&arena, strchr(*entry, '=') + 1, error, list);
    if (home)
        list_cache(&arena, arena_printf(&arena, "%s/.cache", home), error, list);
    list_if_unusable(&arena, temporary && temporary[0] ? temporary : "/tmp", error, list);
    arena_release(&arena);
}

bool host_forbids_running(const char *path)
{
    struct statvfs mount;
    return statvfs(path, &mount) == 0 && (mount.f_flag & ST_NOEXEC);
}

void host_move_caches(const char *folder)
{
    struct statvfs system;
    if (statvfs(folder, &system) != 0 || system.f_flag & ST_NOEXEC)
        return;
    struct arena arena = {0};
    struct text_list names = {0};
    text_list_add(&names, &arena, "XDG_CACHE_HOME");
    for (char **entry = environ; *entry; entry++)
        if (names_a_cache(&arena, *entry))
            text_list_add(&names, &arena, arena_strndup(&arena, *entry, strcspn(*entry, "=")));
    for (size_t i = 0; i < names.count; i++)
        setenv(names.items[i], folder, 1);
    arena_release(&arena);
}
