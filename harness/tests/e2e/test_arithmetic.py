"""The kind `arithmetic`. A built-in test is cut down to one function, which keeps its types and widths."""

import pytest

INTEGER = "arithmetic/integer-functions/lanes=mixed"
CONVERSIONS = "arithmetic/conversions/lanes=mixed"


@pytest.mark.parametrize(
    ("mode", "test_id", "function", "message"),
    [
        ("hadd-overflows", INTEGER, "hadd", "hadd(char"),
        ("abs-diff-ignores-signs", INTEGER, "abs_diff", "of 0, -1 "),
        ("conversion-never-saturates", CONVERSIONS, "convert_uchar_sat_rte", "expected 0 "),
        ("rtn-rounds-to-zero", CONVERSIONS, "convert_int_rtn", "gave 0, expected -1 "),
    ],
)
def test_the_default_profile_catches_a_wrong_function(clconform, mode, test_id, function, message):
    run = clconform("--filter", test_id, "--set", f"functions={function}", "--shrink-time", 0, faulty=mode)

    (result,) = run.results.values()
    assert result["verdict"] == "fail"
    assert message in result["message"]


def test_a_failure_shrinks_to_one_overload_with_a_reproducer(clconform):
    case = clconform.case(
        "{version: 1, suite: mine, cases: [{name: few, kind: arithmetic, functions: [clz, rotate], type: uchar}]}"
    )

    run = clconform(case, faulty="rotate-is-shift")

    assert run.results["mine/few"]["message"].startswith("rotate(uchar, uchar) of 1, 255 gave 0, expected 128")
    (finding,) = run.of_type("finding")
    assert "--set functions=rotate --set lanes=1" in finding["rerun"]
    assert finding["program"].count("rotate(") == 1
    (source,) = run.reproducers
    assert clconform.reproduce(source, faulty="rotate-is-shift").returncode == 1
    assert clconform.reproduce(source).returncode == 0


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("functions: [abs, rotates]", "unknown function or family 'rotates'"),
        ("functions: mul24, type: char", "none of these functions takes the type 'char'"),
    ],
)
def test_a_function_that_does_not_exist_is_the_case_s_mistake(clconform, keys, cause):
    run = clconform("check", clconform.case(f"{{version: 1, suite: s, cases: [{{name: c, kind: arithmetic, {keys}}}]}}"))

    assert run.status == 2
    assert cause in run.stderr
