#include "kinds/sort/reproduce.h"

#include "device/kernel.h"
#include "testlib/sort/data.h"
#include "testlib/sort/launches.h"
#include "testlib/sort/run.h"

#include <stdlib.h>

static void write_test(struct repro *repro, const struct sort_params *params,
                       const struct sort_layout *layout)
{
    strbuf_printf(&repro->code,
                  "/* Sorts %s keys, held as their bits, by bits BEGIN_BIT to END_BIT - 1. */\n",
                  params->key->name);
    strbuf_printf(&repro->code, "typedef uint%u_t sort_key;\ntypedef %s position;\n", sort_key_bits(params),
                  layout->position->c_name);
    repro_define(repro, "SIZE", "((uint64_t)%" PRIu64 ")", params->size);
    repro_define(repro, "STREAM", "UINT64_C(0x%" PRIx64 ")", params->stream);
    repro_define(repro, "KEY_IS_SIGNED", "%d", params->key->class == ELEMENT_SIGNED);
    repro_define(repro, "KEY_IS_FLOAT", "%d", params->key->class == ELEMENT_FLOAT);
    repro_define(repro, "DESCENDING", "%d", params->descending);
    repro_define(repro, "PAIRS", "%d", params->pairs);
    repro_define(repro, "BEGIN_BIT", "%u", params->begin_bit);
    repro_define(repro, "END_BIT", "%u", params->end_bit);
}

/* Defines INPUT_KEY(i) as sort_key_at() does, in the template's terms. */
static void write_input(struct repro *repro, const struct sort_params *params)
{
    static const char *const formulas[] = {
        [SORT_RANDOM] = "RANDOM_KEY(i)",
        [SORT_SORTED] = "RISING_KEY(i)",
        [SORT_REVERSED] = "RISING_KEY(SIZE - 1 - (i))",
        [SORT_ALL_EQUAL] = "RANDOM_KEY(0 * (i))",
        [SORT_FEW_DISTINCT] = "RANDOM_KEY(random_at(~STREAM, i) % 7)",
        [SORT_EXTREMES] = "extremes[random_at(STREAM, i) % 16]",
    };
    if (params->input == SORT_EXTREMES) {
        strbuf_add(&repro->code, "static const sort_key extremes[] = {");
        for (size_t i = 0; i < SORT_EXTREME_COUNT; i++)
            strbuf_printf(&repro->code, "%s0x%" PRIx64 ",", i % 4 == 0 ? "\n    " : " ",
                          sort_extreme(params->key, i));
        strbuf_add(&repro->code, "\n};\n");
    }
    repro_define(repro, "INPUT_KEY(i)", "%s", formulas[params->input]);
}

static void write_layout(struct repro *repro, const struct sort_layout *layout,
                         const struct sort_launches *launches)
{
    const uint64_t *local = layout->local_bytes;
    strbuf_add(
        &repro->code,
        "\n/* These, and the launches below, hold for that size alone. A GROUP of 0 passes none. */\n");
    repro_define(repro, "GROUP", "%" PRIu64, layout->ungrouped ? 0 : layout->group);
    repro_define(repro, "LOCAL_BYTES", "{%" PRIu64 ", %" PRIu64 ", %" PRIu64 ", %" PRIu64 "}",
                 local[SORT_TILE_KEYS], local[SORT_TILE_VALUES], local[SORT_SUMS], local[SORT_COUNTERS]);
    repro_define(repro, "TABLE_BYTES", "%" PRIu64, layout->table_bytes);
    repro_define(repro, "PLACES", "%d", sort_needs_scratch(layout) ? SORT_PLACE_COUNT : SORT_SCRATCH);
    repro_define(repro, "FLIP", "0x%" PRIx64, launches->flip);
    repro_define(repro, "FLIP_NEGATIVE", "0x%" PRIx64, launches->flip_negative);
    repro_define(repro, "OPTIONS", "\"%s\"", layout->options);
}

static void write_launches(struct strbuf *code, const struct sort_layout *layout,
                           const struct sort_launches *launches)
{
    static const char *const places[] = {"INPUT", "OUTPUT", "SCRATCH"};
    strbuf_add(code, "\nenum { INPUT, OUTPUT, SCRATCH };\n\n"
                     "static const struct step {\n"
                     "    const char *kernel;\n"
                     "    int from, to;\n"
                     "    size_t items;\n"
                     "    cl_uint shift;\n"
                     "    sort_key mask;\n"
                     "    position span, stride;\n"
                     "} steps[] = {\n");
    for (size_t i = 0; i < launches->count; i++) {
        const struct sort_launch *launch = &launches->list[i];
        strbuf_printf(code,
                      "    {\"%s\", %s, %s, %" PRIu64 ", %u, 0x%" PRIx64 ", %" PRIu64 ", %" PRIu64 "},\n",
                      layout->kernels[launch->kernel], places[launch->from], places[launch->to],
                      launch->items, launch->shift, launch->mask, launch->span, launch->stride);
    }
    strbuf_add(code, "};\n\n");
}

void sort_reproduce(struct repro *repro, struct param keys)
{
    struct sort_params params = sort_params_of(keys);
    struct strbuf error = {0};
    bool valid = sort_bits_are_valid(&params, &error);
    strbuf_release(&error);
    if (!valid) {
        strbuf_add(&repro->code,
                   "static void reproduce(void)\n{\n    cannot_run(\"an invalid bit range\");\n}\n");
        return;
    }
    uint64_t kernel_limit = repro_measured(repro, SORT_KERNEL_LIMIT, UINT64_MAX);
    struct sort_layout layout = sort_layout_of(&params, repro->device, kernel_limit);
    struct sort_launches launches = sort_launches_of(&params, &layout);
    struct arena arena = {0};
    write_test(repro, &params, &layout);
    write_input(repro, &params);
    write_layout(repro, &layout, &launches);
    write_launches(&repro->code, &layout, &launches);
    repro_string(repro, "source", program_text(&arena, layout.files));
    repro_template(repro, "sort.c");
    arena_release(&arena);
    free(launches.list);
}
