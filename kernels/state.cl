/* Kernels that are launched again and again, and whose results show what each launch was given.
 * Each one triples a word before it adds to it, so that no two launches commute.
 *
 * -DTERM=N  what add_term adds */

#ifndef TERM
#define TERM 1
#endif

void advance(global uint *data, uint term)
{
    data[get_global_id(0)] = 3 * data[get_global_id(0)] + term;
}

kernel void add(global uint *data, uint term)
{
    advance(data, term);
}

kernel void add_term(global uint *data)
{
    advance(data, TERM);
}

kernel void add_lanes(global uint *data, uint8 terms)
{
    advance(data, terms.s0 + 3 * terms.s3 + 5 * terms.s7);
}

kernel void add_global(global uint *data, global const uint *terms)
{
    advance(data, terms[get_global_id(0)]);
}

kernel void add_constant(global uint *data, constant uint *terms)
{
    advance(data, terms[get_global_id(0)]);
}

kernel void add_shape(global uint *data)
{
    advance(data, 100 * get_work_dim() + get_local_size(0));
}

/* Adds 3 * count, unless the two arrays overlap. For groups of one work-item. */
kernel void add_staged(global uint *data, volatile local uint *ones, volatile local uint *twos, uint count)
{
    uint sum = 0;

    for (uint k = 0; k < count; k++)
        ones[k] = 1;
    for (uint k = 0; k < count; k++)
        twos[k] = 2;
    for (uint k = 0; k < count; k++)
        sum += ones[k] + twos[k];
    advance(data, sum);
}
