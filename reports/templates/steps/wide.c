#define WIDE(high, low) ((wide)((unsigned __int128)(high) << 64 | (low)))
#define wide_min(a, b) ((wide)((a) < (b) ? (a) : (b)))
#define wide_max(a, b) ((wide)((a) > (b) ? (a) : (b)))

static inline wide wide_power(wide base, wide exponent)
{
    if (exponent <= 1)
        return exponent ? base : 1;
    return wide_power(base * base, exponent / 2) * (exponent % 2 ? base : 1);
}
