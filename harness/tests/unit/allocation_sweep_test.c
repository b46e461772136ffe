#include "model/codes.h"
#include "model/judge.h"
#include "supervisor/pool/allocation_sweep.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct device device = {.info.version = 300};

/* A driver whose Nth allocation ends as the Nth letter says. Counts the jobs. */
static struct result *sweep_of(const char *endings, struct suspect suspect, size_t *jobs)
{
    static struct allocation_note note;
    const struct pool_job job = {.device = &device, .fails_allocations = true, .suspect = suspect};
    struct allocation_sweep sweep = {0};
    struct result *final = NULL;
    allocation_sweep_begin(&sweep, &job);
    for (*jobs = 0; !final; ++*jobs) {
        note = (struct allocation_note){.count = strlen(endings), .call = "clSetKernelArg"};
        for (; note.chosen_count < note.count; note.chosen_count++)
            note.chosen[note.chosen_count] = note.chosen_count + 1;
        const char ending = sweep.allocation ? endings[sweep.allocation - 1] : '.';
        note.failed = ending == 's' || ending == 'w' ? 0 : sweep.allocation;
        struct observation seen = {.rule = {RULE_CASE, .text = ""}, .message = "", .code = CL_INVALID_VALUE};
        seen.symptom = ending == '.'                    ? SYMPTOM_NONE
                       : ending == 'c' || ending == 'w' ? SYMPTOM_CRASH
                       : ending == 'h'                  ? SYMPTOM_HANG
                       : ending == 'd'                  ? SYMPTOM_WRONG_DATA
                       : ending == 's'                  ? SYMPTOM_UNSUPPORTED
                       : ending == 'k'                  ? SYMPTOM_MISTAKE
                                                        : SYMPTOM_WRONG_CODE;
        seen.call = ending == 'e' ? "clSetKernelArg" : ending == 'l' ? "clEnqueueNDRangeKernel" : NULL;
        final = allocation_sweep_learn(&sweep, &job, judge_result(&seen, 300), &note);
    }
    return final;
}

Test(allocation_sweep, the_worst_ending_is_the_verdict)
{
    /* Crash, hang, wrong data, an error of the call or of a later one, not reached, killed from outside, and
     * a crash in the warm-up. */
    static const struct {
        const char *endings;
        enum verdict verdict;
        uint64_t worst;
    } rows[] = {
        {"..s", VERDICT_PASS, 0},  {".ec", VERDICT_WARN, 3},  {"chh.", VERDICT_TIMEOUT, 2},
        {"chdc", VERDICT_FAIL, 3}, {"el", VERDICT_FAIL, 2},   {"ss", VERDICT_SKIP, 0},
        {".k.", VERDICT_ERROR, 0}, {"cw.", VERDICT_CRASH, 0}, {"dk", VERDICT_FAIL, 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t jobs = 0;
        struct result *result = sweep_of(rows[i].endings, (struct suspect){0}, &jobs);
        cr_expect_eq(result->verdict, rows[i].verdict, "%s", rows[i].endings);
        cr_expect_eq(result->allocations.worst, rows[i].worst, "%s", rows[i].endings);
        result_free(result);
    }
}

Test(allocation_sweep, a_rerun_tries_others_only_where_the_failure_has_moved)
{
    for (uint64_t last_time = 2; last_time <= 3; last_time++) {
        size_t jobs = 0;
        struct result *result = sweep_of(".cd.", (struct suspect){last_time, VERDICT_FAIL}, &jobs);
        cr_expect_eq(result->allocations.worst, 3);
        cr_expect_eq(jobs, last_time == 3 ? 1 : 5);
        cr_expect_eq(result->allocations.crashed, last_time == 3 ? 0 : 1);
        result_free(result);
    }
}
