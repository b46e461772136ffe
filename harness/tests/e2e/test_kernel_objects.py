"""`keep` and `reuse` on a launch: the mistakes. The suite `state` and its catch list cover their proper use."""

import pytest

CASE = """\
version: 1
suite: s
cases:
  - name: c
    kind: steps
    source: |
      kernel void one(global int *a) { a[0] = 1; }
      kernel void two(global int *a) { a[0] = 2; }
    steps:
      - buffer: {name: a, type: int, count: 1}
      - launch: {kernel: one, global: 1, args: [a], keep: k}
"""
AGAIN = "launch: {kernel: one, global: 1, reuse: k}"


@pytest.mark.parametrize(
    "steps, message",
    [
        (["launch: {kernel: one, global: 1, reuse: j}"], "no earlier step makes a kernel object named `j`"),
        (["launch: {kernel: one, global: 1, reuse: a}"], "`a` is a buffer, not a kernel object"),
        (["launch: {kernel: two, global: 1, reuse: k}"], "`k` is the kernel `one` of `program`"),
        (["launch: {kernel: one, global: 1, reuse: k, keep: j}"], "give `keep` or `reuse`, not both"),
        (["launch: {kernel: one, global: 1, args: [a], keep: k}"], "`k` already names a kernel object"),
        (["release: a", AGAIN], "`k` has the argument `a`, which was released at line 12"),
        ([f"repeat: {{times: 2, steps: [{{{AGAIN}}}]}}"], "this launch needs `args`"),
    ],
)
def test_a_misused_kernel_object_is_found_before_anything_runs(clconform, steps, message):
    text = CASE + "".join(f"      - {step}\n" for step in steps)

    run = clconform("check", clconform.case(text))

    assert run.status == 2
    assert f"case.yaml:{len(text.splitlines())}:" in run.output and message in run.output
