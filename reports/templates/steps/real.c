#include <dlfcn.h>

#define real_min(a, b) from_libm("fmin", a, b)
#define real_max(a, b) from_libm("fmax", a, b)
#define real_power(a, b) from_libm("pow", a, b)

/* So that this file needs no -lm. */
static inline double from_libm(const char *name, double a, double b)
{
    static void *libm;
    if (!libm && !(libm = dlopen("libm.so.6", RTLD_NOW)))
        cannot_run("libm.so.6 is missing");
    return ((double (*)(double, double))dlsym(libm, name))(a, b);
}

static inline double real_remainder(double a, double b)
{
    int whole = a >= 0 && a < 0x1p63 && b >= 1 && b < 0x1p63 && a == (long long)a && b == (long long)b;
    return whole ? (double)((long long)a % (long long)b) : from_libm("fmod", a, b);
}
