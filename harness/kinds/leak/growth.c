#include "kinds/leak/growth.h"

#include <stdlib.h>

static int compare_steps(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

struct growth growth_of(const double *samples)
{
    double steps[GROWTH_INTERVALS];
    for (size_t i = 0; i < GROWTH_INTERVALS; i++)
        steps[i] = samples[i + 1] - samples[i];
    qsort(steps, GROWTH_INTERVALS, sizeof *steps, compare_steps);
    return (struct growth){.typical = (steps[GROWTH_INTERVALS / 2 - 1] + steps[GROWTH_INTERVALS / 2]) / 2,
                           .sustained = steps[1]};
}
