#include "model/codes.h"
#include "model/judge.h"

#include <criterion/criterion.h>

static const struct rule from_3_0 = {RULE_REQUIRED, "text", "clCreateBuffer", 300, 0};
static const struct rule through_2_0 = {RULE_REQUIRED, "text", "clCreateBuffer", 0, 200};
static const struct rule own = {RULE_CASE, "text", NULL, 0, 0};
static const struct rule robust = {RULE_ROBUSTNESS, "text", NULL, 0, 0};

static void expect(struct observation seen, uint64_t version, enum verdict verdict, enum rule_class type)
{
    const struct judgement judgement = judge(&seen, version);
    cr_expect_str_eq(verdict_name(judgement.verdict), verdict_name(verdict));
    cr_expect_str_eq(rule_class_names[judgement.rule.type], rule_class_names[type]);
}

Test(judge, a_wrong_code_fails_only_in_the_versions_that_require_another)
{
    expect((struct observation){.symptom = SYMPTOM_WRONG_CODE, .rule = from_3_0}, 300, VERDICT_FAIL,
           RULE_REQUIRED);
    expect((struct observation){.symptom = SYMPTOM_WRONG_CODE, .rule = from_3_0}, 220, VERDICT_WARN,
           RULE_ROBUSTNESS);
    expect((struct observation){.symptom = SYMPTOM_WRONG_CODE, .rule = through_2_0}, 200, VERDICT_FAIL,
           RULE_REQUIRED);
    expect((struct observation){.symptom = SYMPTOM_WRONG_CODE, .rule = through_2_0}, 210, VERDICT_WARN,
           RULE_ROBUSTNESS);
    expect((struct observation){.symptom = SYMPTOM_WRONG_CODE, .rule = robust}, 300, VERDICT_WARN,
           RULE_ROBUSTNESS);
}

Test(judge, a_resource_error_is_no_violation_but_breaks_a_users_expectation)
{
    struct observation seen = {
        .symptom = SYMPTOM_WRONG_CODE, .rule = from_3_0, .code = CL_OUT_OF_HOST_MEMORY};
    expect(seen, 300, VERDICT_WARN, RULE_ROBUSTNESS);
    seen.rule = own;
    expect(seen, 300, VERDICT_FAIL, RULE_CASE);
}

Test(judge, a_lasting_refusal_fails_only_for_modest_work)
{
    expect((struct observation){.symptom = SYMPTOM_REFUSED, .rule = from_3_0, .modest = true}, 300,
           VERDICT_FAIL, RULE_ROBUSTNESS);
    expect((struct observation){.symptom = SYMPTOM_REFUSED, .rule = from_3_0}, 300, VERDICT_WARN,
           RULE_ROBUSTNESS);
}

Test(judge, an_injected_error_is_never_held_against_the_driver)
{
    expect((struct observation){.symptom = SYMPTOM_REFUSED, .rule = from_3_0, .injected = true}, 300,
           VERDICT_FAIL, RULE_INJECTED);
}

Test(judge, crashes_hangs_and_lost_data_count_in_every_version)
{
    expect((struct observation){.symptom = SYMPTOM_CRASH, .rule = from_3_0}, 120, VERDICT_CRASH,
           RULE_ROBUSTNESS);
    expect((struct observation){.symptom = SYMPTOM_HANG, .rule = from_3_0}, 300, VERDICT_TIMEOUT,
           RULE_REQUIRED);
    expect((struct observation){.symptom = SYMPTOM_WRONG_DATA, .rule = from_3_0}, 120, VERDICT_FAIL,
           RULE_ROBUSTNESS);
}

Test(judge, only_findings_carry_a_rule)
{
    const struct observation mistake = {.symptom = SYMPTOM_MISTAKE, .message = "ours"};
    struct result *result = judge_result(&mistake, 300);
    cr_expect_str_eq(verdict_name(result->verdict), "error");
    cr_expect_not(result->has_rule);
    result_free(result);

    const struct observation wrong = {.symptom = SYMPTOM_WRONG_CODE, .rule = from_3_0, .message = "theirs"};
    result = judge_result(&wrong, 300);
    cr_expect_str_eq(
        result->rule.link,
        "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_API.html#clCreateBuffer");
    result_free(result);
}

Test(judge, a_rule_from_3_1_links_to_the_text_that_has_it)
{
    const struct observation wrong = {.symptom = SYMPTOM_WRONG_CODE,
                                      .rule = {RULE_REQUIRED, "text", "clSetKernelArg", 310, 0},
                                      .message = ""};
    struct result *result = judge_result(&wrong, 310);
    cr_expect_str_eq(result->rule.link,
                     "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html#clSetKernelArg");
    result_free(result);
}

Test(verdict, an_unknown_name_is_never_a_pass)
{
    json_t *json = json_pack("{ss}", "verdict", "passed");
    struct result *result = result_from_json(json, 0);
    cr_expect_eq(result->verdict, VERDICT_ERROR);
    result_free(result);
    json_decref(json);
    cr_expect(verdict_fails(VERDICT_WARN, true) && !verdict_fails(VERDICT_WARN, false));
    cr_expect(verdict_fails(VERDICT_FLAKY, false) && !verdict_fails(VERDICT_SKIP, true));
}
