#include "testlib/sort/run.h"

#include "base/random.h"
#include "device/kernel.h"
#include "device/recorder.h"
#include "testlib/rounds.h"
#include "testlib/sort/check.h"
#include "testlib/sort/launches.h"
#include "testlib/sort/oracle.h"
#include "testlib/sort/workload.h"
#include "testlib/stream.h"

#include <stdlib.h>

struct sort {
    struct sort_params params;
    struct sort_layout layout;
    struct sort_launches launches;
    struct kernel *kernels[SORT_MOST_KERNELS];
    struct sort_buffers places[SORT_PLACE_COUNT];
    struct buffer *table;
    struct buffer *launch_count;
    uint64_t input_hash;
};

static bool can_run(struct test *test, const struct sort *sort)
{
    struct strbuf reason = {0};
    if (!sort_bits_are_valid(&sort->params, &reason))
        test_mistake(test, "%s", strbuf_text(&reason));
    else if (!sort_fits(&sort->params, &sort->layout, test_device(test), &reason))
        test_skip(test, "%s", strbuf_text(&reason));
    strbuf_release(&reason);
    return test_ok(test);
}

/* Builds the kernels, and lays the sort out again within their own limit. */
static void create_kernels(struct test *test, struct sort *sort)
{
    struct arena arena = {0};
    struct program_source source = {program_text(&arena, sort->layout.files), sort->layout.options, false};
    struct program *program = program_build(test, &source);
    arena_release(&arena);

    uint64_t limit = UINT64_MAX;
    for (size_t i = 0; sort->layout.kernels[i] != NULL; i++) {
        sort->kernels[i] = kernel_create(test, program, sort->layout.kernels[i]);
        limit = min_u64(limit, kernel_max_group(test, sort->kernels[i]));
    }
    uint64_t group = sort->layout.group;
    sort->layout = sort_layout_of(&sort->params, test_device(test), limit);
    if (test_ok(test) && sort->layout.group != group)
        test_measure(test, "kernel_work_group_size", (double)limit, "work-items");
}

static void create_buffers(struct test *test, struct sort *sort)
{
    const struct sort_layout *layout = &sort->layout;
    size_t places = sort_needs_scratch(layout) ? SORT_PLACE_COUNT : SORT_SCRATCH;
    for (size_t place = 0; place < places; place++) {
        struct buffer *(*create)(struct test *, uint64_t) =
            place == SORT_INPUT ? guarded_buffer : poisoned_buffer;
        sort->places[place].keys = create(test, layout->key_bytes);
        if (sort->params.pairs)
            sort->places[place].values = create(test, layout->value_bytes);
    }
    if (layout->table_bytes > 0)
        sort->table = poisoned_buffer(test, layout->table_bytes);
    sort->launch_count = buffer_create(test, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL);
}

static void each_guarded_buffer(struct test *test, const struct sort *sort,
                                void (*visit)(struct test *test, struct buffer *buffer, const char *name))
{
    const struct {
        struct buffer *buffer;
        const char *name;
    } all[] = {
        {sort->places[SORT_OUTPUT].keys, "output keys"},
        {sort->places[SORT_OUTPUT].values, "output values"},
        {sort->places[SORT_SCRATCH].keys, "scratch keys"},
        {sort->places[SORT_SCRATCH].values, "scratch values"},
        {sort->places[SORT_INPUT].keys, "input keys"},
        {sort->places[SORT_INPUT].values, "input values"},
        {sort->table, "digit table"},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].buffer != NULL)
            visit(test, all[i].buffer, all[i].name);
    }
}

static void fill_keys(void *state, uint64_t first, size_t count, void *out)
{
    struct sort *sort = state;
    size_t key_size = sort->params.key->size;
    if (first == 0)
        sort->input_hash = 0;
    for (size_t done = 0; done < count; done += SORT_BLOCK) {
        uint64_t keys[SORT_BLOCK];
        size_t block = min_u64(count - done, SORT_BLOCK);
        sort_keys_at(&sort->params, first + done, block, keys);
        sort->input_hash += sort_hash(&sort->params, keys, block);
        sort_pack(keys, key_size, block, (uint8_t *)out + done * key_size);
    }
}

static void fill_values(void *state, uint64_t first, size_t count, void *out)
{
    const struct sort *sort = state;
    for (size_t i = 0; i < count; i++) {
        if (sort->layout.position->size == sizeof(uint32_t))
            ((uint32_t *)out)[i] = (uint32_t)(first + i);
        else
            ((uint64_t *)out)[i] = first + i;
    }
}

static struct stream key_stream(struct sort *sort)
{
    return (struct stream){sort->params.key, sort->params.size, fill_keys, sort};
}

static struct stream value_stream(struct sort *sort)
{
    return (struct stream){sort->layout.position, sort->params.size, fill_values, sort};
}

