#include "supervisor/fuzz.h"

#include "base/file.h"
#include "base/random.h"
#include "plan/spec_json.h"
#include "supervisor/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEED_BITS = 40,
    /* Some drivers hang on one program in 40, which at the usual timeout would take most of the time. */
    TIMEOUT_SECONDS = 10,
    PROGRAMS_PER_CACHE = 300,
    SKIPS_TO_GIVE_UP = 100,
    /* Changing devices costs a new worker, so another must be this far behind. */
    SECONDS_TO_CHANGE_DEVICE = 10
};

/* The tests of one suite on one device. */
struct lane {
    size_t target;
    size_t *tests;
    size_t count;
    size_t capacity;
    uint64_t taken;
    uint64_t skips_in_a_row;
    double spent;
};

struct place {
    struct lane *lane; /* of the slot's last program, or NULL */
    uint64_t cache;    /* that its worker uses */
};

struct fuzz {
    const struct run *run;
    struct arena arena;
    struct text_table lane_names;
    struct lane *lanes;
    size_t lane_capacity;
    struct place *places; /* by slot */
    uint64_t cache;       /* the number of the one that new workers use */
    uint64_t programs_in_cache;
};

/* There are two folders: workers that have yet to be replaced still use the other. */
static void begin_cache(struct fuzz *fuzz)
{
    struct arena arena = {0};
    const char *folder =
        arena_printf(&arena, "%s/cache-%" PRIu64, fuzz->run->inventory.folder, fuzz->cache % 2);
    file_remove_tree(folder);
    if (file_make_folder(folder))
        host_move_caches(folder);
    fuzz->programs_in_cache = 0;
    arena_release(&arena);
}

struct fuzz *fuzz_open(const struct run *run)
{
    struct fuzz *fuzz = xcalloc(1, sizeof *fuzz);
    fuzz->run = run;
    fuzz->places = arena_alloc(&fuzz->arena, run->limits.slots, sizeof *fuzz->places);
    begin_cache(fuzz);
    return fuzz;
}

void fuzz_close(struct fuzz *fuzz)
{
    for (size_t i = 0; i < fuzz->lane_names.count; i++)
        free(fuzz->lanes[i].tests);
    free(fuzz->lanes);
    text_table_release(&fuzz->lane_names);
    arena_release(&fuzz->arena);
    free(fuzz);
}

void fuzz_add(struct fuzz *fuzz, struct pick pick, const char *suite)
{
    const size_t count = fuzz->lane_names.count;
    const size_t number =
        text_table_place(&fuzz->lane_names, arena_printf(&fuzz->arena, "%zu %s", pick.target, suite));
    if (number == count) {
        fuzz->lanes = grow(fuzz->lanes, count, &fuzz->lane_capacity, sizeof *fuzz->lanes);
        fuzz->lanes[count] = (struct lane){.target = pick.target};
    }
    struct lane *lane = &fuzz->lanes[number];
    lane->tests = grow(lane->tests, lane->count, &lane->capacity, sizeof *lane->tests);
    lane->tests[lane->count++] = pick.test;
}

/* A round strides through the tests, so that a short run has more than the
 * suite's first case. A stride that is a prime above any count reaches every test. */
static struct pick next_in(const struct fuzz *fuzz, const struct lane *lane)
{
    static const uint64_t stride = 2654435761;
    return (struct pick){.target = lane->target,
                         .test = lane->tests[lane->taken % lane->count * stride % lane->count],
                         .round = fuzz->run->round + lane->taken / lane->count};
}

static bool has_more(const struct fuzz *fuzz, const struct lane *lane, bool time_is_up)
{
    const uint64_t rounds = fuzz->run->request->repeat;
    return (!time_is_up || lane->taken == 0) && lane->skips_in_a_row < SKIPS_TO_GIVE_UP + lane->count &&
           (!rounds || next_in(fuzz, lane).round <= rounds);
}

static bool all_use_present_cache(const struct fuzz *fuzz)
{
    for (size_t slot = 0; slot < fuzz->run->limits.slots; slot++)
        if (fuzz->places[slot].cache != fuzz->cache)
            return false;
    return true;
}

bool fuzz_take(struct fuzz *fuzz, size_t slot, bool time_is_up, struct pick *pick, bool *needs_fresh_worker)
{
    struct place *place = &fuzz->places[slot];
    struct lane *best = NULL;
    double lowest = INFINITY;
    for (size_t i = 0; i < fuzz->lane_names.count; i++) {
        struct lane *lane = &fuzz->lanes[i];
        const bool changes_device = place->lane && place->lane->target != lane->target;
        const double score = lane->spent + (changes_device ? SECONDS_TO_CHANGE_DEVICE : 0);
        if (score < lowest && has_more(fuzz, lane, time_is_up)) {
            best = lane;
            lowest = score;
        }
    }
    if (!best)
        return false;
    *pick = next_in(fuzz, best);
    best->taken++;
    /* Something at once, so that slots which start together spread over the lanes. */
    best->spent += 1e-3;

    if (++fuzz->programs_in_cache > PROGRAMS_PER_CACHE && all_use_present_cache(fuzz)) {
        fuzz->cache++;
        begin_cache(fuzz);
    }
    *needs_fresh_worker |= place->cache != fuzz->cache;
    *place = (struct place){best, fuzz->cache};
    return true;
}

void fuzz_charge(struct fuzz *fuzz, size_t slot, double seconds, bool has_run)
{
    struct lane *lane = fuzz->places[slot].lane;
    lane->spent += seconds;
    lane->skips_in_a_row = has_run ? 0 : lane->skips_in_a_row + 1;
}

struct result *fuzz_prepare(struct pool_job *job, const struct run *run, struct pick pick,
                            struct arena *arena)
{
    const uint64_t stream = hash_text(run->request->seed, plan_id(run->plan, pick.test));
    const uint64_t seed = random_at(stream, pick.round) >> (64 - SEED_BITS);
    struct strbuf error = {0};
    const struct spec *seeded = spec_with(plan_spec(run->plan, pick.test, arena), SEED_KEY,
                                          arena_printf(arena, "%" PRIu64, seed), arena, &error);
    if (!seeded)
        die("a generated kind must take any seed: %s", strbuf_text(&error));
    struct spec *spec = memcpy(arena_alloc(arena, 1, sizeof *spec), seeded, sizeof *spec);
    spec->is_fuzzed = true;

    struct result *obstacle =
        job_prepare(job, spec, run->targets[pick.target].device, seed, run->limits.memory);
    if (job->timeout <= 0 && !run->limits.timeout_is_fixed)
        job->timeout = TIMEOUT_SECONDS;
    return obstacle;
}
