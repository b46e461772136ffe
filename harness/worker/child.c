#include "worker/child.h"

#include "base/file.h"
#include "worker/libraries.h"
#include "worker/message.h"
#include "worker/runner.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BALLAST = 64 * 1024,
    HIDDEN_DESCRIPTOR = 32 /* away from the low numbers, which careless code writes to and closes */
};

/* A test may cap the address space, so all that sending needs is set aside at the start. */
struct link {
    int channel;
    struct shared_page *shared;
    char *line;
    void *ballast; /* given up where the JSON writer cannot have its few bytes */
};

static void tie_to_supervisor(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* The supervisor may have died before that. */
    struct pollfd ends[] = {{.fd = CHANNEL_DESCRIPTOR}, {.fd = SHARED_DESCRIPTOR}};
    struct stat channel;
    if (poll(ends, COUNT_OF(ends), 0) != 0 || fstat(CHANNEL_DESCRIPTOR, &channel) != 0 ||
        !S_ISSOCK(channel.st_mode))
        die("this subcommand is for clconform's own use");
    prctl(PR_SET_NAME, "clconform");
    /* A limit of 1 is the one that also stops a dump through a pipe, which ignores 0. */
    if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) {
        file_write_all(score, "1000", 4);
        close(score);
    }
}

static struct link link_open(void)
{
    tie_to_supervisor();
    setvbuf(stdout, NULL, _IONBF, 0);
    const struct link link = {
        .channel = fcntl(CHANNEL_DESCRIPTOR, F_DUPFD_CLOEXEC, HIDDEN_DESCRIPTOR),
        .shared = mmap(NULL, sizeof *link.shared, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_DESCRIPTOR, 0),
        .line = xmalloc(MESSAGE_LIMIT),
        .ballast = xmalloc(BALLAST),
    };
    if (link.channel < 0 || link.shared == MAP_FAILED)
        die("cannot reach the supervisor");
    close(CHANNEL_DESCRIPTOR);
    close(SHARED_DESCRIPTOR);
    link.shared->pid = getpid();
    link.shared->code = (struct code_map){own_code(), library_code("/libc.so."), library_code("/ld-linux")};
    crash_note_attach(&link.shared->crash);
    return link;
}

static void link_send(struct link *link, const json_t *message)
{
    size_t length = json_dumpb(message, link->line, MESSAGE_LIMIT, JSON_COMPACT);
    if (!length) {
        free(link->ballast);
        link->ballast = NULL;
        length = json_dumpb(message, link->line, MESSAGE_LIMIT, JSON_COMPACT);
    }
    if (!length || length >= MESSAGE_LIMIT)
        die("cannot send a message of %zu bytes to the supervisor", length);
    link->line[length] = '\n';
    if (!file_write_all(link->channel, link->line, length + 1))
        die("the channel to the supervisor was closed");
}

static void send_record(void *link, const struct record *record)
{
    json_t *json = record_to_json(record);
    link_send(link, json);
    json_decref(json);
}

/* For a message that may tell of a failure. */
static void send_message(struct link *link, const struct record *message)
{
    crash_note_limits();
    send_record(link, message);
}

/* A loader drops a driver that does not load without a word, so we load it again to hear why. */
static void describe_library(struct survey *survey, const char *library, struct arena *arena)
{
    if (survey->platforms.count && !dlopen(library, RTLD_LAZY | RTLD_NOLOAD)) {
        survey->platforms.count = 0;
        survey->load_error = "the libOpenCL in use ignores it, and shows another driver";
        return;
    }
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) {
        survey->load_error = arena_strdup(arena, dlerror());
        return;
    }
    if (!survey->platforms.count && !dlsym(handle, "clGetExtensionFunctionAddress") &&
        !dlsym(handle, "clIcdGetPlatformIDsKHR"))
        survey->load_error = "the library is not an OpenCL driver";
    const struct link_map *map = NULL;
    char *path = dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? realpath(map->l_name, NULL) : NULL;
    survey->path = arena_strdup(arena, path ? path : "");
    free(path);
}

void probe_main(int count, char **words)
{
    struct link link = link_open();
    struct record message = {.type = RECORD_SURVEY};
    message.survey = device_survey(&link.shared->trace, &message.arena);
    const bool is_ignored = count > 1 && !message.survey.platforms.count;
    if (count > 0 && !is_ignored)
        describe_library(&message.survey, words[0], &message.arena);
    message.survey.libraries = loaded_libraries(&message.arena);
    send_message(&link, &message);
    _exit(0);
}

static void run_job(struct link *link, struct session *session, const char *line)
{
    json_t *order = json_loads(line, JSON_ALLOW_NUL, NULL);
    struct arena arena = {0};
    struct strbuf error = {0};
    struct job job = {.allocation_note = &link->shared->allocation, .record = send_record, .listener = link};
    job_from_json(order, &arena, &job, &error);
    if (!job.spec)
        die("a worker cannot read its job: %s", strbuf_text(&error));
    crash_note_rearm();
    struct result *result = run_test(session, &job);
    fflush(stdout);
    send_message(link, &(struct record){.type = RECORD_RESULT, .result = result});
    result_free(result);
    arena_release(&arena);
    json_decref(order);
}

void worker_main(int count, char **words)
{
    struct link link = link_open();
    if (count != 2)
        die("a worker needs a platform and a device");
    struct strbuf error = {0};
    struct session *session =
        session_open(strtoul(words[0], NULL, 10), strtoul(words[1], NULL, 10), &link.shared->trace, &error);
    send_message(&link, &(struct record){.type = RECORD_READY, .ready.error = strbuf_text(&error)});
    if (!session)
        _exit(0);

    FILE *jobs = fdopen(link.channel, "r");
    char *line = NULL;
    size_t room = 0;
    while (jobs && getline(&line, &room, jobs) > 0)
        run_job(&link, session, line);
    session_close(session);
    die("the channel to the supervisor was closed");
}
