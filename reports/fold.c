#include "reports/fold.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Longer than any run, and short enough for sums of times to print as plain decimals. */
static const double longest_seconds = 1e9;

bool is_discovery(const char *id, const char *kind)
{
    return strncmp(id, "discovery/", strlen("discovery/")) == 0 && (!*kind || strcmp(kind, "discovery") == 0);
}

enum standing standing_of(const struct result *result, bool strict)
{
    const enum verdict verdict = result->verdict;
    if (verdict == VERDICT_ERROR)
        return STANDING_NEW;
    if (verdict_severity(verdict) == 0)
        return result->standing == STANDING_FIXED ? STANDING_FIXED : STANDING_AS_EXPECTED;
    if (result->standing != STANDING_AS_EXPECTED)
        return result->standing;
    return verdict_fails(verdict, strict) ? STANDING_NEW : STANDING_AS_EXPECTED;
}

double fold_seconds(double seconds)
{
    return seconds > 0 ? fmin(seconds, longest_seconds) : 0;
}

static const char *shared_text(struct report *report, const char *text)
{
    const size_t place = text_table_place(&report->texts, text);
    return report->texts.texts[place];
}

struct report_test *fold_new_test(struct report *report, const char *id)
{
    struct strbuf suite = {0};
    strbuf_add_bytes(&suite, id, strcspn(id, "/"));
    struct report_test *test = arena_alloc(&report->arena, 1, sizeof *test);
    *test = (struct report_test){
        .id = arena_strdup(&report->arena, id),
        .suite = shared_text(report, strbuf_text(&suite)),
        .kind = "",
        .about = "",
        .message = "not run: the journal has no result for it",
        .not_run = "no result",
        .result = report->no_result,
        .verdict = VERDICT_SKIP,
    };
    strbuf_release(&suite);
    return test;
}

static struct test_history *history_of(struct report *report, struct report_test *test)
{
    if (!test->history)
        test->history = arena_alloc(&report->arena, 1, sizeof *test->history);
    return test->history;
}

static void keep_first(struct record_list *list, struct record *record)
{
    if (list->count < RECORDS_KEPT)
        record_list_add(list, record);
}

static bool is_same_retry(const struct retry_record *one, const struct retry_record *other)
{
    return one->injected == other->injected && one->in_event == other->in_event &&
           strcmp(one->call, other->call) == 0 && strcmp(one->error, other->error) == 0 &&
           strcmp(one->remedy, other->remedy) == 0 && strcmp(one->outcome, other->outcome) == 0;
}

static void tally_retry(struct test_history *history, struct record *record)
{
    for (size_t i = 0; i < history->tally_count; i++) {
        if (is_same_retry(&history->tallies[i].first->retry, &record->retry)) {
            history->tallies[i].count++;
            return;
        }
    }
    if (history->tally_count == RETRY_TALLIES_KEPT)
        return;
    history->tallies =
        grow(history->tallies, history->tally_count, &history->tally_capacity, sizeof *history->tallies);
    history->tallies[history->tally_count++] = (struct retry_tally){record_keep(record), 1};
}

static void fold_retry(struct test_history *history, struct record *record)
{
    const bool injected = record->retry.injected;
    history->retries[injected]++;
    keep_first(&history->attempts[injected], record);
    tally_retry(history, record);
}

/* Each candidate is made from the last that failed, so the last to fail is the smallest. */
static void fold_triage_step(struct test_history *history, struct record *record, enum verdict verdict)
{
    keep_first(&history->triage, record);
    history->was_shrunk |= record->type == RECORD_SHRINK;
    if (record->type == RECORD_SHRINK && record->step.verdict == verdict) {
        record_release(history->smallest);
        history->smallest = record_keep(record);
    }
}

/* A later round replaces a measurement, unless that one explains what went wrong. */
static void fold_measurement(struct record_list *kept, struct record *record, bool went_wrong)
{
    size_t place = 0;
    while (place < kept->count && strcmp(kept->items[place]->measurement.name, record->measurement.name) != 0)
        place++;
    if (place == kept->count) {
        keep_first(kept, record);
    } else if (!went_wrong) {
        record_release(kept->items[place]);
        kept->items[place] = record_keep(record);
    }
}

/* Of a test's rounds, the first with the highest rank stands for all. A test that fails in one round is not
 * fixed by passing in another. */
static uint32_t rank(enum verdict verdict, enum standing standing)
{
    const uint32_t severity = verdict_severity(verdict);
    if (severity == 0)
        return verdict == VERDICT_SKIP ? 0 : 1 + (standing == STANDING_FIXED);
    return 2 + severity + (standing == STANDING_NEW || standing == STANDING_WORSE ? VERDICT_COUNT : 0);
}

static void adopt_result(struct report *report, struct report_test *test, struct record *record, bool strict)
{
    const struct result *result = record->result;
    test->verdict = result->verdict;
    test->standing = standing_of(result, strict);
    test->kind = shared_text(report, result->kind);
    test->about = shared_text(report, result->about);
    test->message = shared_text(report, result->message);
    test->has_size = result->has_size;
    test->size = result->size;
    const bool tells_more =
        verdict_severity(test->verdict) > 0 || result->is_listed || result->details.count > 0;
    record_release(test->record);
    test->record = tells_more ? record_keep(record) : NULL;
    test->result = tells_more ? result : report->no_result;
}

static void count_failure(struct report *report, struct report_test *test, const struct result *result)
{
    test->failed_rounds++;
    struct test_history *history = result->has_seed ? history_of(report, test) : NULL;
    if (history && history->seed_count < SEEDS_KEPT)
        history->failing_seeds[history->seed_count++] = result->seed;
}

static void fold_result(struct report *report, struct report_test *test, struct record *record, bool strict)
{
    const struct result *result = record->result;
    const enum verdict verdict = result->verdict;
    test->running = false;
    if (result->not_run && verdict == VERDICT_SKIP) {
        if (test->rounds == 0) {
            adopt_result(report, test, record, strict);
            test->not_run = stop_names[result->not_run];
        }
        return;
    }
    if (test->rounds == 0 || rank(verdict, standing_of(result, strict)) > rank(test->verdict, test->standing))
        adopt_result(report, test, record, strict);
    test->not_run = NULL;
    test->rounds++;
    test->seconds += fold_seconds(result->seconds);
    test->bytes_checked = capped_sum(test->bytes_checked, result->bytes_checked);
    if (verdict_fails(verdict, strict))
        count_failure(report, test, result);
}

void fold_record(struct report *report, struct report_test *test, struct record *record, bool strict)
{
    if (record->type == RECORD_START)
        test->running = true;
    else if (record->type == RECORD_RESULT)
        fold_result(report, test, record, strict);
    else if (record->type == RECORD_RETRY)
        fold_retry(history_of(report, test), record);
    else if (record->type == RECORD_MEASUREMENT)
        fold_measurement(&history_of(report, test)->measurements, record,
                         verdict_severity(test->verdict) > 0);
    else
        fold_triage_step(history_of(report, test), record, test->verdict);
}

void fold_release(struct report_test *test)
{
    record_release(test->record);
    if (!test->history)
        return;
    record_list_release(&test->history->attempts[false]);
    record_list_release(&test->history->attempts[true]);
    for (size_t i = 0; i < test->history->tally_count; i++)
        record_release(test->history->tallies[i].first);
    free(test->history->tallies);
    record_release(test->history->smallest);
    record_list_release(&test->history->triage);
    record_list_release(&test->history->measurements);
}
