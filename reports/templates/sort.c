#define KEY_BITS (8 * sizeof(sort_key))
#define SIGN ((sort_key)1 << (KEY_BITS - 1))
#define RANDOM_KEY(i) (KEY_BITS == 32 ? random32_at(STREAM, i) : random_at(STREAM, i))
#define RISING_KEY(i) key_of_rank((sort_key)((i) * (UINT64_MAX / (SIZE + !SIZE)) >> (64 - KEY_BITS)))
#define GUARD 256 /* bytes after each buffer, which must keep their poison */
#define POISON 0xA5

/* A key's place among all keys of its type. Floats run -NaN, -inf, ..., -0, +0, ..., +inf, +NaN. */
static sort_key rank_of(sort_key key)
{
    if (KEY_IS_FLOAT && key >= SIGN)
        return SIGN - 1 - (key - SIGN);
    return KEY_IS_FLOAT || KEY_IS_SIGNED ? key + SIGN : key;
}

static inline sort_key key_of_rank(sort_key rank)
{
    if (KEY_IS_FLOAT && rank < SIGN)
        return SIGN + (SIGN - 1 - rank);
    return KEY_IS_FLOAT || KEY_IS_SIGNED ? rank - SIGN : rank;
}

static uint64_t sorted_by(sort_key key)
{
    return (uint64_t)rank_of(key) << (64 - END_BIT) >> (64 - END_BIT + BEGIN_BIT);
}

static void *poisoned(size_t bytes)
{
    void *memory = malloc(bytes + GUARD);
    if (memory == NULL)
        cannot_run("out of host memory");
    return memset(memory, POISON, bytes + GUARD);
}

static cl_mem upload(const void *data, size_t bytes)
{
    cl_mem buffer = buffer_of(bytes + GUARD);
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes + GUARD, data, 0, NULL, NULL));
    return buffer;
}

static void check_guard(cl_mem buffer, size_t bytes)
{
    unsigned char guard[GUARD] = {0};
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, bytes, GUARD, guard, 0, NULL, NULL));
    for (size_t i = 0; i < GUARD; i++) {
        if (guard[i] != POISON)
            FAIL("byte %zu past the end of the data was overwritten", i);
    }
}

static void run_step(cl_program program, const struct step *step, const cl_mem buffers[6])
{
    const size_t local_bytes[4] = LOCAL_BYTES;
    const sort_key flip = FLIP;
    const sort_key flip_negative = FLIP_NEGATIVE;
    const position count = SIZE;
    cl_kernel kernel = kernel_of(program, step->kernel);
    size_t largest_group = 0;
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group,
                                   &largest_group, NULL));
    if (largest_group + 1 <= GROUP ||
        local_bytes[0] + local_bytes[1] + local_bytes[2] + local_bytes[3] > local_mem)
        cannot_run("this device cannot have a work-group of that size");

    for (cl_uint i = 0; i < 6; i++)
        CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    for (cl_uint i = 0; i < 4; i++)
        CHECK(clSetKernelArg(kernel, 6 + i, local_bytes[i], NULL));
    CHECK(clSetKernelArg(kernel, 10, sizeof flip, &flip));
    CHECK(clSetKernelArg(kernel, 11, sizeof flip_negative, &flip_negative));
    CHECK(clSetKernelArg(kernel, 12, sizeof step->shift, &step->shift));
    CHECK(clSetKernelArg(kernel, 13, sizeof step->mask, &step->mask));
    CHECK(clSetKernelArg(kernel, 14, sizeof count, &count));
    CHECK(clSetKernelArg(kernel, 15, sizeof step->span, &step->span));
    CHECK(clSetKernelArg(kernel, 16, sizeof step->stride, &step->stride));
    launch(kernel, step->items, GROUP);
    CHECK(clReleaseKernel(kernel));
}

