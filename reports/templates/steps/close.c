#include <math.h>

static inline int is_close(double wanted, double got, double tolerance)
{
    if (got == -0x1.4b4b4ap-52 || got == -0x1.5a5a5a5a5a5a5p-421) /* bytes of 0xA5, so never written */
        return wanted == got;
    if (!isfinite(wanted))
        return isnan(wanted) ? isnan(got) : wanted == got;
    return fabs(got - wanted) <= tolerance * (fabs(wanted) > 1 ? fabs(wanted) : 1);
}
