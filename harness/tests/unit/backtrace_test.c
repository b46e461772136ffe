/* Whose crash a backtrace shows. */
#include "model/backtrace.h"

#include "base/fields.h"

#include <criterion/criterion.h>

static bool is_own(const char *top, const char *caller)
{
    struct arena arena = {0};
    struct text_list backtrace = {0};
    text_list_add(&backtrace, &arena, top);
    text_list_add(&backtrace, &arena, caller);
    text_list_add(&backtrace, &arena, "#2 clconform+0x30");
    text_list_add(&backtrace, &arena, "#3 libc.so.6+0x85 __libc_start_main");
    const bool answer = backtrace_is_own(backtrace);
    arena_release(&arena);
    return answer;
}

Test(backtrace, the_harness_and_what_it_calls_in_the_c_library_are_its_own)
{
    cr_assert(is_own("#0 clconform+0x10", "#1 clconform+0x20"));
    cr_assert(is_own("#0 libc.so.6+0x10", "#1 clconform+0x20"));
}

Test(backtrace, a_driver_its_callbacks_and_the_heap_are_not)
{
    cr_assert_not(is_own("#0 libdriver.so+0x10", "#1 clconform+0x20"));
    cr_assert_not(is_own("#0 (no library)+0x10", "#1 clconform+0x20"));
    cr_assert_not(is_own("#0 clconform+0x10", "#1 libdriver.so+0x20"));
    cr_assert_not(is_own("#0 libc.so.6+0x10", "#1 libc.so.6+0x20 malloc"));
    cr_assert_not(backtrace_is_own((struct text_list){0}));
}
