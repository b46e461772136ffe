/* Several host threads, queues and devices on one context. */
#include "model/kind.h"
#include "base/random.h"
#include "repro/repro.h"
#include "testlib/chain.h"

enum {
    MOST_QUEUES = 16,
    QUEUED_ROUNDS = 8 /* between waits */
};

static const struct key concurrent_keys[] = {
    {.name = "threads",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "1",
     .min = 1,
     .max = 256,
     .help = "Host threads. Each has its own kernel and temporaries, and all read one input."},
    {.name = "queues",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "1",
     .min = 1,
     .max = MOST_QUEUES,
     .help = "Of each thread. Its rounds take them in turn, each waiting for the event of the round before."},
    {.name = "shared_queues",
     .type = KEY_FLAG,
     .axis = true,
     .fallback = "false",
     .help = "All threads enqueue to the same queues."},
    {.name = "devices",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "1",
     .min = 1,
     .max = 16,
     .help =
         "The most devices in the context, over which the queues are spread. Above 1, a platform with one "
         "device skips the test."},
    {.name = "rounds",
     .type = KEY_INTEGER,
     .fallback = "100",
     .min = 1,
     .max = UINT32_MAX,
     .help = "The launches of each thread."},
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "4Ki",
     .min = 1,
     .max = UINT64_C(1) << 40,
     .help = "Of each temporary, in floats."},
    {0}};

static const struct rule concurrent_rule = {.type = RULE_REQUIRED,
                                            .text = "API calls are thread-safe, and a command sees the "
                                                    "results of those whose events it waits for, on any "
                                                    "queue or device of its context.",
                                            .link = "_multiple_host_threads"};

struct work {
    uint64_t threads;
    uint64_t queues;
    uint64_t devices;
    uint64_t rounds;
    uint64_t size;
    uint64_t stream;
    struct program *program;
    struct buffer *input;
    struct queue **shared_queues; /* or NULL */
};

static struct work work_of(struct param keys)
{
    return (struct work){.threads = as_u64(param_at(keys, "threads")),
                         .queues = as_u64(param_at(keys, "queues")),
                         .devices = as_u64(param_at(keys, "devices")),
                         .rounds = as_u64(param_at(keys, "rounds")),
                         .size = as_u64(param_at(keys, "size")),
                         .stream = keys.symbols->stream};
}

static bool is_one(struct param param)
{
    return param_is_constant(param) && as_u64(param) == 1;
}

static bool validate_concurrent(struct param keys, struct param *where, struct strbuf *error)
{
    const bool one_set = is_one(param_at(keys, "threads")) || as_flag(param_at(keys, "shared_queues"));
    *where = param_at(keys, "devices");
    if (is_one(*where) || !one_set || !is_one(param_at(keys, "queues")))
        return true;
    strbuf_add(error, "one queue cannot use several devices: raise `queues`");
    return false;
}

static struct demand concurrent_demand(struct param keys, const struct device_info *device)
{
    const struct work work = work_of(keys);
    const uint64_t bytes = work.size * sizeof(float);
    if (bytes > device->max_alloc)
        return (struct demand){0};
    return (struct demand){
        .device_bytes = capped_product(work.threads * (QUEUED_ROUNDS + 1) + 1, bytes),
        .host_bytes = work.threads * 4 * MIB,
        .program = stress_program_hash(),
        .seconds = (double)(work.threads * work.rounds) * ((double)bytes / GIB / 8 + 1e-4),
    };
}

static struct queue **create_queues(struct test *test, const struct work *work, size_t first_device)
{
    struct queue **queues = arena_alloc(test_arena(test), work->queues, sizeof(struct queue *));
    for (size_t k = 0; k < work->queues; k++)
        queues[k] = queue_create(test, (first_device + k) % work->devices, 0);
    return queues;
}

static void await_chain(struct test *test, struct event *last)
{
    static const struct rule rule = {.type = RULE_REQUIRED,
                                     .text = "clWaitForEvents returns only when its commands have completed.",
                                     .link = "clWaitForEvents"};
    event_wait(test, &last, 1);
    const cl_int status = event_status(test, last);
    if (status > CL_COMPLETE)
        test_observe(test, SYMPTOM_WRONG_VALUE, &rule,
                     "clWaitForEvents returned while the last launch had the status %" PRId32, status);
}

static void run_thread(struct test *test, size_t index, void *shared)
{
    const struct work *work = shared;
    const struct chain chain = {test, kernel_create(test, work->program, "multiply"), work->size,
                                work->stream, random_at(work->stream, index)};
    struct queue **queues = work->shared_queues ? work->shared_queues : create_queues(test, work, index);

    struct buffer *buffer = work->input;
    struct event *done = NULL;
    for (uint64_t round = 1; round <= work->rounds && test_ok(test); round++) {
        struct event *before = done;
        struct queue *queue = queues[round % work->queues];
        const struct order order = {
            .queue = queue, .wait = &before, .wait_count = before != NULL, .event = &done};
        struct buffer *next = chain_step(&chain, buffer, round, &order);
        /* Another queue may wait for this command only once it has been flushed. */
        queue_flush(test, queue);
        if (before) {
            event_release(test, before);
            buffer_release(test, buffer);
        }
        if (round == work->rounds && test_ok(test))
            await_chain(test, done);
        else if (round % QUEUED_ROUNDS == 0)
            test_finish(test);
        buffer = next;
    }
    chain_check(&chain, buffer, work->rounds);
}

static void run_concurrent(struct test *test, struct param keys)
{
    struct work work = work_of(keys);
    if (work.devices > 1) {
        work.devices = context_use_devices(test, work.devices);
        if (work.devices == 1)
            test_skip(test, "needs a platform with several devices");
    }
    work.program = stress_program(test);
    work.input = chain_input(&(struct chain){.test = test, .size = work.size, .inputs = work.stream});
    if (as_flag(param_at(keys, "shared_queues")))
        work.shared_queues = create_queues(test, &work, 0);
    test_finish(test);
    test_in_threads(test, work.threads, run_thread, &work);
}

static void reproduce_concurrent(struct repro *repro, struct param keys)
{
    repro_define(repro, "THREADS", "%" PRIu64, as_u64(param_at(keys, "threads")));
    repro_define_param(repro, "QUEUES", param_at(keys, "queues"));
    repro_define(repro, "SHARED_QUEUES", "%d", as_flag(param_at(keys, "shared_queues")));
    repro_define_param(repro, "DEVICES", param_at(keys, "devices"));
    repro_define_param(repro, "ROUNDS", param_at(keys, "rounds"));
    repro_define_param(repro, "SIZE", param_at(keys, "size"));
    chain_reproduce(repro, keys.symbols->stream);
    repro_template(repro, "harness/kinds/concurrent/templates/concurrent.c",
                   as_u64(param_at(keys, "devices")) > 1 ? "SEVERAL_DEVICES" : "");
}

const struct kind concurrent_kind = {
    .name = "concurrent",
    .help = "Runs chains of launches on several host threads, queues and devices of one context, and checks "
            "every "
            "element of each result.",
    .keys = concurrent_keys,
    .rule = &concurrent_rule,
    .validate = validate_concurrent,
    .demand = concurrent_demand,
    .run = run_concurrent,
    .reproduce = reproduce_concurrent,
};
