#include "supervisor/process/process.h"

#include "base/arena.h"
#include "base/escape.h"
#include "base/file.h"
#include "supervisor/host.h"
#include "worker/message.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    OUTPUT_HEAD = 2048,
    OUTPUT_TAIL = 6144,
    READ_BLOCK = 16384,
    READS_AT_ONCE = 64, /* more than a pipe or a socket holds, yet a flood cannot starve the other children */
    FIRST_FREE_DESCRIPTOR = 10
};

/* The descriptors that the child inherits. */
struct child_ends {
    int channel;
    int output;
    int shared;
};

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Out of the way of the numbers that the child's descriptors will take. */
static int moved_up(int descriptor)
{
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
    close(descriptor);
    return moved;
}

static bool connect_ends(struct process *process, struct child_ends *ends)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
        return false;
    process->channel = pair[0];
    ends->channel = moved_up(pair[1]);
    if (ends->channel < 0 || pipe2(pair, O_CLOEXEC) != 0)
        return false;
    process->output = pair[0];
    ends->output = moved_up(pair[1]);
    const int memory = ends->output < 0 ? -1 : memfd_create("clconform", MFD_CLOEXEC);
    if (memory < 0)
        return false;
    ends->shared = moved_up(memory);
    if (ends->shared < 0 || ftruncate(ends->shared, sizeof *process->shared) != 0)
        return false;
    void *page = mmap(NULL, sizeof *process->shared, PROT_READ, MAP_SHARED, ends->shared, 0);
    if (page == MAP_FAILED)
        return false;
    process->shared = page;
    return fcntl(process->channel, F_SETFL, O_NONBLOCK) == 0 &&
           fcntl(process->output, F_SETFL, O_NONBLOCK) == 0;
}

/* Returns 0 or an errno value. */
static int spawn(pid_t *pid, const struct child_ends *ends, struct child_command command)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends->output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends->channel, CHANNEL_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, ends->shared, SHARED_DESCRIPTOR);

    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    const int cause =
        posix_spawnp(pid, command.program, &actions, &attributes, command.arguments, command.environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static void release_ends(struct process *process)
{
    close_descriptor(&process->channel);
    close_descriptor(&process->output);
    if (process->shared)
        munmap(process->shared, sizeof *process->shared);
    strbuf_release(&process->received);
    strbuf_release(&process->unsent);
    strbuf_release(&process->printed);
    checker_log_release(&process->checkers);
    *process = (struct process){0};
}

bool process_start(struct process *process, const char *const *arguments, struct child_setting setting,
                   struct strbuf *error)
{
    *process = (struct process){.channel = -1, .output = -1, .is_wrapped = setting.wrapper != NULL};
    struct child_ends ends = {-1, -1, -1};
    struct arena arena = {0};
    const int cause = connect_ends(process, &ends)
                          ? spawn(&process->pid, &ends, child_command(arguments, setting, &arena))
                          : errno;
    arena_release(&arena);
    close_descriptor(&ends.channel);
    close_descriptor(&ends.output);
    close_descriptor(&ends.shared);
    if (cause) {
        strbuf_printf(error, "cannot start a process: %s", strerror(cause));
        release_ends(process);
    }
    return !cause;
}

void process_kill(const struct process *process)
{
    if (!process->pid || process->ended)
        return;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL); /* a driver may have moved it to another group */
}

void process_release(struct process *process)
{
    if (!process->pid)
        return;
    process_kill(process);
    release_ends(process);
}

void process_poll_entries(const struct process *process, struct pollfd entries[PROCESS_POLL_ENTRIES])
{
    const bool live = process->pid && !process->ended;
    entries[0] = (struct pollfd){.fd = live && !process->garbled ? process->channel : -1,
                                 .events = (short)(POLLIN | (process->unsent.length ? POLLOUT : 0))};
    entries[1] = (struct pollfd){.fd = live ? process->output : -1, .events = POLLIN};
}

static void read_available(int *descriptor, struct strbuf *into)
{
    for (size_t i = 0; i < READS_AT_ONCE && *descriptor >= 0; i++) {
        char block[READ_BLOCK];
        const ssize_t got = read(*descriptor, block, sizeof block);
        if (got > 0)
            strbuf_add_bytes(into, block, (size_t)got);
        else if (got == 0 || (errno != EAGAIN && errno != EINTR))
            close_descriptor(descriptor);
        if (got < READ_BLOCK)
            return;
    }
}

static void read_output(struct process *process)
{
    struct strbuf *printed = &process->printed;
    const size_t before = printed->length;
    read_available(&process->output, printed);
    checker_log_read(&process->checkers, strbuf_text(printed) + before, printed->length - before,
                     &process->shared->code);
    if (printed->length <= OUTPUT_HEAD + OUTPUT_TAIL)
        return;
    process->printed_dropped += printed->length - OUTPUT_HEAD - OUTPUT_TAIL;
    memmove(printed->data + OUTPUT_HEAD, printed->data + printed->length - OUTPUT_TAIL, OUTPUT_TAIL);
    strbuf_truncate(printed, OUTPUT_HEAD + OUTPUT_TAIL);
}

