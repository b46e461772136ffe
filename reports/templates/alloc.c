enum {
    BY_FILL = BY_COPY + 1,
    AT_CREATION
};

/* In each pass all buffers are written, and then all are checked. */
static const struct pass {
    int write, read;
} passes[] = PASSES;

static struct block {
    cl_mem buffer;
    uint64_t size;
    unsigned char *host;
} * blocks;
static unsigned block_count;

/* The first bytes of the buffer's own data, as many as divide its size. */
static size_t fill_pattern(unsigned tag, unsigned char bytes[128])
{
    size_t period = 128;
    while (blocks[tag].size % period != 0)
        period /= 2;
    pattern_generate(tag, 0, period, bytes);
    return period;
}

static void write_block(unsigned tag, struct pass pass)
{
    struct block *block = &blocks[tag];
    unsigned char bytes[128];

    if (pass.write == BY_FILL)
        CHECK(pattern_await(clEnqueueFillBuffer(queue, block->buffer, bytes, fill_pattern(tag, bytes), 0,
                                                block->size, 0, NULL, &pattern.event)));
    else if (pass.write != AT_CREATION)
        CHECK(pattern_write(block->buffer, block->size, tag, pass.write));
}

static void check_block(unsigned tag, struct pass pass)
{
    static unsigned char got[1 << 20];
    struct block *block = &blocks[tag];
    unsigned char bytes[128];
    size_t period = fill_pattern(tag, bytes);

    if (pass.write != BY_FILL)
        CHECK(pattern_check(block->buffer, block->size, tag, pass.read));
    for (uint64_t at = 0; pass.write == BY_FILL && at < block->size; at++) {
        if (at % sizeof got == 0)
            CHECK(clEnqueueReadBuffer(queue, block->buffer, CL_TRUE, at, min_of(sizeof got, block->size - at),
                                      got, 0, NULL, NULL));
        if (got[at % sizeof got] != bytes[at & (period - 1)])
            FAIL("byte %llu of buffer %u was not filled", (unsigned long long)at, tag);
    }
}

static void add_block(uint64_t size)
{
    unsigned tag = block_count++;
    struct block *block = &blocks[tag];
    cl_int code;

    block->size = size;
    if (HOST_POINTER) {
        void *memory;
        if (posix_memalign(&memory, 4096, size + MISALIGNMENT) != 0)
            cannot_run("out of host memory");
        block->host = (unsigned char *)memory + MISALIGNMENT;
        pattern_generate(tag, 0, size, block->host);
    }
    block->buffer = clCreateBuffer(context, FLAGS, size, block->host, &code);
    if (code != CL_SUCCESS)
        FAIL("clCreateBuffer of %llu bytes returned %d for buffer %u", (unsigned long long)size, code, tag);
    if (FLAGS & CL_MEM_COPY_HOST_PTR) /* the driver has its copy now */
        memset(block->host, 0x5C, size);
    write_block(tag, passes[0]);
}

/* Releases every other buffer, and asks for their memory back in ever larger ones. */
static void fragment(void)
{
    uint64_t freed = 0;
    for (unsigned tag = 1; tag < block_count; tag += 2, freed += SIZE) {
        CHECK(clReleaseMemObject(blocks[tag].buffer));
        blocks[tag].buffer = NULL;
    }
    for (uint64_t size = SIZE; freed > 0; freed -= size) {
        size = min_of(min_of(2 * size, max_alloc), freed);
        add_block(size);
    }
}

static void check_flags(unsigned tag, struct pass last)
{
    struct block *block = &blocks[tag];
    int mappable = !(FLAGS & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) && last.write != BY_FILL;
    size_t size;
    cl_mem_flags flags;
    void *host;
    cl_int code;

    CHECK(clGetMemObjectInfo(block->buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    CHECK(clGetMemObjectInfo(block->buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    CHECK(clGetMemObjectInfo(block->buffer, CL_MEM_HOST_PTR, sizeof host, &host, NULL));
    if (size < block->size || (flags | CL_MEM_READ_WRITE) != (FLAGS | CL_MEM_READ_WRITE))
        FAIL("the buffer reports size %zu and flags 0x%llx", size, (unsigned long long)flags);
    if (FLAGS & CL_MEM_USE_HOST_PTR && host != block->host)
        FAIL("the buffer reports the host pointer %p, not %p", host, (void *)block->host);
    for (size_t at = 0; FLAGS & CL_MEM_USE_HOST_PTR && mappable && at < min_of(2, block->size); at++) {
        host = clEnqueueMapBuffer(queue, block->buffer, CL_TRUE, CL_MAP_READ, at, block->size - at, 0, NULL,
                                  NULL, &code);
        CHECK(code);
        if (host != block->host + at)
            FAIL("a map at offset %zu does not point there in the host's memory", at);
        pattern_compare(tag, at, block->size - at, host);
        CHECK(clEnqueueUnmapMemObject(queue, block->buffer, host, 0, NULL, NULL));
    }
    if (FLAGS & CL_MEM_ALLOC_HOST_PTR && mappable)
        CHECK(pattern_check(block->buffer, block->size, tag, BY_MAP));
    for (size_t at = 0; FLAGS & CL_MEM_COPY_HOST_PTR && at < block->size; at++)
        if (block->host[at] != 0x5C)
            FAIL("writing the buffer changed the host memory that it was copied from");
}

static void for_each_block(void (*action)(unsigned tag, struct pass pass), struct pass pass)
{
    for (unsigned tag = 0; tag < block_count; tag++)
        if (blocks[tag].buffer)
            action(tag, pass);
}

static void reproduce(void)
{
    size_t pass_count = sizeof passes / sizeof passes[0];

    if (SIZE > max_alloc)
        cannot_run("the device's largest buffer is too small");
    blocks = calloc(2 * COUNT, sizeof *blocks);
    pattern_open(PIECE, USES_KERNELS, USES_COPIES);
    while (block_count < COUNT)
        add_block(SIZE);
    if (FRAGMENT)
        fragment();
    for_each_block(check_block, passes[0]);
    for (size_t k = 1; k < pass_count; k++) {
        pattern_renew();
        for_each_block(write_block, passes[k]);
        for_each_block(check_block, passes[k]);
    }
    for_each_block(check_flags, passes[pass_count - 1]);
}
