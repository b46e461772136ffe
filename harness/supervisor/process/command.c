#include "supervisor/process/command.h"

#include "base/fields.h"
#include "supervisor/host.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

/* The user's own options come after these, and so win. Tests ask for more memory than there is, which must
 * not stop a driver that checks malloc(); and without a stack, nothing tells whose code a report is about. */
static const struct pair sanitizer_options[] = {
    {"ASAN_OPTIONS", "allocator_may_return_null=1"},
    {"TSAN_OPTIONS", "allocator_may_return_null=1"},
    {"UBSAN_OPTIONS", "print_stacktrace=1"},
};

/* As a shell splits it. Empty where it is more than a simple command. */
static struct text_list wrapper_words(const char *wrapper, struct arena *arena)
{
    struct text_list words = {0};
    wordexp_t split;
    if (!wrapper || wordexp(wrapper, &split, WRDE_NOCMD) != 0)
        return words;
    for (size_t i = 0; i < split.we_wordc; i++)
        text_list_add(&words, arena, split.we_wordv[i]);
    wordfree(&split);
    return words;
}

bool wrapper_is_valid(const char *wrapper, struct strbuf *error)
{
    struct arena arena = {0};
    const struct text_list words = wrapper_words(wrapper, &arena);
    const char *program = words.count ? words.items[0] : NULL;
    const bool exists =
        program && (strchr(program, '/') && !strchr(program, '=') ? access(program, X_OK) == 0
                                                                  : host_has_program(program));
    if (!program)
        strbuf_printf(error, "--wrapper %s: expected one command, without pipes, redirections or open quotes",
                      wrapper);
    else if (!exists)
        strbuf_printf(error, "--wrapper %s: there is no program %s%s", wrapper, program,
                      strchr(program, '=') ? "; to set a variable, begin with env" : "");
    arena_release(&arena);
    return exists;
}

/* Under valgrind the link itself leads to valgrind, but reading it gives this program. Only the link still
 * leads here after the file has been rebuilt or removed. */
static const char *own_file(struct arena *arena)
{
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0 && access(path, X_OK) == 0)
        return arena_strdup(arena, path);
    return arena_printf(arena, "/proc/%d/exe", (int)getpid());
}

/* CUDA's loader finds nothing in a folder that is named without the last slash. */
static const char *vendors_value(const char *vendors, struct arena *arena)
{
    return arena_printf(arena, "%s/", vendors);
}

static char **environment_of(const char *vendors, struct arena *arena)
{
    struct pairs changes = {0};
    if (vendors) {
        pairs_set(&changes, arena, "OCL_ICD_VENDORS", vendors_value(vendors, arena));
        pairs_set(&changes, arena, "OCL_ICD_FILENAMES", "");
    }
    for (size_t i = 0; i < COUNT_OF(sanitizer_options); i++) {
        const struct pair *option = &sanitizer_options[i];
        const char *given = getenv(option->key);
        pairs_set(&changes, arena, option->key,
                  arena_printf(arena, "%s:%s", option->value, given ? given : ""));
    }

    size_t count = 0;
    while (environ[count])
        count++;
    char **entries = arena_alloc(arena, count + changes.count + 1, sizeof *entries);
    char **next = entries;
    for (size_t i = 0; i < count; i++)
        if (!pairs_get(changes, arena_strndup(arena, environ[i], strcspn(environ[i], "="))))
            *next++ = environ[i];
    for (size_t i = 0; i < changes.count; i++)
        if (*changes.items[i].value)
            *next++ = arena_printf(arena, "%s=%s", changes.items[i].key, changes.items[i].value);
    return entries;
}

struct child_command child_command(const char *const *arguments, struct child_setting setting,
                                   struct arena *arena)
{
    struct text_list words = wrapper_words(setting.wrapper, arena);
    const char *program = words.count ? words.items[0] : own_file(arena);
    text_list_add(&words, arena, words.count ? own_file(arena) : "clconform");
    for (; *arguments; arguments++)
        text_list_add(&words, arena, *arguments);
    char **ended = arena_alloc(arena, words.count + 1, sizeof *ended);
    memcpy(ended, words.items, words.count * sizeof *ended);
    return (struct child_command){program, ended, environment_of(setting.vendors, arena)};
}

void show_vendors_to_self(const char *vendors)
{
    struct arena arena = {0};
    if (vendors) {
        setenv("OCL_ICD_VENDORS", vendors_value(vendors, &arena), 1);
        unsetenv("OCL_ICD_FILENAMES");
    }
    arena_release(&arena);
}
