#include "base/random.h"
#include "kinds/leak/growth.h"

#include <criterion/criterion.h>

Test(growth, a_steady_leak_is_sustained)
{
    const struct growth growth = growth_of((const double[]){5, 15, 25, 35, 45, 55, 65, 75, 85});
    cr_assert_eq(growth.typical, 10);
    cr_assert_eq(growth.sustained, 10);
}

Test(growth, one_large_release_does_not_hide_a_leak)
{
    cr_assert_eq(growth_of((const double[]){900, 910, 920, 930, 40, 50, 60, 70, 80}).sustained, 10);
}

Test(growth, a_pool_that_fills_up_or_doubles_is_not_sustained)
{
    cr_assert_eq(growth_of((const double[]){0, 10, 20, 30, 40, 50, 60, 60, 60}).sustained, 0);
    cr_assert_eq(growth_of((const double[]){1, 2, 4, 4, 8, 8, 8, 8, 16}).sustained, 0);
}

Test(growth, bounded_noise_moves_the_figure_by_no_more_than_its_range)
{
    enum {
        NOISE = 600,
        LEAK = 5000
    };
    for (uint64_t seed = 0; seed < 1000; seed++) {
        double flat[GROWTH_INTERVALS + 1];
        double leaking[GROWTH_INTERVALS + 1];
        for (size_t i = 0; i <= GROWTH_INTERVALS; i++) {
            flat[i] = (double)(random_at(random_mix(seed), i) % NOISE);
            leaking[i] = flat[i] + (double)i * LEAK;
        }
        /* Seven rising intervals form at most two runs, one of which has four. */
        cr_assert_leq(growth_of(flat).sustained, NOISE / 4.0);
        cr_assert_geq(growth_of(leaking).sustained, LEAK - NOISE);
        cr_assert_float_eq(growth_of(leaking).typical, LEAK, NOISE);
    }
}
