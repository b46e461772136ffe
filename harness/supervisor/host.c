#include "supervisor/host.h"

#include "base/arena.h"
#include "base/file.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
