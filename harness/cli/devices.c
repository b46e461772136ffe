#include "base/escape.h"
#include "cli/device_commands.h"
#include "cli/output.h"
#include "reports/reports.h"
#include "supervisor/complain.h"
#include "supervisor/discovery/labels.h"

static json_t *driver_to_json(const struct driver *driver)
{
    json_t *json = json_pack("{ss so so s[]}", "name", driver->icd.name, "icd", json_text(driver->icd.file),
                             "library", json_text(driver->icd.library), "platforms");
    for (size_t i = 0; i < driver->survey->platforms.count; i++) {
        const struct platform *platform = &driver->survey->platforms.items[i];
        json_array_append_new(json_object_get(json, "platforms"),
                              json_pack("{so so so so*}", "name", json_text(platform->name), "vendor",
                                        json_text(platform->vendor), "version", json_text(platform->version),
                                        "error", *platform->error ? json_text(platform->error) : NULL));
    }
    if (driver->failure)
        json_object_set_new(json, "error", json_text(driver->failure->message));
    return json;
}

static json_t *inventory_to_json(struct inventory *inventory)
{
    json_t *drivers = json_array();
    for (size_t i = 0; i < inventory->driver_count; i++)
        json_array_append_new(drivers, driver_to_json(&inventory->drivers[i]));
    json_t *devices = json_array();
    for (size_t i = 0; i < inventory->device_count; i++) {
        const struct device *device = &inventory->devices[i];
        json_t *json = json_pack("{so ss ss}", "index", json_u64(i), "label", device->label, "driver",
                                 device->driver->icd.name);
        json_t *info = device_info_to_json(&device->info);
        json_object_update_missing(json, info);
        json_decref(info);
        json_array_append_new(devices, json);
    }
    return json_pack("{so so so}", "loader", json_text(loader_path(&inventory->arena)), "drivers", drivers,
                     "devices", devices);
}

static void describe_device(struct strbuf *text, const struct device *device)
{
    const struct device_info *info = &device->info;
    escape_line_printf(text, "    %zu  %s  %s%s\n", device->index, device->label, info->name,
                       info->available ? "" : "  (not available, or without a compiler)");
    escape_line_printf(text, "       %s; driver %s; %" PRIu64 " compute units\n", info->version_text,
                       info->driver_version, info->compute_units);
    escape_line_printf(
        text, "       global memory %s, largest buffer %s, local %s, constant %s, work-group %" PRIu64 "\n",
        show_bytes(info->global_mem).text, show_bytes(info->max_alloc).text, show_bytes(info->local_mem).text,
        show_bytes(info->constant_mem).text, info->max_wg);
}

static void describe_driver(struct strbuf *text, const struct inventory *inventory,
                            const struct driver *driver)
{
    escape_line_printf(text, "%s: %s", driver->icd.name, driver->icd.library);
    escape_line_printf(text, "%s%s\n", driver->icd.file ? ", from " : "",
                       driver->icd.file ? driver->icd.file : "");
    if (driver->failure)
        escape_line_printf(text, "  %s\n", driver->failure->message);
    else if (!driver->survey->platforms.count)
        strbuf_add(text, "  no platform\n");
    for (size_t p = 0; p < driver->survey->platforms.count; p++) {
        const struct platform *platform = &driver->survey->platforms.items[p];
        escape_line_printf(text, "  %s, %s\n", platform->name, platform->version);
        if (platform->error[0])
            escape_line_printf(text, "    %s\n", platform->error);
        if (!platform->devices.count)
            strbuf_add(text, "    no device\n");
        for (size_t i = 0; i < inventory->device_count; i++)
            if (inventory->devices[i].driver == driver && inventory->devices[i].platform == p)
                describe_device(text, &inventory->devices[i]);
    }
}

static int show_inventory(struct inventory *inventory, bool as_json, struct strbuf *error)
{
    struct strbuf text = {0};
    if (as_json)
        add_json(&text, inventory_to_json(inventory));
    for (size_t i = 0; i < inventory->driver_count && !as_json; i++)
        describe_driver(&text, inventory, &inventory->drivers[i]);
    const int status = print_and_finish(&text);
    if (inventory->device_count)
        return status;
    strbuf_add(error, "clconform: ");
    explain_no_device(inventory, error);
    return EXIT_INCOMPLETE;
}

int devices_command(const struct run_request *request, bool as_json)
{
    struct signals signals;
    signals_open(&signals);
    const struct inventory_request search = request_inventory(request, &signals);
    struct inventory inventory;
    struct strbuf error = {0};
    int status = EXIT_BAD_INPUT;
    if (inventory_take(&inventory, &search, &error))
        status = signals.stop ? 128 + signals.stop : show_inventory(&inventory, as_json, &error);
    complain(&error);
    inventory_release(&inventory);
    return status;
}
