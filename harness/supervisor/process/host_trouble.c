#include "supervisor/process/host_trouble.h"

#include "base/units.h"
#include "model/judge.h"
#include "supervisor/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    FEW_OPEN_FILES = 256 /* a driver that runs out of more than this is leaking them */
};

/* The largest step in which a driver's address space grows by itself: a library, or a thread's heap. */
static const uint64_t driver_step = 256 * MIB;
static const uint64_t usual_driver_size = 512 * MIB;

struct evidence {
    const struct failure_site *site;
    int error;        /* an errno value, or 0 */
    bool is_fault;    /* the process died of a bad access or instruction, and did not give up by choice */
    const char *text; /* the message, the build log and the output */
};

static bool shows(const struct evidence *evidence, int error)
{
    return (evidence->error == error && !evidence->is_fault) || strstr(evidence->text, strerror(error));
}

static bool lacks_folder(const struct evidence *evidence, struct strbuf *cause)
{
    static const int errors[] = {ENOSPC, EROFS, EACCES, ENOTDIR, ENOENT};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        struct strbuf folders = {0};
        if (shows(evidence, errors[i]))
            host_unusable_folders(errors[i], &folders);
        const bool found = folders.length > 0;
        if (found)
            strbuf_printf(cause, "the driver cannot write its kernel cache or temporary files: %s: %s",
                          strbuf_text(&folders), strerror(errors[i]));
        strbuf_release(&folders);
        if (found)
            return true;
    }
    /* Only a file system with a quota gives this error. */
    strbuf_printf(cause, "the driver cannot write its kernel cache or temporary files: %s", strerror(EDQUOT));
    return shows(evidence, EDQUOT);
}

/* The dynamic linker puts the file's path before its complaint. Any slash in that line may start the path. */
static bool lacks_executable_folder(const struct evidence *evidence, struct strbuf *cause)
{
    const char *end = strstr(evidence->text, ": failed to map segment");
    const char *line = end ? memrchr(evidence->text, '\n', (size_t)(end - evidence->text)) : NULL;
    struct strbuf path = {0};
    bool found = false;
    for (const char *at = line ? line : evidence->text; end && at < end && !found; at++) {
        if (*at != '/')
            continue;
        strbuf_truncate(&path, 0);
        strbuf_add_bytes(&path, at, (size_t)(end - at));
        found = host_forbids_running(strbuf_text(&path));
    }
    /* The file differs from kernel to kernel, so only the driver's output names it. */
    strbuf_add(cause, "the driver, or its kernel cache, is on a file system that is mounted noexec");
    strbuf_release(&path);
    return found;
}

static bool lacks_linker(const struct evidence *evidence, struct strbuf *cause)
{
    const char *text = evidence->text;
    strbuf_add(cause, "the driver needs the linker ld, which is not on PATH");
    return (strstr(text, "\"ld\"") || strstr(text, "ld: not found") ||
            strstr(text, "ld: command not found")) &&
           !host_has_program("ld");
}

/* A limit that a test has lowered for itself is the test's, and what the driver does under it counts. */
static bool is_near_limit(const struct evidence *evidence, int resource, struct limit_use use)
{
    /* Nothing is measured where a driver's own signal handler has taken the place of ours. */
    if (!use.limit)
        use = (struct limit_use){host_limit(resource), usual_driver_size};
    return use.limit != UINT64_MAX && use.limit == host_limit(resource) &&
           capped_sum(use.used, capped_sum(evidence->site->memory, driver_step)) > use.limit;
}

static bool lacks_memory(const struct evidence *evidence, struct strbuf *cause)
{
    /* A thread whose stack cannot be mapped gives EAGAIN, and a failed malloc() often ends in a fault. */
    if (evidence->error != ENOMEM && !shows(evidence, ENOMEM) && !shows(evidence, EAGAIN) &&
        !strstr(evidence->text, "CL_OUT_OF_HOST_MEMORY") && !strstr(evidence->text, "bad_alloc") &&
        !strstr(evidence->text, "failed to map segment"))
        return false;
    const struct crash_note *note = &evidence->site->process->shared->crash;
    const bool is_data = is_near_limit(evidence, RLIMIT_DATA, note->data);
    strbuf_printf(cause, "memory ran out under the limit of %s (ulimit %s)",
                  show_bytes(host_limit(is_data ? RLIMIT_DATA : RLIMIT_AS)).text, is_data ? "-d" : "-v");
    return is_data || is_near_limit(evidence, RLIMIT_AS, note->address_space);
}

