/* Repeats one operation and watches what the process holds.
 *
 * A stage is GROWTH_INTERVALS equal intervals. Most tests end after the first. An amount that grew steadily
 * in it gets further stages, each twice as long, and is a leak only if it grows steadily in all of them. */
#include "model/kind.h"
#include "kinds/leak/growth.h"
#include "kinds/leak/operations.h"
#include "repro/repro.h"
#include "testlib/chain.h"
#include "testlib/usage.h"

#include <math.h>
#include <string.h>

enum {
    STAGES = 3,
    MOST_SAMPLES = STAGES * GROWTH_INTERVALS + 1,
    LONGEST_WARM_UP = 256,
    MOST_LEAKED_BYTES = 256 << 20
};

struct gauge {
    const char *name;
    const char *unit;
    uint64_t (*read)(void);
    /* Less growth than either of these is noise. */
    double least_per_round;
    double least_per_interval;
    /* Growth that is a leak however it came, and at which the test stops before the process runs out. */
    double ceiling;
};

/* The heap is exact, but misses what a driver maps for itself. Resident memory has that, in whole pages. */
static const struct gauge gauges[] = {
    {"heap memory", "bytes", usage_heap, 16, 1024, MOST_LEAKED_BYTES},
    {"resident memory", "bytes", usage_resident, 256, 65536, MOST_LEAKED_BYTES},
    {"descriptors", "descriptors", usage_descriptors, 0, 1, 512},
    {"threads", "threads", usage_threads, 0, 1, 512},
};

enum {
    GAUGES = COUNT_OF(gauges)
};

struct record {
    size_t count;
    double rounds[MOST_SAMPLES];
    double amounts[GAUGES][MOST_SAMPLES];
    double per_round[GAUGES];
    bool suspect[GAUGES];
};

static const struct key leak_keys[] = {
    {.name = "per",
     .type = KEY_CHOICE,
     .axis = true,
     .required = true,
     .names = operation_names,
     .help = "What each round does: one such command, or the creation, use and release of one such object."},
    {.name = "rounds",
     .type = KEY_INTEGER,
     .fallback = "2048",
     .min = GROWTH_INTERVALS,
     .max = UINT32_MAX,
     .help = "The rounds after the warm-up. Where something grows, up to six times as many follow to confirm "
             "it."},
    {0}};

static const struct rule leak_rule = {
    .type = RULE_ROBUSTNESS,
    .text = "Finished commands and released objects leave no host memory, descriptor or thread behind."};

static enum operation operation_of(struct param keys)
{
    return (enum operation)as_choice(param_at(keys, "per"));
}

static struct demand leak_demand(struct param keys, const struct device_info *device)
{
    /* A build, and a GPU's context, take tenths of a second. */
    const bool is_slow =
        operation_of(keys) == PER_BUILD || (operation_of(keys) == PER_CONTEXT && !device->host_memory);
    return (struct demand){.host_bytes = MOST_LEAKED_BYTES,
                           .program = operation_needs_kernels(operation_of(keys)) ? stress_program_hash() : 0,
                           .seconds = (double)as_u64(param_at(keys, "rounds")) * (is_slow ? 0.2 : 5e-5)};
}

static double grown(const struct record *record, size_t gauge)
{
    return record->amounts[gauge][record->count - 1] - record->amounts[gauge][0];
}

/* Returns false where an amount has reached its ceiling, and leaves those that have as the only suspects. */
static bool take_sample(struct record *record, double rounds)
{
    bool over[GAUGES];
    bool any_over = false;
    record->rounds[record->count++] = rounds;
    for (size_t gauge = 0; gauge < GAUGES; gauge++) {
        record->amounts[gauge][record->count - 1] = (double)gauges[gauge].read();
        over[gauge] = grown(record, gauge) >= gauges[gauge].ceiling;
        any_over |= over[gauge];
    }
    for (size_t gauge = 0; gauge < GAUGES && any_over; gauge++) {
        record->suspect[gauge] = over[gauge];
        record->per_round[gauge] = grown(record, gauge) / rounds;
    }
    return !any_over;
}

