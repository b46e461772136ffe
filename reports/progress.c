#include "base/clock.h"
#include "base/units.h"
#include "reports/console.h"
#include "reports/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum {
    LONGEST_LABEL = 40,
    LONGEST_NOTE = 160,
    CAUSES_ANNOUNCED = 50,
    TESTS_BEFORE_ESTIMATE = 30, /* or a tenth of them: the slowest tend to come first */
    BAR_WIDTH = 12,
    ROOM_FOR_BAR_AND_STATE = 68,
};

static const double seconds_between_redraws = 0.1;
static const double seconds_between_log_lines = 10;
static const double most_seconds_between_log_lines = 60;
static const double seconds_before_estimate = 1;

struct device_progress {
    struct strbuf label;
    uint64_t planned;
    uint64_t done;
    uint64_t done_before; /* before the run was resumed */
    uint64_t unexpected;
    uint64_t known;
    uint64_t findings;
    uint64_t logged; /* `done` at its last line in a log */
    double first_start;
    bool triaging;
};

struct progress {
    struct console console;
    struct device_progress *devices;
    size_t device_count;
    size_t device_capacity;
    struct text_table labels;
    struct text_table causes;

    size_t label_width;
    size_t lines_drawn;
    bool has_baseline;
    uint64_t rounds;
    double duration;
    double time_limit;
    double began;
    double last_shown;
    bool strict;
    bool fuzz;
};

struct progress *progress_open(FILE *out)
{
    struct progress *progress = xcalloc(1, sizeof *progress);
    progress->console = console_on(out);
    progress->began = clock_now();
    progress->last_shown = progress->began;
    return progress;
}

static void erase_live_lines(struct progress *progress)
{
    if (progress->lines_drawn)
        fprintf(progress->console.file, "\r\033[%zuA\033[J", progress->lines_drawn);
    progress->lines_drawn = 0;
}

/* Prints a line that stays, above the live ones. */
PRINTF_LIKE(3) static void announce(struct progress *progress, enum tint tint, const char *format, ...)
{
    struct strbuf text = {0};
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    word_one_line(&line, strbuf_text(&text), text.length);
    erase_live_lines(progress);
    console_print(&progress->console, tint, "%s", strbuf_text(&line));
    fputc('\n', progress->console.file);
    fflush(progress->console.file);
    strbuf_release(&line);
    strbuf_release(&text);
}

static void begin_run(struct progress *progress, const struct run_record *run)
{
    progress->strict = run->strict;
    progress->fuzz = run->fuzz;
    progress->has_baseline = *run->baseline != '\0';
    progress->duration = run->duration;
    progress->time_limit = run->time_limit;
    progress->rounds = run->repeat;
    if (!progress->rounds && progress->duration <= 0)
        progress->rounds = 1;

    struct strbuf extras = {0};
    if (run->shards)
        strbuf_printf(&extras, ", shard %" PRIu64 "/%" PRIu64, run->shard, run->shards);
    if (progress->rounds > 1)
        strbuf_printf(&extras, ", %" PRIu64 " rounds", progress->rounds);
    if (progress->duration > 0)
        strbuf_printf(&extras, ", for %s", show_seconds(progress->duration).text);
    announce(progress, TINT_STRONG, "clconform %s: %sprofile %s, seed %" PRIu64 "%s", run->version,
             run->fuzz ? "fuzz, " : "", run->profile, run->seed, strbuf_text(&extras));
    strbuf_release(&extras);
}

static void add_device(struct progress *progress, const struct record *record)
{
    const char *label = record->device;
    if (text_table_place(&progress->labels, label) != progress->device_count)
        return;
    progress->devices = grow(progress->devices, progress->device_count, &progress->device_capacity,
                             sizeof *progress->devices);
    struct device_progress *device = &progress->devices[progress->device_count++];
    *device = (struct device_progress){.planned = record->tested.planned};
    word_one_line(&device->label, label, LONGEST_LABEL);
    progress->label_width = max_u64(progress->label_width, device->label.length);

    struct strbuf name = {0};
    word_device(&name, &record->tested.info);
    const char *baseline = record->tested.baseline;
    const char *without = progress->has_baseline ? ", for which the baseline has no file" : "";
    announce(progress, TINT_NONE, "%s: %" PRIu64 " test%s%s on %s%s%s", label, device->planned,
             plural(device->planned), progress->fuzz ? " with new seeds in each round," : "",
             strbuf_text(&name), *baseline ? ", baseline " : without, baseline);
    strbuf_release(&name);
}

