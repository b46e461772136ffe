/* Copies arguments of many sizes and alignments to a buffer. */

/* Each argument has another size than the one before it, so each needs other padding. */
kernel void scalars(global int *out, char a, int b, uchar c, short d, float e, ushort f, uint g)
{
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
    out[4] = as_int(e);
    out[5] = f;
    out[6] = g;
}

#define STORE_4(to, vector)                                                                                  \
    ((to)[0] = (vector).s0, (to)[1] = (vector).s1, (to)[2] = (vector).s2, (to)[3] = (vector).s3)

kernel void vectors(global int *out, char before, int4 a, short2 b, float3 c, uchar16 d, int8 e, char after)
{
    out[0] = before;
    STORE_4(out + 1, a);
    out[5] = b.x;
    out[6] = b.y;
    out[7] = c.x;
    out[8] = c.y;
    out[9] = c.z;
    STORE_4(out + 10, d.s0123);
    STORE_4(out + 14, d.s4567);
    STORE_4(out + 18, d.s89ab);
    STORE_4(out + 22, d.scdef);
    STORE_4(out + 26, e.lo);
    STORE_4(out + 30, e.hi);
    out[34] = after;
}
