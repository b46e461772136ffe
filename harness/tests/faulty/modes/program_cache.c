/* A cache of compiled programs whose key leaves something out. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

struct entry {
    struct entry *next;
    char *source;
    char *options;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry *entries;

static char *source_of(cl_program program)
{
    size_t size = 0;

    faulty_driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = memset(faulty_resize(NULL, size + 1), 0, size + 1);
    faulty_driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

/* The options with which this process first built the same source. */
static const char *first_options(cl_program program, const char *options)
{
    char *source = source_of(program);

    pthread_mutex_lock(&lock);
    struct entry *entry = entries;
    while (entry && strcmp(entry->source, source) != 0)
        entry = entry->next;
    if (entry) {
        free(source);
    } else {
        size_t size = strlen(options) + 1;
        entry = faulty_resize(NULL, sizeof *entry);
        *entry = (struct entry){entries, source, memcpy(faulty_resize(NULL, size), options, size)};
        entries = entry;
    }
    pthread_mutex_unlock(&lock);
    return entry->options;
}

static cl_int build_as_at_first(cl_program program, cl_uint count, const cl_device_id *devices,
                                const char *options, void (*notify)(cl_program, void *), void *data)
{
    return self.next.clBuildProgram(program, count, devices, first_options(program, options ? options : ""),
                                    notify, data);
}

static const struct faulty_mode modes[] = {
    {"cache-ignores-options", FAULTY_DEFECT, "A source that was built before keeps the options that it had.",
     .hooks.clBuildProgram = build_as_at_first},
};

FAULTY_FAMILY(self, modes)
