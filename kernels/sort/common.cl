/* What every sort shares: its types, its parameters, and the order of keys.
 *
 *   -D KEY=uint|ulong       a key's bits; signed and floating keys differ only in `flip` and `flip_negative`
 *   -D POSITION=uint|ulong  an element's position, which is also the type of a value
 *   -D PAIRS=0|1            whether values move with the keys
 *   -D ITEMS=N              the elements that a work-item takes at a time
 *   -D DIGIT_BITS=N         the bits that one radix pass sorts by */

typedef KEY sort_key;
typedef POSITION position;

/* All kernels have the same parameters, so that a sort is a plain list of launches. Each kernel says what
 * `span` and `stride` mean to it. Without PAIRS the value pointers are null. */
#define SORT_PARAMETERS SORT_PARAMETERS_WITH(const)
#define SORT_PARAMETERS_WITH(access)                                                                         \
    global access sort_key *keys_in, global sort_key *keys_out, global access position *values_in,           \
        global position *values_out, global position *table, global uint *launches,                          \
        local sort_key *tile_keys, local position *tile_values, local position *sums, local uint *counters,  \
        sort_key flip, sort_key flip_negative, uint shift, sort_key mask, position count, position span,     \
        position stride

sort_key field_of(sort_key key, sort_key flip, sort_key flip_negative, uint shift, sort_key mask)
{
    sort_key negative = (sort_key)0 - (key >> (8 * sizeof key - 1));
    return ((key ^ flip ^ (negative & flip_negative)) >> shift) & mask;
}

/* The bits that this launch sorts by, as an unsigned number that rises in the wanted order. */
#define FIELD(key) field_of(key, flip, flip_negative, shift, mask)

/* Proves to the host that the launch ran, even where it has no element to move. */
void count_launch(global uint *launches)
{
    if (get_global_id(0) == 0)
        *launches += 1;
}

/* How many of the `most` elements from `first` on exist. */
position elements_from(position first, position most, position count)
{
    return first < count ? min(most, count - first) : 0;
}
