#include "supervisor/process/crash_report.h"

#include "model/backtrace.h"
#include "model/codes.h"
#include "model/judge.h"
#include "supervisor/host.h"
#include "supervisor/process/checker_result.h"
#include "supervisor/process/host_trouble.h"
#include "supervisor/process/signals.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    CALLS_SHOWN = 12
};

struct evidence {
    struct trace_call calls[CALLS_SHOWN];
    size_t count;
    const struct trace_call *in_flight; /* or NULL */
    char *output;
};

static void gather(const struct crash_scene *scene, struct evidence *evidence)
{
    evidence->count =
        trace_read(&scene->process->shared->trace, scene->calls_before, evidence->calls, CALLS_SHOWN);
    evidence->in_flight = NULL;
    for (size_t i = 0; i < evidence->count; i++)
        if (!evidence->calls[i].returned)
            evidence->in_flight = &evidence->calls[i];
    evidence->output = process_take_output(scene->process);
}

/* Releases the evidence. */
static struct result *attach(struct result *result, struct evidence *evidence)
{

    for (size_t i = 0; i < evidence->count; i++) {
        const struct trace_call *call = &evidence->calls[i];
        text_list_add(&result->calls, &result->arena,
                      arena_printf(&result->arena, "%s(%s) %s%s", call->name, call->arguments,
                                   call->returned ? "= " : "",
                                   call->returned ? show_code(call->code).text : "did not return"));
    }
    result->output = arena_strdup(&result->arena, evidence->output);
    free(evidence->output);
    return result;
}

struct result *crash_report_attach(const struct crash_scene *scene, struct result *result)
{
    struct evidence evidence;
    gather(scene, &evidence);
    return attach(result, &evidence);
}

struct result *crash_report_check_host(const struct crash_scene *scene, struct result *result)
{
    return host_trouble_check(&(struct failure_site){scene->process, scene->calls_before, scene->memory},
                              result);
}

/* What the specification requires of a test's commands says nothing about a compiler that dies or hangs. */
static struct rule rule_broken(const struct rule *stated, const struct trace_call *call)
{
    const bool compiling = call && strcmp(call->name, "clBuildProgram") == 0;
    if (!stated || (compiling && stated->type == RULE_REQUIRED))
        return (struct rule){.type = RULE_ROBUSTNESS};
    return *stated;
}

/* `message` says what happened; this adds where, and releases it. */
static struct result *driver_failure(const struct crash_scene *scene, const struct evidence *evidence,
                                     enum symptom symptom, struct strbuf *message)
{
    const struct trace_call *call = evidence->in_flight;
    if (call)
        strbuf_printf(message, " in %s(%s)", call->name, call->arguments);
    else if (evidence->count)
        strbuf_printf(message, " after %s had returned", evidence->calls[evidence->count - 1].name);
    else
        strbuf_add(message, " before any OpenCL call");
    const struct observation observation = {
        .symptom = symptom,
        .rule = rule_broken(scene->rule, call),
        .message = strbuf_text(message),
        .call = call ? call->name : NULL,
    };
    struct result *result = judge_result(&observation, scene->version);
    strbuf_release(message);
    return result;
}

struct result *crash_report_hang(const struct crash_scene *scene, double seconds)
{
    struct evidence evidence;
    gather(scene, &evidence);
    if (process_is_stopped(scene->process))
        return attach(
            host_trouble_result("stopped", "a worker was stopped from outside, by a signal or a debugger"),
            &evidence);
    struct strbuf message = {0};
    strbuf_printf(&message, "%s hung for %s", scene->who, show_seconds(seconds).text);
    return crash_report_check_host(
        scene, attach(driver_failure(scene, &evidence, SYMPTOM_HANG, &message), &evidence));
}

static const char *last_occurrence(const char *text, const char *part)
{
    const char *last = NULL;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        last = at;
    return last;
}

static bool comes_from_outside(int number)
{
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
           number == SIGXCPU || number == SIGXFSZ;
}

