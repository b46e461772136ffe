enum call {
    WRITE,
    READ,
    COPY,
    FILL,
    MAP_READ,
    MAP_WRITE, /* XORs the host's bytes into the mapping */
    MAP_INVALIDATE,
    WRITE_RECT,
    READ_RECT,
    COPY_RECT
};

enum space {
    HOST,
    BUFFER,
    OTHER_BUFFER
};

struct side {
    size_t origin[3], row_pitch, slice_pitch;
};

/* The last move is the one that failed. A linear call uses only origin[0] and region[0]. */
static const struct move {
    enum call call;
    enum space from_space, to_space;
    struct side from, to;
    size_t region[3], pattern_size;
    cl_bool blocking;
} moves[] = {MOVES};

/* Each space lies within a store, of which the host keeps a model. */
static struct {
    cl_mem buffer;
    unsigned char *model;
    size_t size;
} stores[3];
static cl_mem buffers[3];
static unsigned char *models[3], *host_store, *host;

static unsigned char *random_bytes(size_t size, uint64_t seed)
{
    void *memory;
    if (posix_memalign(&memory, 4096, size) != 0)
        cannot_run("out of host memory");
    for (size_t at = 0; at < size; at++)
        ((unsigned char *)memory)[at] = random_at(seed << 40, at);
    return memory;
}

static void add_buffer(enum space space, size_t size)
{
    cl_int code;
    stores[space].size = size;
    stores[space].model = random_bytes(size, space);
    stores[space].buffer = clCreateBuffer(context, FLAGS, size,
                                          FLAGS & CL_MEM_USE_HOST_PTR ? random_bytes(size, 0) : NULL, &code);
    CHECK(code);
    CHECK(clEnqueueWriteBuffer(queue, stores[space].buffer, CL_TRUE, 0, size, stores[space].model, 0, NULL,
                               NULL));
}

