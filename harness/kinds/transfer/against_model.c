#include "device/recorder.h"
#include "kinds/transfer/experiments.h"
#include "testlib/mismatch.h"
#include "testlib/pattern_data.h"

#include <string.h>

/* A buffer, or the host's memory, beside what it must hold. The spaces lie within these. */
struct store {
    const char *name;
    struct buffer *buffer; /* NULL for the host's */
    uint8_t *model;
    size_t size;
};

struct stage {
    struct test *test;
    const struct transfer_params *params;
    struct store stores[SPACE_COUNT];
    size_t store_count;
    uint8_t *host;     /* the host's store, as the driver sees it */
    uint8_t *readback; /* for any of the others */
    struct buffer *buffers[SPACE_COUNT];
    uint8_t *models[SPACE_COUNT];
};

enum {
    HOST_MARGIN = 64
};

static struct store *add_store(struct stage *stage, const char *name, size_t size)
{
    struct store *store = &stage->stores[stage->store_count++];

    *store =
        (struct store){.name = name, .model = arena_alloc(test_arena(stage->test), size, 1), .size = size};
    pattern_generate(pattern_origin(stage->params->recipe.stream, stage->store_count), 0, size, store->model);
    return store;
}

static struct store *add_buffer(struct stage *stage, const char *name, size_t size)
{
    struct test *test = stage->test;
    struct store *store = add_store(stage, name, size);
    cl_mem_flags flags = stage->params->flags;

    store->buffer =
        buffer_create(test, flags, size, flags & CL_MEM_USE_HOST_PTR ? test_host_memory(test, size) : NULL);
    buffer_write(test, store->buffer, 0, size, store->model, NULL);
    return store;
}

static void place_space(struct stage *stage, enum space space, const struct store *store, size_t origin)
{
    stage->models[space] = store->model + origin;
    stage->buffers[space] =
        stage->params->target == TARGET_BUFFER
            ? store->buffer
            : buffer_create_sub(stage->test, store->buffer, 0, origin, stage->params->recipe.size);
}

/* A sub-buffer starts at an odd multiple of the alignment, with its parent's bytes on both sides. */
static bool set_up(struct stage *stage)
{
    size_t size = stage->params->recipe.size;
    size_t align = max_u64(test_device(stage->test)->align_bits / 8, 1);
    size_t margin = stage->params->target == TARGET_BUFFER ? 0 : 3 * align;
    size_t second = margin + round_up(size, align);
    bool siblings = stage->params->target == TARGET_SIBLINGS;
    size_t parent_size = (siblings ? second : margin) + size + margin;

    if (parent_size > test_device(stage->test)->max_alloc) {
        test_skip(stage->test, "the device's largest buffer is %s",
                  show_bytes(test_device(stage->test)->max_alloc).text);
        return false;
    }
    stage->models[SPACE_HOST] =
        add_store(stage, "the host's memory", HOST_MARGIN + size + HOST_MARGIN)->model + HOST_MARGIN;
    stage->host = test_host_memory(stage->test, stage->stores[0].size);
    stage->readback = test_host_memory(stage->test, parent_size);

    const struct store *first = add_buffer(stage, margin ? "the parent buffer" : "the buffer", parent_size);
    place_space(stage, SPACE_BUFFER, first, margin);
    if (siblings)
        place_space(stage, SPACE_OTHER_BUFFER, first, second);
    else
        place_space(stage, SPACE_OTHER_BUFFER, add_buffer(stage, "the second buffer", parent_size), margin);
    return true;
}

static void make_map(struct stage *stage, const struct move *move, uint8_t *host, const struct order *order)
{
    struct test *test = stage->test;
    struct buffer *buffer = stage->buffers[SPACE_BUFFER];
    bool reads = move->call == CALL_MAP_READ;
    cl_map_flags for_writing = move->call == CALL_MAP_WRITE ? CL_MAP_WRITE : CL_MAP_WRITE_INVALIDATE_REGION;
    size_t size = move->region[0];
    uint8_t *mapped = buffer_map(test, buffer, reads ? CL_MAP_READ : for_writing,
                                 (reads ? move->from : move->to).origin[0], size, order);

    if (!move->blocking)
        test_finish(test);
    if (!test_ok(test))
        return;
    /* What the host makes of wrong bytes would be wrong in a reproducer on any driver, so that one ends here.
     */
    const uint8_t *model = stage->models[SPACE_BUFFER] + (reads ? move->from : move->to).origin[0];
    if ((reads || move->call == CALL_MAP_WRITE) && recorder_is_on(test) && memcmp(mapped, model, size) != 0) {
        recorder_expect(test, mapped, model, size, 1);
        test_observe(test, SYMPTOM_WRONG_DATA, test_rule(test), "a mapping does not hold the buffer's bytes");
    }
    if (reads)
        memcpy(host + move->to.origin[0], mapped, size);
    for (size_t at = 0; !reads && at < size; at++)
        mapped[at] = host[move->from.origin[0] + at] ^ (move->call == CALL_MAP_WRITE ? mapped[at] : 0);
    recorder_store(test, reads ? host + move->to.origin[0] : mapped, size);
    buffer_unmap(test, buffer, mapped, NULL);
}

