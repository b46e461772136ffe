/* A recording's check of data as C. */
#include "device/recorder.h"
#include "repro/printer.h"

#include <math.h>

static void print_wait(struct printer *printer, const struct entry *check, const char *holds)
{
    if (check->flags & ENTRY_WAITS) {
        print_line(printer, "for (int tries = 0; tries < 1000 && !(%s); tries++)", holds);
        print_line(printer, "    usleep(10000);");
    }
}

void print_bytes_check(struct printer *printer, const struct entry *check)
{
    const struct operand *place = &check->operands[0];
    const size_t width = check->operands[1].number;
    const char *type = unsigned_type(width);
    if (place->size <= 64 && (place->data.form == DATA_BYTES || width > 1)) {
        print_line(printer, "const %s want[] = {%s};", type, spell_elements(printer, &place->data, width));
    } else {
        print_line(printer, "%s *want = host_memory(%" PRIu64 ");", type, place->size);
        print_store(printer, "want", &place->data, TEXT("%" PRIu64, place->size));
    }
    print_line(printer, "const %s *got = (void *)(%s);", type, spell_place(printer, place));
    print_wait(printer, check, TEXT("memcmp(got, want, %" PRIu64 ") == 0", place->size));
    print_line(printer, "for (size_t i = 0; i < %" PRIu64 "; i++)", place->size / width);
    print_line(
        printer,
        "    EXPECT(got[i] == want[i], \"[%%zu] is %%#llx, not %%#llx\", i, 0ULL + got[i], 0ULL + want[i]);");
}

void print_range_check(struct printer *printer, const struct entry *check)
{
    const struct operand *place = &check->operands[0];
    const enum number_class class = (enum number_class)check->operands[1].number;
    const char *type = unsigned_type(place->size);
    type = class == NUMBER_FLOAT    ? (place->size == 4 ? "cl_float" : "cl_double")
           : class == NUMBER_SIGNED ? TEXT("cl_%s", type + strlen("cl_u"))
                                    : type;
    long double bounds[2];
    const char *texts[2];
    data_fill(&check->operands[2].data, bounds);
    for (size_t i = 0; i < 2; i++)
        texts[i] = isinf(bounds[i])
                       ? (bounds[i] < 0 ? "-1 / 0.0" : "1 / 0.0")
                       : TEXT(class == NUMBER_FLOAT || fabsl(bounds[i]) > INT32_MAX ? "%#.21LgL" : "%.0Lf",
                              bounds[i]);
    const char *holds = isnan(bounds[0])         ? "*got != *got"
                        : bounds[0] == bounds[1] ? TEXT("*got == %s", texts[0])
                        : class == NUMBER_UNSIGNED && bounds[1] >= ldexpl(1, 8 * (int)place->size) - 1
                            ? TEXT("*got >= %s", texts[0])
                            : TEXT("%s <= *got && *got <= %s", texts[0], texts[1]);
    if (class == NUMBER_FLOAT && place->size == sizeof(cl_half))
        print_line(printer, "const double got[] = {half_value(*(cl_half *)(%s))};",
                   spell_place(printer, place));
    else
        print_line(printer, "const volatile %s *got = (void *)(%s);", type, spell_place(printer, place));
    print_wait(printer, check, holds);
    print_line(printer, "EXPECT(%s, \"got %%.20Lg\", (long double)*got);", holds);
}
