/* Each round multiplies the last round's buffer into a new one. After round r, element i is
 * (-1)^r * input[i] + OFFSET(r), exactly, so a fault in any round shows in the last. */
#define BYTES (SIZE * sizeof(float))
#define WHOLE_NUMBER(stream, index) ((float)(random32_at(stream, index) >> 10))
#define OFFSET(offsets, round) ((round) ? WHOLE_NUMBER(offsets, round) : 0)

static cl_mem chain_input(void)
{
    float *values = calloc(1, BYTES);
    NEED(values && BYTES <= max_alloc);
    for (uint64_t i = 0; i < SIZE; i++)
        values[i] = WHOLE_NUMBER(STREAM, i);
    cl_mem buffer;
    CREATE(buffer, clCreateBuffer, context, CL_MEM_READ_WRITE, BYTES, NULL);
    RETRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, BYTES, values, 0, NULL, NULL));
    RETRY(clFinish(queue));
    free(values);
    return buffer;
}

/* Enqueues one round, after the event `before` unless that is NULL. */
static cl_int chain_step(cl_command_queue on, cl_kernel kernel, cl_mem to, cl_mem from, uint64_t offsets,
                         uint64_t round, cl_event before, cl_event *done)
{
    float factor = -1, term = OFFSET(offsets, round) + OFFSET(offsets, round - 1);
    size_t global = SIZE;
    ARG(kernel, 0, to), ARG(kernel, 1, from), ARG(kernel, 2, factor), ARG(kernel, 3, term);
    return TRY(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &global, NULL, before != NULL,
                                      before ? &before : NULL, done));
}

static void chain_check(cl_mem buffer, uint64_t offsets, uint64_t round)
{
    float *got = calloc(1, BYTES);
    NEED(got);
    RETRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, got, 0, NULL, NULL));
    for (uint64_t i = 0; i < SIZE; i++) {
        float wanted = (round % 2 ? -1 : 1) * WHOLE_NUMBER(STREAM, i) + OFFSET(offsets, round);
        EXPECT(got[i] == wanted, "element %" PRIu64 " is %.9g, not %.9g", i, got[i], wanted);
    }
    free(got);
}
