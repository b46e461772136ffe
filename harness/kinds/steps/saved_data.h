/* The data of a failed check as a .npy file, where the job names one. The supervisor takes it from there. */
#pragma once

#include "device/test.h"
#include "testlib/npy.h"

#include <stdio.h>

/* Zeroed, it is closed. It takes nothing while it is. */
struct saved_data {
    FILE *file;
    const struct element *element;
    uint64_t offset;  /* of the data */
    uint64_t missing; /* elements */
};

/* `like` gives the shape, and may be NULL. */
void saved_data_open(struct saved_data *saved, struct test *test, const struct element *element,
                     uint64_t count, const struct npy *like);
/* Each element once, in any order. */
void saved_data_put(struct saved_data *saved, uint64_t first, size_t count, const void *data);
/* Leaves the file empty unless it is whole. */
void saved_data_close(struct saved_data *saved, struct test *test);