static void place_space(enum space space, enum space store, size_t origin)
{
    cl_buffer_region region = {origin, SIZE};
    cl_int code = CL_SUCCESS;
    models[space] = stores[store].model + origin;
    buffers[space] = stores[store].buffer;
    if (SUB_BUFFERS)
        buffers[space] = clCreateSubBuffer(buffers[space], 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    CHECK(code);
}

static cl_int make_map(const struct move *move, cl_map_flags flags, size_t offset)
{
    cl_int code;
    unsigned char *mapped = clEnqueueMapBuffer(queue, buffers[BUFFER], move->blocking, flags, offset,
                                               move->region[0], 0, NULL, NULL, &code);
    CHECK(code);
    if (!move->blocking)
        CHECK(clFinish(queue));
    for (size_t at = 0; at < move->region[0]; at++) {
        if (move->call == MAP_READ)
            host[move->to.origin[0] + at] = mapped[at];
        else
            mapped[at] = host[move->from.origin[0] + at] ^ (move->call == MAP_WRITE ? mapped[at] : 0);
    }
    return clEnqueueUnmapMemObject(queue, buffers[BUFFER], mapped, 0, NULL, NULL);
}

static cl_int make_fill(const struct move *move)
{
    static unsigned char bytes[128];
    memcpy(bytes, host, sizeof bytes);
    cl_int code = clEnqueueFillBuffer(queue, buffers[BUFFER], bytes, move->pattern_size, move->to.origin[0],
                                      move->region[0], 0, NULL, NULL);
    memset(bytes, 0, sizeof bytes); /* the pattern is the application's again */
    return code;
}

static cl_int make_move(const struct move *move)
{
    cl_mem source = buffers[move->from_space], target = buffers[move->to_space];
    const struct side from = move->from, to = move->to;
    size_t length = move->region[0];

    switch (move->call) {
    case WRITE:
        return clEnqueueWriteBuffer(queue, target, move->blocking, to.origin[0], length,
                                    host + from.origin[0], 0, NULL, NULL);
    case READ:
        return clEnqueueReadBuffer(queue, source, move->blocking, from.origin[0], length, host + to.origin[0],
                                   0, NULL, NULL);
    case COPY:
        return clEnqueueCopyBuffer(queue, source, target, from.origin[0], to.origin[0], length, 0, NULL,
                                   NULL);
    case FILL:
        return make_fill(move);
    case MAP_READ:
        return make_map(move, CL_MAP_READ, from.origin[0]);
    case MAP_WRITE:
        return make_map(move, CL_MAP_WRITE, to.origin[0]);
    case MAP_INVALIDATE:
        return make_map(move, CL_MAP_WRITE_INVALIDATE_REGION, to.origin[0]);
    case WRITE_RECT:
        return clEnqueueWriteBufferRect(queue, target, move->blocking, to.origin, from.origin, move->region,
                                        to.row_pitch, to.slice_pitch, from.row_pitch, from.slice_pitch, host,
                                        0, NULL, NULL);
    case READ_RECT:
        return clEnqueueReadBufferRect(queue, source, move->blocking, from.origin, to.origin, move->region,
                                       from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch, host,
                                       0, NULL, NULL);
    default:
        return clEnqueueCopyBufferRect(queue, source, target, from.origin, to.origin, move->region,
                                       from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch, 0,
                                       NULL, NULL);
    }
}

static size_t row_start(struct side side, const size_t region[3], size_t y, size_t z)
{
    size_t row_pitch = side.row_pitch ? side.row_pitch : region[0];
    size_t slice_pitch = side.slice_pitch ? side.slice_pitch : region[1] * row_pitch;
    return (side.origin[2] + z) * slice_pitch + (side.origin[1] + y) * row_pitch + side.origin[0];
}

static void model_move(const struct move *move)
{
    for (size_t row = 0; row < move->region[1] * move->region[2]; row++) {
        size_t y = row % move->region[1], z = row / move->region[1];
        unsigned char *from = models[move->from_space] + row_start(move->from, move->region, y, z);
        unsigned char *to = models[move->to_space] + row_start(move->to, move->region, y, z);
        for (size_t x = 0; x < move->region[0]; x++)
            to[x] =
                from[move->call == FILL ? x % move->pattern_size : x] ^ (move->call == MAP_WRITE ? to[x] : 0);
    }
}

static void check_store(enum space store, size_t number)
{
    static const char *const names[] = {"the host's memory", "the buffer", "the second buffer"};
    unsigned char *got = store == HOST ? host_store : random_bytes(stores[store].size, 0);

    if (store != HOST)
        CHECK(clEnqueueReadBuffer(queue, stores[store].buffer, CL_TRUE, 0, stores[store].size, got, 0, NULL,
                                  NULL));
    for (size_t at = 0; at < stores[store].size; at++)
        if (got[at] != stores[store].model[at])
            FAIL("after move %zu, byte %zu of %s is %u, not %u", number, at, names[store], got[at],
                 stores[store].model[at]);
    free(got);
}

static void reproduce(void)
{
    size_t margin = SUB_BUFFERS ? 3 * align : 0, second = margin + (SIZE + align - 1) / align * align;

    add_buffer(BUFFER, (ONE_PARENT ? second : margin) + SIZE + margin);
    if (!ONE_PARENT)
        add_buffer(OTHER_BUFFER, stores[BUFFER].size);
    place_space(BUFFER, BUFFER, margin);
    place_space(OTHER_BUFFER, ONE_PARENT ? BUFFER : OTHER_BUFFER, ONE_PARENT ? second : margin);
    stores[HOST].size = 64 + SIZE + 64;

    for (size_t k = 0; k < sizeof moves / sizeof moves[0]; k++) {
        stores[HOST].model = random_bytes(stores[HOST].size, 3 + k);
        host_store = random_bytes(stores[HOST].size, 3 + k);
        models[HOST] = stores[HOST].model + 64;
        host = host_store + 64;
        CHECK(make_move(&moves[k]));
        if (!moves[k].blocking)
            CHECK(clFinish(queue));
        model_move(&moves[k]);
        for (enum space store = HOST; store <= OTHER_BUFFER && stores[store].size; store++)
            check_store(store, k + 1);
        free(stores[HOST].model);
    }
}
