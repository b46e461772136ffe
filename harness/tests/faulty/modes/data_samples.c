/* Notes a sample of the data that the application moves, by which two builds of it can be compared. */
#include "faulty.h"

#include <fcntl.h>

enum {
    SAMPLE_BYTES = 32
};

static struct faulty_family self;
static int samples_file;

static void open_samples(void)
{
    samples_file = faulty_open_state("samples", O_APPEND);
}

static cl_int note_sample(struct faulty_command *command)
{
    const cl_int status = self.submit(command);
    const bool has_data = command->type == CL_COMMAND_WRITE_BUFFER ||
                          (command->type == CL_COMMAND_READ_BUFFER && command->blocking);
    if (status != CL_SUCCESS || !has_data || command->region[0] < SAMPLE_BYTES)
        return status;

    char line[2 * SAMPLE_BYTES + 1];
    for (size_t i = 0; i < SAMPLE_BYTES; i++)
        snprintf(line + 2 * i, 3, "%02x", ((const uint8_t *)command->host)[i]);
    if (dprintf(samples_file, "%s\n", line) < 0)
        faulty_abort("cannot write a sample of the data");
    return status;
}

static const struct faulty_mode modes[] = {
    {"data-samples", FAULTY_HARNESS,
     "Changes nothing, and adds the first 32 bytes of each write and blocking read to 'samples'.",
     .install = open_samples, .command = note_sample},
};

FAULTY_FAMILY(self, modes)
