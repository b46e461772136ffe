/* What a test observes, checks and measures. */
#include "device/state.h"

enum {
    LONGEST_DETAILS = 32 * 1024
};

static bool has_stopped(const struct outcome *outcome)
{
    return outcome->observation.symptom != SYMPTOM_NONE || outcome->restart.call;
}

bool test_ok(const struct test *test)
{
    if (probe_has_failed(test))
        return false;
    return test->diagnosing ? !test->diagnosis_failed : !has_stopped(&test->outcome);
}

bool test_saw_wrong_data(const struct test *test)
{
    return test->outcome.observation.symptom == SYMPTOM_WRONG_DATA;
}

const struct device_info *test_device(const struct test *test)
{
    return &test->session->info;
}

struct arena *test_arena(struct test *test)
{
    return &test->arena;
}

uint64_t test_budget(const struct test *test)
{
    return test->execution->budget;
}

bool test_is_builtin(const struct test *test)
{
    return test->execution->builtin;
}

struct data_exchange *test_exchange(struct test *test)
{
    return &test->execution->exchange;
}

void test_progress(struct test *test)
{
    test->session->trace->progress++;
}

void test_taint(struct test *test)
{
    pthread_mutex_lock(&test->session->lock);
    test->execution->tainted = true;
    pthread_mutex_unlock(&test->session->lock);
}

const struct rule *test_rule(const struct test *test)
{
    return &test->execution->rule;
}

const struct rule *test_case_rule(const struct test *test)
{
    return &test->execution->case_rule;
}

bool memory_is_modest(const struct test *test, uint64_t more)
{
    const struct device_info *device = test_device(test);
    return max_u64(test->largest_buffer, more) < device->max_alloc / 8 &&
           capped_sum(test->live_bytes, more) < device->global_mem / 8 / (1 + test->other_threads);
}

__attribute__((format(printf, 4, 0))) static void store(struct outcome *outcome, enum symptom symptom,
                                                        const struct rule *rule, const char *format,
                                                        va_list arguments)
{
    struct strbuf message = {0};
    strbuf_vprintf(&message, format, arguments);
    struct observation seen = {.symptom = symptom,
                               .message = arena_strdup(&outcome->texts, strbuf_text(&message))};
    strbuf_release(&message);
    if (rule) {
        seen.rule = *rule;
        seen.rule.text = rule->text ? arena_strdup(&outcome->texts, rule->text) : NULL;
        seen.rule.link = rule->link ? arena_strdup(&outcome->texts, rule->link) : NULL;
    }
    outcome->observation = seen;
}

void outcome_observe(struct outcome *outcome, enum symptom symptom, const struct rule *rule,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    store(outcome, symptom, rule, format, arguments);
    va_end(arguments);
}

void outcome_release(struct outcome *outcome)
{
    arena_release(&outcome->texts);
    strbuf_release(&outcome->details);
    strbuf_release(&outcome->warning);
    *outcome = (struct outcome){0};
}

/* Whether an observation made now counts. What a kind sees after a call was not made means nothing. */
static bool takes_observation(struct test *test)
{
    test->diagnosis_failed |= test->diagnosing;
    return test_ok(test);
}

void test_observe(struct test *test, enum symptom symptom, const struct rule *rule, const char *format, ...)
{
    if (!takes_observation(test))
        return;
    va_list arguments;
    va_start(arguments, format);
    store(&test->outcome, symptom, rule ? rule : test_rule(test), format, arguments);
    va_end(arguments);
    test->outcome.observation.modest = memory_is_modest(test, 0);
}

void test_skip(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (takes_observation(test))
        store(&test->outcome, SYMPTOM_UNSUPPORTED, NULL, format, arguments);
    va_end(arguments);
}

void test_mistake(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (takes_observation(test))
        store(&test->outcome, SYMPTOM_MISTAKE, NULL, format, arguments);
    va_end(arguments);
}

void test_note(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (test_ok(test) && !test->diagnosing && !test->outcome.observation.message)
        store(&test->outcome, SYMPTOM_NONE, NULL, format, arguments);
    va_end(arguments);
}

void test_overrule_refusal(struct test *test)
{
    struct outcome *outcome = &test->outcome;
    const bool refused = outcome->observation.symptom == SYMPTOM_REFUSED || outcome->observation.injected;
    if (test->diagnosing || test_ok(test) || (outcome->observation.symptom != SYMPTOM_NONE && !refused))
        return;
    outcome->observation = (struct observation){0};
    outcome->restart = (struct retry){0};
    test->probed.code = CL_SUCCESS;
    test_detail(test, "a later call failed, so there may be more wrong data than was seen");
}

void test_warn(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (test_ok(test) && !test->diagnosing && !test->outcome.warning.length)
        strbuf_vprintf(&test->outcome.warning, format, arguments);
    va_end(arguments);
}

void test_detail(struct test *test, const char *format, ...)
{
    struct strbuf *details = &test->outcome.details;
    if (details->length >= LONGEST_DETAILS)
        return;
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(details, format, arguments);
    va_end(arguments);
    strbuf_truncate(details, LONGEST_DETAILS);
    strbuf_add_char(details, '\n');
}

void test_checked_bytes(struct test *test, uint64_t bytes)
{
    if (test_ok(test) && !test->diagnosing)
        test->outcome.bytes_checked += bytes;
}

void test_checked_fact(struct test *test)
{
    if (test_ok(test) && !test->diagnosing)
        test->outcome.facts_checked++;
}

void test_diagnosis_begin(struct test *test)
{
    test->diagnosing = true;
    test->diagnosis_failed = false;
}

bool test_diagnosis_end(struct test *test)
{
    test->diagnosing = false;
    return !test->diagnosis_failed;
}

void execution_record(struct session *session, const struct execution *execution, const struct record *record)
{
    pthread_mutex_lock(&session->lock);
    execution->record(execution->listener, record);
    pthread_mutex_unlock(&session->lock);
}

static void measure(struct test *test, struct measurement measured)
{
    execution_record(test->session, test->execution,
                     &(struct record){.type = RECORD_MEASUREMENT, .measurement = measured});
}

void test_measure(struct test *test, const char *name, double value, const char *unit)
{
    measure(test, (struct measurement){.name = name, .unit = unit, .value = value, .has_value = true});
}

void test_measure_limit(struct test *test, const char *name, uint64_t advertised, uint64_t achieved)
{
    measure(
        test,
        (struct measurement){
            .name = name, .unit = "bytes", .advertised = advertised, .achieved = achieved, .is_limit = true});
}

void test_measure_curve(struct test *test, const char *name, const char *unit, const double *rounds,
                        const double *values, size_t count)
{
    measure(test, (struct measurement){
                      .name = name, .unit = unit, .rounds = {rounds, count}, .values = {values, count}});
}
