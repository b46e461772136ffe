#include "base/embedded.h"
#include "cli/bench_table.h"
#include "cli/device_commands.h"
#include "cli/output.h"
#include "reports/reports.h"
#include "supervisor/complain.h"
#include "supervisor/discovery/labels.h"

#include <string.h>

struct bench {
    const struct run_request *request;
    struct plan *plan;
    struct signals signals;
    struct pool_limits limits;
    struct pool *pool;
    struct arena arena; /* of the rows */
    enum exit_status status;
};

/* The files become the documents of one, so that a filter or a setting need fit only some of them. */
static struct plan *load_bench_cases(const struct plan_request *request, struct strbuf *error)
{
    static const char folder[] = "cases/bench/";
    struct strbuf text = {0};
    const char *name = folder;
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, folder, strlen(folder)) == 0) {
            strbuf_printf(&text, "---\n%s\n", file->text);
            name = file->path;
        }
    }
    struct plan *plan = plan_load_text(request, name, strbuf_text(&text), text.length, error);
    strbuf_release(&text);
    return plan;
}

static void take_measurement(struct bench_row *row, const struct measurement *measured)
{
    if (strcmp(measured->name, "bytes") == 0)
        row->bytes = (uint64_t)measured->value;
    else if (strcmp(measured->name, "device_seconds") == 0)
        row->device_seconds = measured->value;
    else if (strcmp(measured->name, "whole_seconds") == 0)
        row->whole_seconds = measured->value;
}

/* NULL where a signal came first. */
static struct result *run_job(struct bench *bench, const struct pool_job *job, struct bench_row *row)
{
    struct result *result = NULL;
    pool_submit(bench->pool, 0, job);
    while (!result && !bench->signals.stop) {
        size_t count = 0;
        const struct pool_event *events = pool_wait(bench->pool, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].record && events[i].record->type == RECORD_MEASUREMENT)
                take_measurement(row, &events[i].record->measurement);
            if (events[i].type == POOL_RESULT)
                result = events[i].result;
            else
                result_free(events[i].result);
            record_release(events[i].record);
        }
    }
    return result;
}

static void note_verdict(struct bench *bench, struct bench_row *row, const struct result *result)
{
    const enum verdict verdict = result->verdict;
    row->verdict = verdict;
    if (verdict != VERDICT_PASS)
        row->message = arena_strdup(&bench->arena, result->message);
    if (verdict == VERDICT_ERROR)
        bench->status = EXIT_INCOMPLETE;
    else if (verdict_fails(verdict, false) && bench->status == EXIT_AS_EXPECTED)
        bench->status = EXIT_UNEXPECTED;
}

/* Returns how many rows it filled. */
static size_t measure_device(struct bench *bench, const struct device *device, struct bench_row *rows)
{
    size_t count = 0;
    bool measured = false;
    for (size_t i = 0; i < plan_count(bench->plan) && !bench->signals.stop; i++) {
        struct arena arena = {0};
        struct pool_job job;
        struct bench_row *row = &rows[i];
        *row = (struct bench_row){.id = plan_id(bench->plan, i)};
        struct result *result = job_prepare(&job, plan_spec(bench->plan, i, &arena), device,
                                            bench->request->seed, bench->limits.memory);
        if (!result)
            result = run_job(bench, &job, row);
        if (result) {
            note_verdict(bench, row, result);
            count++;
        }
        measured |= row->device_seconds > 0;
        result_free(result);
        arena_release(&arena);
    }
    if (!measured && bench->status == EXIT_AS_EXPECTED)
        bench->status = EXIT_INCOMPLETE;
    set_copy_ratios(rows, count);
    return count;
}

static void measure_all(struct bench *bench, const struct selection *selection, bool as_json)
{
    struct strbuf text = {0};
    json_t *devices = json_array();
    for (size_t i = 0; i < selection->count && !bench->signals.stop; i++) {
        const struct device *device = selection->devices[i];
        struct bench_row *rows = arena_alloc(&bench->arena, plan_count(bench->plan), sizeof *rows);
        const size_t count = measure_device(bench, device, rows);
        json_array_append_new(devices, json_pack("{ss so so}", "device", device->label, "info",
                                                 device_info_to_json(&device->info), "results",
                                                 bench_rows_to_json(rows, count)));
        if (as_json)
            continue;
        strbuf_printf(&text, "%s%s: %s, driver %s\n", i ? "\n" : "", device->label, device->info.name,
                      device->info.driver_version);
        add_bench_table(&text, rows, count);
    }
    if (as_json)
        add_json(&text, json_pack("{sO}", "devices", devices));
    json_decref(devices);
    if (print_and_finish(&text) != 0)
        bench->status = EXIT_INCOMPLETE;
}

static void find_and_measure(struct bench *bench, bool as_json, struct strbuf *error)
{
    const struct run_request *request = bench->request;
    const struct inventory_request search = request_inventory(request, &bench->signals);
    struct inventory inventory;
    struct selection selection;
    struct strbuf problem = {0};
    if (!inventory_take(&inventory, &search, error)) {
        bench->status = EXIT_BAD_INPUT;
    } else if (!select_devices(&inventory, request->devices, request->all_devices, &selection, &problem)) {
        strbuf_printf(error, "clconform: %s", strbuf_text(&problem));
        bench->status = EXIT_INCOMPLETE;
    } else {
        bench->pool = pool_open(bench->limits, inventory.device_count, &bench->signals);
        measure_all(bench, &selection, as_json);
        pool_close(bench->pool);
    }
    strbuf_release(&problem);
    inventory_release(&inventory);
}

int bench_command(const struct run_request *request, bool as_json)
{
    struct strbuf error = {0};
    struct bench bench = {.request = request,
                          .plan = load_bench_cases(&request->plan, &error),
                          .limits = request_limits(request)};
    bench.limits.slots = 1;
    if (bench.plan) {
        signals_open(&bench.signals);
        find_and_measure(&bench, as_json, &error);
        plan_free(bench.plan);
        arena_release(&bench.arena);
    } else {
        bench.status = EXIT_BAD_INPUT;
    }
    complain(&error);
    return bench.signals.stop ? 128 + bench.signals.stop : (int)bench.status;
}
