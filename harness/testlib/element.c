#include "testlib/element.h"

#include <CL/cl_half.h>
#include <stdio.h>
#include <string.h>

const char *const element_names[] = {"char", "uchar", "short", "ushort", "int", "uint",
                                     "long", "ulong", "float", "double", NULL};

const struct element named_elements[] = {
    {"char", "int8_t", 1, ELEMENT_SIGNED, 1},   {"uchar", "uint8_t", 1, ELEMENT_UNSIGNED, 1},
    {"short", "int16_t", 2, ELEMENT_SIGNED, 1}, {"ushort", "uint16_t", 2, ELEMENT_UNSIGNED, 1},
    {"int", "int32_t", 4, ELEMENT_SIGNED, 1},   {"uint", "uint32_t", 4, ELEMENT_UNSIGNED, 1},
    {"long", "int64_t", 8, ELEMENT_SIGNED, 1},  {"ulong", "uint64_t", 8, ELEMENT_UNSIGNED, 1},
    {"float", "float", 4, ELEMENT_FLOAT, 1},    {"double", "double", 8, ELEMENT_FLOAT, 1},
};

const struct element *element_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(named_elements); i++)
        if (strcmp(named_elements[i].name, name) == 0)
            return &named_elements[i];
    return NULL;
}

/* clang-format off */
#define EACH_TYPE(X) \
    X(char, 1, ELEMENT_SIGNED) X(uchar, 1, ELEMENT_UNSIGNED) X(short, 2, ELEMENT_SIGNED) \
    X(ushort, 2, ELEMENT_UNSIGNED) X(int, 4, ELEMENT_SIGNED) X(uint, 4, ELEMENT_UNSIGNED) \
    X(long, 8, ELEMENT_SIGNED) X(ulong, 8, ELEMENT_UNSIGNED) X(half, 2, ELEMENT_FLOAT) \
    X(float, 4, ELEMENT_FLOAT) X(double, 8, ELEMENT_FLOAT)
#define NAMES_OF(type, size, class) #type, #type "2", #type "3", #type "4", #type "8", #type "16",
#define VECTOR(type, size, class, lanes, room) {#type #lanes, "cl_" #type, (size_t)(size) * (room), class, lanes},
#define VECTORS_OF(...) VECTOR(__VA_ARGS__, 2, 2) VECTOR(__VA_ARGS__, 3, 4) VECTOR(__VA_ARGS__, 4, 4) \
    VECTOR(__VA_ARGS__, 8, 8) VECTOR(__VA_ARGS__, 16, 16)

const char *const data_type_names[] = {EACH_TYPE(NAMES_OF) NULL};
static const struct element further_types[] = {{"half", "cl_half", 2, ELEMENT_FLOAT, 1}, EACH_TYPE(VECTORS_OF)};
/* clang-format on */

const struct element *data_type_named(const char *name)
{
    const struct element *element = element_named(name);
    for (size_t i = 0; i < COUNT_OF(further_types) && !element; i++)
        if (strcmp(further_types[i].name, name) == 0)
            element = &further_types[i];
    return element;
}

const struct element *element_lane(const struct element *element)
{
    return element->lanes > 1 ? data_type_named(element->c_name + strlen("cl_")) : element;
}

uint64_t element_lane_offset(const struct element *element, uint64_t lane)
{
    const size_t size = element->size / (element->lanes == 3 ? 4 : element->lanes);
    return lane / element->lanes * element->size + lane % element->lanes * size;
}

void element_pad(const struct element *element, size_t count, void *lanes)
{
    const size_t lane = element->size / 4;
    for (size_t k = element->lanes == 3 ? count : 0; k-- > 0;) {
        uint8_t *place = (uint8_t *)lanes + k * element->size;
        memmove(place, (uint8_t *)lanes + k * 3 * lane, 3 * lane);
        memset(place + 3 * lane, 0, lane);
    }
}

double element_real(const void *value, size_t size)
{
    float single = 0;
    double wide = 0;
    if (size == sizeof(cl_half))
        return cl_half_to_float((cl_half)element_bits(value, size));
    if (size == sizeof single)
        return *(float *)memcpy(&single, value, sizeof single);
    return *(double *)memcpy(&wide, value, sizeof wide);
}

void element_store_real(void *value, size_t size, double real)
{
    if (size == sizeof(cl_half))
        element_store(value, size, cl_half_from_double(real, CL_HALF_RTE));
    else if (size == sizeof(float))
        memcpy(value, &(float){(float)real}, sizeof(float));
    else
        memcpy(value, &real, sizeof real);
}

uint64_t element_bits(const void *value, size_t size)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } bits = {.u64 = 0};
    memcpy(&bits, value, size);
    return size == 1 ? bits.u8 : size == 2 ? bits.u16 : size == 4 ? bits.u32 : bits.u64;
}

void element_store(void *value, size_t size, uint64_t bits)
{
    const size_t low_bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof bits - size : 0;
    memcpy(value, (const uint8_t *)&bits + low_bytes, size);
}

int64_t element_signed(uint64_t bits, size_t size)
{
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    return (int64_t)(((bits & (2 * sign - 1)) ^ sign) - sign);
}

static void show_lane(char *out, size_t room, enum element_class class, const void *value, size_t size)
{
    if (class == ELEMENT_FLOAT)
        snprintf(out, room, "%.*g",
                 size == sizeof(double)  ? 17
                 : size == sizeof(float) ? 9
                                         : 5,
                 element_real(value, size));
    else if (class == ELEMENT_SIGNED)
        snprintf(out, room, "%" PRId64, element_signed(element_bits(value, size), size));
    else
        snprintf(out, room, "%" PRIu64, element_bits(value, size));
}

struct shown element_show(const struct element *element, const void *value)
{
    struct shown shown = {""};
    const uint8_t *bytes = value;
    const bool raw = element->class == ELEMENT_BYTES;
    const size_t parts = raw ? element->size : element->lanes;
    const size_t part_size = element->size / parts;
    for (size_t i = 0; i < parts; i++) {
        char part[32];
        if (raw)
            snprintf(part, sizeof part, "%02x", bytes[i]);
        else
            show_lane(part, sizeof part, element->class, bytes + i * part_size, part_size);
        const size_t used = strlen(shown.text);
        const bool fits = used + strlen(part) + sizeof ",..." < sizeof shown.text;
        const char *separator = raw ? (i ? "" : "0x") : (i ? "," : "");
        snprintf(shown.text + used, sizeof shown.text - used, "%s%s", separator, fits ? part : "...");
        if (!fits)
            break;
    }
    return shown;
}
