/* What the files of the recorder share. Nothing else includes this. */
#pragma once

#include "device/recorder.h"
#include "device/state.h"

/* Host memory that has a node. */
struct region {
    struct region *older;
    const char *start;
    uint64_t size;
    uint32_t node;
    enum region_type type;
    bool has_ended;
    bool is_explicit;  /* only recorder_store() tells what the host writes there */
    uint64_t known[2]; /* the range whose contents the recording accounts for */
};

struct formula {
    struct formula *older;
    uint64_t value;
    const char *text;
    uint32_t node;
};

struct recorder {
    int file;
    uint64_t file_size;
    uint64_t data_size;
    uint32_t entry_count;
    uint32_t node_count;
    struct region *regions;
    struct formula *formulas;
    const char *own_symbols[SYMBOL_COUNT]; /* the formulas of those that come from a limit */
    struct arena arena;
};

/* NULL where nothing is recorded. A recording is one sequence, so the calls of further threads are left out.
 */
struct recorder *recorder_of(const struct test *test);
void recorder_append(struct recorder *recorder, const struct entry *entry);
#define APPEND(recorder, entry_type, entry_flags, ...)                                                       \
    recorder_append(                                                                                         \
        recorder,                                                                                            \
        &(struct entry){entry_type, .flags = (entry_flags), .operands = (struct operand[]){__VA_ARGS__},     \
                        .count = sizeof((struct operand[]){__VA_ARGS__}) / sizeof(struct operand)})

/* The newest that holds the bytes and has one of the types, which are bits. */
struct region *find_region(const struct recorder *recorder, const void *pointer, uint64_t size,
                           uint32_t types, bool even_ended);
struct operand place_in_region(const struct region *region, const void *pointer, uint64_t size);
/* data_of(), within the limit on a recording's data. */
struct data recorded_data(struct recorder *recorder, const void *bytes, uint64_t size, uint64_t offset);
/* With its formula, if it has one. */
struct operand recorded_number(const struct recorder *recorder, uint64_t number);
/* C for build options in which a number after a `=` has a formula, or else NULL. */
const char *recorded_options(struct recorder *recorder, const char *text);

static inline struct operand bytes_operand(const void *bytes, uint64_t size)
{
    return (struct operand){.data = {DATA_BYTES, size, bytes, .width = 1}};
}
