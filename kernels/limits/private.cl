/* Each work-item keeps an array across a barrier, so that those of a whole group exist at once. It uses up to
 * 1024 words, spread all over the array, and reads them in an order that the compiler cannot know: `stride`
 * is odd. Element k becomes k + 0 + 1 + ... + (USED-1).
 *
 * -DWORDS=N, a power of two, is the array's size. */

#define USED (WORDS < 1024 ? WORDS : 1024)

kernel void keep_array(global uint *out, uint count, uint stride)
{
    uint id = get_global_id(0);
    uint kept[WORDS];
    for (uint k = 0; k < USED; k++)
        kept[k * (WORDS / USED)] = id + k;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint k = 0; k < USED; k++)
        sum += kept[(k * stride + id) % USED * (WORDS / USED)] - id;
    for (uint k = id; k < count; k += get_global_size(0))
        out[k] = k + sum;
}
