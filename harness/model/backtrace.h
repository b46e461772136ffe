/* Reading what a crash left: its backtrace, whose lines are "#2 library+0x1f function at file:line", and the
 * message of an assertion. The lines may come from any journal. */
#pragma once

#include "base/arena.h"

/* The parts are "" where the line has none. */
struct frame {
    const char *library;
    uint64_t offset;
    const char *symbol; /* the rest of the line */
};

struct frame frame_parse(const char *line, struct arena *arena);
bool frame_is_runtime(const char *line);
/* The part of the backtrace that is the driver's or a kernel's: without the C and C++ runtimes at either end,
 * and without the harness that called it. The whole backtrace where no frame is theirs. */
struct text_list backtrace_of_driver(struct text_list backtrace);
/* Whether no frame is a driver's, and the harness had not called the allocator, whose heap a driver may have
 * damaged. */
bool backtrace_is_own(struct text_list backtrace);

/* Both are NULL where none failed. */
struct assertion {
    const char *function;
    const char *expression;
};

/* The last one in what a process printed, in the C library's words. */
struct assertion assertion_in(const char *output, struct arena *arena);
