#include "cli/arguments.h"

const struct command_row command_rows[COMMAND_COUNT] = {
    [COMMAND_RUN] = {"run", "[FILE|DIR ...]", 0, SIZE_MAX,
                     "Run these case files, or else the built-in suites"},
    [COMMAND_DEVICES] = {"devices", "", 0, 0, "Show every driver, platform and device, with its limits"},
    [COMMAND_LIST] = {"list", "[FILE|DIR ...]", 0, SIZE_MAX, "Print test ids, one a line; needs no device"},
    [COMMAND_CHECK] = {"check", "FILE|DIR ...", 0, SIZE_MAX, "Validate case files; needs no device"},
    [COMMAND_REPORT] = {"report", "DIR ...", 1, SIZE_MAX,
                        "Merge runs or shards, and write the reports again"},
    [COMMAND_DIFF] = {"diff", "OLD_DIR NEW_DIR", 2, 2, "Show what broke, was fixed, appeared or vanished"},
    [COMMAND_BENCH] = {"bench", "", 0, 0, "Time scan, sort and memory beside the device's copy speed"},
    [COMMAND_SCHEMA] = {"schema", "", 0, 0, "Print a JSON Schema for case files"},
    [COMMAND_REFERENCE] = {"reference", "", 0, 0, "Print every kind and key of case files, in Markdown"},
};

enum {
    RUN = 1U << COMMAND_RUN,
    BENCH = 1U << COMMAND_BENCH,
    DEVICES = 1U << COMMAND_DEVICES,
    REPORT = 1U << COMMAND_REPORT,
    CASES = RUN | 1U << COMMAND_LIST | 1U << COMMAND_CHECK,
    ALL = (1U << COMMAND_COUNT) - 1
};

#define AT(field) offsetof(struct arguments, field)

const struct option_row option_rows[] = {
    {"all-devices", "", VALUE_NONE, AT(request.all_devices), RUN | BENCH | DEVICES,
     "Every device of every driver (default: the first device)"},
    {"device", "SEL", VALUE_TEXTS, AT(request.devices), RUN | BENCH,
     "A label or index from `devices`, cpu, gpu, or part of a name; repeatable"},
    {"icd", "PATH", VALUE_TEXTS, AT(request.icds), RUN | BENCH | DEVICES,
     "Use this .icd file, folder or library, not the installed ones; repeatable"},
    {"profile", "NAME", VALUE_PROFILE, AT(request.plan.profile), CASES | BENCH,
     "How much to run: quick, default or full"},
    {"filter", "GLOB", VALUE_TEXTS, AT(request.plan.filters), CASES | BENCH,
     "Only tests whose id matches; repeatable"},
    {"exclude", "GLOB", VALUE_TEXTS, AT(request.plan.excludes), CASES | BENCH,
     "Not tests whose id matches; repeatable"},
    {"set", "KEY=VALUE", VALUE_TEXTS, AT(request.plan.settings), CASES | BENCH,
     "Override a key in the selected tests; repeatable"},
    {"seed", "N", VALUE_NUMBER, AT(request.seed), CASES | BENCH, "The source of all test data (default: 1)"},
    {"shard", "K/N", VALUE_SHARD, AT(request.plan), CASES, "Only part K of N, from 1"},
    {"after", "ID|@FILE", VALUE_TEXTS, AT(request.after), RUN,
     "Run this test before each selected one, in the same worker; repeatable"},
    {"jobs", "N", VALUE_COUNT, AT(request.jobs), RUN, "Workers at once (default: the cores, up to 8)"},
    {"max-memory", "SIZE", VALUE_COUNT, AT(request.max_memory), RUN | BENCH,
     "Host memory for all workers (default: half of what is available)"},
    {"timeout", "TIME", VALUE_TIME, AT(request.timeout), RUN | BENCH | DEVICES,
     "How long no OpenCL call may complete (default: 30s, more if slow)"},
    {"time-limit", "TIME", VALUE_TIME, AT(request.time_limit), RUN,
     "A limit on the whole run, spread over all suites and devices"},
    {"shrink-time", "TIME", VALUE_TIME_OR_ZERO, AT(request.shrink_time), RUN,
     "Time for shrinking one finding (default: 20s; 0 for none)"},
    {"repeat", "N", VALUE_COUNT, AT(request.repeat), RUN, "Run N rounds, each with a new seed"},
    {"duration", "TIME", VALUE_TIME, AT(request.duration), RUN, "Run rounds with new seeds for this long"},
    {"baseline", "FILE|DIR", VALUE_TEXT, AT(request.baseline), RUN, "Known failures, as lines of id,Status"},
    {"strict", "", VALUE_NONE, AT(request.strict), RUN, "Count a warning as a failure"},
    {"fail-fast", "", VALUE_NONE, AT(request.fail_fast), RUN, "Stop at the first unexpected result"},
    {"resume", "", VALUE_NONE, AT(request.resume), RUN, "Continue the run in --out"},
    {"out", "DIR", VALUE_TEXT, AT(out), RUN | REPORT, "Where the reports go (default: clconform-out)"},
    {"junit", "FILE", VALUE_TEXT, AT(request.junit), RUN | REPORT, "Another place for junit.xml"},
    {"json", "", VALUE_NONE, AT(json), BENCH | DEVICES, "Print JSON (devices, bench)"},
    {"help", "", VALUE_NONE, AT(help), ALL, "Show this help"},
    {"version", "", VALUE_NONE, AT(version), ALL, "Show the version"},
    {0},
};
