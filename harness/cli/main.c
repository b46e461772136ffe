#include "base/clock.h"
#include "cli/case_commands.h"
#include "cli/device_commands.h"
#include "cli/help.h"
#include "cli/report_commands.h"
#include "cli/streams.h"
#include "supervisor/complain.h"
#include "supervisor/run.h"
#include "worker/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* If one of them is closed, the next file to be opened gets its number, and with it all that is printed. */
static void open_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            die("cannot open /dev/null");
}

/* Output that was cut off, as on a full disk, is no success. A reader that has left, as `head` does, has all
 * that it wanted. */
static int check_stdout(int status, struct strbuf *error)
{
    const char *cause = fflush(stdout) == 0 ? "a write failed" : strerror(errno);
    struct pollfd out = {.fd = STDOUT_FILENO};
    if (!ferror(stdout) || status > EXIT_UNEXPECTED || poll(&out, 1, 0) > 0)
        return status;
    strbuf_printf(error, "clconform: cannot write the output: %s\n", cause);
    return EXIT_INCOMPLETE;
}

static int dispatch(const struct arguments *arguments)
{
    const struct run_request *request = &arguments->request;
    const struct text_list operands = request->plan.paths;
    if (arguments->help)
        return help_command(arguments);
    if (arguments->version)
        return version_command();
    switch (arguments->command) {
    case COMMAND_DEVICES:
        return devices_command(request, arguments->json);
    case COMMAND_LIST:
        return list_command(&request->plan, arguments->suites);
    case COMMAND_CHECK:
        return check_command(&request->plan);
    case COMMAND_REPORT:
        return report_command(request, arguments->out);
    case COMMAND_DIFF:
        return diff_command(operands.items[0], operands.items[1]);
    case COMMAND_BENCH:
        return bench_command(request, arguments->json);
    case COMMAND_SCHEMA:
        return schema_command();
    case COMMAND_REFERENCE:
        return reference_command();
    default:
        return run_all(request);
    }
}

/* The commands that start workers block the stop signals, so they must never wait for a reader. */
static int run_command(const struct arguments *arguments)
{
    const enum command command = arguments->command;
    const bool starts_workers = command == COMMAND_RUN || command == COMMAND_FUZZ ||
                                command == COMMAND_DEVICES || command == COMMAND_BENCH;
    if (!starts_workers || arguments->request.in_process)
        return dispatch(arguments);
    const char *preloaded = getenv("LD_PRELOAD");
    if (preloaded && strstr(preloaded, "vgpreload_") && !arguments->request.wrapper)
        fputs("clconform: warning: tests run in other processes, which valgrind checks only with "
              "--wrapper valgrind\n",
              stderr);
    const double limit = arguments->request.time_limit;
    const double deadline = limit > 0 ? clock_now() + limit : INFINITY;
    streams_open();
    return streams_close(dispatch(arguments), deadline);
}

int main(int count, char **words)
{
    if (count > 1 && strcmp(words[1], WORKER_COMMAND) == 0)
        worker_main(count - 2, words + 2);
    if (count > 1 && strcmp(words[1], PROBE_COMMAND) == 0)
        probe_main(count - 2, words + 2);
    open_standard_streams();

    struct arena arena = {0};
    struct arguments arguments;
    struct strbuf cause = {0};
    struct strbuf error = {0};
    int status = EXIT_BAD_INPUT;
    if (arguments_parse(&arguments, (struct text_list){(const char **)words, (size_t)count}, &arena, &cause))
        status = check_stdout(run_command(&arguments), &error);
    else
        strbuf_printf(&error, "clconform: %s\nSee `clconform --help`.\n", strbuf_text(&cause));
    complain(&error);
    strbuf_release(&cause);
    arena_release(&arena);
    return status;
}