static void write_unsent(struct process *process)
{
    struct strbuf *unsent = &process->unsent;
    if (!unsent->length)
        return;
    const ssize_t sent = send(process->channel, unsent->data + process->unsent_start,
                              unsent->length - process->unsent_start, MSG_NOSIGNAL);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    process->unsent_start += sent > 0 ? (size_t)sent : 0;
    if (sent < 0 || process->unsent_start == unsent->length) {
        strbuf_truncate(unsent, 0);
        process->unsent_start = 0;
    }
}

static void notice_end(struct process *process)
{
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)process->pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return;
    /* Until it is reaped its number cannot be reused, so this reaches only what the driver started. */
    kill(-process->pid, SIGKILL);
    process->cpu_seconds = process_cpu_seconds(process);
    waitpid(process->pid, &process->status, 0);
    process->ended = true;
}

void process_pump(struct process *process)
{
    if (!process->pid || process->ended)
        return;
    write_unsent(process);
    /* In this order: all that was said before the end, and printed before a message, is then read too. */
    notice_end(process);
    if (!process->garbled)
        read_available(&process->channel, &process->received);
    read_output(process);
    if (process->ended)
        checker_log_flush(&process->checkers);
}

void process_send(struct process *process, const json_t *message)
{
    json_write(&process->unsent, message, JSON_COMPACT);
    strbuf_add_char(&process->unsent, '\n');
}

struct record *process_receive(struct process *process)
{
    struct strbuf *received = &process->received;
    if (process->garbled || !received->length)
        return NULL;
    const char *line = received->data + process->received_start;
    const size_t available = received->length - process->received_start;
    const char *end = memchr(line, '\n', available);
    if (!end) {
        memmove(received->data, line, available);
        strbuf_truncate(received, available);
        process->received_start = 0;
        process->garbled = available > MESSAGE_LIMIT;
        return NULL;
    }
    process->received_start += (size_t)(end - line) + 1;
    struct record *message = message_parse(line, (size_t)(end - line));
    process->garbled = !message;
    return message;
}

char *process_take_output(struct process *process)
{
    const char *printed = strbuf_text(&process->printed);
    struct strbuf text = {0};
    if (process->printed_dropped) {
        escape_printable(&text, printed, OUTPUT_HEAD);
        strbuf_printf(&text, "\n[%" PRIu64 " bytes left out]\n", process->printed_dropped);
        escape_printable(&text, printed + OUTPUT_HEAD, OUTPUT_TAIL);
    } else {
        escape_printable(&text, printed, process->printed.length);
    }
    strbuf_truncate(&process->printed, 0);
    process->printed_dropped = 0;
    return strbuf_take(&text);
}

/* A wrapper may have started the worker as a child of its own. */
static pid_t working_pid(const struct process *process)
{
    return process->is_wrapped && process->shared->pid > 0 ? process->shared->pid : process->pid;
}

/* The text of /proc/PID/status, which the caller frees. It is empty once the process has ended. */
static char *read_status(const struct process *process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)working_pid(process));
    struct strbuf status = {0};
    if (process->pid && !process->ended)
        file_read(path, 64 * KIB, &status);
    return strbuf_take(&status);
}

uint64_t process_resident(const struct process *process)
{
    char *status = read_status(process);
    const uint64_t bytes = (number_after(status, "RssAnon:") + number_after(status, "RssShmem:")) * KIB;
    free(status);
    return bytes;
}

uint64_t process_threads(const struct process *process)
{
    char *status = read_status(process);
    const uint64_t count = number_after(status, "Threads:");
    free(status);
    return count;
}

bool process_is_stopped(const struct process *process)
{
    char *status = read_status(process);
    const bool stopped = strcasestr(status, "\nState:\tT") != NULL;
    free(status);
    return stopped;
}

double process_cpu_seconds(const struct process *process)
{
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(working_pid(process), &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static bool thread_is_runnable(const char *folder, const char *thread)
{
    struct strbuf path = {0};
    struct strbuf stat = {0};
    strbuf_printf(&path, "%s/%s/stat", folder, thread);
    file_read(strbuf_text(&path), 4 * KIB, &stat);
    /* The state follows the thread's name, which is in parentheses and may hold any character. */
    const char *name_end = strrchr(strbuf_text(&stat), ')');
    const bool runnable = name_end && (strncmp(name_end, ") R", 3) == 0 || strncmp(name_end, ") D", 3) == 0);
    strbuf_release(&stat);
    strbuf_release(&path);
    return runnable;
}

bool process_is_runnable(const struct process *process)
{
    char folder[64];
    snprintf(folder, sizeof folder, "/proc/%d/task", (int)working_pid(process));
    DIR *threads = opendir(folder);
    if (!threads)
        return false;
    bool runnable = false;
    for (const struct dirent *entry = readdir(threads); entry && !runnable; entry = readdir(threads))
        runnable = entry->d_name[0] != '.' && thread_is_runnable(folder, entry->d_name);
    closedir(threads);
    return runnable;
}
