/* Create, multiply, release, as an array library does for each operation. */
#include "model/kind.h"
#include "base/random.h"
#include "repro/repro.h"
#include "testlib/chain.h"
#include "testlib/overcommit.h"
#include "testlib/rules.h"

enum release_style {
    RELEASE_PROMPT,
    RELEASE_QUEUED,
    RELEASE_HELD
};

enum {
    QUEUED_ROUNDS = 8 /* between waits, which bound the memory that released buffers still need */
};

static const struct key churn_keys[] = {
    {.name = "release",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "prompt",
     .names = NAMES("prompt", "queued", "held"),
     .help = "When a temporary is released. `prompt`: once the work on it has ended. `queued`: while that "
             "work is "
             "still queued. `held`: when an allocation fails, as a garbage collector does."},
    {.name = "hold",
     .type = KEY_INTEGER,
     .fallback = "global_mem*5/4",
     .help =
         "With `held`, the bytes at which the temporaries are released although nothing has failed. It is at "
         "most 125% of global memory, and on a GPU one buffer past it."},
    {.name = "rounds",
     .type = KEY_INTEGER,
     .fallback = "10000",
     .min = 1,
     .max = UINT32_MAX,
     .help = "How many temporaries are made."},
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "1Mi",
     .min = 1,
     .max = UINT64_C(1) << 40,
     .help = "Of each temporary, in floats."},
    {0}};

static const struct rule churn_rule = {.type = RULE_REQUIRED,
                                       .text = "Every launch takes effect, and a released buffer lives until "
                                               "the commands that use it have finished.",
                                       .link = "clReleaseMemObject"};

struct churn {
    enum release_style release;
    uint64_t rounds;
    uint64_t size;
    uint64_t most_waiting; /* temporaries whose memory is not yet given back */
};

struct garbage {
    struct buffer **buffers;
    size_t count;
    uint64_t refusals;
};

static struct churn churn_of(struct param keys, const struct device_info *device)
{
    struct churn churn = {.release = (enum release_style)as_choice(param_at(keys, "release")),
                          .rounds = as_u64(param_at(keys, "rounds")),
                          .size = as_u64(param_at(keys, "size")),
                          .most_waiting = 1};
    const uint64_t bytes = churn.size * sizeof(float);
    if (churn.release == RELEASE_QUEUED)
        churn.most_waiting = QUEUED_ROUNDS;
    if (churn.release == RELEASE_HELD) {
        const uint64_t live =
            min_u64(as_u64(param_at(keys, "hold")) / bytes, buffers_past_global_memory(device, bytes));
        churn.most_waiting = min_u64(max_u64(live, 2) - 1, churn.rounds);
    }
    return churn;
}

static struct demand churn_demand(struct param keys, const struct device_info *device)
{
    const struct churn churn = churn_of(keys, device);
    const uint64_t bytes = churn.size * sizeof(float);
    const uint64_t live = capped_product(churn.most_waiting + 1, bytes);
    if (bytes > device->max_alloc)
        return (struct demand){0};
    return (struct demand){
        .device_bytes = live,
        .host_bytes = capped_product(churn.most_waiting, 2 * KIB),
        .alone = live > device->global_mem / 2,
        .program = stress_program_hash(),
        .seconds = (double)churn.rounds * ((double)bytes / GIB / 8 + 1e-4),
    };
}

static void collect(struct test *test, struct garbage *garbage)
{
    while (garbage->count)
        buffer_release(test, garbage->buffers[--garbage->count]);
}

static struct probe try_round(const struct chain *chain, struct buffer *previous, uint64_t round,
                              enum probe_mode mode, struct buffer **next)
{
    probe_begin(chain->test, mode);
    *next = chain_step(chain, previous, round, NULL);
    test_finish(chain->test);
    return probe_end(chain->test);
}

/* A lazy driver refuses at the launch, or in its event. The round is out of place, so it can be repeated then
 * too.
 */
