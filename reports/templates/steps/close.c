#include <math.h>

static inline int is_close(double wanted, double got, double tolerance)
{
    if (!isfinite(wanted))
        return isnan(wanted) ? isnan(got) : wanted == got;
    return fabs(got - wanted) <= tolerance * (fabs(wanted) > 1 ? fabs(wanted) : 1);
}