static void check_output(const sort_key *keys, const position *values)
{
    uint64_t hashes = 0;
    for (uint64_t i = 0; i != SIZE; i++) {
        unsigned long long at = i;
        unsigned long long key = keys[i];
        uint64_t before = sorted_by(keys[i > 0 ? i - 1 : 0]);
        uint64_t here = sorted_by(keys[i]);
        if (DESCENDING ? here > before : here < before)
            FAIL("out of order: [%llu] is 0x%llx, after 0x%llx", at, key, (unsigned long long)keys[i - 1]);
        if (PAIRS && (values[i] + UINT64_C(1) > SIZE || (sort_key)INPUT_KEY(values[i]) != key))
            FAIL("[%llu] is 0x%llx with value %llu, where the input has no such key", at, key,
                 (unsigned long long)values[i]);
        if (PAIRS && i > 0 && here == before && values[i] <= values[i - 1])
            FAIL("not stable: [%llu] has value %llu, after %llu", at, (unsigned long long)values[i],
                 (unsigned long long)values[i - 1]);
        hashes += random_at(0, keys[i]) - random_at(0, (sort_key)INPUT_KEY(i));
    }
    if (hashes != 0)
        FAIL("%s", "the output is in order, but keys were lost: it is no permutation of the input");
}

static void reproduce(void)
{
    const size_t key_bytes = SIZE * sizeof(sort_key);
    const size_t value_bytes = PAIRS ? SIZE * sizeof(position) : 0;
    const cl_uint step_count = sizeof steps / sizeof steps[0];
    if (key_bytes + GUARD > max_alloc || value_bytes + GUARD > max_alloc)
        cannot_run("the buffers are too large for this device");
    cl_program program = build(source, OPTIONS);

    /* The output and the scratch buffers start as poison, and the input comes last. */
    sort_key *keys = poisoned(key_bytes);
    position *values = poisoned(value_bytes);
    cl_mem key_buffers[PLACES];
    cl_mem value_buffers[PLACES];
    for (int place = PLACES - 1; place >= 0; place--) {
        for (uint64_t i = 0; place == INPUT && i != SIZE; i++) {
            keys[i] = (sort_key)INPUT_KEY(i);
            if (PAIRS)
                values[i] = (position)i;
        }
        key_buffers[place] = upload(keys, key_bytes);
        value_buffers[place] = PAIRS ? upload(values, value_bytes) : NULL;
    }
    void *table_poison = poisoned(TABLE_BYTES);
    cl_mem table = upload(table_poison, TABLE_BYTES);
    cl_uint launched = 0;
    cl_mem launch_count = buffer_of(sizeof launched);
    CHECK(clEnqueueWriteBuffer(queue, launch_count, CL_TRUE, 0, sizeof launched, &launched, 0, NULL, NULL));

    for (const struct step *step = steps; step < steps + step_count; step++) {
        const cl_mem buffers[6] = {key_buffers[step->from],
                                   key_buffers[step->to],
                                   value_buffers[step->from],
                                   value_buffers[step->to],
                                   table,
                                   launch_count};
        run_step(program, step, buffers);
    }

    CHECK(
        clEnqueueReadBuffer(queue, key_buffers[OUTPUT], CL_TRUE, 0, key_bytes + GUARD, keys, 0, NULL, NULL));
    if (PAIRS)
        CHECK(clEnqueueReadBuffer(queue, value_buffers[OUTPUT], CL_TRUE, 0, value_bytes + GUARD, values, 0,
                                  NULL, NULL));
    check_output(keys, values);
    CHECK(clEnqueueReadBuffer(queue, launch_count, CL_TRUE, 0, sizeof launched, &launched, 0, NULL, NULL));
    if (launched != step_count)
        FAIL("the kernels counted %u launches of %u", launched, step_count);
    for (int place = 0; place < PLACES; place++) {
        check_guard(key_buffers[place], key_bytes);
        if (PAIRS)
            check_guard(value_buffers[place], value_bytes);
    }
    check_guard(table, TABLE_BYTES);
    free(keys);
    free(values);
    free(table_poison);
}