static void resume(struct progress *progress)
{
    uint64_t done = 0;
    for (size_t i = 0; i < progress->device_count; i++) {
        struct device_progress *device = &progress->devices[i];
        device->done_before = device->done;
        device->first_start = 0;
        device->triaging = false;
        done += device->done;
    }
    announce(progress, TINT_NONE, "resuming after %" PRIu64 " result%s", done, plural(done));
}

/* Only the first test of each cause, so that a broken driver does not flood the log. */
static void announce_unexpected(struct progress *progress, const struct record *record)
{
    const struct result *result = record->result;
    const char *signature = result->signature;
    struct strbuf text = {0};
    strbuf_printf(&text, "%s %s", record->device, *signature ? signature : record->id);
    if (progress->causes.count < CAUSES_ANNOUNCED &&
        ++*text_table_number(&progress->causes, strbuf_text(&text)) == 1) {
        strbuf_truncate(&text, 0);
        word_one_line(&text, result->message, LONGEST_NOTE);
        announce(progress, TINT_FAINT, "%s: %s %s: %s", record->device, verdict_name(result->verdict),
                 record->id, strbuf_text(&text));
    }
    strbuf_release(&text);
}

static void count_result(struct progress *progress, struct device_progress *device,
                         const struct record *record)
{
    const struct result *result = record->result;
    if (result->not_run || is_discovery(record->id, result->kind))
        return;
    const enum standing standing = standing_of(result, progress->strict);
    device->done++;
    device->known += standing == STANDING_KNOWN;
    device->unexpected += standing_fails(standing);
    if (standing == STANDING_NEW || standing == STANDING_WORSE)
        announce_unexpected(progress, record);
}

void progress_record(struct progress *progress, const struct record *record)
{
    const size_t place = text_table_get_place(&progress->labels, record->device ? record->device : "");
    struct device_progress *device = place < progress->device_count ? &progress->devices[place] : NULL;
    if (record->type == RECORD_RUN)
        begin_run(progress, &record->run);
    else if (record->type == RECORD_DEVICE)
        add_device(progress, record);
    else if (record->type == RECORD_RESUME)
        resume(progress);
    else if (device && record->type == RECORD_RESULT)
        count_result(progress, device, record);
    else if (device && record->type == RECORD_START && device->first_start <= 0)
        device->first_start = clock_now();
    else if (device && record->type == RECORD_SHRINK)
        device->triaging = true;
    else if (device && record->type == RECORD_FINDING)
        device->findings++;
}

/* 0 where only the clock ends the run. */
static uint64_t total_of(const struct progress *progress, const struct device_progress *device)
{
    return capped_product(device->planned, progress->rounds);
}

/* INFINITY while there is too little to go by. */
static double seconds_left(const struct progress *progress, const struct device_progress *device, double now)
{
    const uint64_t total = total_of(progress, device);
    const uint64_t done_here = device->done - device->done_before;
    const double busy = now - device->first_start;
    double left = INFINITY;
    const bool has_sample = done_here >= min_u64(TESTS_BEFORE_ESTIMATE, divide_up(total, 10));
    if (total > device->done && has_sample && device->first_start > 0 && busy >= seconds_before_estimate)
        left = busy * (double)(total - device->done) / (double)done_here;
    if (progress->duration > 0)
        left = fmin(left, progress->began + progress->duration - now);
    if (progress->time_limit > 0 && isfinite(left))
        left = fmin(left, progress->began + progress->time_limit - now);
    return left;
}

