#include "supervisor/symbols.h"

#include "base/clock.h"
#include "model/backtrace.h"

#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* No worker is watched meanwhile. */
static const double longest_wait = 10;

/* A frame has the name that was asked for, libx.so.1, and the list the file that it led to, libx.so.1.2. */
static const char *path_of(struct library_list libraries, const char *name)
{
    for (size_t i = 0; *name && i < libraries.count; i++) {
        const char *file = basename(libraries.items[i].path);
        if (strncmp(file, name, strlen(name)) == 0 && strchr(".", file[strlen(name)]))
            return libraries.items[i].path;
    }
    return NULL;
}

/* Without one, addr2line names the nearest exported function, which is seldom the right one. */
static bool has_symbol_table(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    ElfW(Ehdr) header = {0};
    ElfW(Shdr) section = {0};
    bool is_read = pread(file, &header, sizeof header, 0) == sizeof header;
    for (size_t i = 0; is_read && i < header.e_shnum && section.sh_type != SHT_SYMTAB; i++)
        is_read = pread(file, &section, sizeof section, (off_t)(header.e_shoff + i * sizeof section)) ==
                  sizeof section;
    close(file);
    return section.sh_type == SHT_SYMTAB;
}

/* Returns false where it does not start, or does not end in time. Its environment is empty, so that it asks
 * no debuginfod server. */
static bool read_output(const char *const *command, struct strbuf *output)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid = 0;
    const bool started =
        posix_spawnp(&pid, command[0], &actions, NULL, (char *const *)command, (char *const[]){NULL}) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    ssize_t length = 1;
    for (const double deadline = clock_now() + longest_wait;
         started && length > 0 && clock_now() < deadline;) {
        char bytes[4096];
        if (poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 100) > 0 &&
            (length = read(ends[0], bytes, sizeof bytes)) > 0)
            strbuf_add_bytes(output, bytes, (size_t)length);
    }
    close(ends[0]);
    if (started) {
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    return length == 0;
}

/* One frame of the backtrace in hand. */
struct place {
    struct frame frame;
    const char *path; /* NULL where its library is not known */
    const char *address;
    const char *key;
};

/* Asks for every place in that library, since reading its debug information is what takes the time. */
static void look_up(struct symbolizer *symbolizer, const char *path, const struct place *places, size_t count)
{
    struct arena *arena = &symbolizer->arena;
    const char **command = arena_alloc(arena, count + 4, sizeof *command);
    size_t words = 0;
    command[words++] = "addr2line";
    command[words++] = "-Cfe";
    command[words++] = path;
    for (size_t i = 0; i < count; i++)
        if (places[i].path == path)
            command[words++] = places[i].address;
    struct strbuf output = {0};
    symbolizer->is_given_up = !read_output(command, &output);

    const bool has_names = has_symbol_table(path);
    char *rest = output.data;
    for (size_t i = 0; i < count && !symbolizer->is_given_up; i++) {
        if (places[i].path != path)
            continue;
        const char *function = strsep(&rest, "\n");
        char *line = strsep(&rest, "\n");
        char *discriminator = line ? strstr(line, " (discriminator ") : NULL;
        if (discriminator)
            *discriminator = '\0';
        const char *symbol = "";
        if (line && *line && !strchr(line, '?'))
            symbol = arena_printf(arena, "%s at %s", function, line);
        else if (line && has_names && *function != '?')
            symbol = arena_strdup(arena, function);
        text_table_put(&symbolizer->known, arena_strdup(arena, places[i].key), symbol);
    }
    strbuf_release(&output);
}

struct text_list symbolize(struct symbolizer *symbolizer, struct text_list backtrace,
                           struct library_list libraries, struct arena *arena)
{
    struct place *places = arena_alloc(arena, backtrace.count, sizeof *places);
    for (size_t i = 0; i < backtrace.count; i++) {
        struct place *place = &places[i];
        place->frame = frame_parse(backtrace.items[i], arena);
        place->path = path_of(libraries, place->frame.library);
        /* Any frame but the top one has the address after its call, which may be on a later line. */
        const bool is_top = strncmp(backtrace.items[i], "#0 ", strlen("#0 ")) == 0;
        place->address = arena_printf(arena, "0x%" PRIx64, place->frame.offset - !is_top);
        place->key = arena_printf(arena, "%s %s", place->path ? place->path : "", place->address);
    }
    const char **lines = arena_alloc(arena, backtrace.count, sizeof *lines);
    for (size_t i = 0; i < backtrace.count; i++) {
        const struct place *place = &places[i];
        if (place->path && !symbolizer->is_given_up && !text_table_get(&symbolizer->known, place->key))
            look_up(symbolizer, place->path, places, backtrace.count);
        const char *symbol = text_table_get(&symbolizer->known, place->key);
        const char *line = backtrace.items[i];
        lines[i] = symbol && *symbol
                       ? arena_printf(arena, "%.*s %s+0x%" PRIx64 " %s", (int)strcspn(line, " "), line,
                                      place->frame.library, place->frame.offset, symbol)
                       : line;
    }
    return (struct text_list){lines, backtrace.count};
}

void symbolizer_release(struct symbolizer *symbolizer)
{
    text_table_release(&symbolizer->known);
    arena_release(&symbolizer->arena);
}
