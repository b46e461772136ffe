#include "supervisor/discovery/environment.h"

#include "base/file.h"
#include "model/key.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool is_one_of(const char *word, size_t length, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == length && strncmp(*words, word, length) == 0)
            return true;
    return false;
}

static bool has_part(const char *name, const char *const *parts)
{
    for (const char *part = name; *part; part += strspn(part, "_")) {
        const size_t length = strcspn(part, "_");
        if (is_one_of(part, length, parts))
            return true;
        part += length;
    }
    return false;
}

static bool has_word(const char *text, const char *word, size_t length)
{
    for (const char *at = text; *at; at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && strncasecmp(at, word, length) == 0 &&
            !isalnum((unsigned char)at[length]))
            return true;
    return false;
}

static bool is_named_after_a_driver(const char *name, const struct inventory *inventory)
{
    const size_t length = strcspn(name, "_");
    /* Container images describe a vendor's toolkit in dozens of such variables, which no driver reads. */
    if (length < 2 || !name[length] || has_part(name, NAMES("VERSION", "PACKAGE", "PRODUCT", "REQUIRE")))
        return false;
    for (size_t i = 0; i < inventory->driver_count; i++)
        if (has_word(inventory->drivers[i].icd.name, name, length))
            return true;
    for (size_t i = 0; i < inventory->device_count; i++) {
        const struct device_info *info = &inventory->devices[i].info;
        if (has_word(info->platform_name, name, length) || has_word(info->icd_suffix, name, length))
            return true;
    }
    return false;
}

/* A layer's variables can have any name, but that name is a string in its library. */
static void read_layers(struct strbuf *bytes, struct arena *arena)
{
    const char *layers = getenv("OPENCL_LAYERS");
    char *paths = arena_strdup(arena, layers ? layers : "");
    for (const char *path = strsep(&paths, ":"); path; path = strsep(&paths, ":"))
        file_read(path, 16 * MIB, bytes);
}

static bool steers_drivers(const char *name, const struct inventory *inventory, const struct strbuf *layers)
{
    if (strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_") != strlen(name) ||
        strlen(name) < 4 || isdigit((unsigned char)name[0]) ||
        has_part(name, NAMES("TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "CREDENTIALS", "AUTH")) ||
        is_one_of(name, strlen(name), NAMES("PATH", "HOME", "USER", "LANG", "TERM", "TMPDIR")))
        return false;
    return has_part(name, NAMES("CL", "OCL", "OPENCL")) || strncmp(name, "GPU_", 4) == 0 ||
           is_one_of(name, strlen(name), NAMES("LD_LIBRARY_PATH", "LD_PRELOAD")) ||
           is_named_after_a_driver(name, inventory) ||
           memmem(strbuf_text(layers), layers->length, name, strlen(name) + 1);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

struct pairs driver_environment(const struct inventory *inventory, struct arena *arena)
{
    struct strbuf layers = {0};
    read_layers(&layers, arena);
    size_t count = 0;
    while (environ[count])
        count++;
    const char **entries =
        memcpy(arena_alloc(arena, count, sizeof *entries), environ, count * sizeof *entries);
    qsort(entries, count, sizeof *entries, by_text);

    struct pair *variables = arena_alloc(arena, count, sizeof *variables);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(entries[i], "=");
        const char *name = arena_strndup(arena, entries[i], length);
        if (entries[i][length] && steers_drivers(name, inventory, &layers))
            variables[found++] = (struct pair){name, entries[i] + length + 1};
    }
    strbuf_release(&layers);
    return (struct pairs){variables, found};
}
