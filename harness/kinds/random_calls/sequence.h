/* A generated sequence: OpenCL calls, what the host writes between them, and what it must find.
 *
 * A seed gives a list of actions, such as "copy from this object to that one in the third queue". Each action
 * creates the objects that it lacks, and adds the flushes, waits and unmaps that make it valid and free of
 * races. So any subset of the actions is a valid sequence too, which is all that reduction needs.
 *
 * Generating calls no driver and knows no device. */
#pragma once

#include "base/arena.h"
#include "device/calls.h"

/* A new feature goes at the end, and is off unless a case asks for it, so that seeds keep their meaning. */
enum call_feature {
    /* The seed switches these on or off. */
    USE_QUEUES,
    USE_SUB_BUFFERS,
    USE_HOST_POINTERS,
    USE_LARGE,
    USE_RECTANGLES,
    USE_SUB_BUFFER_BOXES, /* copies of rectangles and images, to and from sub-buffers */
    USE_FILLS,
    USE_KERNELS,
    USE_MAPS,
    USE_INVALIDATING_MAPS,
    USE_MIGRATION,
    USE_MARKERS,
    USE_NON_BLOCKING,
    USE_USER_EVENTS,
    USE_CALLBACKS,
    USE_PROFILING,
    USE_NULL_EVENTS,
    USE_RETAINS,
    USE_RELEASES,
    USE_FINISH, /* without it, the host waits only for events */
    SEEDED_FEATURES,

    USE_OUT_OF_ORDER = SEEDED_FEATURES,
    USE_IMAGES,
    USE_SVM,
    USE_FINE_SVM,
    USE_PROGRAMS,
    USE_CLONES,
    USE_STACKED_BARRIERS, /* a barrier with a wait list is relied on to wait for the barrier before it */
    CALL_FEATURES
};

/* By `enum call_feature`, then NULL. */
extern const char *const call_feature_names[];

enum {
    MEMORY_SLOTS = 8,
    MOST_SIZE = 150,
    /* After the random actions, one for each slot reads its object back. */
    MOST_ACTIONS = MOST_SIZE + MEMORY_SLOTS,
    /* Data is arithmetic modulo this prime, so that no displacement by a power of two goes unseen. */
    DATA_MODULUS = 251
};

struct sequence_recipe {
    uint64_t seed;
    uint32_t size;    /* random actions */
    uint32_t with;    /* bits of `enum call_feature` */
    uint32_t without; /* likewise. They are taken out, and the rest of the sequence stays as it is */
    bool dropped[MOST_ACTIONS];
};

enum name_type {
    NAME_CONTEXT,
    NAME_DEVICE,
    NAME_FIRST_QUEUE,
    NAME_SHARED_PROGRAM,
    NAME_QUEUE,
    NAME_BUFFER,
    NAME_IMAGE,
    NAME_SAMPLER,
    NAME_PROGRAM,
    NAME_KERNEL,
    NAME_EVENT,
    NAME_USER_EVENT,
    NAME_CALLBACK,
    /* These stand for addresses. */
    NAME_HOST,
    NAME_MAPPING,
    NAME_SVM,
    NAME_TYPES
};

struct name {
    enum name_type type;
    uint32_t index; /* among all of the sequence's names */
    const char *text;
};

enum term_type {
    TERM_ABSENT,
    TERM_NUMBER,
    TERM_NAME, /* for an address, `count` bytes from the offset `number` on */
    TERM_UINTS,
    TERM_BYTES,
    TERM_TEXT,
    TERM_LIST
};

/* An argument. Counts of lists are left absent. */
struct term {
    enum term_type type;
    uint64_t number;
    const struct name *name;
    const void *data; /* the elements, the text, or the terms of a list */
    size_t count;
};

enum line_type {
    LINE_CALL,
    LINE_HOST,      /* makes a host array that holds `bytes`, or zeros where that is NULL */
    LINE_STORE,     /* the host writes `bytes` */
    LINE_CHECK,     /* the host must find `bytes` */
    LINE_COMPLETE,  /* the event's status must be CL_COMPLETE */
    LINE_PENDING,   /* it must be above that */
    LINE_CALLED,    /* the callback must run once, within a while */
    LINE_NOT_CALLED /* it must not have run */
};

struct line {
    struct line *next;
    enum line_type type;
    const struct name *name; /* what the line makes or is about */

    enum call_id call;
    struct term terms[MOST_PARAMETERS];
    const struct name *event; /* of a command, where another line needs it */
    bool passes_no_event;     /* where none does */
    bool is_last_release;

    size_t offset;
    size_t size;
    const uint8_t *bytes;
    const char *origin; /* of a check's data: "buffer1, by clEnqueueReadBuffer" */
};

struct sequence {
    struct arena arena;
    struct line *lines;
    uint32_t name_count;
    uint32_t used; /* the features that show in the lines */
    bool has_effect[MOST_ACTIONS];
    uint32_t version;          /* of OpenCL, that the calls need */
    uint64_t origin_alignment; /* divides the origin of every sub-buffer; 0 where there is none */
    const char *source;        /* of the kernels; NULL where none is used */
};

void sequence_generate(struct sequence *sequence, const struct sequence_recipe *recipe);
void sequence_release(struct sequence *sequence);
