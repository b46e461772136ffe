#include "kinds/random_kernel/steps_case.h"

#include "kinds/random_kernel/cause.h"
#include "kinds/random_kernel/needs.h"
#include "kinds/random_kernel/print.h"

#include <string.h>

static void add_numbers(struct strbuf *text, const uint32_t *numbers, uint32_t count, const char *separator)
{
    for (uint32_t i = 0; i < count; i++)
        strbuf_printf(text, "%s%" PRIu32, i ? separator : "", numbers[i]);
}

static void add_range(struct strbuf *text, const struct ast_range *range, bool yaml)
{
    static const char *const names[] = {"global", "local", "offset"};
    uint32_t global[3];
    for (size_t d = 0; d < 3; d++)
        global[d] = range->local[d] * range->groups[d];
    const uint32_t *const lists[] = {global, range->local, range->offset};
    const size_t count = range->offset[0] || range->offset[1] || range->offset[2] ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        strbuf_printf(text, "%s%s%s", i ? ", " : "", names[i], yaml ? ": [" : " ");
        add_numbers(text, lists[i], range->dimensions, yaml ? ", " : "x");
        strbuf_add(text, yaml ? "]" : "");
    }
}

void launch_write(struct strbuf *text, const struct ast_program *program, uint32_t launch)
{
    add_range(text, &program->range, false);
    for (enum ast_global global = GLOBAL_A; global < GLOBAL_COUNT; global++)
        if (is_kernel_parameter(program, global))
            strbuf_printf(text, ", %s=%" PRIu32, program->globals[global].name,
                          program->arguments[launch][global]);
}

static void add_needs(struct strbuf *yaml, const struct ast_program *program,
                      const struct device_info *device)
{
    const struct program_needs needs = program_needs(program);
    const char *options = program_options(program, device);
    if (*options)
        strbuf_printf(yaml, "    options: %s\n", options);
    strbuf_printf(yaml, "    needs:\n      version: %s\n",
                  *options               ? options + strlen("-cl-std=CL")
                  : needs.version == 120 ? "1.2"
                                         : "1.1");
    if (needs.doubles || needs.longs)
        strbuf_printf(yaml, "      features: [%s]\n", needs.doubles ? "double" : "int64");
    const bool optional = device->c_version >= 300;
    const char *work_group =
        needs.work_group_functions && optional ? "__opencl_c_work_group_collective_functions" : "";
    const char *sub_group = !needs.sub_groups ? "" : optional ? "__opencl_c_subgroups" : "cl_khr_subgroups";
    if (*work_group || *sub_group)
        strbuf_printf(yaml, "      extensions: [%s%s%s]\n", work_group, *work_group && *sub_group ? ", " : "",
                      sub_group);
}

static void add_launch(struct strbuf *yaml, const struct loaded_program *loaded, uint32_t launch)
{
    const struct ast_program *program = loaded->program;
    for (enum ast_global global = 0; global < AST_OUTPUTS; global++) {
        const char *name = program->globals[global].name;
        if (is_kernel_parameter(program, global) && launch > 0)
            strbuf_printf(yaml, "      - write: {buffer: %s, fill: i+1}\n", name);
        else if (is_kernel_parameter(program, global))
            strbuf_printf(yaml, "      - buffer: {name: %s, type: uint, count: %" PRIu32 ", fill: i+1}\n",
                          name, program->global_arrays[global].count);
    }
    strbuf_add(yaml, "      - launch: {kernel: " GENERATED_KERNEL ", ");
    add_range(yaml, &program->range, true);
    strbuf_add(yaml, ", args: [out");
    for (enum ast_global global = GLOBAL_OUT + 1; global < GLOBAL_COUNT; global++) {
        if (!is_kernel_parameter(program, global))
            continue;
        if (global <= GLOBAL_IN)
            strbuf_printf(yaml, ", %s", program->globals[global].name);
        else if (global == GLOBAL_SCRATCH)
            strbuf_add(yaml, ", {local_per_item: 4}");
        else
            strbuf_printf(yaml, ", {uint: %" PRIu32 "}", program->arguments[launch][global]);
    }
    strbuf_add(yaml, "]}\n");
    for (enum ast_global global = 0; global < AST_OUTPUTS; global++) {
        if (!is_kernel_parameter(program, global))
            continue;
        strbuf_printf(yaml, "      - check: {buffer: %s, equals: [", program->globals[global].name);
        add_numbers(yaml, loaded->expected.buffers[launch][global], program->global_arrays[global].count,
                    ", ");
        strbuf_add(yaml, "]}\n");
    }
}

void steps_case_write(struct strbuf *yaml, const struct loaded_program *loaded,
                      const struct device_info *device, uint64_t seed)
{
    const struct ast_program *program = loaded->program;
    struct strbuf cause = {0};
    cause_write(&cause, program);
    strbuf_printf(yaml,
                  "version: 1\nsuite: reduced\ncases:\n  - name: kernel-%" PRIu64
                  "\n    about: A generated kernel, reduced (%s).\n    kind: steps\n",
                  seed, strbuf_text(&cause));
    strbuf_release(&cause);
    add_needs(yaml, program, device);
    strbuf_add(yaml, "    source: |\n");
    for (const char *line = loaded->source; *line; line += strcspn(line, "\n") + 1)
        strbuf_printf(yaml, "%s%.*s\n", *line == '\n' ? "" : "      ", (int)strcspn(line, "\n"), line);
    strbuf_add(yaml, "    steps:\n");
    if (is_kernel_parameter(program, GLOBAL_IN)) {
        strbuf_printf(yaml, "      - buffer: {name: in, type: uint, count: %d, fill: [", AST_INPUTS);
        add_numbers(yaml, program->inputs, AST_INPUTS, ", ");
        strbuf_add(yaml, "]}\n");
    }
    for (uint32_t launch = 0; launch < program->launches; launch++)
        add_launch(yaml, loaded, launch);
}
