/* Telling a leak from noise, in samples of an amount that were taken at equal intervals. Calls no driver.
 *
 * A leak grows in nearly every interval. A pool or cache grows in a few steps, or stops growing. */
#pragma once

#include "base/base.h"

enum {
    GROWTH_INTERVALS = 8
};

struct growth {
    double typical;   /* over one interval: the median */
    double sustained; /* what all intervals but one reach */
};

/* Takes GROWTH_INTERVALS + 1 samples. */
struct growth growth_of(const double *samples);
