#include "testlib/scan/type.h"

#include <float.h>
#include <string.h>

const char *const scan_type_names[] = {"char",  "uchar", "short",  "ushort", "int",    "uint", "long",
                                       "ulong", "float", "double", "float2", "struct", NULL};

struct scan_type scan_type_named(const char *name)
{
    if (strcmp(name, "float2") == 0)
        return (struct scan_type){
            {"float2", "float", 8, ELEMENT_FLOAT, 2}, 2, {{0, 4, ELEMENT_FLOAT}, {4, 4, ELEMENT_FLOAT}}};
    if (strcmp(name, "struct") == 0)
        return (struct scan_type){
            {"struct", "struct", 12, ELEMENT_BYTES, 1},
            3,
            {{0, 1, ELEMENT_UNSIGNED}, {4, 4, ELEMENT_UNSIGNED}, {8, 2, ELEMENT_UNSIGNED}}};
    const struct element *element = element_named(name);
    if (!element)
        die("no scan type is named %s", name);
    return (struct scan_type){*element, 1, {{0, element->size, element->class}}};
}

static double real_of(uint64_t value, double highest)
{
    if (value == SCAN_FLOAT_HIGHEST)
        return highest;
    return value == SCAN_FLOAT_LOWEST ? -highest : (double)(int64_t)value;
}

void field_store(const struct scan_field *field, uint64_t value, void *element)
{
    uint8_t *at = (uint8_t *)element + field->offset;
    if (field->class == ELEMENT_FLOAT && field->size == sizeof(float))
        memcpy(at, &(float){(float)real_of(value, FLT_MAX)}, sizeof(float));
    else if (field->class == ELEMENT_FLOAT)
        memcpy(at, &(double){real_of(value, DBL_MAX)}, sizeof(double));
    else
        element_store(at, field->size, value);
}
