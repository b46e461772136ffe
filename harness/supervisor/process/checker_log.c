#include "supervisor/process/checker_log.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 1024,
    LONGEST_REPORT = 6144
};

#define COPY(field, text, length) snprintf(field, sizeof(field), "%.*s", (int)(length), text)

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

/* What follows "==1234==", or NULL. */
static const char *after_process_id(const char *line)
{
    const char *digits = after_prefix(line, "==");
    return digits && isdigit((unsigned char)*digits)
               ? after_prefix(digits + strspn(digits, "0123456789"), "==")
               : NULL;
}

/* The length of the text up to the first of `ends`, which ends in NULL. */
static size_t length_before(const char *text, const char *const *ends)
{
    size_t length = strlen(text);
    for (; *ends; ends++)
        if (strstr(text, *ends))
            length = min_u64(length, (size_t)(strstr(text, *ends) - text));
    return length;
}

static bool has_any(const char *text, const char *const *parts)
{
    return length_before(text, parts) < strlen(text);
}

/* What follows "#2" in a sanitizer's stack, or "at" or "by" in valgrind's. NULL for any other line. */
static const char *frame_in(const char *line)
{
    const char *marked = after_process_id(line);
    const char *text = after_spaces(marked ? marked : line);
    if (marked && (after_prefix(text, "at 0x") || after_prefix(text, "by 0x")))
        return text + strlen("at ");
    if (text[0] == '#' && isdigit((unsigned char)text[1]))
        return after_spaces(text + strcspn(text, " "));
    return NULL;
}

/* A sanitizer that lacks memory for a request stops, where malloc() would return NULL. */
static bool is_checkers_own_limit(const char *error)
{
    static const char *const limits[] = {"allocation size", "out of memory", "out-of-memory", NULL};
    return has_any(error, limits);
}

static void read_frame(struct checker_report *report, const char *frame, const struct code_map *map)
{
    static const char *const runtimes[] = {"libsanitizer/",
                                           "compiler-rt/",
                                           "__interceptor_",
                                           "__asan_",
                                           "__sanitizer",
                                           "san.so",
                                           "libclang_rt",
                                           "vg_replace_",
                                           "vgpreload_",
                                           "libc.so.",
                                           "libstdc++.",
                                           "libjansson.",
                                           NULL};
    char *name = NULL;
    const uint64_t address = after_prefix(frame, "0x") ? strtoull(frame, &name, 16) : 0;
    if (report->site[0] || has_any(frame, runtimes) || code_range_has(map->c_library, address))
        return;
    const char *site = name ? after_spaces(name + (*name == ':')) : frame;
    site = after_prefix(site, "in ") ? site + strlen("in ") : site;
    /* Code in no file, such as a kernel's, is known only by an address that differs from run to run. */
    site = *site ? site : "an unknown function";
    COPY(report->site, site, length_before(site, (const char *const[]){" (BuildId", NULL}));
    /* ThreadSanitizer prints a file's name in place of the address. */
    const bool is_ours = code_range_has(map->harness, address) || strstr(frame, "(clconform+");
    report->is_linkers = report->checker == CHECKER_VALGRIND && code_range_has(map->dynamic_linker, address);
    report->is_drivers = !is_ours && !is_checkers_own_limit(report->error);
}

static void read_kernel_place(struct checker_report *report, const char *line)
{
    const char *kernel = after_prefix(line, "\tKernel: ");
    const char *number = after_prefix(line, "\tAt line ");
    const size_t length = strlen(report->site);
    if (kernel && !length)
        snprintf(report->site, sizeof report->site, "kernel %.150s", kernel);
    else if (number && !strchr(report->site, ','))
        snprintf(report->site + length, sizeof report->site - length, ", line %.*s",
                 (int)strspn(number, "0123456789"), number);
    report->is_drivers = true;
}

static void add_line(struct checker_report *report, const char *line)
{
    if (report->text.length + strlen(line) < LONGEST_REPORT)
        strbuf_printf(&report->text, "%s\n", line);
    else if (report->text.length < LONGEST_REPORT)
        strbuf_printf(&report->text, "%.*s...\n", (int)(LONGEST_REPORT - report->text.length), line);
}

static void begin(struct checker_report *report, enum checker checker, const char *tool, const char *error)
{
    static const char *const particulars[] = {" on ", " (", ": ", " 0x", NULL};
    static const char *const address[] = {" address 0x", NULL};
    *report = (struct checker_report){.checker = checker};
    COPY(report->tool, tool, strcspn(tool, ":"));
    COPY(report->error, error, length_before(error, checker == CHECKER_SANITIZER ? particulars : address));
}

