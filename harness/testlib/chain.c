#include "testlib/chain.h"

#include "base/embedded.h"
#include "base/random.h"
#include "repro/repro.h"
#include "repro/trim.h"
#include "testlib/stream.h"

#define SOURCE "kernels/stress.cl"

struct stage {
    uint64_t inputs;
    float sign;
    float offset;
};

struct program *stress_program(struct test *test)
{
    return program_build(test, &(struct program_source){.text = embedded_text(SOURCE)});
}

uint64_t stress_program_hash(void)
{
    return hash_text(0, SOURCE);
}

/* Below 2^22, so that the sum of three is exact. */
static float whole_number(uint64_t stream, uint64_t index)
{
    return (float)(int32_t)(random32_at(stream, index) >> 10);
}

static float offset_of(const struct chain *chain, uint64_t round)
{
    return round ? whole_number(chain->offsets, round) : 0;
}

static void fill_stage(void *state, uint64_t first, size_t count, void *out)
{
    const struct stage stage = *(const struct stage *)state;
    float *values = out;
    for (size_t i = 0; i < count; i++)
        values[i] = stage.sign * whole_number(stage.inputs, first + i) + stage.offset;
}

struct buffer *chain_input(const struct chain *chain)
{
    struct stage stage = {chain->inputs, 1, 0};
    struct buffer *buffer = guarded_buffer(chain->test, chain->size * sizeof(float));
    upload_stream(chain->test, buffer,
                  &(struct stream){element_named("float"), chain->size, fill_stage, &stage});
    return buffer;
}

struct buffer *chain_step(const struct chain *chain, struct buffer *previous, uint64_t round,
                          const struct order *order)
{
    const float factor = -1;
    const float term = offset_of(chain, round) + offset_of(chain, round - 1);
    struct buffer *next = buffer_create(chain->test, CL_MEM_READ_WRITE, chain->size * sizeof(float), NULL);
    kernel_set_args(chain->test, chain->kernel,
                    ARGS(ARG_BUFFER(next), ARG_BUFFER(previous), ARG_BYTES(&factor, sizeof factor),
                         ARG_BYTES(&term, sizeof term)));
    kernel_launch(chain->test, chain->kernel, RANGE_1D(chain->size, 0), order);
    return next;
}

void chain_check(const struct chain *chain, struct buffer *buffer, uint64_t round)
{
    struct stage stage = {chain->inputs, round % 2 ? -1 : 1, offset_of(chain, round)};
    const bool was_ok = test_ok(chain->test);
    check_stream(chain->test, buffer,
                 &(struct stream){element_named("float"), chain->size, fill_stage, &stage}, 0);
    if (was_ok && test_saw_wrong_data(chain->test))
        test_detail(chain->test, "this is the result of %" PRIu64 " rounds, any of which may have gone wrong",
                    round);
}

void stress_reproduce(struct repro *repro, const char *kernel)
{
    const enum symptom symptom = repro->failure->symptom;
    struct arena arena = {0};
    repro_define(repro, "REFUSAL_STATUS", "%d /* where a call is refused again and again */",
                 symptom == SYMPTOM_REFUSED || symptom == SYMPTOM_NO_RECOVERY ? 1 : 2);
    if (kernel)
        repro_string(repro, "source", trim_source(&arena, embedded_text(SOURCE), "", kernel, false));
    repro_template(repro, "harness/testlib/templates/retry.c", "");
    arena_release(&arena);
}

void chain_reproduce(struct repro *repro, uint64_t stream)
{
    repro_define(repro, "STREAM", "0x%" PRIx64 "ULL", stream);
    stress_reproduce(repro, "multiply");
    repro_template(repro, "harness/testlib/templates/chain.c", "");
}
