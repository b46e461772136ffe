#include "supervisor/schedule.h"

#include "base/text_table.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Further suites share lanes, so that choosing a test does not cost more with their number. */
    MOST_SUITES = 64
};

enum phase {
    PHASE_SHARED,
    PHASE_FRESH,
    PHASE_ALONE,
    PHASE_COUNT
};

struct entry {
    uint64_t program;
    uint32_t test;
    uint32_t batch; /* the first test of the lane that has the same program */
    int32_t rank;   /* lowest first; below 0 for a long test */
};

/* The entries from `next` up to `end`. */
struct claim {
    size_t next;
    size_t end;
};

/* The tests of one suite, device and phase. */
struct lane {
    size_t target;
    enum phase phase;
    struct entry *entries;
    size_t count;
    size_t capacity;
    size_t unclaimed;     /* the first entry that no slot has */
    size_t left;          /* not yet taken */
    struct claim *claims; /* by slot */
    double spent;
};

struct schedule {
    size_t slots;
    double time_limit;
    double turn; /* the seconds by which a lane must be behind to be worth changing workers for; 0 at first */
    struct text_table suites; /* name -> number, from 1 */
    struct lane **grid;       /* by target, suite and phase */
    struct lane **lanes;      /* those of the grid that exist, oldest first */
    size_t lane_count;
    struct lane **last; /* by slot */
};

struct schedule *schedule_open(size_t targets, size_t slots, double time_limit)
{
    const size_t cells = targets * MOST_SUITES * PHASE_COUNT;
    struct schedule *schedule = xmalloc(sizeof *schedule);
    *schedule = (struct schedule){.slots = slots,
                                  .time_limit = time_limit,
                                  .grid = xcalloc(cells, sizeof(struct lane *)),
                                  .lanes = xcalloc(cells, sizeof(struct lane *)),
                                  .last = xcalloc(slots, sizeof(struct lane *))};
    return schedule;
}

void schedule_close(struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->lane_count; i++) {
        free(schedule->lanes[i]->entries);
        free(schedule->lanes[i]->claims);
        free(schedule->lanes[i]);
    }
    text_table_release(&schedule->suites);
    free(schedule->grid);
    free(schedule->lanes);
    free(schedule->last);
    free(schedule);
}

static struct lane *lane_for(struct schedule *schedule, size_t target, const char *suite, enum phase phase)
{
    uint64_t *place = text_table_number(&schedule->suites, suite);
    if (*place == 0)
        *place = schedule->suites.count;
    const size_t number = (*place - 1) % MOST_SUITES;
    struct lane **cell = &schedule->grid[(target * MOST_SUITES + number) * PHASE_COUNT + phase];
    if (!*cell) {
        *cell = xmalloc(sizeof **cell);
        **cell = (struct lane){
            .target = target, .phase = phase, .claims = xcalloc(schedule->slots, sizeof(struct claim))};
        schedule->lanes[schedule->lane_count++] = *cell;
    }
    return *cell;
}

/* Under a time limit the cheapest come first. Otherwise those of a second or more do, the longest first. */
static int32_t rank_of(const struct schedule *schedule, double seconds)
{
    const int32_t magnitude = (int32_t)floor(log10(fmin(fmax(seconds, 1e-3), 1e6)));
    if (schedule->time_limit > 0)
        return magnitude + 3;
    return magnitude < 0 ? 0 : -1 - magnitude;
}

void schedule_add(struct schedule *schedule, struct pick pick, const char *suite, const struct demand *demand)
{
    const enum phase shared_or_fresh = demand->fresh ? PHASE_FRESH : PHASE_SHARED;
    struct lane *lane = lane_for(schedule, pick.target, suite, demand->alone ? PHASE_ALONE : shared_or_fresh);
    lane->entries = grow(lane->entries, lane->count, &lane->capacity, sizeof *lane->entries);
    lane->entries[lane->count++] =
        (struct entry){.program = lane->phase == PHASE_SHARED ? demand->program : 0,
                       .test = (uint32_t)pick.test,
                       .rank = rank_of(schedule, demand->seconds)};
    lane->left++;
}

