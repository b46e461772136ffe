/* The calls of one test, with their data and the check that failed. A worker writes each entry to a file
 * before it makes the call, so the recording survives a crash or a SIGKILL. Reading it loads no driver.
 *
 * Objects, mappings and blocks of host memory are numbered, and are called nodes. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"
#include "device/calls.h"
#include "model/observation.h"

#include <string.h>

enum {
    NODE_NONE,
    NODE_PLATFORM,
    NODE_DEVICE,
    FIRST_NODE
};

enum {
    MOST_ENTRIES = 50000,
    MOST_NODES = 4 * MOST_ENTRIES,
    MOST_DATA = 256 << 20 /* bytes, apart from those that a formula gives */
};

enum data_form {
    DATA_NONE,
    DATA_BYTES,
    DATA_LINEAR,  /* element k, of `width` bytes, is first + k * step */
    DATA_FOLDED,  /* the same in 8 bytes, xor its upper half: testlib/pattern_data.h */
    DATA_MISSING, /* there was too much to keep */
};

struct data {
    enum data_form form;
    uint64_t size;
    const char *bytes; /* followed by a NUL */
    uint64_t width;
    uint64_t first;
    uint64_t step;
    uint64_t skip; /* the bytes of a formula that come before the data */
};

/* As a formula where one fits, and otherwise pointing to `bytes`. Its elements are aligned at `offset`. */
struct data data_of(const void *bytes, uint64_t size, uint64_t offset);
struct data data_part(struct data data, uint64_t from, uint64_t size);
void data_fill(const struct data *data, void *out);

/* A recorded `struct argument`. */
struct operand {
    uint64_t number; /* with a node of memory, the offset */
    uint64_t size;   /* of that memory */
    uint32_t node;
    uint32_t formula_node; /* what `$o` means in the formula */
    const char *formula;   /* C, for a number or a text that depends on a limit */
    struct data data;      /* a text, or a value that is passed by address */
    struct operand *items;
    size_t count;
};

/* With the operands of each. */
enum entry_type {
    ENTRY_CALL,        /* one for each parameter */
    ENTRY_HOST_MEMORY, /* the size; it makes a node */
    ENTRY_STORE,       /* memory, with its data */
    ENTRY_PAUSE,       /* microseconds */
    ENTRY_NEED,        /* a condition, then one for each of its placeholders */
    ENTRY_FIX_NUMBERS, /* none */
    ENTRY_ROUND,       /* how many rounds the repeat has; 0 after the last */
    ENTRY_CHECK_CODES, /* the first and the last entry judged, then the codes that may come of them */
    ENTRY_CHECK_BYTES, /* memory with its data, the width, and the offset of the first wrong element */
    ENTRY_CHECK_RANGE, /* memory, the `enum number_class`, and two long doubles */
    ENTRY_CHECK_THAT,  /* as ENTRY_NEED */
    ENTRY_TYPE_COUNT
};

enum entry_flag {
    ENTRY_RETURNED = 1,
    ENTRY_MAY_FAIL = 2,    /* a call in a probe */
    ENTRY_JUDGED = 4,      /* a call whose code is the failure's point */
    ENTRY_IN_EVENT = 8,    /* a check of codes, where an event failed */
    ENTRY_NO_REFUSAL = 16, /* a check of codes, where the work is too small for a lack of resources */
    ENTRY_WAITS = 32,      /* a check of a callback's log, which has some seconds to come true */
    ENTRY_JOINS = 64       /* a call that is made at the same moment as the one before, on another thread */
};

struct entry {
    enum entry_type type;
    enum call_id call;
    uint32_t flags;
    cl_int code;
    uint32_t made;  /* the first of the nodes that it makes */
    uint32_t event; /* the node of a command's event */
    struct operand *operands;
    size_t count;
};

void entry_encode(const struct entry *entry, struct strbuf *out);
/* How many nodes the entry makes, apart from its event. */
size_t entry_made_count(const struct entry *entry);

/* Entries that stand for many rounds. */
struct loop {
    size_t first;
    size_t end;
    uint64_t times; /* 0 where there is no loop */
};

struct recording {
    enum symptom symptom;
    struct entry *entries;
    size_t count;
    const struct entry *check; /* the last entry, or NULL where the test stated nothing, crashed or hung */
    struct loop loop;
    uint32_t node_count;
    bool has_failed_user_event;
    struct arena arena;
    void *file;
    size_t file_size;
};

/* A part of a recording, to be replayed or printed. */
struct replay_choice {
    const char *entries; /* '1' for each that is wanted; NULL for all */
    uint64_t symptom;
    /* The check of data is narrowed to the first wrong elements, and the programs lose what is not used. */
    bool is_shortened;
    bool is_builtin; /* the programs are our own, whose macros hold no surprise */
};

/* Reads as far as the check that goes with the symptom. Where the failure may come from a command that is
 * still under way, it adds a clFinish for each queue. The file is not trusted: it returns false where that is
 * damaged or has too many calls. The recording must be released either way. */
bool recording_read(struct recording *recording, int descriptor, enum symptom symptom);
/* A part of that, for a crash or a hang in a repeat whose rounds made the same calls: it keeps one of them,
 * as the loop. */
void recording_fold_rounds(struct recording *recording);
void recording_release(struct recording *recording);

static inline bool is_call(const struct entry *entry, enum call_id id)
{
    return entry->type == ENTRY_CALL && entry->call == id;
}

/* The program whose binaries the entry loads, or NODE_NONE where it has them as data or is another call. */
static inline uint32_t reloaded_program(const struct entry *entry)
{
    return is_call(entry, CALL_clCreateProgramWithBinary) ? entry->operands[4].node : NODE_NONE;
}

static inline bool is_command(const struct entry *entry)
{
    return entry->type == ENTRY_CALL && call_is_command(entry->call);
}

static inline bool name_starts(const struct entry *entry, const char *prefix)
{
    return entry->type == ENTRY_CALL && strncmp(call_rows[entry->call].name, prefix, strlen(prefix)) == 0;
}

static inline bool is_query(const struct entry *entry)
{
    return name_starts(entry, "clGet");
}

/* Whether a check of codes takes this one. */
bool check_allows(const struct entry *check, cl_int code);
