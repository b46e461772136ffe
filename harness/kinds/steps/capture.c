#include "kinds/steps/capture.h"

#include "base/strbuf.h"
#include "device/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct capture {
    int original;
    off_t taken;
};

struct capture *capture_begin(struct test *test)
{
    (void)fflush(stdout);
    const int original = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    const int file = memfd_create("printf", MFD_CLOEXEC);
    /* Several of a driver's threads may write at once. */
    const bool began =
        original >= 0 && file >= 0 && fcntl(file, F_SETFL, O_APPEND) == 0 && dup2(file, STDOUT_FILENO) >= 0;
    if (!began)
        test_mistake(test, "cannot capture the standard output: %s", strerror(errno));
    if (file >= 0)
        close(file);
    if (!began && original >= 0)
        close(original);
    if (!began)
        return NULL;
    struct capture *capture = arena_alloc(test_arena(test), 1, sizeof *capture);
    capture->original = original;
    recorder_need(test, "capture_output()");
    return capture;
}

char *capture_take(struct test *test, struct capture *capture)
{
    struct strbuf text = {0};
    char block[4096];
    (void)fflush(stdout);
    for (ssize_t length = 0;
         text.length < 16 * MIB && (length = pread(STDOUT_FILENO, block, sizeof block, capture->taken)) > 0;
         capture->taken += length)
        for (ssize_t k = 0; k < length; k++)
            strbuf_add_bytes(&text, block[k] ? &block[k] : "\\0", block[k] ? 1 : 2);
    char *taken = arena_strdup(test_arena(test), strbuf_text(&text));
    strbuf_release(&text);
    return taken;
}

uint64_t capture_position(const struct capture *capture)
{
    return (uint64_t)capture->taken;
}

void capture_end(struct capture *capture)
{
    if (!capture)
        return;
    (void)fflush(stdout);
    dup2(capture->original, STDOUT_FILENO);
    close(capture->original);
}
