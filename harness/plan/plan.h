/* From case files to the ordered list of tests that a run has. Needs no device. */
#pragma once

#include "model/spec.h"

enum profile {
    PROFILE_QUICK,
    PROFILE_DEFAULT,
    PROFILE_FULL
};

/* By `enum profile`. Ends in NULL. */
extern const char *const profile_names[];

struct plan_request {
    struct text_list paths; /* files and folders; none means the built-in suites */
    enum profile profile;
    uint32_t edition;          /* 0 for the newest */
    struct text_list filters;  /* globs, or @FILE for a file of them; the excludes too */
    const char *filter_option; /* what mistakes call a filter; NULL for --filter */
    struct text_list excludes;
    struct text_list settings; /* KEY=VALUE */
    uint32_t shard;            /* from 1; 0 for all */
    uint32_t shards;
    bool fuzz; /* only tests that have a seed, which the run is to replace */
};

static inline uint32_t plan_request_edition(const struct plan_request *request)
{
    return request->edition ? request->edition : NEWEST_EDITION;
}

struct plan;

/* NULL on bad input, with one line for each mistake appended to `error`. A filter that selects nothing is
 * one. With a plan, what it appends are warnings. */
struct plan *plan_load(const struct plan_request *request, struct strbuf *error);
/* The same for one case file held in memory under the name `name`. The request's paths are ignored. */
struct plan *plan_load_text(const struct plan_request *request, const char *name, const char *text,
                            size_t length, struct strbuf *error);
void plan_free(struct plan *plan);

/* The selected tests, in the order of their files. */
size_t plan_count(const struct plan *plan);
const char *plan_id(const struct plan *plan, size_t index);
/* What the test's file says that its suite checks, or "". */
const char *plan_suite_about(const struct plan *plan, size_t index);
/* The id that filters see: the same, but without the request's settings. */
const char *plan_filter_id(const struct plan *plan, size_t index, struct arena *arena);
/* Valid as long as both the plan and the arena are. */
const struct spec *plan_spec(const struct plan *plan, size_t index, struct arena *arena);

/* Whether the plan's files define this id at all, whatever the edition, profile, filters and shard, or a
 * selected test has it through the request's settings. */
bool plan_defines(const struct plan *plan, const char *id);
/* Changes when the cases, their kernels or the selection do. The shard does not count. */
uint64_t plan_fingerprint(const struct plan *plan);
/* The fingerprint that version 1.0.0 gave the same files and selection, by which its journals are resumed. */
uint64_t plan_first_fingerprint(const struct plan *plan);

/* Quantities as the command line gives them, in the spelling of case files. */
bool parse_integer(const char *text, uint64_t *value, struct strbuf *error);
bool parse_duration(const char *text, double *seconds, struct strbuf *error);
