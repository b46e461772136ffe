enum {
    COPY_IF,
    PARTITION,
    UNIQUE
};

enum {
    HALF,
    FEW,
    MOST,
    RUNS,
    ALL,
    NONE
};

#define LIMIT from_rank(fields, TOP_BIT)

static uint64_t input_at(uint64_t i, uint64_t previous)
{
    uint64_t draw = random_at(~STREAM, KEEP == RUNS ? i / 1000 : i);
    int keep = KEEP == HALF || KEEP == RUNS ? draw % 2 == 0
               : KEEP == FEW                ? draw % 1000 == 0
               : KEEP == MOST               ? draw % 1000 != 0
                                            : KEEP == ALL;
    uint64_t rank = random_at(STREAM, i);
    if (OPERATION != UNIQUE)
        return from_rank(fields, keep ? rank & ~TOP_BIT : rank | TOP_BIT);
    if (!keep && i > 0)
        return previous;
    return from_rank(fields, from_rank(fields, rank) != previous ? rank : ~rank);
}

/* Checks the kept elements, or else the others, in the output from `to` on. Returns where they end. */
static uint64_t check_part(int kept, uint64_t to, const unsigned char *output, const cl_uint *positions)
{
    for (uint64_t i = 0, previous = 0; i < SIZE; i++) {
        uint64_t value = input_at(i, previous);
        int is_kept = OPERATION == UNIQUE ? i == 0 || value != previous : is_less(fields, value, LIMIT);
        previous = value;
        if (is_kept != kept)
            continue;
        expect("output", output, to, fields, value);
        if (INDEXED && positions[to] != i)
            FAIL("positions[%llu]: want %llu, got %u", (unsigned long long)to, (unsigned long long)i,
                 positions[to]);
        to++;
    }
    return to;
}

static void check_unused(const char *what, const void *bytes, uint64_t from, uint64_t element_size)
{
    for (uint64_t at = from * element_size; at < SIZE * element_size; at++)
        if (((const unsigned char *)bytes)[at] != POISON)
            FAIL("%s[%llu] was written, after the last one kept", what,
                 (unsigned long long)(at / element_size));
}

static void check_selection(cl_mem kept_count, cl_mem out, cl_mem out_positions)
{
    cl_uint *count = (cl_uint *)download(kept_count, sizeof(cl_uint));
    unsigned char *output = download(out, SIZE * ELEMENT_SIZE);
    cl_uint *positions = (cl_uint *)download(out_positions, INDEXED ? SIZE * sizeof(cl_uint) : 0);
    uint64_t end = check_part(1, 0, output, positions);
    if (*count != end)
        FAIL("the count: want %llu, got %u", (unsigned long long)end, *count);
    if (OPERATION == PARTITION)
        end = check_part(0, end, output, positions);
    check_unused("output", output, end, ELEMENT_SIZE);
    if (INDEXED)
        check_unused("positions", positions, end, sizeof(cl_uint));
    check_guards();
    free(count);
    free(output);
    free(positions);
}

/* Both kernels begin with the same arguments. */
static cl_kernel kernel_over(cl_program program, const char *name, cl_mem in, cl_mem ranks)
{
    cl_kernel kernel = kernel_for_group(program, name);
    cl_uint count = SIZE, unique = OPERATION == UNIQUE;
    unsigned char limit[ELEMENT_SIZE];
    store(fields, LIMIT, limit);
    ARG(kernel, 0, in);
    ARG(kernel, 1, count);
    CHECK(clSetKernelArg(kernel, 2, sizeof limit, limit));
    ARG(kernel, 3, unique);
    ARG(kernel, 4, ranks);
    return kernel;
}

static void reproduce(void)
{
    unsigned char *input = poisoned(SIZE * ELEMENT_SIZE);
    for (uint64_t i = 0, value = 0; i < SIZE; i++) {
        value = input_at(i, value);
        store(fields, value, input + i * ELEMENT_SIZE);
    }
    cl_program program = build(select_source, select_options);
    build_scan();
    cl_mem in = upload(input, SIZE * ELEMENT_SIZE);
    cl_mem ranks = poisoned_buffer(SIZE * sizeof(cl_uint));
    cl_mem out = poisoned_buffer(SIZE * ELEMENT_SIZE);
    cl_mem positions = poisoned_buffer(INDEXED ? SIZE * sizeof(cl_uint) : 0);
    cl_uint zero = 0, partition = OPERATION == PARTITION, indexed = INDEXED;

    launch_at_least(kernel_over(program, "mark", in, ranks), SIZE);
    cl_mem kept_count = enqueue_scan(ranks, poisoned_buffer(0), SIZE, ranks, &zero, &zero, 0);
    cl_kernel scatter = kernel_over(program, "scatter", in, ranks);
    ARG(scatter, 5, kept_count);
    ARG(scatter, 6, partition);
    ARG(scatter, 7, indexed);
    ARG(scatter, 8, out);
    ARG(scatter, 9, positions);
    launch_at_least(scatter, SIZE);
    check_selection(kept_count, out, positions);
}
