/* Counts the objects that the application creates and releases. */
#include "faulty.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

static struct faulty_family self;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned long created_count[FAULTY_KINDS];
static unsigned long released_count[FAULTY_KINDS];
static int balance_file;

static void open_balance(void)
{
    char name[32];

    snprintf(name, sizeof name, "balance.%d", (int)getpid());
    balance_file = faulty_open_state(name, O_TRUNC);
}

/* The file is rewritten on every change, since a worker may be killed at any moment. It never gets shorter.
 */
static void count_object(struct faulty_object *object, bool created)
{
    static const char *const names[FAULTY_KINDS] = {"context", "queue",  "buffer", "image",
                                                    "program", "kernel", "event"};
    char text[FAULTY_KINDS * 64];
    size_t length = 0;

    pthread_mutex_lock(&lock);
    (created ? created_count : released_count)[object->kind]++;
    for (int kind = 0; kind < FAULTY_KINDS; kind++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s %lu %lu\n", names[kind],
                                   created_count[kind], released_count[kind]);
    if (pwrite(balance_file, text, length, 0) != (ssize_t)length)
        faulty_abort("cannot write the balance of objects");
    pthread_mutex_unlock(&lock);
}

static const struct faulty_mode modes[] = {
    {"observer", FAULTY_HARNESS,
     "Changes nothing, and keeps the number of objects created and released in 'balance.PID'.",
     .install = open_balance, .watch = count_object},
};

FAULTY_FAMILY(self, modes)
