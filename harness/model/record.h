/* One line of a journal (docs/reports.md), or one message from a child process, as a struct.
 *
 * To write one, fill a `struct record` on the stack: text may then be NULL. One that was read is on the heap
 * and is shared by counting references. Its text is never NULL, and lives as long as it does. */
#pragma once

#include "model/info.h"
#include "model/result.h"

enum {
    JOURNAL_FORMAT = 1
};

enum record_type {
    RECORD_UNKNOWN, /* from a later version */
    RECORD_RUN,
    RECORD_DEVICE,
    RECORD_START,
    RECORD_RETRY,
    RECORD_MEASUREMENT,
    RECORD_PENDING,
    RECORD_RERUN,
    RECORD_SHRINK,
    RECORD_RESULT,
    RECORD_FINDING,
    RECORD_STALE,
    RECORD_RESUME,
    RECORD_END,
    /* These two are only messages. */
    RECORD_SURVEY,
    RECORD_READY
};

/* `build` is the linker's build id, or for a library without one its file's size and time of last change. */
struct library {
    const char *path;
    const char *build;
};

struct library_list {
    const struct library *items;
    size_t count;
};

/* The journal's header. */
struct run_record {
    uint64_t format;
    const char *version;
    const char *started;
    const char *host;
    struct text_list command;
    uint64_t seed;
    const char *profile;
    bool strict;
    const char *plan;
    const char *loader;
    struct pairs environment;
    uint64_t max_memory;
    uint64_t jobs;
    struct pairs limits;
    uint64_t edition;
    uint64_t shard;
    uint64_t shards;
    const char *baseline;
    struct text_list baselines;
    uint64_t repeat;
    double duration;
    double time_limit;
    bool fuzz;
    const char *reference;          /* the label of that device, or "" */
    struct text_list other_devices; /* labels, where the run took the first device unasked */
};

struct device_record {
    const char *icd;
    const char *library;
    struct device_info info;
    uint64_t planned;
    struct library_list libraries;
    const char *baseline;
    const char *baseline_hash;
    uint64_t baseline_edition;
    const char *baseline_to_extend;
};

struct retry_record {
    const char *call;
    const char *error;
    bool injected;
    bool in_event;
    uint64_t attempt; /* from 1 */
    const char *remedy;
    const char *outcome; /* "recovered", "refused" or "failed" */
};

/* One value, or a limit as advertised and achieved, or a curve of values over rounds. */
struct measurement {
    const char *name;
    const char *unit;
    double value;
    bool has_value;
    uint64_t advertised;
    uint64_t achieved;
    bool is_limit;
    struct real_list rounds;
    struct real_list values;
};

/* A further job of a test that went wrong: a `rerun` has `how`, and a `shrink` has `set`. */
struct triage_step {
    const char *how;
    struct pairs set;
    enum verdict verdict;
};

struct finding_record {
    const char *signature;
    enum impact impact;
    struct text_list details;
    const char *program;
    const char *case_file;
    const char *rerun;
    const char *debug;
    const char *reproducer;
    struct text_list files;
};

struct stale_record {
    const char *file;
    uint64_t line;
};

struct resume_record {
    const char *started;
};

struct end_record {
    double seconds;
    enum stop stopped;
    const char *signal;
    struct text_list problems;
};

struct platform {
    const char *name;
    const char *vendor;
    const char *version;
    const char *error; /* why it does not list its devices */
    struct {
        const struct device_info *items;
        size_t count;
    } devices;
};

/* What one process saw when it loaded a driver. */
struct survey {
    struct {
        const struct platform *items;
        size_t count;
    } platforms;
    const char *path; /* of the driver's library */
    const char *load_error;
    struct library_list libraries;
};

/* A worker has opened its device, or says why it could not. */
struct ready_message {
    const char *error;
};

struct record {
    enum record_type type;
    const char *id;
    const char *device;
    uint64_t round;
    struct result *result; /* of a `result` or a `pending`, and otherwise NULL */
    union {
        struct run_record run;
        struct device_record tested;
        struct retry_record retry;
        struct measurement measurement;
        struct triage_step step;
        struct finding_record finding;
        struct stale_record stale;
        struct resume_record resume;
        struct end_record end;
        struct survey survey;
        struct ready_message ready;
    };
    size_t references;
    struct arena arena;
};

json_t *record_to_json(const struct record *record);
/* Without its type, id, device and round. */
json_t *record_body_to_json(const struct record *record);
/* With the view FROM_WORKER, it takes neither id, device and round nor what only the supervisor may say of a
 * result. */
struct record *record_from_json(const json_t *json, uint32_t view);
/* As if read from a line that has nothing but the type. */
struct record *record_new(enum record_type type);
/* Both take NULL too. */
struct record *record_keep(struct record *record);
void record_release(struct record *record);

/* Holds a reference to each. A zeroed one is empty and ready, and so is a released one. */
struct record_list {
    struct record **items;
    size_t count;
    size_t capacity;
};

void record_list_add(struct record_list *list, struct record *record);
void record_list_release(struct record_list *list);
