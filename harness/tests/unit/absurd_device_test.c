/* The supervisor estimates tests and writes reproducers from what a driver says of itself, in its own
 * process. No answer may bring it down. */
#include "plan/plan.h"
#include "repro/repro.h"
#include "supervisor/pool/job.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const char plausible[] =
    "{\"type\":\"cpu\", \"version\":300, \"c_version\":300, \"max_alloc\":536870912, "
    "\"global_mem\":2147483648,"
    "\"local_mem\":65536, \"constant_mem\":65536, \"max_constant_args\":8, \"max_parameter\":1024,"
    "\"align_bits\":1024, \"max_wg\":1024, \"max_dimensions\":3, \"max_wg_x\":1024, \"max_wg_y\":1024,"
    "\"max_wg_z\":64, \"compute_units\":2, \"address_bits\":64, \"max_sub_groups\":32, "
    "\"image2d_width\":8192,"
    "\"image2d_height\":8192, \"image3d_width\":2048, \"image3d_height\":2048, \"image3d_depth\":2048,"
    "\"image_buffer_size\":65536, \"image_array_size\":2048, \"platform_devices\":2, \"available\":true,"
    "\"images\":true, \"doubles\":true, \"int64\":true, \"host_memory\":true, \"out_of_order_queues\":true}";

/* Returns how many tests could run. Each case gets one reproducer. */
static size_t prepare_all(const struct plan *plan, const json_t *info)
{
    struct arena texts = {0};
    struct device device = {0};
    device_info_from_json(info, &texts, &device.info);
    size_t runnable = 0;
    const char *last_case = "";
    for (size_t i = 0; i < plan_count(plan); i++) {
        struct arena arena = {0};
        struct pool_job job;
        const struct spec *spec = plan_spec(plan, i, &arena);
        struct result *obstacle = job_prepare(&job, spec, &device, 1, 8 * GIB);
        runnable += !obstacle;
        if (!obstacle && spec->kind->reproduce && strcmp(spec->name, last_case) != 0) {
            free(repro_from_template(spec, &device.info, 1, &(struct repro_failure){.message = "wrong"}));
            last_case = arena_strdup(&texts, spec->name);
        }
        result_free(obstacle);
        arena_release(&arena);
    }
    arena_release(&texts);
    return runnable;
}

/* Gives `value` to the limit of this name, or with NULL to all. */
static void try_limit(const char *name, uint64_t value)
{
    struct strbuf error = {0};
    struct plan *plan = plan_load(&(struct plan_request){.profile = PROFILE_DEFAULT}, &error);
    cr_assert_not_null(plan, "%s", strbuf_text(&error));
    json_t *info = json_loads(plausible, 0, NULL);
    const char *key = NULL;
    json_t *field = NULL;
    json_object_foreach(info, key, field)
        if (name ? strcmp(key, name) == 0 : json_is_integer(field) && !strstr(key, "version"))
            json_object_set_new(info, key, json_u64(value));
    cr_assert_gt(prepare_all(plan, info), 0);
    json_decref(info);
    plan_free(plan);
}

Test(absurd_device, every_limit_is_zero, .timeout = 120)
{
    try_limit(NULL, 0);
}

Test(absurd_device, every_limit_is_one, .timeout = 120)
{
    try_limit(NULL, 1);
}

Test(absurd_device, every_limit_is_the_largest_number, .timeout = 120)
{
    try_limit(NULL, UINT64_MAX);
}

Test(absurd_device, has_no_compute_units, .timeout = 120)
{
    try_limit("compute_units", 0);
}

Test(absurd_device, has_no_work_group_size, .timeout = 120)
{
    try_limit("max_wg", 0);
}

Test(absurd_device, has_no_alignment, .timeout = 120)
{
    try_limit("align_bits", 0);
}

Test(absurd_device, has_no_local_memory, .timeout = 120)
{
    try_limit("local_mem", 0);
}
