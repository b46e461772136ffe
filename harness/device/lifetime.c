/* A test's beginning and end, and what it owns in between. */
#include "device/state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct host_block {
    struct host_block *older;
    struct host_pages pages;
    bool released;
};

struct callback_log *test_callback_log(struct test *test)
{
    pthread_mutex_lock(&test->session->lock);
    struct callback_log *log = arena_alloc(&test->session->arena, 1, sizeof *log);
    pthread_mutex_unlock(&test->session->lock);
    recorder_add_region(test, log, sizeof *log, REGION_LOG);
    return log;
}

void *test_host_array(struct test *test, size_t size)
{
    struct host_block *block = xcalloc(1, sizeof *block);
    block->pages = host_block_map(size, test->execution->guard, test->session->trace);
    if (!block->pages.memory)
        die("cannot set aside %s of host memory: %s", show_bytes(size).text, strerror(ENOMEM));
    block->older = test->host_blocks;
    test->host_blocks = block;
    recorder_add_region(test, block->pages.memory, max_u64(size, 1), REGION_BLOCK);
    return block->pages.memory;
}

void *test_host_memory(struct test *test, size_t size)
{
    return test_host_array(
        test, test->execution->guard == GUARD_END ? round_up(max_u64(size, 1), sizeof(cl_long16)) : size);
}

static void free_host_blocks(struct test *test, bool all)
{
    for (struct host_block **link = &test->host_blocks; *link;) {
        struct host_block *block = *link;
        if (!all && !block->released) {
            link = &block->older;
            continue;
        }
        *link = block->older;
        recorder_end_region(test, block->pages.memory);
        if (!test->outcome.abandoned)
            munmap(block->pages.start, block->pages.size);
        free(block);
    }
    test->released_host_bytes = 0;
}

void test_release_host_memory(struct test *test, void *memory)
{
    struct host_block *block = test->host_blocks;
    while (block->pages.memory != memory)
        block = block->older;
    block->released = true;
    test->released_host_bytes += block->pages.size;
    if (test->released_host_bytes < 4 * MIB)
        return;
    test_finish(test);
    if (test_ok(test) && !test->command_count)
        free_host_blocks(test, false);
}

static struct test *new_test(struct session *session, struct execution *execution, struct context *context)
{
    struct test *test = xcalloc(1, sizeof *test);
    *test = (struct test){.session = session, .execution = execution, .context = context};
    return test;
}

struct test *test_begin(struct session *session, struct execution *execution)
{
    struct test *test = new_test(session, execution, &session->context);
    recorder_begin(session);
    session->trace->has_driver_memory = false;
    const bool has_context = test->context->object && test->context->object->references;
    if (!has_context || !injection_passes_over(test, (const char *const[]){"clCreateContext", NULL}))
        session_drop_context(session);
    context_trim(session, test->context);
    if (!test->context->object)
        context_create(test, test->context);
    test->queue = (struct object *)queue_create(test, 0, 0);
    return test;
}

struct test *test_begin_beside(const struct test *parent, size_t threads)
{
    struct test *test = new_test(parent->session, parent->execution, parent->context);
    test->live_bytes = parent->live_bytes;
    test->largest_buffer = parent->largest_buffer;
    test->other_threads = threads - 1;
    test->is_beside = true;
    test->queue = (struct object *)queue_create(test, 0, 0);
    return test;
}

/* After wrong data, or an illegal call that was accepted, the driver's heap may be damaged, and after a
 * failed dependency its queues may never drain. A crash or hang in the clean-up would then hide what the test
 * saw, and the worker is about to go anyway. */
static bool is_past_trusting(const struct test *test)
{
    const struct observation *seen = &test->outcome.observation;
    const bool accepted = seen->symptom == SYMPTOM_WRONG_CODE && seen->call && seen->code == CL_SUCCESS;
    return accepted || test->dependency_failed || test_saw_wrong_data(test);
}

struct outcome test_end(struct test *test)
{
    test->probing = false;
    test->diagnosing = false;
    if (!is_past_trusting(test)) {
        complete_user_events(test);
        test_finish(test);
    }
    if (is_past_trusting(test)) {
        test->outcome.abandoned = true;
        test_taint(test);
    }
    if (!test_ok(test))
        commands_drain(test);
    commands_release(test);
    while (test->newest)
        object_release(test, test->newest);
    if (!test->outcome.abandoned)
        context_release(test->session, &test->private_context);
    free_host_blocks(test, true);

    const struct outcome outcome = test->outcome;
    arena_release(&test->arena);
    free(test);
    return outcome;
}
