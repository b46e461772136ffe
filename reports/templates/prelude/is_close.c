/* Any of the three tolerances is enough. `digits` and `min_exp` describe the type, as in <float.h>. */
static int is_close(double got, double want, double mixed, double relative, double ulps, int digits,
                    int min_exp)
{
    if (got - got != 0 || want - want != 0)
        return got == want || (got != got && want != want);
    const double size = want < 0 ? -want : want, error = got < want ? want - got : got - want;
    double ulp = 0.5;
    for (int k = min_exp; k < 0; k++)
        ulp /= 2;
    while (2 * ulp <= size)
        ulp *= 2;
    ulp /= 1ULL << (digits - 1);
    return error <= ulps * ulp || error <= relative * size || error <= mixed * (size > 1 ? size : 1);
}
