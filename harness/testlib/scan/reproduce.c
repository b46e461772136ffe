#include "testlib/scan/reproduce.h"

void scan_reproduce_type(struct repro *repro, const struct scan_type *type)
{
    static const char *const classes[] = {"UNSIGNED", "SIGNED", "FLOAT"};
    struct strbuf fields = {0};
    for (size_t i = 0; i < type->field_count; i++)
        strbuf_printf(&fields, "%s{%zu, %zu, %s}", i ? ", " : "", type->fields[i].offset,
                      type->fields[i].size, classes[type->fields[i].class]);
    repro_define(repro, "ELEMENT_SIZE", "%zu /* %s */", type->element.size, type->element.name);
    repro_define(repro, "FIELDS", "%s", strbuf_text(&fields));
    strbuf_release(&fields);
    repro_template(repro, "scan/fields.c");
}

void scan_reproduce_scanner(struct repro *repro, const struct scan_problem *problem,
                            const struct scan_method *method)
{
    struct scan_shape shape = scan_shape_of(method, problem, repro->device);
    shape.group = repro_measured(repro, "group", shape.group);
    struct arena arena = {0};
    struct program_source source = scan_program(&shape, problem, repro->device, &arena);
    repro_string(repro, "scan_source", source.text);
    repro_string(repro, "scan_options", source.options);
    arena_release(&arena);

    repro_define(repro, "SIZE", "UINT64_C(%" PRIu64 ")", problem->size);
    repro_define(repro, "GROUP", "%" PRIu64 "%s", shape.group,
                 shape.group ? "" : " /* the driver chooses */");
    repro_define(repro, "ITEMS", "%" PRIu64 " /* elements for each work-item */", shape.items);
    repro_define(repro, "LOCAL_BYTES", "%" PRIu64 " /* for each work-item */", shape.local_bytes);
    repro_define(repro, "SCAN_ELEMENT_SIZE", "%zu", problem->type.element.size);
    repro_define(repro, "SEGMENTED", "%d", problem->segments != SEGMENTS_NONE);
    repro_define(repro, "INDEX", "%s", shape.wide ? "cl_ulong" : "cl_uint");
    repro_template(repro, "scan/launch.c");
}

void scan_reproduce(struct repro *repro, const struct scan_experiment *experiment)
{
    static const char *const operators[] = {"ADD", "MIN", "MAX", "AFFINE"};
    static const char *const segments[] = {"NONE", "TINY", "MEDIUM", "LONG", "BOUNDARIES"};
    const struct scan_problem *problem = &experiment->problem;
    scan_reproduce_scanner(repro, problem, &experiment->method);
    scan_reproduce_type(repro, &problem->type);
    repro_define(repro, "OPERATOR", "%s", operators[problem->op]);
    repro_define(repro, "SEGMENTS", "%s", segments[problem->segments]);
    repro_define(repro, "INCLUSIVE", "%d", problem->inclusive);
    repro_define(repro, "IN_PLACE", "%d", experiment->in_place);
    repro_define(repro, "HAS_INITIAL", "%d", problem->has_initial);
    repro_define(repro, "INITIAL", "UINT64_C(%#" PRIx64 ")", problem->initial);
    repro_define(repro, "STREAM", "UINT64_C(%#" PRIx64 ")", problem->stream);
    repro_template(repro, "scan/main.c");
}
