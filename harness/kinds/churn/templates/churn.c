static cl_mem *garbage;
static size_t garbage_count;

static void collect(void)
{
    while (garbage_count > 0)
        CHECK(clReleaseMemObject(garbage[--garbage_count]));
}

/* Before another attempt, it releases all temporaries. */
static cl_int try_round(cl_kernel kernel, cl_mem from, uint64_t round, cl_mem *to)
{
    cl_int code;
    cl_event done = NULL;
    *to = TRY(clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, &code));
    if (code == CL_SUCCESS)
        code = chain_step(queue, kernel, *to, from, random_mix(STREAM), round, NULL, &done);
#if PROMPT || HELD
    if (code == CL_SUCCESS) {
        TRY(clWaitForEvents(1, &done));
        code = failure_among(&done, 1);
    }
#endif
    if (done)
        CHECK(clReleaseEvent(done));
    if (code != CL_SUCCESS && *to)
        CHECK(clReleaseMemObject(*to));
    if (code != CL_SUCCESS)
        collect();
    return code;
}

static void reproduce(void)
{
#if HELD
    /* Temporaries are released when an allocation fails, or when HOLD bytes are held. */
    bool is_cpu = device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    uint64_t most_live = min_of(HOLD, is_cpu ? global_mem / 4 * 5 : global_mem + BYTES) / BYTES;
    size_t most_held = min_of(max_of(most_live, 2) - 1, ROUNDS);
#else
    size_t most_held = 1;
#endif
    NEED((garbage = calloc(most_held, sizeof *garbage)));
    cl_program program = build(source);
    cl_kernel kernel;
    CREATE(kernel, clCreateKernel, program, "multiply");
    cl_mem buffer = chain_input(), next;
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        RETRY(try_round(kernel, buffer, round, &next));
        garbage[garbage_count++] = buffer;
        if (garbage_count == most_held)
            collect();
        if (round % 8 == 0)
            RETRY(clFinish(queue));
        buffer = next;
    }
    chain_check(buffer, random_mix(STREAM), ROUNDS);
}
