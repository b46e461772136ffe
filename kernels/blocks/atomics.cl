/* 32-bit atomics under contention: all work-items update the same few words. No result depends on their
 * order. */

/* Each operation has a word of its own. Every bit below 32 is set, cleared and flipped by some work-item. */
#define APPLY_ALL(words, id)                                                                                 \
    do {                                                                                                     \
        atomic_inc(&(words)[0]);                                                                             \
        atomic_dec(&(words)[1]);                                                                             \
        atomic_add(&(words)[2], (id));                                                                       \
        atomic_sub(&(words)[3], 3 * (id));                                                                   \
        atomic_min(&(words)[4], 0xF0000000u - (id));                                                         \
        atomic_max(&(words)[5], 0x7FFFFFF0u + (id));                                                         \
        atomic_or(&(words)[6], 1u << (id) % 32);                                                             \
        atomic_and(&(words)[7], ~(1u << (id) % 32));                                                         \
        atomic_xor(&(words)[8], (id) ^ ((id) + 1));                                                          \
    } while (0)

kernel void global_operations(volatile global uint *words)
{
    uint id = get_global_id(0);
    APPLY_ALL(words, id);
}

/* Each group has nine words, which pass through local memory. */
kernel void local_operations(global uint *words)
{
    volatile local uint shared[9];
    uint id = get_local_id(0);
    for (uint k = id; k < 9; k += get_local_size(0))
        shared[k] = words[9 * get_group_id(0) + k];
    barrier(CLK_LOCAL_MEM_FENCE);
    APPLY_ALL(shared, id);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = id; k < 9; k += get_local_size(0))
        words[9 * get_group_id(0) + k] = shared[k];
}

/* Each ticket is drawn exactly once. The remainder keeps a wrong ticket inside the buffer. */
kernel void global_tickets(volatile global uint *counter, volatile global uint *drawn)
{
    atomic_inc(&drawn[atomic_inc(counter) % get_global_size(0)]);
}

kernel void local_tickets(volatile global uint *counter, volatile global uint *drawn)
{
    volatile local uint next;
    if (get_local_id(0) == 0)
        next = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint ticket = atomic_inc(&next) % get_local_size(0);
    atomic_inc(&drawn[get_group_id(0) * get_local_size(0) + ticket]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(counter, next);
}

/* Each work-item adds its id with a compare-and-swap. One that fails has lost to one that succeeded, so the
 * loop needs no promise of progress between work-items. */
kernel void compare_and_swap(volatile global uint *sum)
{
    uint assumed = 0;
    uint seen;
    while ((seen = atomic_cmpxchg(sum, assumed, assumed + (uint)get_global_id(0))) != assumed)
        assumed = seen;
}

/* Every value that passes through the word comes out once: exchange_last takes the one that stays. */
kernel void exchange(volatile global uint *word, volatile global uint *drawn, uint value_count)
{
    atomic_inc(&drawn[atomic_xchg(word, (uint)get_global_id(0) + 1) % value_count]);
}

kernel void exchange_last(volatile global uint *word, volatile global uint *drawn, uint value_count)
{
    atomic_inc(&drawn[*word % value_count]);
}

/* Counts the ids by their remainder, in local bins that each group then adds to the global ones. */
kernel void histogram(volatile global uint *counts)
{
    volatile local uint bins[16];
    for (uint k = get_local_id(0); k < 16; k += get_local_size(0))
        bins[k] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&bins[get_global_id(0) % 16]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < 16; k += get_local_size(0))
        atomic_add(&counts[k], bins[k]);
}