static bool lacks_threads(const struct evidence *evidence, struct strbuf *cause)
{
    /* More than a sound driver starts. One that holds more has used them up itself. */
    const size_t plenty = 4 * (size_t)sysconf(_SC_NPROCESSORS_ONLN) + 16;
    strbuf_add(cause, "the driver cannot start a thread or a process: the limit on processes is too low "
                      "(ulimit -u, or pids.max of the control group)");
    return shows(evidence, EAGAIN) && process_threads(evidence->site->process) < plenty &&
           !host_grants_threads(plenty);
}

static bool lacks_descriptors(const struct evidence *evidence, struct strbuf *cause)
{
    const uint64_t limit = host_limit(RLIMIT_NOFILE);
    strbuf_printf(cause, "the driver cannot open a file under the limit of %" PRIu64 " (ulimit -n)", limit);
    return shows(evidence, EMFILE) && limit < FEW_OPEN_FILES;
}

static bool lacks_file_size(const struct evidence *evidence, struct strbuf *cause)
{
    const uint64_t limit = host_limit(RLIMIT_FSIZE);
    strbuf_printf(cause, "the driver cannot write a file under the size limit of %s (ulimit -f)",
                  show_bytes(limit).text);
    return limit != UINT64_MAX && (shows(evidence, EFBIG) || strstr(evidence->text, "SIGXFSZ") ||
                                   strstr(evidence->text, "File size limit exceeded"));
}

static const struct shortage {
    const char *name;
    /* `cause` counts only where it returns true. */
    bool (*explains)(const struct evidence *evidence, struct strbuf *cause);
} shortages[] = {
    {"folder", lacks_folder},       {"folder", lacks_executable_folder},
    {"linker", lacks_linker},       {"processes", lacks_threads},
    {"memory", lacks_memory},       {"open-files", lacks_descriptors},
    {"file-size", lacks_file_size},
};

/* Whether the driver gave up, as opposed to giving a wrong answer. */
static bool may_be_the_hosts(const struct result *result)
{
    if (result_was_injected(result) || *result->host_trouble)
        return false;
    switch (result->symptom) {
    case SYMPTOM_WRONG_CODE:
        return strcmp(result->code, "CL_SUCCESS") != 0;
    case SYMPTOM_BUILD:
    case SYMPTOM_REFUSED:
    case SYMPTOM_CRASH:
    case SYMPTOM_HANG:
    case SYMPTOM_MISTAKE:
        return true;
    default:
        return false;
    }
}

static struct evidence gather(const struct failure_site *site, const struct result *result,
                              struct strbuf *text)
{
    const struct shared_page *shared = site->process->shared;
    strbuf_printf(text, "%s\n%s\n", result->message, result->output);
    for (size_t i = 0; i < result->details.count; i++)
        strbuf_printf(text, "%s\n", result->details.items[i]);
    struct evidence evidence = {.site = site, .text = strbuf_text(text)};
    if (result->symptom == SYMPTOM_CRASH) {
        evidence.error = shared->crash.error;
        evidence.is_fault = *result->signal && strcmp(result->signal, "SIGABRT") != 0;
    } else if (result->symptom != SYMPTOM_HANG && shared->trace.failed_call > site->calls_before) {
        evidence.error = shared->trace.failed_errno;
    }
    return evidence;
}

struct result *host_trouble_result(const char *name, const char *message)
{
    struct result *result = result_observed(SYMPTOM_MISTAKE, "%s", message);
    result->host_trouble = name;
    return result;
}

static struct result *replace(struct result *result, const char *name, const char *cause)
{
    struct result *error = host_trouble_result(name, cause);
    result_add_detail(error, "this is the host's doing, and showed as: %s", result->message);
    for (size_t i = 0; i < result->details.count; i++)
        result_add_detail(error, "%s", result->details.items[i]);
    error->seconds = result->seconds;
    error->size = result->size;
    error->has_size = result->has_size;
    result_copy_evidence(error, result);
    result_free(result);
    return error;
}

struct result *host_trouble_check(const struct failure_site *site, struct result *result)
{
    if (!may_be_the_hosts(result))
        return result;
    struct strbuf text = {0};
    struct strbuf cause = {0};
    const struct evidence evidence = gather(site, result, &text);
    for (size_t i = 0; i < COUNT_OF(shortages); i++) {
        strbuf_truncate(&cause, 0);
        if (shortages[i].explains(&evidence, &cause)) {
            result = replace(result, shortages[i].name, strbuf_text(&cause));
            break;
        }
    }
    strbuf_release(&cause);
    strbuf_release(&text);
    return result;
}