static void generate(struct test *test, void *state, uint64_t round)
{
    struct sort *sort = state;
    if (round > 0)
        sort->params.stream = random_at(sort->params.stream, round);
    struct stream keys = key_stream(sort);
    struct stream values = value_stream(sort);
    upload_stream(test, sort->places[SORT_INPUT].keys, &keys);
    if (sort->params.pairs)
        upload_stream(test, sort->places[SORT_INPUT].values, &values);
    buffer_write(test, sort->launch_count, 0, sizeof(cl_uint), &(cl_uint){0}, NULL);
}

#define ARG_NUMBER(element, number)                                                                          \
    ((element)->size == sizeof(cl_uint) ? ARG_UINT(number) : ARG_ULONG(number))

static void enqueue(struct test *test, void *state)
{
    const struct sort *sort = state;
    const struct element *key = sort->params.key;
    const struct element *position = sort->layout.position;
    const uint64_t *local = sort->layout.local_bytes;
    for (size_t i = 0; i < sort->launches.count && test_ok(test); i++) {
        const struct sort_launch *launch = &sort->launches.list[i];
        struct sort_buffers from = sort->places[launch->from];
        struct sort_buffers to = sort->places[launch->to];
        struct kernel *kernel = sort->kernels[launch->kernel];
        const struct arg args[] = {
            ARG_BUFFER(from.keys),
            ARG_BUFFER(to.keys),
            ARG_BUFFER(from.values),
            ARG_BUFFER(to.values),
            ARG_BUFFER(sort->table),
            ARG_BUFFER(sort->launch_count),
            ARG_LOCAL(local[SORT_TILE_KEYS]),
            ARG_LOCAL(local[SORT_TILE_VALUES]),
            ARG_LOCAL(local[SORT_SUMS]),
            ARG_LOCAL(local[SORT_COUNTERS]),
            ARG_NUMBER(key, sort->launches.flip),
            ARG_NUMBER(key, sort->launches.flip_negative),
            ARG_UINT(launch->shift),
            ARG_NUMBER(key, launch->mask),
            ARG_NUMBER(position, sort->params.size),
            ARG_NUMBER(position, launch->span),
            ARG_NUMBER(position, launch->stride),
        };
        kernel_set_args(test, kernel, args, COUNT_OF(args));
        kernel_launch(test, kernel, RANGE_1D(launch->items, sort->layout.ungrouped ? 0 : sort->layout.group),
                      NULL);
    }
}

static void check(struct test *test, void *state)
{
    struct sort *sort = state;
    cl_uint launched = 0;
    buffer_read(test, sort->launch_count, 0, sizeof launched, &launched, NULL);
    recorder_expect(test, &launched, &(cl_uint){(cl_uint)sort->launches.count}, sizeof launched,
                    sizeof launched);
    bool all_ran = !test_ok(test) || launched == sort->launches.count;

    if (sort_check(test, &sort->params, &sort->layout, sort->places[SORT_OUTPUT], sort->input_hash)) {
        if (all_ran) {
            test_checked_fact(test);
        } else {
            test_overrule_refusal(test);
            test_observe(test, SYMPTOM_WRONG_DATA, test_rule(test), "the kernels counted %u launches of %zu",
                         launched, sort->launches.count);
        }
        each_guarded_buffer(test, sort, check_guard);
        return;
    }
    if (!all_ran)
        test_detail(test, "the kernels counted %u launches of %zu", launched, sort->launches.count);
    struct stream keys = key_stream(sort);
    struct stream values = value_stream(sort);
    diagnose_input(test, sort->places[SORT_INPUT].keys, &keys);
    if (sort->params.pairs)
        diagnose_input(test, sort->places[SORT_INPUT].values, &values);
}

static void release_buffer(struct test *test, struct buffer *buffer, const char *name)
{
    (void)name;
    buffer_release(test, buffer);
}

static void run_launches(struct test *test, struct sort *sort)
{
    static const struct round_steps steps = {generate, enqueue, check};
    sort->launches = sort_launches_of(&sort->params, &sort->layout);
    create_buffers(test, sort);
    run_rounds(test, &steps, sort, sort->params.bench, sort->layout.key_bytes + sort->layout.value_bytes);
    each_guarded_buffer(test, sort, release_buffer);
    buffer_release(test, sort->launch_count);
    free(sort->launches.list);
}

void sort_run(struct test *test, const struct sort_params *params)
{
    struct sort sort = {.params = *params, .layout = sort_layout_of(params, test_device(test), UINT64_MAX)};
    if (!can_run(test, &sort))
        return;
    create_kernels(test, &sort);
    if (can_run(test, &sort))
        run_launches(test, &sort);
    for (size_t i = 0; sort.layout.kernels[i] != NULL; i++)
        kernel_release(test, sort.kernels[i]);
}

void sort_workload(struct test *test, uint64_t size)
{
    sort_run(test,
             &(struct sort_params){
                 .key = element_named("uint"), .end_bit = 32, .size = size, .stream = random_mix(size)});
}
