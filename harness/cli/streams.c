#include "cli/streams.h"

#include "base/clock.h"
#include "base/strbuf.h"
#include "supervisor/process/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

static const double reader_timeout = 2;

struct stream {
    int descriptor;
    struct strbuf pending;
    size_t written; /* of `pending` */
};

/* As global as the streams that they stand behind. */
static struct stream streams[] = {/* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */
                                  {.descriptor = STDOUT_FILENO},
                                  {.descriptor = STDERR_FILENO}};

/* O_NONBLOCK would change the stream for every process that shares it, so an alarm cuts the write short. */
static ssize_t write_briefly(int descriptor, const char *bytes, size_t length)
{
    static const struct timeval moment = {.tv_usec = 10000};
    setitimer(ITIMER_REAL, &(struct itimerval){moment, moment}, NULL);
    const ssize_t count = write(descriptor, bytes, length);
    const int cause = errno;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    errno = cause;
    return count;
}

/* Writes what the reader takes within `milliseconds`. After an error it drops the rest, and returns false. */
static bool drain(struct stream *stream, int milliseconds)
{
    struct pollfd entry = {.fd = stream->descriptor, .events = POLLOUT};
    bool failed = false;
    while (!failed && stream->written < stream->pending.length) {
        if (poll(&entry, 1, milliseconds) <= 0)
            return true;
        const ssize_t count = write_briefly(stream->descriptor, stream->pending.data + stream->written,
                                            stream->pending.length - stream->written);
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            return true;
        failed = count <= 0;
        stream->written += failed ? 0 : (size_t)count;
    }
    strbuf_truncate(&stream->pending, 0);
    stream->written = 0;
    return !failed;
}

#ifdef __GLIBC__
static ssize_t accept_bytes(void *cookie, const char *bytes, size_t length)
{
    struct stream *stream = cookie;
    strbuf_add_bytes(&stream->pending, bytes, length);
    return drain(stream, 0) ? (ssize_t)length : 0;
}

static FILE *open_stream(struct stream *stream)
{
    FILE *file = fopencookie(stream, "w", (cookie_io_functions_t){.write = accept_bytes});
    if (!file)
        die_without_memory();
    file->_fileno = stream->descriptor; /* for fileno(), by which a terminal is known */
    setvbuf(file, NULL, _IOLBF, BUFSIZ);
    return file;
}

static void on_alarm(int number)
{
    (void)number;
}
#endif

void streams_open(void)
{
#ifdef __GLIBC__
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    stdout = open_stream(&streams[0]);
    stderr = open_stream(&streams[1]);
#endif
}

int streams_close(int status, double deadline)
{
    fflush(NULL);
    double last_read = clock_now();
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        struct stream *stream = &streams[i];
        while (stream->pending.length) {
            const size_t written = stream->written;
            drain(stream, 50);
            const double now = clock_now();
            last_read = stream->written != written ? now : last_read;
            status = status <= 128 && signals_pending() ? 128 + signals_pending() : status;
            if ((status > 128 || now > deadline) && now - last_read > reader_timeout)
                break;
        }
        strbuf_release(&stream->pending);
        stream->written = 0;
    }
    return status;
}
