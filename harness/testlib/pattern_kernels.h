/* The launches of kernels/pattern.cl, for pattern.c. */
#pragma once

#include "device/kernel.h"
#include "testlib/pattern_data.h"

struct pattern_kernels {
    struct test *test;
    struct kernel *write;
    struct kernel *check;
    struct buffer *report;
    struct launch_report *host_report;
    uint64_t group;
    uint64_t stride;
    uint64_t run;   /* blocks for each work-item */
    uint64_t slice; /* blocks for each launch */
};

/* What the checking kernel found in a buffer, in blocks of PATTERN_BLOCK bytes. */
struct pattern_survey {
    uint64_t visited;
    uint64_t wrong;
    uint64_t first_wrong;
    uint64_t last_wrong;
    uint8_t sample[PATTERN_BLOCK]; /* the first block surveyed */
};

struct pattern_kernels pattern_kernels_open(struct test *test);
void pattern_kernels_write(const struct pattern_kernels *kernels, struct buffer *buffer, uint64_t origin);
/* Surveys the blocks from `first` to before `end`. With `is_planted`, each of them should be wrong. */
struct pattern_survey pattern_kernels_survey(const struct pattern_kernels *kernels, struct buffer *buffer,
                                             uint64_t origin, uint64_t first, uint64_t end, bool is_planted);