/* The pattern is the application's again as soon as the call returns. */
static void make_fill(struct stage *stage, const struct move *move, const uint8_t *host)
{
    uint8_t *pattern = stage->readback;

    recorder_store(stage->test, memcpy(pattern, host, move->pattern_size), move->pattern_size);
    buffer_fill(stage->test, stage->buffers[SPACE_BUFFER], pattern, move->pattern_size, move->to.origin[0],
                move->region[0], NULL);
    recorder_store(stage->test, memset(pattern, 0, move->pattern_size), move->pattern_size);
}

static void make_move(struct stage *stage, const struct move *move)
{
    struct test *test = stage->test;
    struct buffer *from = stage->buffers[move->from_space];
    struct buffer *to = stage->buffers[move->to_space];
    size_t from_offset = move->from.origin[0];
    size_t to_offset = move->to.origin[0];
    uint8_t *host = stage->host + HOST_MARGIN;
    const struct order order = {.nonblocking = !move->blocking};

    switch (move->call) {
    case CALL_WRITE:
        buffer_write(test, to, to_offset, move->region[0], host + from_offset, &order);
        break;
    case CALL_READ:
        buffer_read(test, from, from_offset, move->region[0], host + to_offset, &order);
        break;
    case CALL_COPY:
    case CALL_COPY_WITHIN:
        buffer_copy(test, from, to, from_offset, to_offset, move->region[0], NULL);
        break;
    case CALL_FILL:
        make_fill(stage, move, host);
        break;
    case CALL_WRITE_RECT:
        buffer_write_rect(test, to, &move->to, &move->from, move->region, host, &order);
        break;
    case CALL_READ_RECT:
        buffer_read_rect(test, from, &move->from, &move->to, move->region, host, &order);
        break;
    case CALL_COPY_RECT:
    case CALL_COPY_RECT_WITHIN:
        buffer_copy_rect(test, from, to, &move->from, &move->to, move->region, NULL);
        break;
    default:
        make_map(stage, move, host, &order);
    }
    if (!move->blocking)
        test_finish(test);
}

/* Whole stores are read from offset 0, so a mistake in the moves' addressing cannot cancel itself out. */
static void check_store(struct stage *stage, const struct store *store)
{
    struct mismatch mismatch = {
        .element = element_named("uchar"), .total = store->size, .name = store->name, .test = stage->test};

    if (store->buffer) {
        memset(stage->readback, 0, store->size);
        buffer_read(stage->test, store->buffer, 0, store->size, stage->readback, NULL);
    }
    if (!test_ok(stage->test))
        return;
    mismatch_compare(&mismatch, 0, store->size, store->model, store->buffer ? stage->readback : stage->host);
    mismatch_report(stage->test, &mismatch, test_rule(stage->test));
}

static void describe_side(struct test *test, const char *name, const struct rect *side)
{
    test_detail(test, "%s origin (%zu, %zu, %zu), row pitch %zu, slice pitch %zu", name, side->origin[0],
                side->origin[1], side->origin[2], side->row_pitch, side->slice_pitch);
}

static void describe_move(const struct stage *stage, const struct move *move, uint64_t round)
{
    struct test *test = stage->test;
    const char *name = transfer_call_names[move->call];

    test_measure(test, "moves", (double)(round + 1), "calls");
    if (call_is_rect(move->call)) {
        test_detail(test, "move %" PRIu64 ": %s of %zu x %zu x %zu bytes", round + 1, name, move->region[0],
                    move->region[1], move->region[2]);
        describe_side(test, "from", &move->from);
        describe_side(test, "to", &move->to);
    } else if (move->call == CALL_FILL) {
        test_detail(test, "move %" PRIu64 ": fill of %zu bytes at offset %zu, with a pattern of %zu",
                    round + 1, move->region[0], move->to.origin[0], move->pattern_size);
    } else {
        test_detail(test, "move %" PRIu64 ": %s of %zu bytes from offset %zu to offset %zu", round + 1, name,
                    move->region[0], move->from.origin[0], move->to.origin[0]);
    }
    if (stage->params->target != TARGET_BUFFER)
        test_detail(test, "the sub-buffer starts at byte %td of its parent",
                    stage->models[SPACE_BUFFER] - stage->stores[1].model);
}

static void run_round(struct stage *stage, uint64_t round)
{
    const struct move_recipe *recipe = &stage->params->recipe;
    struct move move = move_draw(recipe, round);
    const struct store *host = &stage->stores[0];

    pattern_generate(pattern_origin(recipe->stream, SPACE_COUNT + 1 + round), 0, host->size, host->model);
    recorder_store(stage->test, memcpy(stage->host, host->model, host->size), host->size);
    make_move(stage, &move);
    move_model(&move, stage->models);
    /* The host's comes first: a blocking call must be done without any further one. */
    for (size_t k = 0; k < stage->store_count; k++)
        check_store(stage, &stage->stores[k]);
    if (!test_ok(stage->test))
        describe_move(stage, &move, round);
}

void transfer_against_model(struct test *test, const struct transfer_params *params)
{
    struct stage stage = {.test = test, .params = params};

    if (!set_up(&stage))
        return;
    for (uint64_t round = 0; round < params->rounds && test_ok(test); round++)
        run_round(&stage, round);
}
