enum {
    ADD,
    MIN,
    MAX,
    AFFINE
};

enum {
    NONE,
    TINY,
    MEDIUM,
    LONG,
    BOUNDARIES
};

#define FIELD_COUNT (sizeof fields / sizeof *fields)

static uint64_t wrap(const struct field *field, uint64_t bits)
{
    return from_top_bits(field, bits << (64 - bits_of(field)));
}

static uint64_t combine(const struct field *field, uint64_t a, uint64_t b)
{
    if (OPERATOR == ADD)
        return field->kind == FLOAT ? a + b : wrap(field, a + b);
    if (OPERATOR != AFFINE)
        return is_less(field, a, b) == (OPERATOR == MIN) ? a : b;
    /* The halves of a number are the factor and the offset of a map: apply a, then b. */
    unsigned half = bits_of(field) / 2;
    uint64_t low = (UINT64_C(1) << half) - 1;
    return wrap(field, (a >> half) * (b >> half) << half | ((a * (b >> half) + b) & low));
}

static uint64_t neutral_of(const struct field *field)
{
    if (OPERATOR == ADD)
        return 0;
    if (OPERATOR == AFFINE)
        return UINT64_C(1) << bits_of(field) / 2;
    if (field->kind == FLOAT)
        return OPERATOR == MIN ? ~TOP_BIT : TOP_BIT;
    return from_rank(field, OPERATOR == MIN ? UINT64_MAX : 0);
}

static uint64_t initial_of(const struct field *field)
{
    return HAS_INITIAL ? wrap(field, INITIAL) : neutral_of(field);
}

static uint64_t input_at(const struct field *field, uint64_t i)
{
    uint64_t stream = STREAM + (uint64_t)(field - fields) * UINT64_C(0x0123456789ABCDEF);
    if (OPERATOR == MIN || OPERATOR == MAX) {
        /* Random below a slowly rising ceiling, so that the running extreme keeps changing. */
        unsigned logarithm = 63 - (unsigned)__builtin_clzll(i + 1);
        uint64_t ceiling = (uint64_t)(logarithm + 24) << 58 | (i + 1) << (63 - logarithm) << 1 >> 6;
        uint64_t rank = (random_at(stream, i) >> 32) * (ceiling >> 32);
        return from_rank(field, OPERATOR == MIN ? ~rank : rank);
    }
    if (field->kind == FLOAT) {
        /* Differences of neighbours, so that every sum stays small and exact. */
        unsigned spare = field->size == 4 ? 54 : 26;
        return (random_at(stream, i + 1) >> spare) - (random_at(stream, i) >> spare);
    }
    uint64_t bits = field->size == 8 ? random_at(stream, i) : random32_at(stream, i);
    return wrap(field, OPERATOR == AFFINE ? bits | neutral_of(field) : bits);
}

static int starts_segment(uint64_t i)
{
    if (SEGMENTS == BOUNDARIES)
        return (i + 1) / SPAN % 4 < 3 && (i + 1) % SPAN == (i + 1) / SPAN % 4;
    if (SEGMENTS == LONG)
        return i % 40009 == random_at(~STREAM, i / 40009) % 40009;
    return SEGMENTED && random_at(~STREAM, i) % (SEGMENTS == TINY ? 3 : 300) == 0;
}

static void check_field(const struct field *field, const unsigned char *output, const unsigned char *total)
{
    uint64_t running = neutral_of(field);
    for (uint64_t i = 0; i < SIZE; i++) {
        uint64_t before = starts_segment(i) ? neutral_of(field) : running;
        running = combine(field, before, input_at(field, i));
        expect("output", output, i, field, combine(field, initial_of(field), INCLUSIVE ? running : before));
    }
    expect("grand total", total, 0, field, running);
}

static void reproduce(void)
{
    uint64_t head_count = SEGMENTED ? SIZE : 0;
    unsigned char *input = poisoned(SIZE * ELEMENT_SIZE), *heads = poisoned(head_count);
    unsigned char initial[ELEMENT_SIZE] = {0}, neutral[ELEMENT_SIZE] = {0};
    for (const struct field *field = fields; field < fields + FIELD_COUNT; field++) {
        store(field, initial_of(field), initial);
        store(field, neutral_of(field), neutral);
        for (uint64_t i = 0; i < SIZE; i++)
            store(field, input_at(field, i), input + i * ELEMENT_SIZE);
    }
    for (uint64_t i = 0; i < head_count; i++)
        heads[i] = (unsigned char)starts_segment(i);

    build_scan();
    cl_mem in = upload(input, SIZE * ELEMENT_SIZE);
    cl_mem out = IN_PLACE ? in : poisoned_buffer(SIZE * ELEMENT_SIZE);
    cl_mem grand_total = enqueue_scan(in, upload(heads, head_count), SIZE, out, initial, neutral, INCLUSIVE);

    unsigned char *output = download(out, SIZE * ELEMENT_SIZE), *total = download(grand_total, ELEMENT_SIZE);
    for (const struct field *field = fields; field < fields + FIELD_COUNT; field++)
        check_field(field, output, total);
    check_guards();
    free(output);
    free(total);
}
