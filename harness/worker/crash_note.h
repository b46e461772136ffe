/* A dying child's signal and stack, left in shared memory for the supervisor. */
#pragma once

#include "base/arena.h"

#include <stdatomic.h>

enum {
    CRASH_FRAMES = 32
};

struct crash_frame {
    char library[80];
    char symbol[96];
    uint64_t offset; /* into the library, as addr2line takes it */
};

struct stack_note {
    uint32_t count;
    struct crash_frame frames[CRASH_FRAMES];
};

/* In bytes. No limit is UINT64_MAX. */
struct limit_use {
    uint64_t limit;
    uint64_t used;
};

struct crash_note {
    _Atomic int32_t signal; /* set first, so that a handler that hangs is still known to have begun */
    int32_t sender; /* the process that sent the signal, where that is another; -1 if it has no id here */
    int32_t error;  /* errno in the thread that died */
    struct limit_use address_space; /* at its peak */
    struct limit_use data;
    uint32_t in_other_thread;
    uint64_t address; /* that a SIGSEGV could not access */
    struct stack_note stack;
};

/* In the child, once. From here on a fatal signal or a call of exit() fills the note without allocating. */
void crash_note_attach(struct crash_note *note);
/* Puts our handlers back: drivers and their compilers install their own, at any time. */
void crash_note_rearm(void);
/* Notes the limits on memory and how near they are, as a death does: for a failure that the child survives.
 */
void crash_note_limits(void);

/* The calling thread's stack, from its first frame outside the harness. Only a process's first backtrace
 * allocates. */
void stack_note_take(struct stack_note *note);
/* The stack as a list of lines, whatever a driver has scribbled over the note. */
struct text_list stack_note_lines(const struct stack_note *note, struct arena *arena);