/* An `error` where the death is not the driver's doing, and otherwise NULL. */
static struct result *not_the_drivers(const struct crash_scene *scene, int number, const char *output)
{
    static const char prefix[] = "clconform: ";
    const int status = scene->process->status;
    const char *last_message = last_occurrence(output, prefix);
    if (!number && WEXITSTATUS(status) == EXIT_HARNESS_FAULT && last_message) {
        const char *cause = last_message + strlen(prefix);
        return result_observed(SYMPTOM_MISTAKE, "the harness gave up: %.*s", (int)strcspn(cause, "\n"),
                               cause);
    }
    if (scene->process->is_wrapped && !scene->process->shared->pid)
        return result_observed(SYMPTOM_MISTAKE,
                               "the command of --wrapper ended before it had started clconform");
    if (strstr(output, "ASan runtime does not come first"))
        return result_observed(SYMPTOM_MISTAKE,
                               "the driver is built with AddressSanitizer, which must be loaded first: give "
                               "--wrapper \"env LD_PRELOAD=$(cc -print-file-name=libasan.so)\"");
    if (sanitizer_stopped_driver(scene->process))
        return NULL;
    if (strstr(output, "Sanitizer: ") || (!number && strstr(output, ": runtime error: ")))
        return result_observed(SYMPTOM_MISTAKE, "a sanitizer stopped %s", scene->who);
    /* At the hard limit the signal is SIGKILL. */
    if (host_limit(RLIMIT_CPU) != UINT64_MAX &&
        (number == SIGXCPU ||
         (number == SIGKILL && scene->process->cpu_seconds + 1 >= (double)host_limit(RLIMIT_CPU))))
        return host_trouble_result("cpu-time", "a worker reached the limit on CPU time (ulimit -t)");
    if (number == SIGKILL)
        return result_observed(SYMPTOM_MISTAKE,
                               "%s got a SIGKILL from outside, most likely from the OOM killer: "
                               "lower --max-memory, or free some memory",
                               scene->who);
    if (comes_from_outside(number) || scene->process->shared->crash.sender)
        return result_observed(SYMPTOM_MISTAKE, "%s got a %s from outside", scene->who,
                               show_signal(number).text);
    return NULL;
}

/* An `error` for a bad access in the harness's own code, where no pointer of the driver's can have led to it.
 * Otherwise NULL. */
static struct result *own_fault(const struct crash_scene *scene, int number, const struct evidence *evidence)
{
    const struct shared_page *shared = scene->process->shared;
    if ((number != SIGSEGV && number != SIGBUS && number != SIGILL) || evidence->in_flight ||
        shared->trace.has_driver_memory)
        return NULL;
    struct result *result = result_observed(
        SYMPTOM_MISTAKE,
        "%s died of %s in clconform's own code: a bug of clconform, unless the driver had damaged its memory",
        scene->who, show_signal(number).text);
    result->backtrace = stack_note_lines(&shared->crash.stack, &result->arena);
    if (backtrace_is_own(result->backtrace))
        return result;
    result_free(result);
    return NULL;
}

static void explain_guard_page(struct result *result, const struct shared_page *shared)
{
    const uint64_t address = shared->crash.address;
    const struct guarded_block block = trace_guarded_by(&shared->trace, address);
    if (!address || !block.size)
        return;
    result->message = arena_printf(
        &result->arena, "the driver touched byte %" PRId64 " of a host array of %" PRIu64 " bytes: %s",
        (int64_t)(address - block.address), block.size, result->message);
}

static struct result *crash(const struct crash_scene *scene, int number, const struct evidence *evidence)
{
    const struct crash_note *note = &scene->process->shared->crash;
    struct strbuf message = {0};
    if (number)
        strbuf_printf(&message, "%s died of %s", scene->who, show_signal(number).text);
    else
        strbuf_printf(&message, "the driver ended %s with exit status %d", scene->who,
                      WEXITSTATUS(scene->process->status));
    if (note->in_other_thread)
        strbuf_add(&message, evidence->in_flight ? " on a thread of the driver, while the test was"
                                                 : " on a thread of the driver,");
    struct result *result = driver_failure(scene, evidence, SYMPTOM_CRASH, &message);
    result->other_thread = note->in_other_thread != 0;
    result->backtrace = stack_note_lines(&note->stack, &result->arena);
    explain_guard_page(result, scene->process->shared);
    return result;
}

struct result *crash_report_death(const struct crash_scene *scene)
{
    const struct process *process = scene->process;
    int number = process->shared->crash.signal;
    if (!number && WIFSIGNALED(process->status))
        number = WTERMSIG(process->status);
    struct evidence evidence;
    gather(scene, &evidence);
    struct result *result = not_the_drivers(scene, number, evidence.output);
    if (!result)
        result = own_fault(scene, number, &evidence);
    if (!result)
        result = crash(scene, number, &evidence);
    if (number)
        result->signal = arena_strdup(&result->arena, show_signal(number).text);
    return crash_report_check_host(scene, attach(result, &evidence));
}
