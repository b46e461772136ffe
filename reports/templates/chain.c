/* Each round multiplies the last round's buffer into a new one. After round r, element i is
 * (-1)^r * input[i] + offset(r), exactly, so a fault in any round shows in the last. */
#define BYTES (SIZE * sizeof(float))

static float whole_number(uint64_t stream, uint64_t index)
{
    return random32_at(stream, index) >> 10;
}

static float offset_of(uint64_t offsets, uint64_t round)
{
    return round ? whole_number(offsets, round) : 0;
}

static float *host_floats(void)
{
    float *values = calloc(SIZE, sizeof(float));
    if (!values)
        cannot_run("out of host memory");
    return values;
}

static cl_mem chain_input(void)
{
    float *values = host_floats();
    for (uint64_t i = 0; i < SIZE; i++)
        values[i] = whole_number(STREAM, i);
    cl_mem buffer = buffer_of(BYTES);
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, BYTES, values, 0, NULL, NULL));
    CHECK(clFinish(queue));
    free(values);
    return buffer;
}

/* Enqueues one round, after the event `before` unless that is NULL. */
static cl_int chain_step(cl_command_queue on, cl_kernel kernel, cl_mem to, cl_mem from, uint64_t offsets,
                         uint64_t round, cl_event before, cl_event *done)
{
    float factor = -1, term = offset_of(offsets, round) + offset_of(offsets, round - 1);
    size_t global = SIZE;
    ARG(kernel, 0, to);
    ARG(kernel, 1, from);
    ARG(kernel, 2, factor);
    ARG(kernel, 3, term);
    return clEnqueueNDRangeKernel(on, kernel, 1, NULL, &global, NULL, before != NULL, before ? &before : NULL,
                                  done);
}

static void chain_check(cl_mem buffer, uint64_t offsets, uint64_t round)
{
    float *got = host_floats();
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, got, 0, NULL, NULL));
    for (uint64_t i = 0; i < SIZE; i++) {
        float wanted = (round % 2 ? -1 : 1) * whole_number(STREAM, i) + offset_of(offsets, round);
        if (got[i] != wanted)
            FAIL("after %" PRIu64 " rounds, element %" PRIu64 " is %.9g, not %.9g", round, i, got[i], wanted);
    }
    free(got);
}
