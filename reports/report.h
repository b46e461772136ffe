/* What journals say, folded into one entry for each test on each device. Every writer reads this.
 *
 * Memory follows the number of tests, not of rounds. Text comes straight from the journal, so a writer
 * escapes all of it. Strings are never NULL unless a comment says so. */
#pragma once

#include "base/text_table.h"
#include "journal/baseline.h"
#include "reports/reports.h"

enum {
    PROGRAMS_KEPT = 10, /* of those that `fuzz` saw go wrong for one cause */
    SEEDS_KEPT = 20,    /* failing seeds of one test */
    RECORDS_KEPT = 24,  /* of one test: real retries, injected retries, triage steps and measurements, each */
    RETRY_TALLIES_KEPT = 256, /* of one test: more than the calls, remedies and outcomes of any sweep */
};

/* A test's retries that differ only in the number of the attempt. */
struct retry_tally {
    struct record *first;
    uint64_t count;
};

/* What few tests have. */
struct test_history {
    uint64_t retries[2];            /* indexed by whether the error was injected */
    struct record_list attempts[2]; /* the first of those `retry` records */
    struct retry_tally *tallies;    /* of all `retry` records */
    size_t tally_count;
    size_t tally_capacity;
    struct record *smallest;         /* the last `shrink` record with the test's verdict, or NULL */
    bool was_shrunk;                 /* a smaller candidate was tried */
    struct record_list triage;       /* `rerun` and `shrink` records */
    struct record_list measurements; /* one of each name */
    uint64_t failing_seeds[SEEDS_KEPT];
    size_t seed_count;
};

/* The verdict and the diagnosis are those of the test's worst round. */
struct report_test {
    const char *id;
    const char *suite;
    const char *kind;
    const char *about;
    const char *message;
    const char *not_run;            /* why it has no verdict of its own, or NULL. It then counts as a skip */
    const struct result *result;    /* empty for a pass or skip with no more to tell */
    struct record *record;          /* that holds the result, or NULL where it is empty */
    struct test_history *history;   /* may be NULL */
    struct report_finding *finding; /* NULL unless it went wrong */
    enum verdict verdict;
    enum standing standing;
    uint64_t rounds;
    uint64_t failed_rounds;
    const struct report_part *counted_in; /* the part of its latest result */
    uint64_t last_round;                  /* in that part */
    uint64_t size;
    uint64_t bytes_checked;
    double seconds;
    bool has_size;
    bool running; /* it started, and no result followed */
};

struct tally {
    uint64_t tests;
    uint64_t rounds;
    uint64_t verdicts[VERDICT_COUNT];
    uint64_t standings[STANDING_FIXED + 1];
    uint64_t not_run;
    uint64_t retries[2];
    uint64_t bytes_checked;
    double seconds;
};

/* One `run` record and what follows it: a whole run, or one shard. */
struct report_part {
    const char *folder;
    const struct run_record *run;
    const struct end_record *end; /* NULL where the run, or its last continuation, did not end */
    double seconds;
};

/* What one part had to do on one device. */
struct device_share {
    const struct report_part *part;
    uint64_t planned;
    uint64_t finished;
    bool has_gap; /* a test has no result for a round before its last */
};

struct report_device {
    const char *label;
    const char *file_name;              /* the label as a baseline folder spells it, without .csv */
    bool is_tested;                     /* false for a driver or host that has only discovery results */
    const struct device_record *record; /* empty unless it is tested */
    const struct device_info *info;
    const struct report_part *part; /* the first that names it */
    struct report_test **tests;     /* by suite, then id */
    size_t test_count;
    size_t test_capacity;
    struct device_share *shares;
    size_t share_count;
    size_t share_capacity;
    struct text_table test_index;
    struct text_table triaged; /* signature -> `struct triaged` */
    struct record_list stale;
    struct text_table stale_ids;
    struct tally tally;
};

/* A `finding` record, and the folder of its journal. */
struct triaged {
    const struct record *record;
    const char *folder;
};

/* In the order in which they are shown. */
enum finding_class {
    FINDING_UNEXPECTED,
    FINDING_ERROR,
    FINDING_WARNING,
    FINDING_KNOWN
};

/* The tests of one device that went wrong for one cause. */
struct report_finding {
    const struct report_device *device;
    enum finding_class type;
    const struct report_test *example;
    const struct finding_record *triage; /* empty where the journal has none */
    const char *repro_name; /* in repro/, without .c, .yaml or .md; NULL where it has none of them */
    const struct report_test **tests;
    size_t test_count;
    size_t test_capacity;
    const char **files;        /* the further files of its reproducer, in repro/ */
    const char **file_sources; /* where each lies beside its journal */
    size_t file_count;
    size_t kept_count; /* the same, and then the data files of its other tests, which are not shown */
    size_t number;     /* its place in the report's findings */
};

struct report {
    struct report_part **parts; /* at least one */
    size_t part_count;
    size_t part_capacity;
    struct report_device **devices;
    size_t device_count;
    size_t device_capacity;
    struct report_finding **findings;
    size_t finding_count;
    size_t finding_capacity;
    struct text_table problems; /* places: lines on why the run is incomplete, apart from `error` verdicts */
    struct tally tally;
    uint64_t programs[VERDICT_COUNT]; /* that `fuzz` ran */
    uint64_t stale_lines;
    double seconds;
    struct arena arena;
    struct text_table texts; /* one copy of each text that many tests share */
    struct record_list kept; /* the records that parts, devices and findings point into */
    const struct result *no_result;
    const struct finding_record *no_triage;
    const struct device_record *no_device;
};

/* Reads the folders' journals into a zeroed report, which must be released either way. With `every_shard`, a
 * missing shard is a problem. Returns false, with the cause appended to `error`, where a journal cannot be
 * read or does not belong with the others. */
bool report_load(struct report *report, const char *const *folders, size_t count, bool every_shard,
                 struct strbuf *error);
void report_release(struct report *report);
enum exit_status report_status(const struct report *report);

/* The steps of report_load() that have files of their own. */
void report_group_findings(struct report *report);
void report_find_problems(struct report *report, bool every_shard);

/* The rounds that each test must have: one, where the clock ends the run. */
uint64_t planned_rounds(const struct report_part *part);
/* Whether a result is about loading drivers, and so is no part of the plan. */
bool is_discovery(const char *id, const char *kind);
/* A result's standing. One that went wrong is never as expected, whatever the record says. */
enum standing standing_of(const struct result *result, bool strict);
/* The place after the last of the device's tests that share a suite with the one at `first`. */
size_t suite_end(const struct report_device *device, size_t first);