/* "AddressSanitizer: ..." where the line is the heading of such a report, and otherwise NULL. */
static const char *sanitizer_heading(const char *line)
{
    static const char *const levels[] = {"ERROR: ", "WARNING: ", "FATAL: "};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const char *level = strstr(line, levels[i]);
        const char *tool = level ? level + strlen(levels[i]) : NULL;
        const char *end = tool ? strstr(tool, "Sanitizer: ") : NULL;
        if (end && end < tool + strcspn(tool, " "))
            return tool;
    }
    return NULL;
}

/* Valgrind also prints a stack for a fatal signal, and for each block that is left at the end. */
static bool is_valgrind_error(const char *heading, const char *line)
{
    static const char *const others[] = {"Process terminating", " at address 0x", "Protection Fault",
                                         "loss record", NULL};
    const char *text = after_process_id(heading);
    return text && after_process_id(line) && frame_in(line) && !frame_in(heading) && !has_any(text, others);
}

/* Valgrind and Oclgrind are known by the line after their heading. */
static bool begins_report(struct checker_report *report, const char *previous, const char *line)
{
    static const char undefined[] = ": runtime error: ";
    const char *tool = sanitizer_heading(line);
    if (tool) {
        begin(report, CHECKER_SANITIZER, tool, strstr(tool, ": ") + strlen(": "));
    } else if (strstr(line, undefined)) {
        begin(report, CHECKER_UBSAN, "UndefinedBehaviorSanitizer",
              strstr(line, undefined) + strlen(undefined));
    } else if (is_valgrind_error(previous, line)) {
        begin(report, CHECKER_VALGRIND, "valgrind", after_spaces(after_process_id(previous)));
        add_line(report, previous);
    } else if (after_prefix(line, "\tKernel: ") && *previous && !isspace((unsigned char)*previous)) {
        begin(report, CHECKER_OCLGRIND, "Oclgrind", previous);
        add_line(report, previous);
    } else {
        return false;
    }
    return true;
}

static bool continues_report(const struct checker_report *report, const char *previous, const char *line)
{
    if (report->checker == CHECKER_SANITIZER)
        return !after_prefix(previous, "SUMMARY: ") && !sanitizer_heading(line);
    if (report->checker == CHECKER_UBSAN)
        return *line == ' ' || strstr(line, " note: ") || strstr(previous, " note: ");
    if (report->checker == CHECKER_VALGRIND)
        return after_process_id(line) && *after_spaces(after_process_id(line));
    return *line == '\t';
}

void checker_log_flush(struct checker_log *log)
{
    struct checker_report *open = &log->open;
    bool is_new = open->text.length > 0 && !open->is_linkers;
    for (size_t i = 0; i < log->count; i++)
        is_new &= log->reports[i].checker != open->checker || strcmp(log->reports[i].site, open->site) != 0;
    if (is_new && log->count == MOST_CHECKER_REPORTS)
        strbuf_release(&log->reports[--log->count].text);
    if (is_new)
        log->reports[log->count++] = *open;
    else
        strbuf_release(&open->text);
    *open = (struct checker_report){0};
}

static void read_line(struct checker_log *log, const struct code_map *map)
{
    struct checker_report *open = &log->open;
    const char *line = strbuf_text(&log->line);
    const char *previous = strbuf_text(&log->previous_line);
    if (open->text.length && !continues_report(open, previous, line))
        checker_log_flush(log);
    if (!open->text.length && !begins_report(open, previous, line))
        return;
    add_line(open, line);
    if (open->checker == CHECKER_OCLGRIND)
        read_kernel_place(open, line);
    else if (frame_in(line))
        read_frame(open, frame_in(line), map);
}

void checker_log_read(struct checker_log *log, const char *bytes, size_t length, const struct code_map *map)
{
    while (length) {
        const char *end = memchr(bytes, '\n', length);
        const size_t taken = end ? (size_t)(end - bytes) : length;
        strbuf_add_bytes(&log->line, bytes, min_u64(taken, LONGEST_LINE - log->line.length));
        if (!end)
            return;
        read_line(log, map);
        const struct strbuf older = log->previous_line;
        log->previous_line = log->line;
        log->line = older;
        strbuf_truncate(&log->line, 0);
        bytes += taken + 1;
        length -= taken + 1;
    }
}

void checker_log_release(struct checker_log *log)
{
    for (size_t i = 0; i < log->count; i++)
        strbuf_release(&log->reports[i].text);
    strbuf_release(&log->open.text);
    strbuf_release(&log->line);
    strbuf_release(&log->previous_line);
    *log = (struct checker_log){0};
}
