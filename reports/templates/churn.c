/* A temporary is released when its work has ended (PROMPT), while that is queued (QUEUED), or when an
 * allocation fails or HOLD bytes are held (HELD). */
enum {
    PROMPT,
    QUEUED,
    HELD
};

static cl_mem *garbage;
static size_t garbage_count;

static void collect(void)
{
    while (garbage_count > 0)
        CHECK(clReleaseMemObject(garbage[--garbage_count]));
}

static cl_int try_round(cl_kernel kernel, cl_mem from, uint64_t round, cl_mem *to)
{
    cl_int code;
    cl_event done;
    *to = clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    code = chain_step(queue, kernel, *to, from, random_mix(STREAM), round, NULL,
                      RELEASE == QUEUED ? NULL : &done);
    if (code == CL_SUCCESS && RELEASE != QUEUED) {
        clWaitForEvents(1, &done);
        CHECK(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof code, &code, NULL));
        CHECK(clReleaseEvent(done));
    }
    if (code != CL_SUCCESS)
        CHECK(clReleaseMemObject(*to));
    return code;
}

static void reproduce(void)
{
    bool is_cpu = device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    uint64_t most_live = min_of(HOLD, is_cpu ? global_mem / 4 * 5 : global_mem + BYTES) / BYTES;
    size_t most_held = RELEASE == HELD ? min_of(max_of(most_live, 2) - 1, ROUNDS) : 1;
    if (!(garbage = calloc(most_held, sizeof *garbage)))
        cannot_run("out of host memory");

    cl_kernel kernel = kernel_of(build(source, ""), "multiply");
    cl_mem buffer = chain_input(), next;
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        cl_int code = try_round(kernel, buffer, round, &next);
        for (int retry = 0; retry < 3 && is_resource_error(code); retry++) {
            collect();
            CHECK(clFinish(queue));
            code = try_round(kernel, buffer, round, &next);
        }
        if (code != CL_SUCCESS)
            FAIL("round %" PRIu64 " gives error %d, with all earlier temporaries released", round, code);
        garbage[garbage_count++] = buffer;
        if (garbage_count == most_held)
            collect();
        if (round % 8 == 0)
            CHECK(clFinish(queue));
        buffer = next;
    }
    chain_check(buffer, random_mix(STREAM), ROUNDS);
}
