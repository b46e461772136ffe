#include "device/test.h"
#include "kinds/advertised/minimum.h"
#include "kinds/advertised/relation.h"

#include <string.h>

static const struct key advertised_keys[] = {
    {.name = "limit",
     .type = KEY_CHOICE,
     .axis = true,
     .names = minimum_names,
     .help = "A limit that must reach the minimum for the device's version and profile."},
    {.name = "relation",
     .type = KEY_CHOICE,
     .axis = true,
     .names = relation_names,
     .help = "In place of `limit`: two limits that must not contradict each other."},
    {0}};

static bool names_limit(struct param keys)
{
    return param_present(param_at(keys, "limit"));
}

static bool advertised_validate(struct param keys, struct param *where, struct strbuf *error)
{
    if (names_limit(keys) != param_present(param_at(keys, "relation")))
        return true;
    *where = names_limit(keys) ? param_at(keys, "relation") : keys;
    strbuf_add(error, "an `advertised` case needs either `limit` or `relation`");
    return false;
}

static struct demand advertised_demand(struct param keys, const struct device_info *device)
{
    (void)keys;
    (void)device;
    return (struct demand){0};
}

static void run_advertised(struct test *test, struct param keys)
{
    if (strcmp(test_device(test)->type, "custom") == 0)
        test_skip(test, "custom devices are exempt");
    else if (names_limit(keys))
        check_minimum(test, as_choice(param_at(keys, "limit")));
    else
        check_relation(test, as_choice(param_at(keys, "relation")));
}

const struct kind advertised_kind = {
    .name = "advertised",
    .help = "Holds what a device says of itself to the specification's minimums, and to its other limits.",
    .keys = advertised_keys,
    .cause_keys = NAMES("limit", "relation"),
    .validate = advertised_validate,
    .demand = advertised_demand,
    .run = run_advertised,
};
