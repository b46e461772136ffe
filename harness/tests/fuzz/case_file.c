/* Whatever loads must also bind, survive the way to a worker, and take a setting. */
#include "plan/plan.h"
#include "plan/spec_json.h"

#include <string.h>

enum {
    TESTS_TRIED = 8
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_test(const struct spec *spec, struct arena *arena, struct strbuf *error)
{
    static const struct device_info device = {.type = "cpu",
                                              .extensions = "",
                                              .c_features = "",
                                              .version = 120,
                                              .max_alloc = GIB,
                                              .global_mem = 4 * GIB,
                                              .local_mem = 32 * KIB,
                                              .max_wg = 1024,
                                              .max_wg_x = 1024,
                                              .compute_units = 2,
                                              .address_bits = 64};
    json_t *json = spec_to_json(spec);
    const struct spec *received = spec_from_json(json, arena, error);
    json_decref(json);
    if (!received || strcmp(received->id, spec->id) != 0)
        __builtin_trap();

    struct symbols symbols;
    struct param keys;
    if (spec_bind(spec, &device, 1, &symbols, &keys, error) !=
        spec_bind(received, &device, 1, &symbols, &keys, error))
        __builtin_trap();
    spec_with(received, "size", "1", arena, error);
    spec_with(received, "inject.times", "2", arena, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct plan_request request = {.profile = PROFILE_FULL};
    struct arena arena = {0};
    struct strbuf error = {0};
    struct plan *plan = plan_load_text(&request, "fuzz/case.yaml", (const char *)data, size, &error);
    if (!plan == (error.length == 0))
        __builtin_trap();
    for (size_t i = 0; plan && i < plan_count(plan); i += divide_up(plan_count(plan), TESTS_TRIED))
        try_test(plan_spec(plan, i, &arena), &arena, &error);
    plan_free(plan);
    strbuf_release(&error);
    arena_release(&arena);
    return 0;
}
