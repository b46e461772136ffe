#include "base/units.h"

#include <stdio.h>

struct shown show_bytes(uint64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    struct shown shown;
    if (bytes < KIB) {
        snprintf(shown.text, sizeof shown.text, "%" PRIu64 " byte%s", bytes, plural(bytes));
        return shown;
    }
    size_t unit = 0;
    double value = (double)bytes / 1024;
    for (; value >= 1024; unit++)
        value /= 1024;
    snprintf(shown.text, sizeof shown.text, "%.4g %s", value, units[unit]);
    return shown;
}

struct shown show_seconds(double seconds)
{
    struct shown shown;
    const uint32_t whole = seconds > 0 && seconds < 1e9 ? (uint32_t)(seconds + 0.5) : 0;
    if (seconds < 0.9995)
        snprintf(shown.text, sizeof shown.text, "%.3g ms", seconds * 1e3);
    else if (seconds < 59.5)
        snprintf(shown.text, sizeof shown.text, "%.2g s", seconds);
    else if (whole < 3600)
        snprintf(shown.text, sizeof shown.text, "%" PRIu32 " min %" PRIu32 " s", whole / 60, whole % 60);
    else
        snprintf(shown.text, sizeof shown.text, "%" PRIu32 " h %" PRIu32 " min", whole / 3600,
                 whole / 60 % 60);
    return shown;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
