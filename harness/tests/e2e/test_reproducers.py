"""Reproducers that are printed from a recording: their size, their limits, their data, and hangs."""


def test_a_shrunk_scan_is_short_and_has_only_its_own_code(clconform):
    run = clconform("--filter", "scan/exclusive-add/type=int/size=1019", faulty="kernels-never-run")

    [source] = run.reproducers
    text = source.read_text()
    assert len(text.splitlines()) < 300
    assert text.count("    EXPECT(") == 1
    assert "AFFINE" not in text and "#if" not in text.partition("source1")[2]
    assert clconform.reproduce(source, faulty="kernels-never-run").returncode == 1
    assert clconform.reproduce(source).returncode == 0


def test_a_size_from_a_limit_follows_the_device(clconform):
    run = clconform("--filter", "alloc/past-the-limit/size=max_alloc+1", faulty="max-alloc-not-enforced")

    [source] = run.reproducers
    assert "(max_alloc + 1)" in source.read_text() and "err == CL_INVALID_BUFFER_SIZE" in source.read_text()
    assert clconform.reproduce(source, env={"POCL_MEMORY_LIMIT": "4"}).returncode == 0


def test_a_lawful_refusal_is_exit_2(clconform):
    run = clconform("--filter", "integrity/one-fill/size=4194308", faulty="large-fill-stops-short:2")

    [source] = run.reproducers
    assert clconform.reproduce(source, faulty="large-fill-stops-short:2").returncode == 1
    assert clconform.reproduce(source, faulty="refuse-large-buffers:1").returncode == 2


def test_large_data_lies_beside_the_reproducer(clconform):
    run = clconform("--filter", "scan/exclusive-add/type=int/size=786437", "--shrink-time", 0, faulty="wrong-at-one-size")

    [source] = run.reproducers
    [data] = source.parent.glob("*.bin")
    assert source.stat().st_size < 40_000 < data.stat().st_size
    assert clconform.reproduce(source, faulty="wrong-at-one-size").returncode == 1
    data.unlink()
    assert clconform.reproduce(source, faulty="wrong-at-one-size").returncode == 2


def test_the_reproducer_of_a_hang_ends_by_itself_and_says_where(clconform):
    mode = "large-fill-hangs:2"
    run = clconform("--filter", "integrity/one-fill/size=4194308", "--timeout", "1s", "--shrink-time", 0, faulty=mode)

    [source] = run.reproducers
    source.write_text("#define SECONDS 1\n" + source.read_text())
    done = clconform.reproduce(source, faulty=mode)
    assert done.returncode == 1
    assert "hung for 1 s at line" in done.stdout and "clEnqueueFillBuffer" in done.stdout


def test_a_race_in_a_repeat_is_a_loop_over_threads(clconform):
    mode = "colliding-copy-crashes"
    run = clconform("--filter", "events/threads-one-queue/size=50", "--shrink-time", 0, faulty=mode)

    [source] = run.reproducers
    text = source.read_text()
    assert "round < 500U" in text and "TOGETHER(thread1, " in text and len(text.splitlines()) < 200
    assert clconform.reproduce(source, faulty=mode).returncode < 0
    assert clconform.reproduce(source).returncode == 0
