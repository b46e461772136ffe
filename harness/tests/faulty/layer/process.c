/* Ways to stop, wait and leave a trace. */
#include "layer.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

void *faulty_refuse(cl_int *error, cl_int code)
{
    if (error)
        *error = code;
    return NULL;
}

void faulty_crash(const char *last_words)
{
    /* A real fault, because some drivers install a handler that swallows a raised SIGSEGV. */
    static const char read_only = 1;
    volatile char *volatile target = (volatile char *)&read_only;

    fprintf(stderr, "faulty: %s\n", last_words);
    *target = 0;
    abort();
}

void faulty_hang(void)
{
    for (;;)
        pause();
}

void faulty_sleep(uint64_t microseconds)
{
    struct timespec time = {(time_t)(microseconds / 1000000), (long)(microseconds % 1000000 * 1000)};

    nanosleep(&time, NULL);
}

void faulty_abort(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("faulty: misused: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void *faulty_resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size);

    /* The harness may have failed this allocation on purpose, and the layer is to have no defect of its own.
     */
    if (!resized)
        resized = realloc(memory, size);
    if (!resized)
        faulty_abort("no memory for the layer's own %zu bytes", size);
    return resized;
}

int faulty_open_state(const char *name, int flags)
{
    const char *folder = getenv("FAULTY_STATE");
    char path[PATH_MAX];

    if (!folder)
        faulty_abort("this mode needs a folder in FAULTY_STATE");
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0644);
}
