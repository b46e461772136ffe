/* Errors that only a checker sees. libfaulty-address.so, -undefined.so and -thread.so have this file built
 * with that sanitizer. */
#include "faulty.h"

#include <limits.h>
#include <pthread.h>

static struct faulty_family self;
static volatile int counter;

static cl_int read_past_record(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_COPY_BUFFER) {
        uint8_t *volatile record = calloc(1, 13);

        counter = record[13];
        free(record);
    }
    return self.submit(command);
}

static cl_int overflow_counter(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_COPY_BUFFER) {
        counter = INT_MAX;
        counter = counter + 1;
    }
    return self.submit(command);
}

static void *count_unlocked(void *unused)
{
    counter = counter + 1;
    return unused;
}

static cl_int race_on_counter(struct faulty_command *command)
{
    pthread_t threads[2];

    for (size_t i = 0; command->type == CL_COMMAND_COPY_BUFFER && i < FAULTY_COUNT(threads); i++) {
        pthread_create(&threads[i], NULL, count_unlocked, NULL);
        faulty_sleep(10000);
    }
    for (size_t i = 0; command->type == CL_COMMAND_COPY_BUFFER && i < FAULTY_COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"heap-overread", FAULTY_HARNESS, "A copy reads one byte past a block of the driver's heap.",
     .command = read_past_record},
    {"signed-overflow", FAULTY_HARNESS, "A copy overflows an int that nothing uses.",
     .command = overflow_counter},
    {"data-race", FAULTY_HARNESS, "In a copy, two threads change a counter without a lock.",
     .command = race_on_counter},
};

FAULTY_FAMILY(self, modes)
