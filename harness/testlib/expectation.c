#include "testlib/expectation.h"

const struct key expected_code_key = {.name = "error", .type = KEY_ERROR};

bool has_expectation(struct param keys)
{
    return param_count(param_at(keys, "expect")) > 0;
}

bool is_expected(struct param keys, cl_int code)
{
    struct param expect = param_at(keys, "expect");

    for (size_t k = 0; k < param_count(expect); k++)
        if (as_error(param_item(expect, k)) == code)
            return true;
    return false;
}

void check_expectation(struct test *test, struct param keys, struct probe probe)
{
    struct param expect = param_at(keys, "expect");
    size_t count = param_count(expect);
    cl_int *codes = arena_alloc(test_arena(test), count, sizeof *codes);

    for (size_t k = 0; k < count; k++)
        codes[k] = as_error(param_item(expect, k));
    probe_expect(test, probe, codes, count, test_case_rule(test));
}