/* Returns whether a further stage is needed. */
static bool run_stage(struct test *test, struct repeater *repeater, struct record *record, uint64_t interval)
{
    const size_t first = record->count - 1;
    for (size_t k = 0; k < GROWTH_INTERVALS; k++) {
        repeater_run(repeater, interval);
        if (!test_ok(test) || !take_sample(record, record->rounds[record->count - 1] + (double)interval))
            return false;
    }
    bool any_suspect = false;
    for (size_t gauge = 0; gauge < GAUGES; gauge++) {
        const struct growth growth = growth_of(&record->amounts[gauge][first]);
        const double least =
            fmax(gauges[gauge].least_per_interval, gauges[gauge].least_per_round * (double)interval);
        record->per_round[gauge] = growth.typical / (double)interval;
        record->suspect[gauge] &= growth.sustained >= least;
        any_suspect |= record->suspect[gauge];
    }
    return any_suspect;
}

static void report(struct test *test, const struct record *record, const char *operation)
{
    for (size_t index = 0; index < GAUGES; index++) {
        const struct gauge *gauge = &gauges[index];
        if (record->amounts[index][0] == 0) {
            test_note(test, "%s cannot be measured on this system, so a leak of it may go unseen",
                      gauge->name);
            continue;
        }
        /* Curves of amounts that never moved would only fill the report. */
        if (record->suspect[index] || index == 0) {
            test_measure_curve(test, gauge->name, gauge->unit, record->rounds, record->amounts[index],
                               record->count);
            test_measure(test, arena_printf(test_arena(test), "%s per round", gauge->name),
                         record->per_round[index], gauge->unit);
        }
        if (!record->suspect[index])
            continue;
        test_observe(test, SYMPTOM_LEAK, NULL, "each %s leaks %.*f %s", operation,
                     record->per_round[index] < 10 ? 2 : 0, record->per_round[index], gauge->unit);
        test_detail(test, "%s grew from %.0f to %.0f over %.0f rounds", gauge->name,
                    record->amounts[index][0], record->amounts[index][record->count - 1],
                    record->rounds[record->count - 1]);
    }
}

static uint64_t warm_up_of(uint64_t rounds)
{
    return min_u64(rounds / 4, LONGEST_WARM_UP);
}

static void run_leak(struct test *test, struct param keys)
{
    const uint64_t rounds = as_u64(param_at(keys, "rounds"));
    const uint64_t interval = divide_up(rounds, GROWTH_INTERVALS);
    struct repeater *repeater = repeater_open(test, operation_of(keys), keys.symbols->stream);
    struct record record = {0};
    memset(record.suspect, true, sizeof record.suspect);

    repeater_run(repeater, warm_up_of(rounds));
    take_sample(&record, 0);
    for (size_t stage = 0; stage < STAGES; stage++)
        if (!run_stage(test, repeater, &record, interval << stage))
            break;
    if (test_ok(test))
        report(test, &record, operation_names[operation_of(keys)]);
}

static void reproduce_leak(struct repro *repro, struct param keys)
{
    const uint64_t rounds = as_u64(param_at(keys, "rounds"));
    const char *operation = operation_names[operation_of(keys)];
    struct arena arena = {0};
    const char *rows = "";
    for (const struct gauge *gauge = gauges; gauge < gauges + GAUGES; gauge++)
        rows = arena_printf(&arena, "%s \\\n    {\"%s\", %.0f, %.0f, %.0f},", rows, gauge->name,
                            gauge->least_per_round, gauge->least_per_interval, gauge->ceiling);
    repro_define(repro, "PER", "\"%s\"", operation);
    repro_define(repro, "WARM_UP", "%" PRIu64, warm_up_of(rounds));
    repro_define(repro, "INTERVAL", "%" PRIu64 "ULL", divide_up(rounds, GROWTH_INTERVALS));
    repro_define(repro, "STAGES", "%d", STAGES);
    repro_define(repro, "GAUGES", "%s", rows + 1);
    stress_reproduce(repro, operation_needs_kernels(operation_of(keys)) ? "note" : NULL);
    repro_template(repro, "harness/kinds/leak/templates/leak.c", arena_printf(&arena, "PER_%s", operation));
    arena_release(&arena);
}

const struct kind leak_kind = {
    .name = "leak",
    .help =
        "Repeats one operation thousands of times, checks the effect of each, and fails where the process's "
        "memory, descriptors or threads keep growing.",
    .keys = leak_keys,
    .rule = &leak_rule,
    .cause_keys = NAMES("per"),
    .demand = leak_demand,
    .run = run_leak,
    .reproduce = reproduce_leak,
};
