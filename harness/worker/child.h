/* The child's side of supervisor/process/process.h: the two hidden subcommands, which are the only code that
 * loads a driver. Each takes the words after its name, and ends the process without running a driver's exit
 * handlers.
 */
#pragma once

#include "base/allocator.h"
#include "device/trace.h"
#include "worker/allocation_failure.h"

/* As the child finds them when it starts. */
enum {
    CHANNEL_DESCRIPTOR = 3,
    SHARED_DESCRIPTOR = 4
};

/* Where these lie in the child. */
struct code_map {
    struct code_range harness;
    struct code_range c_library;
    struct code_range dynamic_linker;
};

struct shared_page {
    int32_t pid; /* 0 until the child has begun */
    struct code_map code;
    struct trace trace;
    struct crash_note crash;
    struct allocation_note allocation;
};

/* They start with dashes, so that no folder of cases can be taken for one. */
#define PROBE_COMMAND "--internal-probe"
#define WORKER_COMMAND "--internal-worker"

/* [LIBRARY [optional]]: sends one `survey`. Where the loader was shown LIBRARY alone, it also says
 * how that loads, unless it is optional and the loader has passed over it. */
_Noreturn void probe_main(int count, char **words);

/* PLATFORM DEVICE: sends `ready`, then runs each job that it receives, and sends its records and
 * its `result`. */
_Noreturn void worker_main(int count, char **words);
