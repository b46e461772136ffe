/* The element type T and the associative operator of a scan. Every scan program starts with this file.
 *
 * -D TYPE=name, or -D PADDED for a struct with padding inside and at its end
 * -D SIGNED, -D FLOAT or -D DOUBLE, where TYPE is such. Sums of signed integers use the unsigned TYPE.
 * -D ADD, -D MIN, -D MAX or -D AFFINE
 * -D SEGMENTED: a non-zero byte in `heads` starts the scan afresh
 * -D INDEX=uint or ulong */

#ifdef DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if defined DOUBLE
#define HIGHEST(type) DBL_MAX
#define LOWEST(type) (-DBL_MAX)
#elif defined FLOAT
#define HIGHEST(type) FLT_MAX
#define LOWEST(type) (-FLT_MAX)
#elif defined SIGNED
#define HIGHEST(type) ((((type)1 << (8 * sizeof(type) - 2)) - 1) * 2 + 1)
#define LOWEST(type) (-HIGHEST(type) - 1)
#else
#define HIGHEST(type) (~(type)0)
#define LOWEST(type) 0
#endif

#if defined ADD
#define APPLY(type, a, b) ((a) + (b))
#define NEUTRAL(type) 0
#elif defined MIN
#define APPLY(type, a, b) ((b) < (a) ? (b) : (a))
#define NEUTRAL(type) HIGHEST(type)
#elif defined MAX
#define APPLY(type, a, b) ((a) < (b) ? (b) : (a))
#define NEUTRAL(type) LOWEST(type)
#elif defined AFFINE
/* A number stands for the map x -> HIGH * x + LOW. The operator applies a, then b: it does not commute. */
#define HALF(type) (4 * (uint)sizeof(type))
#define HIGH(type, x) ((x) >> HALF(type))
#define LOW(type, x) ((x) & (((type)1 << HALF(type)) - 1))
#define APPLY(type, a, b)                                                                                    \
    ((HIGH(type, a) * HIGH(type, b)) << HALF(type) | LOW(type, LOW(type, a) * HIGH(type, b) + LOW(type, b)))
#define NEUTRAL(type) ((type)1 << HALF(type))
#endif

#ifdef PADDED
typedef struct {
    uchar small;
    uint large;
    ushort medium;
} T;

T combine(T a, T b)
{
    a.small = (uchar)APPLY(uchar, a.small, b.small);
    a.large = (uint)APPLY(uint, a.large, b.large);
    a.medium = (ushort)APPLY(ushort, a.medium, b.medium);
    return a;
}

T neutral(void)
{
    T value = {(uchar)NEUTRAL(uchar), (uint)NEUTRAL(uint), (ushort)NEUTRAL(ushort)};
    return value;
}
#else
typedef TYPE T;

T combine(T a, T b)
{
    return (T)APPLY(T, a, b);
}

T neutral(void)
{
    return (T)NEUTRAL(T);
}
#endif

/* A `sum` stands for a stretch of elements: what they combine to, from the last head in it on. */
#ifdef SEGMENTED
typedef struct {
    T value;
    uint head;
} sum;

#define VALUE_OF(s) ((s).value)
#define HAS_HEAD(s) ((s).head != 0)

sum sum_of(T value, uint head)
{
    sum s;
    s.value = value;
    s.head = head;
    return s;
}

#define SUM_AT(values, heads, i) sum_of((values)[i], (heads)[i])
#else
typedef T sum;

#define VALUE_OF(s) (s)
#define HAS_HEAD(s) false
#define sum_of(value, head) (value)
#define SUM_AT(values, heads, i) ((values)[i])
#endif

sum empty_sum(void)
{
    return sum_of(neutral(), 0);
}

sum join(sum a, sum b)
{
    if (HAS_HEAD(b))
        return b;
    return sum_of(combine(VALUE_OF(a), VALUE_OF(b)), HAS_HEAD(a));
}

void put_total(global T *totals, global uchar *heads, size_t span, sum total)
{
    totals[span] = VALUE_OF(total);
#ifdef SEGMENTED
    heads[span] = HAS_HEAD(total);
#endif
}

/* `carries` is the inclusive scan of the totals of the spans. */
sum carry_into(global const T *carries, size_t span)
{
    if (span == 0)
        return empty_sum();
    return sum_of(carries[span - 1], 0);
}

/* The output for `element`, given the sums up to it and through it. */
T result(T initial, uint inclusive, sum before, sum element, sum through)
{
    if (inclusive)
        return combine(initial, VALUE_OF(through));
    if (HAS_HEAD(element))
        return initial;
    return combine(initial, VALUE_OF(before));
}
