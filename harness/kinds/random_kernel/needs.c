#include "kinds/random_kernel/needs.h"

#include "testlib/group.h"

static void add_type(struct program_needs *needs, const struct ast_type *type)
{
    if (type->shape == SHAPE_VALUE) {
        needs->longs |= type->scalar == SCALAR_LONG || type->scalar == SCALAR_ULONG;
        needs->reals |= scalar_is_float(type->scalar);
        needs->doubles |= type->scalar == SCALAR_DOUBLE;
    } else if (type->element) {
        add_type(needs, type->element);
    } else {
        needs->records |= 1U << type->number;
        needs->unions |= type->shape == SHAPE_UNION;
        for (uint32_t i = 0; i < type->count; i++)
            add_type(needs, type->members[i]);
    }
}

struct program_needs program_needs(const struct ast_program *program)
{
    struct program_needs needs = {.version = 110};
    for (uint32_t i = 0; i < program->node_count; i++) {
        const struct ast *node = program->nodes[i];
        if (node->type || node->variable)
            add_type(&needs, node->type ? node->type : node->variable->type);
        if (node->kind == AST_OPERATION)
            needs.version = (uint32_t)max_u64(needs.version, operations[node->op].version);
        needs.work_group_functions |= node->kind == AST_WORK_GROUP;
        needs.sub_groups |= node->kind == AST_SUB_GROUP || (ast_needs_whole_group(node) && node->value);
    }
    if (needs.work_group_functions || needs.sub_groups)
        needs.version = 200;
    return needs;
}

static bool fits_group(const struct ast_range *range, const struct device_info *device)
{
    return range->dimensions <= device->max_dimensions && ast_volume(range->local) <= device->max_wg &&
           range->local[0] <= device->max_wg_x &&
           (range->local[1] == 1 || range->local[1] <= device->max_wg_y) &&
           (range->local[2] == 1 || range->local[2] <= device->max_wg_z);
}

/* A vector of three takes the room of four. */
static uint64_t local_bytes(const struct ast_program *program)
{
    uint64_t bytes = 0;
    for (enum ast_global global = GLOBAL_TILE; global <= GLOBAL_SCRATCH; global++) {
        const struct ast_type *array = &program->global_arrays[global];
        const uint64_t size =
            array->element->lanes == 3 ? array->element->size / 3 * 4 : array->element->size;
        bytes += ast_uses(&program->kernel, global) ? size * array->count : 0;
    }
    return bytes;
}

const char *device_lacks(const struct ast_program *program, const struct device_info *device)
{
    const struct program_needs needs = program_needs(program);
    const bool little_endian = (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) != device->other_byte_order;
    if (needs.work_group_functions && !device_has_work_group_functions(device))
        return "work-group functions";
    if (needs.sub_groups && !device_has_sub_groups(device))
        return "sub-groups";
    if (needs.version > device->c_version)
        return needs.version == 200 ? "OpenCL C 2.0" : needs.version == 120 ? "OpenCL C 1.2" : "OpenCL C 1.1";
    if (needs.doubles && !device->doubles)
        return "double precision";
    if (needs.longs && !device->int64)
        return "64-bit integers";
    if (needs.reals && device->embedded)
        return "the full profile's floating point";
    if (needs.unions && !little_endian)
        return "little-endian memory";
    if (!fits_group(&program->range, device))
        return "a larger work-group";
    return local_bytes(program) > usable_local_mem(device) ? "more local memory" : NULL;
}

const char *program_options(const struct ast_program *program, const struct device_info *device)
{
    if (program_needs(program).version < 200)
        return "";
    return device->c_version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}
