#include "model/constants.h"

#include <CL/cl.h>
#include <string.h>

/* clang-format off */
#define C(name) {#name, (int64_t)(name)}
#define SET(name, ...) [SET_##name] = (const struct constant[]){__VA_ARGS__, {0}},

const struct constant *const constant_sets[SET_COUNT] = {
    [SET_NONE] = (const struct constant[]){{0}},
#include "model/constants.def"
};
/* clang-format on */

const char *constant_name(enum constant_set set, int64_t value)
{
    const struct constant *constant = constant_sets[set];
    while (constant->name && constant->value != value)
        constant++;
    return constant->name;
}

const struct constant *constant_named(const char *name)
{
    for (size_t set = 0; set < SET_COUNT; set++)
        for (const struct constant *constant = constant_sets[set]; constant->name; constant++)
            if (strcmp(constant->name, name) == 0)
                return constant;
    return NULL;
}
