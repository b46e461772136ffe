/* Which rounds of a repeat become a loop. */
#include "device/recording.h"

#include <criterion/criterion.h>

static struct entry entries[64];
static struct recording recording = {.entries = entries, .node_count = FIRST_NODE};

static uint32_t add(enum entry_type type, enum call_id call, struct operand first)
{
    struct operand *operands = arena_alloc(&recording.arena, MOST_PARAMETERS + 1, sizeof *operands);
    const uint32_t made =
        call == CALL_clCreateUserEvent || type == ENTRY_HOST_MEMORY ? recording.node_count++ : NODE_NONE;
    operands[0] = first;
    entries[recording.count++] = (struct entry){type, call, .made = made, .operands = operands, .count = 1};
    return made;
}

static void mark(uint64_t times)
{
    add(ENTRY_ROUND, 0, (struct operand){.number = times});
}

static uint32_t on(enum call_id call, uint32_t node)
{
    return add(ENTRY_CALL, call, (struct operand){.node = node});
}

/* Four rounds of three entries, and the start of a fifth. */
static void plain_rounds(void)
{
    for (int round = 0; round < 4; round++) {
        mark(7);
        on(CALL_clReleaseEvent, on(CALL_clCreateUserEvent, NODE_DEVICE));
    }
    mark(7);
    on(CALL_clCreateUserEvent, NODE_DEVICE);
}

static void release(void)
{
    arena_release(&recording.arena);
}

TestSuite(rounds, .fini = release);

Test(rounds, that_are_alike_leave_the_first)
{
    plain_rounds();
    recording_fold_rounds(&recording);
    cr_assert(recording.loop.first == 1 && recording.loop.end == 3 && recording.loop.times == 70);
    cr_assert_eq(recording.count, 3);
}

Test(rounds, may_go_on_using_the_host_memory_of_the_first)
{
    mark(7);
    const uint32_t memory = add(ENTRY_HOST_MEMORY, 0, (struct operand){.number = 64});
    on(CALL_clFlush, memory);
    mark(7);
    on(CALL_clFlush, memory);
    recording_fold_rounds(&recording);
    cr_assert(recording.loop.first == 1 && recording.loop.end == 3);
}

Test(rounds, that_release_an_older_object_are_no_more_than_the_tests)
{
    const uint32_t event = on(CALL_clCreateUserEvent, NODE_DEVICE);
    for (int round = 0; round < 3; round++) {
        mark(7);
        on(CALL_clReleaseEvent, event);
    }
    recording_fold_rounds(&recording);
    cr_assert_eq(recording.loop.times, 7);
}

Test(rounds, stay_where_the_last_makes_another_call)
{
    plain_rounds();
    on(CALL_clRetainEvent, recording.node_count - 1);
    recording_fold_rounds(&recording);
    cr_assert_eq(recording.loop.times, 0);
}

Test(rounds, stay_where_the_repeat_had_ended)
{
    plain_rounds();
    mark(0);
    recording_fold_rounds(&recording);
    cr_assert_eq(recording.loop.times, 0);
}

Test(rounds, stay_where_a_number_follows_the_index)
{
    for (uint64_t round = 0; round < 5; round++) {
        mark(7);
        add(ENTRY_PAUSE, 0, (struct operand){.number = round});
    }
    recording_fold_rounds(&recording);
    cr_assert_eq(recording.loop.times, 0);
}

Test(rounds, stay_where_each_uses_what_the_last_made)
{
    uint32_t last = on(CALL_clCreateUserEvent, NODE_DEVICE);
    for (int round = 0; round < 5; round++) {
        mark(7);
        on(CALL_clRetainEvent, last);
        last = on(CALL_clCreateUserEvent, NODE_DEVICE);
    }
    recording_fold_rounds(&recording);
    cr_assert_eq(recording.loop.times, 0);
}

Test(rounds, leave_the_second_and_release_nothing_twice_where_the_first_sets_up)
{
    uint32_t last = NODE_NONE;
    for (int round = 0; round < 5; round++) {
        mark(7);
        on(round ? CALL_clReleaseEvent : CALL_clFlush, last);
        last = on(CALL_clCreateUserEvent, NODE_DEVICE);
    }
    recording_fold_rounds(&recording);
    cr_assert(recording.loop.first == 4 && recording.loop.end == 5);
    cr_assert(is_call(&entries[4], CALL_clCreateUserEvent));
}