static void word_state(struct strbuf *line, const struct progress *progress,
                       const struct device_progress *device, double now)
{
    const uint64_t total = total_of(progress, device);
    const double left = seconds_left(progress, device, now);
    if (progress->fuzz)
        strbuf_printf(line, "%" PRIu64 " program%s, %.1f a second, %" PRIu64 " finding%s", device->done,
                      plural(device->done),
                      (double)(device->done - device->done_before) / (now - progress->began),
                      device->findings, plural(device->findings));
    else if (progress->rounds)
        strbuf_printf(line, "%" PRIu64 "/%" PRIu64, device->done, total);
    else
        strbuf_printf(line, "%" PRIu64 " tests, round %" PRIu64, device->done,
                      device->done / max_u64(device->planned, 1) + 1);
    if (device->unexpected && !progress->fuzz)
        strbuf_printf(line, ", %" PRIu64 " unexpected", device->unexpected);
    if (device->known)
        strbuf_printf(line, ", %" PRIu64 " known", device->known);
    const bool fuzz_is_over = progress->fuzz && progress->duration > 0 && left <= 0;
    if (fuzz_is_over || (progress->rounds && device->done >= total))
        strbuf_add(line, device->triaging ? ", shrinking failures" : ", done");
    else if (isfinite(left))
        strbuf_printf(line, ", about %s left", show_seconds(fmax(ceil(left), 1)).text);
    else
        strbuf_add(line, device->first_start > 0 ? ", estimating time left" : ", waiting");
}

static void add_bar(struct strbuf *line, const struct progress *progress,
                    const struct device_progress *device, double now)
{
    const uint64_t total = total_of(progress, device);
    double part = total ? (double)device->done / (double)total : 0;
    if (progress->duration > 0)
        part = fmax(part, (now - progress->began) / progress->duration);
    strbuf_add_char(line, '[');
    for (int i = 1; i <= BAR_WIDTH; i++)
        strbuf_add_char(line, i <= part * BAR_WIDTH ? '#' : '.');
    strbuf_add(line, "] ");
}

/* No line may wrap and none scroll away, or the next redraw would not find them. */
static void draw_live_lines(struct progress *progress, double now)
{
    struct winsize window = {0};
    if (ioctl(fileno(progress->console.file), TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        window = (struct winsize){.ws_col = 80, .ws_row = 24};
    erase_live_lines(progress);
    struct strbuf line = {0};
    for (size_t i = 0; i < progress->device_count && i + 1 < window.ws_row; i++) {
        const struct device_progress *device = &progress->devices[i];
        strbuf_truncate(&line, 0);
        strbuf_printf(&line, "%-*s  ", (int)progress->label_width, strbuf_text(&device->label));
        if (window.ws_col >= progress->label_width + ROOM_FOR_BAR_AND_STATE)
            add_bar(&line, progress, device, now);
        word_state(&line, progress, device, now);
        strbuf_truncate(&line, window.ws_col - 1U);
        console_print(&progress->console, device->unexpected ? TINT_WARNING : TINT_NONE, "%s",
                      strbuf_text(&line));
        fputc('\n', progress->console.file);
        progress->lines_drawn++;
    }
    fflush(progress->console.file);
    strbuf_release(&line);
}

static void log_states(struct progress *progress, double now)
{
    for (size_t i = 0; i < progress->device_count; i++) {
        struct device_progress *device = &progress->devices[i];
        const bool finished = progress->rounds && device->logged >= total_of(progress, device);
        if (device->first_start <= 0 || finished)
            continue;
        struct strbuf line = {0};
        word_state(&line, progress, device, now);
        announce(progress, TINT_NONE, "%s: %s", strbuf_text(&device->label), strbuf_text(&line));
        device->logged = device->done;
        strbuf_release(&line);
    }
}

void progress_tick(struct progress *progress)
{
    const double now = clock_now();
    const double waited = now - progress->last_shown;
    const double log_interval =
        fmin(fmax((now - progress->began) / 4, seconds_between_log_lines), most_seconds_between_log_lines);
    if (progress->console.live && (!progress->lines_drawn || waited >= seconds_between_redraws))
        draw_live_lines(progress, now);
    else if (!progress->console.live && waited >= log_interval)
        log_states(progress, now);
    else
        return;
    progress->last_shown = now;
}

void progress_close(struct progress *progress)
{
    erase_live_lines(progress);
    fflush(progress->console.file);
    for (size_t i = 0; i < progress->device_count; i++)
        strbuf_release(&progress->devices[i].label);
    free(progress->devices);
    text_table_release(&progress->labels);
    text_table_release(&progress->causes);
    free(progress);
}
