/* Quantities as people read them. The results are values, so they fit in a printf argument list:
 * printf("%s", show_bytes(size).text). */
#pragma once

#include "base/base.h"

struct shown {
    char text[48];
};

/* "173 MiB", "1.5 GiB", "12 bytes". Rounded: give the exact number too where one byte matters. */
struct shown show_bytes(uint64_t bytes);
/* "12 ms", "3.4 s", "2 min 5 s", "1 h 4 min". */
struct shown show_seconds(double seconds);
/* The ending of a noun that follows this count: "" or "s". */
const char *plural(uint64_t count);
