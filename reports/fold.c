#include "reports/fold.h"

#include <math.h>
#include <string.h>

/* Longer than any run, and short enough for sums of times to print as plain decimals. */
static const double longest_seconds = 1e9;

bool is_discovery(const char *id, const char *kind)
{
    return strncmp(id, "discovery/", strlen("discovery/")) == 0 && (!*kind || strcmp(kind, "discovery") == 0);
}

enum standing standing_of(const json_t *result, bool strict)
{
    const enum verdict verdict = verdict_named(field_text(result, "verdict"));
    const char *name = field_text(result, "standing");
    if (verdict == VERDICT_ERROR)
        return STANDING_NEW;
    if (verdict_severity(verdict) == 0)
        return strcmp(name, standing_name(STANDING_FIXED)) == 0 ? STANDING_FIXED : STANDING_AS_EXPECTED;
    for (enum standing standing = STANDING_KNOWN; standing <= STANDING_FIXED; standing++)
        if (strcmp(name, standing_name(standing)) == 0)
            return standing;
    return verdict_fails(verdict, strict) ? STANDING_NEW : STANDING_AS_EXPECTED;
}

double fold_seconds(const json_t *record)
{
    const double seconds = field_real(record, "seconds");
    return seconds > 0 ? fmin(seconds, longest_seconds) : 0;
}

static const char *shared_text(struct report *report, const char *text)
{
    if (!json_object_get(report->texts, text))
        json_object_set_new_nocheck(report->texts, text, json_string_nocheck(text));
    return field_text(report->texts, text);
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

static void keep_first(json_t **list, json_t *item, size_t limit)
{
    if (!*list)
        *list = json_array();
    if (json_array_size(*list) < limit)
        json_array_append(*list, item);
}

static void fold_retry(struct test_history *history, json_t *record)
{
    const bool injected = field_flag(record, "injected");
    history->retries[injected]++;
    keep_first(&history->attempts[injected], record, RECORDS_KEPT);
}

/* A later round replaces a measurement, unless that one explains what went wrong. */
static void fold_measurement(struct test_history *history, json_t *record, bool went_wrong)
{
    const char *name = field_text(record, "name");
    if (!history->measurements)
        history->measurements = json_object();
    const bool seen = json_object_get(history->measurements, name) != NULL;
    if (seen ? !went_wrong : json_object_size(history->measurements) < RECORDS_KEPT)
        json_object_set(history->measurements, name, record);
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

static void adopt_result(struct report *report, struct report_test *test, json_t *result, bool strict)
{
    test->verdict = verdict_named(field_text(result, "verdict"));
    test->standing = standing_of(result, strict);
    test->kind = shared_text(report, field_text(result, "kind"));
    test->about = shared_text(report, field_text(result, "about"));
    test->message = shared_text(report, field_text(result, "message"));
    test->has_size = json_object_get(result, "size") != NULL;
    test->size = field_u64(result, "size");
    const bool tells_more = verdict_severity(test->verdict) > 0 || json_object_get(result, "baseline") ||
                            json_array_size(json_object_get(result, "details")) > 0;
    json_decref(test->result);
    test->result = tells_more ? json_incref(result) : NULL;
}

static void count_failure(struct report *report, struct report_test *test, const json_t *result)
{
    test->failed_rounds++;
    if (!json_object_get(result, "seed"))
        return;
    json_t *seed = json_sprintf("%" PRIu64, field_u64(result, "seed"));
    keep_first(&history_of(report, test)->failing_seeds, seed, SEEDS_KEPT);
    json_decref(seed);
}

static void fold_result(struct report *report, struct report_test *test, json_t *result, bool strict)
{
    const enum verdict verdict = verdict_named(field_text(result, "verdict"));
    const char *not_run = field_text(result, "not_run");
    test->running = false;
    if (*not_run && verdict == VERDICT_SKIP) {
        if (test->rounds == 0) {
            adopt_result(report, test, result, strict);
            test->not_run = shared_text(report, not_run);
        }
        return;
    }
    if (test->rounds == 0 || rank(verdict, standing_of(result, strict)) > rank(test->verdict, test->standing))
        adopt_result(report, test, result, strict);
    test->not_run = NULL;
    test->rounds++;
    test->seconds += fold_seconds(result);
    test->bytes_checked = capped_sum(test->bytes_checked, field_u64(result, "bytes_checked"));
    if (verdict_fails(verdict, strict))
        count_failure(report, test, result);
}

void fold_record(struct report *report, struct report_test *test, json_t *record, bool strict)
{
    const char *type = field_text(record, "type");
    if (strcmp(type, "start") == 0)
        test->running = true;
    else if (strcmp(type, "result") == 0)
        fold_result(report, test, record, strict);
    else if (strcmp(type, "retry") == 0)
        fold_retry(history_of(report, test), record);
    else if (strcmp(type, "measurement") == 0)
        fold_measurement(history_of(report, test), record, verdict_severity(test->verdict) > 0);
    else
        keep_first(&history_of(report, test)->triage, record, RECORDS_KEPT);
}

void fold_release(struct report_test *test)
{
    json_decref(test->result);
    if (!test->history)
        return;
    json_decref(test->history->attempts[false]);
    json_decref(test->history->attempts[true]);
    json_decref(test->history->triage);
    json_decref(test->history->measurements);
    json_decref(test->history->failing_seeds);
}
