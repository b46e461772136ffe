/* An element is one or more fields. The host holds a field's value as a whole number in 64 bits. */
#include <float.h>

static const struct field {
    size_t offset, size;
    enum {
        UNSIGNED,
        SIGNED,
        FLOAT
    } kind;
} fields[] = {FIELDS};

#define TOP_BIT (UINT64_C(1) << 63)

static unsigned bits_of(const struct field *field)
{
    if (field->kind == FLOAT)
        return field->size == 4 ? 24 : 53;
    return 8 * (unsigned)field->size;
}

static uint64_t from_top_bits(const struct field *field, uint64_t bits)
{
    unsigned spare = 64 - bits_of(field);
    return field->kind == UNSIGNED ? bits >> spare : (uint64_t)((int64_t)bits >> spare);
}

/* Rank 0 is the lowest value, whether the field is signed or not. */
static uint64_t from_rank(const struct field *field, uint64_t rank)
{
    return from_top_bits(field, field->kind == UNSIGNED ? rank : rank ^ TOP_BIT);
}

static int is_less(const struct field *field, uint64_t a, uint64_t b)
{
    return field->kind == UNSIGNED ? a < b : (int64_t)a < (int64_t)b;
}

/* In a floating-point field, the ends of the 64-bit range stand for the largest finite numbers. */
static void store(const struct field *field, uint64_t value, unsigned char *element)
{
    double highest = field->size == 4 ? FLT_MAX : DBL_MAX;
    double real = value == TOP_BIT ? -highest : value == ~TOP_BIT ? highest : (double)(int64_t)value;
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } as = {.u64 = value};
    if (field->kind == FLOAT && field->size == 4)
        as.f32 = (float)real;
    else if (field->kind == FLOAT)
        as.f64 = real;
    else if (field->size == 1)
        as.u8 = (uint8_t)value;
    else if (field->size == 2)
        as.u16 = (uint16_t)value;
    else if (field->size == 4)
        as.u32 = (uint32_t)value;
    memcpy(element + field->offset, &as, field->size);
}

static void expect(const char *what, const unsigned char *got, uint64_t index, const struct field *field,
                   uint64_t value)
{
    unsigned char wanted[ELEMENT_SIZE];
    unsigned long long wanted_bits = 0, got_bits = 0;
    store(field, value, wanted);
    memcpy(&wanted_bits, wanted + field->offset, field->size);
    memcpy(&got_bits, got + index * ELEMENT_SIZE + field->offset, field->size);
    if (got_bits != wanted_bits)
        FAIL("%s[%llu], at byte %zu: want 0x%llx, got 0x%llx", what, (unsigned long long)index, field->offset,
             wanted_bits, got_bits);
}