static int order_of(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_program(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    return a->program != b->program ? order_of(a->program, b->program) : order_of(a->test, b->test);
}

static int by_batch(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    return a->batch != b->batch ? order_of(a->batch, b->batch) : order_of(a->test, b->test);
}

static void form_batches(struct lane *lane)
{
    struct entry *entries = lane->entries;
    qsort(entries, lane->count, sizeof *entries, by_program);
    for (size_t i = 0; i < lane->count; i++) {
        const bool joins = i > 0 && entries[i].program && entries[i].program == entries[i - 1].program;
        entries[i].batch = joins ? entries[i - 1].batch : entries[i].test;
    }
    qsort(entries, lane->count, sizeof *entries, by_batch);
}

static void seal(struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->lane_count; i++)
        form_batches(schedule->lanes[i]);
    const double fair_share = schedule->time_limit / (double)max_u64(schedule->lane_count, 1);
    schedule->turn = schedule->time_limit > 0 ? fair_share / 16 : 1e9;
}

static size_t slots_on(const struct schedule *schedule, size_t target)
{
    size_t count = 0;
    for (size_t i = 0; i < schedule->slots; i++)
        count += schedule->last[i] && schedule->last[i]->target == target;
    return count;
}

/* In turns: what the slot loses by going to this lane. */
static double reluctance(const struct schedule *schedule, size_t slot, const struct lane *lane)
{
    static const double to_enter[PHASE_COUNT] = {[PHASE_SHARED] = 1, [PHASE_FRESH] = 2, [PHASE_ALONE] = 6};
    const struct lane *last = schedule->last[slot];
    const struct claim *claim = &lane->claims[slot];
    double turns = lane->phase == (last ? last->phase : PHASE_SHARED) ? 0 : to_enter[lane->phase];
    if (!last || last->target != lane->target)
        turns += 1 + (double)slots_on(schedule, lane->target) / (double)schedule->slots / 2;
    if (lane->phase == PHASE_SHARED && lane->unclaimed < lane->count &&
        lane->entries[lane->unclaimed].rank < 0)
        turns -= 0.5; /* a long test that starts late leaves the other slots idle at the end */
    if (claim->next == claim->end && lane->unclaimed == lane->count)
        turns += 3; /* it would have to split another slot's batch, and build its program again */
    return turns;
}

static void claim_batch(struct lane *lane, struct claim *claim)
{
    const struct entry *first = &lane->entries[lane->unclaimed];
    claim->next = lane->unclaimed;
    while (lane->unclaimed < lane->count && lane->entries[lane->unclaimed].batch == first->batch &&
           lane->entries[lane->unclaimed].rank == first->rank)
        lane->unclaimed++;
    claim->end = lane->unclaimed;
}

static void split_largest_claim(struct lane *lane, size_t slots, struct claim *claim)
{
    struct claim *largest = &lane->claims[0];
    for (size_t i = 1; i < slots; i++)
        if (lane->claims[i].end - lane->claims[i].next > largest->end - largest->next)
            largest = &lane->claims[i];
    *claim = (struct claim){largest->next + (largest->end - largest->next) / 2, largest->end};
    largest->end = claim->next;
}

bool schedule_take(struct schedule *schedule, size_t slot, const bool *may_run_alone, struct pick *pick)
{
    if (schedule->turn == 0)
        seal(schedule);
    struct lane *best = NULL;
    double lowest = INFINITY;
    for (size_t i = 0; i < schedule->lane_count; i++) {
        struct lane *lane = schedule->lanes[i];
        if (!lane->left || (lane->phase == PHASE_ALONE && may_run_alone && !may_run_alone[lane->target]))
            continue;
        const double score = lane->spent + schedule->turn * reluctance(schedule, slot, lane);
        if (score < lowest) {
            best = lane;
            lowest = score;
        }
    }
    if (!best)
        return false;
    struct claim *claim = &best->claims[slot];
    if (claim->next == claim->end && best->unclaimed < best->count)
        claim_batch(best, claim);
    else if (claim->next == claim->end)
        split_largest_claim(best, schedule->slots, claim);
    *pick = (struct pick){.target = best->target, .test = best->entries[claim->next++].test};
    best->left--;
    schedule->last[slot] = best;
    /* Something at once, so that the next slot does not choose the same lane before this test has ended. */
    best->spent += 1e-3;
    return true;
}

void schedule_charge(struct schedule *schedule, size_t slot, double seconds)
{
    schedule->last[slot]->spent += seconds;
}
