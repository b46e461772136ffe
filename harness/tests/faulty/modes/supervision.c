/* Faults that try the supervisor's reruns and shrinking, and deaths that belong to no test. */
#include "faulty.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

static struct faulty_family self;

/* True once, over all processes with the same FAULTY_STATE. */
static bool is_first(const char *name)
{
    int marker = faulty_open_state(name, O_EXCL);

    if (marker >= 0)
        close(marker);
    return marker >= 0;
}

static cl_int refuse_one_launch_ever(struct faulty_command *command)
{
    return faulty_is_launch(command) && is_first("refused-once") ? CL_OUT_OF_RESOURCES : self.submit(command);
}

static cl_int crash_in_first_launch_ever(struct faulty_command *command)
{
    if (faulty_is_launch(command) && is_first("launched"))
        faulty_crash("about to crash in the first launch");
    return self.submit(command);
}

static cl_int crash_in_later_launches(struct faulty_command *command)
{
    if (faulty_is_launch(command) && !is_first("launched"))
        faulty_crash("about to crash in a later launch");
    return self.submit(command);
}

static cl_int spoil_long_reads(struct faulty_command *command)
{
    if (command->type != CL_COMMAND_READ_BUFFER || command->region[0] < self.number || !faulty_may_block())
        return self.submit(command);

    command->blocking = true;
    cl_int status = self.submit(command);
    if (status == CL_SUCCESS)
        ((uint8_t *)command->host)[0] ^= 0x5a;
    return status;
}

static void crash_unless_first(void)
{
    if (!is_first("loaded-once"))
        faulty_crash("about to crash while loading again");
}

static void *crash_on_cue(void *unused)
{
    char cue[4096];

    snprintf(cue, sizeof cue, "%s/crash-now", getenv("FAULTY_STATE"));
    while (access(cue, F_OK) != 0)
        usleep(10000);
    faulty_crash("about to crash in the background");
    return unused;
}

static cl_int leave_thread(struct faulty_command *command)
{
    pthread_t thread;

    if (command->type == CL_COMMAND_READ_BUFFER && is_first("left-thread"))
        pthread_create(&thread, NULL, crash_on_cue, NULL);
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"refuse-once", FAULTY_HARNESS,
     "One launch is refused, and none after it in any process with the same FAULTY_STATE.",
     .command = refuse_one_launch_ever},
    {"crash-once", FAULTY_HARNESS,
     "One launch crashes, and none after it in any process with the same FAULTY_STATE.",
     .command = crash_in_first_launch_ever},
    {"pass-then-crash", FAULTY_HARNESS,
     "One launch runs, and all after it crash in any process with the same FAULTY_STATE.",
     .command = crash_in_later_launches},
    {"long-reads-wrong", FAULTY_HARNESS, "The first byte of a read of N bytes or more is wrong.",
     .number = 256, .command = spoil_long_reads},
    {"crash-on-reload", FAULTY_HARNESS, "Loading works in the first process, and crashes in every later one.",
     .install = crash_unless_first},
    {"crash-on-cue", FAULTY_HARNESS,
     "The first read leaves a thread that crashes once 'crash-now' is in FAULTY_STATE.",
     .command = leave_thread},
};

FAULTY_FAMILY(self, modes)
