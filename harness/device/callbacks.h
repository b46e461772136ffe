/* The functions that the driver gets as callbacks. Each reports to the `struct callback_log` that is its user
 * data. */
#pragma once

#include "device/calls.h"

struct callback_function {
    enum callback_type type;
    const char *action; /* the calls that it makes, as a case names them; NULL for none */
    const char *c_name; /* in a reproducer */
    void *function;
};

/* A callback's argument is a number: 0 for NULL, 1 for the function that only reports, or one from here. This
 * is 0 where the type has no such action. */
uint64_t callback_with_action(enum callback_type type, const char *action);

const struct callback_function *callback_function(enum callback_type type, uint64_t number);
