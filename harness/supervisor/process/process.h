/* A child of the supervisor: this binary run again in a process group of its own, with a channel for
 * messages, a pipe for whatever it prints, and a page of shared memory. Nothing here ever blocks. */
#pragma once

#include "base/strbuf.h"
#include "model/record.h"
#include "supervisor/process/checker_log.h"
#include "supervisor/process/command.h"

#include <poll.h>
#include <sys/types.h>

enum {
    PROCESS_POLL_ENTRIES = 2,
    /* A process that is stuck in a kernel driver outlives even SIGKILL. It is given up after this long. */
    PROCESS_DYING_SECONDS = 10
};

/* Zeroed, it is no process. */
struct process {
    pid_t pid;
    int channel; /* -1 once closed, as is `output` */
    int output;
    struct shared_page *shared;
    struct strbuf received;
    size_t received_start;
    struct strbuf unsent;
    size_t unsent_start;
    struct strbuf printed; /* the beginning and the end of what it printed */
    uint64_t printed_dropped;
    struct checker_log checkers;
    bool is_wrapped;
    bool garbled; /* it sent something that is no message */
    bool ended;
    int status;         /* as waitpid() gives it, once ended */
    double cpu_seconds; /* in all, once ended */
};

/* `arguments` follow the program's name and end in NULL. On failure it appends the cause to `error`. */
bool process_start(struct process *process, const char *const *arguments, struct child_setting setting,
                   struct strbuf *error);
/* Kills the whole process group. The process has not `ended` until process_pump() says so. */
void process_kill(const struct process *process);
/* Kills what is left, and makes it no process. */
void process_release(struct process *process);

void process_poll_entries(const struct process *process, struct pollfd entries[PROCESS_POLL_ENTRIES]);
/* Moves whatever can be moved in both directions, and notices the end of the process. */
void process_pump(struct process *process);
/* Queues a message for the next process_pump(). */
void process_send(struct process *process, const json_t *message);
/* The next message, as message_parse() gives it, or NULL. */
struct record *process_receive(struct process *process);
/* What it printed since the last call, as printable text that the caller frees. */
char *process_take_output(struct process *process);

/* Resident memory that no file backs, in bytes. */
uint64_t process_resident(const struct process *process);
uint64_t process_threads(const struct process *process);
/* Whether a signal or a debugger has stopped it. */
bool process_is_stopped(const struct process *process);
double process_cpu_seconds(const struct process *process);
/* Whether one of its threads is running, or waits for a core or a disk. */
bool process_is_runnable(const struct process *process);
