/* Copies out a struct that is passed by value.
 *
 * -DWORDS=N is its size. */

typedef struct {
    uint words[WORDS];
} block;

kernel void copy_block(global uint *out, block given)
{
    for (uint k = 0; k < WORDS; k++)
        out[k] = given.words[k];
}
