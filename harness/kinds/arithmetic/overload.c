#include "kinds/arithmetic/overload.h"

#include <string.h>

uint32_t overload_arity(const struct overload *overload)
{
    return overload->is_conversion ? 1 : operations[overload->operation].arity;
}

enum scalar_type overload_operand_type(const struct overload *overload, uint32_t operand)
{
    return overload->is_conversion ? overload->type
                                   : operation_operand_type(overload->operation, overload->type, operand);
}

uint32_t overload_operand_lanes(const struct overload *overload, uint32_t operand)
{
    const bool scalar =
        operand > 0 &&
        (overload->scalar_operands || operations[overload->operation].operands[operand] == TYPE_SCALAR_UINT);
    return scalar ? 1 : overload->lanes;
}

enum scalar_type overload_result_type(const struct overload *overload)
{
    return overload->is_conversion
               ? overload->conversion.to
               : operation_result_type(overload->operation, overload->type, overload->lanes > 1);
}

struct outcome overload_apply(const struct overload *overload, const uint64_t *operands)
{
    return overload->is_conversion
               ? conversion_apply(&overload->conversion, operands[0])
               : operation_apply(overload->operation, overload->type, overload->lanes > 1, operands);
}

void overload_add_call(struct strbuf *source, const struct overload *overload, const char *const *operands)
{
    if (overload->is_conversion) {
        conversion_add_name(source, &overload->conversion, overload->lanes);
        strbuf_printf(source, "(%s)", operands[0]);
    } else {
        operation_add_call(source, overload->operation, operands);
    }
}

static const char *family_of(const struct overload *overload)
{
    if (!overload->is_conversion)
        return operations[overload->operation].symbol ? "operators"
               : scalar_is_float(overload->type)      ? "floating"
                                                      : "integer";
    const bool rounds = scalar_is_float(overload->type) || scalar_is_float(overload->conversion.to);
    return rounds || overload->conversion.rounding == ROUND_DEFAULT ? "conversions" : "integer-rounding";
}

/* An embedded device may round towards zero, and need have no infinity or NaN. */
static bool has_type(const struct device_info *device, enum scalar_type type)
{
    if (scalar_is_float(type))
        return !device->embedded && (type == SCALAR_FLOAT || device->doubles);
    return scalar_width(type) < 64 || device->int64;
}

static bool device_offers(const struct device_info *device, const struct overload *overload)
{
    if (!has_type(device, overload->type) || !has_type(device, overload_result_type(overload)))
        return false;
    if (device->c_version < 110 && (overload->lanes == 3 || overload->scalar_operands))
        return false;
    if (overload->is_conversion)
        return true;
    const struct operation *operation = &operations[overload->operation];
    return device->c_version >= operation->version ||
           (operation->extension && device_has(device, operation->extension));
}

struct collector {
    const struct coverage *coverage;
    const struct device_info *device;
    struct overloads found; /* only counted while it has no items */
};

static void collect(struct collector *collector, const struct overload *overload)
{
    struct overloads *found = &collector->found;
    if (collector->device && !device_offers(collector->device, overload))
        found->left_out++;
    else if (found->items)
        found->items[found->count++] = *overload;
    else
        found->count++;
}

static bool is_named(const struct coverage *coverage, const struct overload *overload)
{
    for (size_t i = 0; i < coverage->function_count; i++)
        if (strcmp(coverage->functions[i], overload->name) == 0 ||
            strcmp(coverage->functions[i], family_of(overload)) == 0)
            return true;
    return false;
}

/* `turn` numbers the function. Its widths do not depend on what else a test covers, so shrinking keeps them.
 */
static void collect_widths(struct collector *collector, struct overload overload, uint32_t turn)
{
    static const uint32_t widths[] = {1, 2, 3, 4, 8, 16};
    const struct coverage *coverage = collector->coverage;
    if ((coverage->type != EVERY_TYPE && coverage->type != overload.type) || !is_named(coverage, &overload))
        return;
    const uint32_t wanted =
        coverage->lanes == MIXED_WIDTHS ? widths[(turn + overload.type) % COUNT_OF(widths)] : coverage->lanes;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (wanted != EVERY_WIDTH && wanted != widths[i])
            continue;
        overload.lanes = widths[i];
        overload.scalar_operands = false;
        collect(collector, &overload);
        overload.scalar_operands = true;
        if (overload.lanes > 1 && !overload.is_conversion && operations[overload.operation].takes_scalars)
            collect(collector, &overload);
    }
}

static void collect_operation(struct collector *collector, enum operation_id id)
{
    for (enum scalar_type type = 0; type < SCALAR_TYPE_COUNT; type++)
        if (operation_takes(id, type))
            collect_widths(collector,
                           (struct overload){.name = operations[id].name, .type = type, .operation = id}, id);
}

static void collect_conversion(struct collector *collector, struct conversion conversion, struct arena *arena)
{
    struct strbuf name = {0};
    conversion_add_name(&name, &conversion, 1);
    struct overload overload = {.name = arena_strdup(arena, strbuf_text(&name)), .is_conversion = true};
    strbuf_release(&name);
    for (conversion.from = 0; conversion.from < SCALAR_TYPE_COUNT; conversion.from++) {
        overload.type = conversion.from;
        overload.conversion = conversion;
        collect_widths(collector, overload, conversion.to + 3 * conversion.saturate + conversion.rounding);
    }
}

static void collect_all(struct collector *collector, struct arena *arena)
{
    for (enum operation_id id = 0; id < OPERATION_COUNT; id++)
        collect_operation(collector, id);
    for (enum scalar_type to = 0; to < SCALAR_TYPE_COUNT; to++)
        for (int saturate = 0; saturate <= !scalar_is_float(to); saturate++)
            for (enum rounding rounding = 0; rounding < ROUNDING_COUNT; rounding++)
                collect_conversion(collector,
                                   (struct conversion){.to = to, .saturate = saturate, .rounding = rounding},
                                   arena);
}

struct overloads overloads_covered(const struct coverage *coverage, const struct device_info *device,
                                   struct arena *arena)
{
    struct collector collector = {coverage, device, {0}};
    collect_all(&collector, arena);
    collector.found =
        (struct overloads){.items = arena_alloc(arena, collector.found.count + 1, sizeof(struct overload))};
    collect_all(&collector, arena);
    return collector.found;
}
