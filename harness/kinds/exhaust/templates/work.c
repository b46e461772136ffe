static cl_int work(void)
{
    const size_t n = ELEMENTS;
    size_t pass = 0;
    cl_mem data[2] = {TRY(clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * n, NULL, &err))};
    data[1] = err ? NULL : TRY(clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * n, NULL, &err));
#if SORT
    /* A bitonic sort of n, ..., 2, 1 stands in for the test's radix sort, with buffers of the same size. */
    run_kernel("number", n, data[0], NULL, n, -1);
    for (size_t half = 1; half < n; half *= 2)
        for (size_t step = half; step > 0; step /= 2, pass++)
            run_kernel("sort", n, data[pass % 2], data[1 - pass % 2], step == half ? 2 * half - 1 : step, n);
#else
    /* A plain scan of ones stands in for the test's tuned one, with buffers of the same size. */
    run_kernel("number", n, data[0], NULL, 1, 0);
    for (size_t step = 1; step < n; step *= 2, pass++)
        run_kernel("scan", n, data[pass % 2], data[1 - pass % 2], step, 0);
#endif
    for (size_t at = 0; at < 4 * n && !err; at += PIECE)
        check_piece(data[pass % 2], at, min_of(PIECE, 4 * n - at), at / 4 + 1, 1);
    for (int k = 0; k < 2 && data[k]; k++)
        clReleaseMemObject(data[k]);
    return err;
}

static void reproduce(void)
{
    set_aside();
    OK(work());
    if (!fill_and_check())
        return;
#if CAPPED
    cap(true);
#else
    for (size_t size = SIZE / 2; size >= 2 * ELEMENTS && size >= 128 && !event_failed; size /= 2)
        add_buffer(size);
#endif
    EXPECT(!work() || is_resource_error(err) || event_failed, "%s, on a full device", error_name(err));
    release_all();
    EXPECT(!work() || event_failed, "%s, after every buffer was released", error_name(err));
}