static struct buffer *collecting_round(const struct chain *chain, struct buffer *previous, uint64_t round,
                                       struct garbage *garbage)
{
    struct test *test = chain->test;
    struct buffer *next = NULL;
    const struct probe first = try_round(chain, previous, round, PROBE_ONCE, &next);
    if (!is_resource_error(first.code)) {
        probe_escalate(test, first);
        return next;
    }
    garbage->refusals++;
    buffer_release(test, next);
    collect(test, garbage);
    const struct probe second = try_round(chain, previous, round, PROBE_RETRIED, &next);
    if (second.code != CL_SUCCESS && first.in_event)
        test_observe(test, SYMPTOM_DEGRADED, &recovery_rule,
                     "after a launch failed for lack of memory, %s in the same context gives %s", second.call,
                     show_code(second.code).text);
    probe_escalate(test, second);
    return next;
}

static struct buffer *churn_held(const struct chain *chain, const struct churn *churn, struct buffer *buffer)
{
    struct test *test = chain->test;
    struct garbage garbage = {
        .buffers = arena_alloc(test_arena(test), churn->most_waiting, sizeof(struct buffer *))};
    for (uint64_t round = 1; round <= churn->rounds && test_ok(test); round++) {
        struct buffer *next = collecting_round(chain, buffer, round, &garbage);
        garbage.buffers[garbage.count++] = buffer;
        if (garbage.count == churn->most_waiting)
            collect(test, &garbage);
        buffer = next;
    }
    collect(test, &garbage);
    test_measure(test, "releases forced by a refusal", (double)garbage.refusals, "times");
    if (!garbage.refusals && test_ok(test))
        test_detail(test, "nothing was refused with up to %s held",
                    show_bytes((churn->most_waiting + 1) * churn->size * sizeof(float)).text);
    return buffer;
}

static struct buffer *churn_releasing(const struct chain *chain, const struct churn *churn,
                                      struct buffer *buffer)
{
    struct test *test = chain->test;
    for (uint64_t round = 1; round <= churn->rounds && test_ok(test); round++) {
        struct buffer *next = chain_step(chain, buffer, round, NULL);
        if (churn->release == RELEASE_PROMPT)
            test_finish(test);
        buffer_release(test, buffer);
        if (round % QUEUED_ROUNDS == 0)
            test_finish(test);
        buffer = next;
    }
    return buffer;
}

static void run_churn(struct test *test, struct param keys)
{
    const struct churn churn = churn_of(keys, test_device(test));
    const uint64_t stream = keys.symbols->stream;
    const struct chain chain = {test, kernel_create(test, stress_program(test), "multiply"), churn.size,
                                stream, random_mix(stream)};
    struct buffer *input = chain_input(&chain);
    if (!test_ok(test))
        return;
    struct buffer *result =
        (churn.release == RELEASE_HELD ? churn_held : churn_releasing)(&chain, &churn, input);
    chain_check(&chain, result, churn.rounds);
    if (test_ok(test))
        test_measure(test, "memory created and released",
                     (double)churn.rounds * (double)churn.size * sizeof(float), "bytes");
}

static void reproduce_churn(struct repro *repro, struct param keys)
{
    static const char *const styles[] = {"PROMPT", "QUEUED", "HELD"};
    repro_define_param(repro, "SIZE", param_at(keys, "size"));
    repro_define_param(repro, "ROUNDS", param_at(keys, "rounds"));
    if (as_choice(param_at(keys, "release")) == RELEASE_HELD)
        repro_define_param(repro, "HOLD", param_at(keys, "hold"));
    chain_reproduce(repro, keys.symbols->stream);
    repro_template(repro, "harness/kinds/churn/templates/churn.c",
                   styles[as_choice(param_at(keys, "release"))]);
}

const struct kind churn_kind = {
    .name = "churn",
    .help =
        "Creates a temporary, multiplies the last one into it and releases that, round after round. Every "
        "element of every round bears on the result, which is checked.",
    .keys = churn_keys,
    .rule = &churn_rule,
    .demand = churn_demand,
    .run = run_churn,
    .reproduce = reproduce_churn,
};
