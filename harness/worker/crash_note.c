#include "worker/crash_note.h"

#include "base/allocator.h"
#include "base/fields.h"
#include "base/libc.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HANDLER_STACK = 128 * 1024,
    HANDLER_FRAMES = 3 /* note_stack(), its caller, and the signal trampoline or the C library's exit code */
};

/* A signal handler takes no argument of ours. */
static struct crash_note *attached; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */
static pid_t attached_pid;          /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static void copy_text(char *to, size_t room, const char *from)
{
    const size_t length = from ? strnlen(from, room - 1) : 0;
    for (size_t i = 0; i < length; i++)
        to[i] = from[i];
    to[length] = '\0';
}

static void describe_frame(struct crash_frame *frame, const void *address)
{
    Dl_info place = {0};
    dladdr(address, &place);
    const char *slash = place.dli_fname ? strrchr(place.dli_fname, '/') : NULL;
    copy_text(frame->library, sizeof frame->library, slash ? slash + 1 : place.dli_fname);
    copy_text(frame->symbol, sizeof frame->symbol, place.dli_sname);
    frame->offset = (uintptr_t)address - (uintptr_t)place.dli_fbase;
}

/* `field` is a line's start in /proc/self/status. This allocates nothing. */
static struct limit_use measure(int resource, const char *field)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return (struct limit_use){.limit = UINT64_MAX};
    char status[4096] = "";
    const int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    const char *line = file >= 0 && read(file, status, sizeof status - 1) > 0 ? strstr(status, field) : NULL;
    if (file >= 0)
        close(file);
    return (struct limit_use){limit.rlim_cur, line ? strtoull(line + strlen(field), NULL, 10) * KIB : 0};
}

void crash_note_limits(void)
{
    attached->address_space = measure(RLIMIT_AS, "\nVmPeak:");
    attached->data = measure(RLIMIT_DATA, "\nVmData:");
}

__attribute__((noinline)) static void note_stack(void)
{
    void *addresses[HANDLER_FRAMES + CRASH_FRAMES];
    attached->error = errno;
    crash_note_limits();
    attached->in_other_thread = gettid() != attached_pid;
    const int count = libc_backtrace(addresses, COUNT_OF(addresses));
    for (int i = HANDLER_FRAMES; i < count; i++) {
        describe_frame(&attached->stack.frames[i - HANDLER_FRAMES], addresses[i]);
        attached->stack.count = (uint32_t)(i - HANDLER_FRAMES + 1);
    }
}

static void on_fatal_signal(int number, siginfo_t *origin, void *context)
{
    (void)context;
    /* A process that the driver forked shares the note, and has no business in it. */
    if (getpid() == attached_pid) {
        int32_t none = 0;
        if (atomic_compare_exchange_strong(&attached->signal, &none, number)) {
            if (origin->si_code == SI_USER && origin->si_pid != attached_pid)
                attached->sender = origin->si_pid ? origin->si_pid : -1;
            attached->address = number == SIGSEGV ? (uintptr_t)origin->si_addr : 0;
            note_stack();
        } else {
            sleep(1); /* another thread crashed first, and is still writing */
        }
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void on_exit_call(void)
{
    if (getpid() == attached_pid)
        note_stack();
    /* This keeps the call above from being a jump, which would leave the stack a frame short. */
    atomic_signal_fence(memory_order_seq_cst);
}

static void catch_signals(const int *numbers, size_t count)
{
    const struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < count; i++)
        sigaction(numbers[i], &action, NULL);
}

void crash_note_attach(struct crash_note *note)
{
    attached = note;
    attached_pid = getpid();
    /* The first call loads the unwinder, which takes memory that a crashing worker may not have. */
    void *unused[1];
    libc_backtrace(unused, 1);
    const stack_t stack = {.ss_sp = xmalloc(HANDLER_STACK), .ss_size = HANDLER_STACK};
    sigaltstack(&stack, NULL);
    atexit(on_exit_call);
    /* To learn who sent them. Only once, since a driver may have its own use for these. */
    static const int sent[] = {SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM};
    catch_signals(sent, COUNT_OF(sent));
    crash_note_rearm();
}

void crash_note_rearm(void)
{
    /* Not SIGFPE: a division by zero in a kernel must not trap, and CPU drivers see to that with a handler.
     */
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
    catch_signals(fatal, COUNT_OF(fatal));
}

void stack_note_take(struct stack_note *note)
{
    void *addresses[HANDLER_FRAMES + CRASH_FRAMES];
    const int count = libc_backtrace(addresses, COUNT_OF(addresses));
    note->count = 0;
    for (int i = 0; i < count && note->count < CRASH_FRAMES; i++)
        if (note->count || !code_range_has(own_code(), (uintptr_t)addresses[i]))
            describe_frame(&note->frames[note->count++], addresses[i]);
}

struct text_list stack_note_lines(const struct stack_note *note, struct arena *arena)
{
    struct text_list lines = {0};
    const size_t count = min_u64(note->count, CRASH_FRAMES);
    for (size_t i = 0; i < count; i++) {
        const struct crash_frame *frame = &note->frames[i];
        struct strbuf line = {0};
        strbuf_printf(&line, "#%zu %.*s+0x%" PRIx64, i, (int)sizeof frame->library,
                      frame->library[0] ? frame->library : "(no library)", frame->offset);
        if (frame->symbol[0])
            strbuf_printf(&line, " %.*s", (int)sizeof frame->symbol, frame->symbol);
        text_list_add(&lines, arena, strbuf_text(&line));
        strbuf_release(&line);
    }
    return lines;
}
