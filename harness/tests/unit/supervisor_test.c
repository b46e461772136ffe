#include "base/file.h"
#include "base/random.h"
#include "plan/plan.h"
#include "supervisor/discovery/labels.h"
#include "supervisor/host.h"
#include "supervisor/pool/job.h"
#include "supervisor/schedule.h"
#include "supervisor/triage/search.h"
#include "worker/message.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct record *parse(const char *line)
{
    return message_parse(line, strlen(line));
}

Test(message, keeps_only_what_its_type_has)
{
    struct record *message = parse("{\"type\":\"result\",\"verdict\":\"fail\",\"message\":\"a\\u001b[2J\","
                                   "\"standing\":\"known\",\"id\":\"other\",\"details\":7}");
    cr_assert_str_eq(message->result->message, "a\\x1b[2J");
    cr_assert_eq(message->result->standing, STANDING_AS_EXPECTED);
    cr_assert_eq(message->result->details.count, 0);
    cr_assert_str_empty(message->id);
    record_release(message);
}

Test(message, refuses_what_is_no_message)
{
    static const char *const lines[] = {"",
                                        "[]",
                                        "{\"type\":\"end\"}",
                                        "{\"type\":\"result\"}",
                                        "{\"type\":\"result\",\"verdict\":\"great\"}",
                                        "{\"type\":\"ready\"} x"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_assert_null(parse(lines[i]), "%s", lines[i]);
}

Test(search, finds_any_threshold_and_its_neighbour)
{
    for (uint64_t i = 0; i < 500; i++) {
        const uint64_t start = 1 + (random_at(1, i) >> (1 + i % 63));
        const uint64_t threshold = 1 + random_at(2, i) % start;
        struct search search = {.failing = start, .stride = 16};
        size_t tries = 0;
        for (uint64_t number = 0; (number = search_next(&search)); tries++)
            search_learn(&search, number, number >= threshold ? SHRINK_FAILS : SHRINK_PASSES);
        cr_assert_eq(search.failing, threshold);
        cr_assert_eq(search.passing, threshold - 1);
        cr_assert_leq(tries, 80);
    }
}

Test(search, claims_only_what_it_was_told)
{
    for (uint64_t stream = 0; stream < 200; stream++) {
        struct search search = {.failing = 1000000, .stride = 16};
        for (uint64_t number = 0; (number = search_next(&search));)
            search_learn(&search, number, (enum shrink_outcome)(random_at(stream, number) % 3));
        cr_assert(search.failing == 1000000 || random_at(stream, search.failing) % 3 == SHRINK_FAILS);
        cr_assert(!search.passing || random_at(stream, search.passing) % 3 == SHRINK_PASSES);
        cr_assert_lt(search.passing, search.failing);
    }
}

Test(schedule, gives_out_every_test_once)
{
    enum {
        TESTS = 700,
        TARGETS = 3,
        SLOTS = 4
    };
    for (uint64_t stream = 0; stream < 10; stream++) {
        struct schedule *schedule = schedule_open(TARGETS, SLOTS, stream % 2 ? 60 : 0);
        for (size_t i = 0; i < TESTS * TARGETS; i++) {
            const uint64_t draw = random_at(stream, i);
            char suite[8];
            snprintf(suite, sizeof suite, "s%d", (int)(draw % 70));
            const struct demand demand = {.program = draw >> 8 & 7,
                                          .alone = draw % 11 == 0,
                                          .fresh = draw % 13 == 0,
                                          .seconds = (double)(draw % 97)};
            schedule_add(schedule, (struct pick){.target = i % TARGETS, .test = i / TARGETS}, suite, &demand);
        }
        uint8_t taken[TARGETS][TESTS] = {0};
        struct pick pick;
        size_t count = 0;
        for (; schedule_take(schedule, random_at(stream + 99, count) % SLOTS, NULL, &pick); count++)
            cr_assert_eq(taken[pick.target][pick.test]++, 0);
        cr_assert_eq(count, TESTS * TARGETS);
        schedule_close(schedule);
    }
}

Test(schedule, keeps_a_program_with_one_slot_and_runs_lone_tests_last)
{
    struct schedule *schedule = schedule_open(1, 2, 0);
    schedule_add(schedule, (struct pick){.target = 0, .test = 0}, "suite", &(struct demand){.alone = true});
    for (size_t test = 1; test <= 40; test++)
        schedule_add(schedule, (struct pick){.target = 0, .test = test}, "suite",
                     &(struct demand){.program = 1 + test % 4});
    struct pick pick;
    for (size_t i = 0; i < 40; i++) {
        cr_assert(schedule_take(schedule, i % 2, NULL, &pick));
        cr_assert_eq(pick.test % 2, (i + 1) % 2);
    }
    cr_assert_not(schedule_take(schedule, 0, (const bool[]){false}, &pick));
    cr_assert(schedule_take(schedule, 0, NULL, &pick));
    cr_assert_eq(pick.test, 0);
    schedule_close(schedule);
}

Test(schedule, starts_the_longest_tests_first_where_there_is_no_time_limit)
{
    struct schedule *schedule = schedule_open(1, 2, 0);
    for (size_t test = 0; test < 20; test++)
        schedule_add(schedule, (struct pick){.test = test}, test < 10 ? "first" : "last",
                     &(struct demand){.seconds = test == 19   ? 30
                                                 : test == 15 ? 2
                                                              : 0.01});
    struct pick pick;
    cr_assert(schedule_take(schedule, 0, NULL, &pick) && pick.test == 19);
    cr_assert(schedule_take(schedule, 1, NULL, &pick) && pick.test == 15);
    cr_assert(schedule_take(schedule, 1, NULL, &pick) && pick.test == 0);
    schedule_close(schedule);
}

Test(schedule, spreads_a_time_limit_over_suites_devices_and_lone_tests)
{
    static const char *const suites[] = {"slow", "fast", "alone"};
    static const double seconds[] = {2, 0.1, 0.5};
    enum {
        EACH = 1000,
        LIMIT = 120
    };
    struct schedule *schedule = schedule_open(2, 1, LIMIT);
    for (size_t test = 0; test < 3 * EACH; test++)
        for (size_t target = 0; target < 2; target++)
            schedule_add(schedule, (struct pick){.target = target, .test = test}, suites[test / EACH],
                         &(struct demand){.program = 1, .alone = test / EACH == 2});
    double spent[2][3] = {0};
    struct pick pick;
    double now = 0;
    while (now < LIMIT && schedule_take(schedule, 0, NULL, &pick)) {
        schedule_charge(schedule, 0, seconds[pick.test / EACH]);
        spent[pick.target][pick.test / EACH] += seconds[pick.test / EACH];
        now += seconds[pick.test / EACH];
    }
    for (size_t i = 0; i < 6; i++)
        cr_assert_geq(spent[i / 3][i % 3], LIMIT / 6.0 / 2, "device %zu, %s", i / 3, suites[i % 3]);
    schedule_close(schedule);
}

Test(labels, come_from_what_the_driver_says)
{
    static const char *const rows[][4] = {
        {"Portable Computing Language", "POCL", "cpu", "pocl-cpu"},
        {"NVIDIA CUDA", "NV", "gpu", "nvidia-gpu"},
        {"NVIDIA CUDA", "NV", "gpu", "nvidia-gpu-2"},
        {"Intel(R) OpenCL", "INTEL", "cpu", "intel-cpu"},
        {"Intel(R) OpenCL Graphics", "INTEL", "gpu", "intel-gpu"},
        {"AMD Accelerated Parallel Processing", "AMD", "gpu", "amd-gpu"},
        {"rusticl", "MESA", "cpu", "rusticl-cpu"},
        {"Clover", "MESA", "cpu", "clover-cpu"},
        {"Acme2.1", "", "accelerator", "acme-accelerator"},
        {"../..", "<>", "", "opencl-device"},
    };
    const struct driver drivers[COUNT_OF(rows)] = {0};
    struct device devices[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        devices[i] = (struct device){
            .driver = &drivers[i],
            .info = {.platform_name = rows[i][0], .icd_suffix = rows[i][1], .type = rows[i][2]}};
    struct arena arena = {0};
    label_devices(devices, COUNT_OF(rows), &arena);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_assert_str_eq(devices[i].label, rows[i][3]);
    cr_assert_str_eq(devices[2].lone_label, "nvidia-gpu");
    arena_release(&arena);
}

Test(job, that_takes_much_of_a_gpu_runs_alone_and_crashes_under_the_robustness_rule)
{
    static const char cases[] =
        "{version: 1, suite: s, cases: [{name: c, kind: sort, type: uint, size: [1Ki, 32Mi]}]}";
    struct arena arena = {0};
    struct strbuf error = {0};
    struct plan *plan = plan_load_text(&(struct plan_request){.profile = PROFILE_DEFAULT}, "s.yaml", cases,
                                       strlen(cases), &error);
    cr_assert_not_null(plan, "%s", strbuf_text(&error));
    json_t *info =
        json_pack("{ss sb si si si si si si}", "type", "gpu", "available", true, "version", 120, "global_mem",
                  1 << 30, "max_alloc", 1 << 28, "local_mem", 1 << 16, "max_wg", 256, "max_wg_x", 256);
    struct device gpu = {0};
    device_info_from_json(info, &arena, &gpu.info);
    for (size_t large = 0; large < 2; large++) {
        struct pool_job job;
        cr_assert_null(job_prepare(&job, plan_spec(plan, large, &arena), &gpu, 1, GIB));
        cr_assert_eq(job.demand.alone, large);
        cr_assert_eq(job.rule.type, RULE_ROBUSTNESS);
    }
    json_decref(info);
    plan_free(plan);
    arena_release(&arena);
}

struct machine {
    const char *files[8][2]; /* path and content */
    uint64_t memory;
    bool one_core;
};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static void put(const char *root, const char *name, const char *content)
{
    struct arena arena = {0};
    const char *path = arena_printf(&arena, "%s/%s", root, name);
    cr_assert(file_make_folder(arena_strndup(&arena, path, (size_t)(strrchr(path, '/') - path))));
    cr_assert(file_replace(path, content, strlen(content)));
    arena_release(&arena);
}

Test(host, heeds_control_groups_of_both_versions)
{
    static const struct machine machines[] = {
        {{{"proc/self/cgroup", "0::/a/b\n"}, {"sys/fs/cgroup/a/b/memory.max", "max\n"}}, 8 * GIB, false},
        {{{"proc/self/cgroup", "0::/a/b\n"},
          {"sys/fs/cgroup/a/b/memory.max", "max\n"},
          {"sys/fs/cgroup/a/memory.max", "4000\n"},
          {"sys/fs/cgroup/a/memory.current", "1500\n"},
          {"sys/fs/cgroup/a/memory.stat", "anon 1000\ninactive_file 400\nactive_file 100\n"},
          {"sys/fs/cgroup/a/b/cpu.max", "50000 100000\n"}},
         3000,
         true},
        {{{"proc/self/cgroup", "4:memory:/docker/x\n2:cpu,cpuacct:/docker/x\n"},
          {"sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n"},
          {"sys/fs/cgroup/memory/memory.usage_in_bytes", "1500\n"},
          {"sys/fs/cgroup/memory/memory.stat", "total_inactive_file 200\n"},
          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n"},
          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
         2700,
         true},
    };
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        char root[] = "/tmp/clconform-test-XXXXXX";
        cr_assert_not_null(mkdtemp(root));
        put(root, "proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable:    8388608 kB\n");
        for (size_t k = 0; machines[i].files[k][0]; k++)
            put(root, machines[i].files[k][0], machines[i].files[k][1]);
        cr_expect_eq(host_available_memory(root), machines[i].memory, "machine %zu", i);
        cr_expect(!machines[i].one_core || host_cores(root) == 1, "machine %zu", i);
        nftw(root, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
}
