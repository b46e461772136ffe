/* The kind `steps`: OpenCL calls and checks that a case spells out, one after the other. */
#include "model/kind.h"

#include "base/random.h"
#include "kinds/steps/run.h"

#include <string.h>

static bool validate(struct param keys, struct param *where, struct strbuf *error)
{
    struct arena arena = {0};
    const struct script *script = script_read(&arena, keys, NULL);
    bool valid = !script->mistake;
    if (!valid) {
        strbuf_add(error, script->mistake);
        *where = script->where;
    }
    arena_release(&arena);
    return valid;
}

static bool scales(struct param keys, const char *key)
{
    struct param list = param_at(keys, "scales");
    for (size_t k = 0; k < param_count(list); k++)
        if (strcmp(as_text(param_item(list, k)), key) == 0)
            return true;
    return false;
}

static uint64_t first_program(struct arena *arena, const struct script *script)
{
    for (size_t k = 0; k < script->variable_count; k++) {
        const struct variable *variable = script->variables[k];
        if (variable->type == VARIABLE_PROGRAM && !variable->by_call)
            return hash_text(hash_text(0, program_source_of(variable)), program_options_of(arena, variable));
    }
    return 0;
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    static const double seconds_per_command = 2e-4;
    static const double seconds_per_byte = 2e-9;
    struct arena arena = {0};
    const struct script *script = script_read(&arena, keys, device);
    struct demand demand = {0};
    if (!script->mistake) {
        demand.device_bytes = script->device_bytes;
        demand.host_bytes = script->host_bytes;
        demand.refused_bytes = script->refused_bytes;
        demand.program = first_program(&arena, script);
        demand.own_kernel = demand.program != 0;
        demand.reference = script->uses_reference;
        demand.seconds =
            (double)script->commands * seconds_per_command + (double)script->device_bytes * seconds_per_byte;
    }
    arena_release(&arena);
    return demand;
}

static void mistake_at(struct test *test, struct param where, const char *cause)
{
    struct location place = param_location(where);
    test_mistake(test, "%s:%" PRIu32 ":%" PRIu32 ": %s", place.file, place.line, place.column, cause);
}

static void run(struct test *test, struct param keys)
{
    const struct script *script = script_read(test_arena(test), keys, test_device(test));
    if (script->mistake)
        mistake_at(test, script->where, script->mistake);
    else if (param_present(script->wrapped) && test_is_builtin(test))
        mistake_at(test, script->wrapped, "on this device the argument does not fit its type");
    else if (!script->checks)
        mistake_at(test, param_at(keys, "steps"),
                   "the case checks nothing: it needs a `check`, or an `expect` that can be wrong");
    else
        script_run(test, script);
}

const struct kind steps_kind = {
    .name = "steps",
    .help =
        "OpenCL calls and checks that the case spells out, with kernels of its own: a bug report with no C.",
    .keys = steps_keys,
    .validate = validate,
    .scales = scales,
    .demand = demand,
    .run = run,
};
