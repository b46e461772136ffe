/*
 * The faulty test driver: what a family of modes needs. README.md beside this file shows how to add one.
 *
 * A call travels from the application through the hooks of the selected modes, then through the layer's own
 * bookkeeping, to the real driver. A hook passes a call on through its family's `next` table or `submit`
 * function. Work that the application must not see goes straight to `faulty_driver`.
 */
#ifndef FAULTY_H
#define FAULTY_H

/* The dispatch table needs the types of every version, whichever one the harness is built for. */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAULTY_KIB ((size_t)1 << 10)
#define FAULTY_MIB ((size_t)1 << 20)
#define FAULTY_GARBAGE 0xdb
#define FAULTY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* ---- Commands: every buffer transfer, launch, marker and barrier, in one form ---- */

/* One end of a transfer. `buffer` is NULL for the host. The linear calls use `origin[0]` alone. */
struct faulty_place {
    cl_mem buffer;
    size_t origin[3];
    size_t row_pitch;
    size_t slice_pitch;
};

struct faulty_command {
    cl_command_type type;
    cl_command_queue queue;
    bool blocking;

    struct faulty_place source; /* read, copy, map */
    struct faulty_place target; /* write, copy, fill, unmap */
    size_t region[3];           /* the linear calls use region[0] alone */
    void *host;                 /* the application's memory; a map's result */
    const void *pattern;
    size_t pattern_size;
    cl_map_flags map_flags;

    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset;
    const size_t *global;
    const size_t *local;

    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
};

typedef cl_int faulty_submit(struct faulty_command *command);

bool faulty_is_launch(const struct faulty_command *command);
bool faulty_is_rect(const struct faulty_command *command);

/* Reports success and gives out an event, but does none of the work. Not for a map. */
cl_int faulty_drop(const struct faulty_command *command);

/* The same, and the event ends with the negative `status`, which commands that wait for it inherit. */
cl_int faulty_fail_in_event(const struct faulty_command *command, cl_int status);

/* Queues garbage over a range of a buffer, unseen by the application. */
void faulty_scribble(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size);

/* ---- Objects that the application holds ---- */

enum faulty_kind {
    FAULTY_CONTEXT,
    FAULTY_QUEUE,
    FAULTY_BUFFER,
    FAULTY_IMAGE,
    FAULTY_PROGRAM,
    FAULTY_KERNEL,
    FAULTY_EVENT,
    FAULTY_KINDS
};

struct faulty_argument {
    size_t size;
    bool local;
    union {
        uint64_t value; /* the first eight bytes, zero-extended */
        cl_mem handle;
    };
};

struct faulty_object {
    void *handle;
    enum faulty_kind kind;
    unsigned references;

    size_t size;                       /* buffers */
    struct faulty_object *parent;      /* sub-buffers */
    bool charged;                      /* buffers: counted against a memory cap */
    uint8_t *backing;                  /* buffers: storage that a mode mapped itself */
    cl_int failure;                    /* events: the negative status to show in place of the driver's */
    struct faulty_argument *arguments; /* kernels */
    cl_uint argument_count;
};

/* The record of a handle, valid until its last release; NULL for anything else. */
struct faulty_object *faulty_find(const void *handle);

/* The size of a buffer or sub-buffer; 0 for anything else. */
size_t faulty_size_of(cl_mem buffer);

/* The buffer that an argument holds, or NULL. */
struct faulty_object *faulty_buffer_in(const struct faulty_argument *argument);

enum {
    FAULTY_MAX_BUFFERS = 256
};

/* Collects the buffers that a command touches, a launch's arguments included, and returns how many. */
size_t faulty_buffers_of(const struct faulty_command *command,
                         struct faulty_object *found[FAULTY_MAX_BUFFERS]);

/* False while a user event is unresolved, when a wait that the application did not ask for could deadlock. */
bool faulty_may_block(void);

/* ---- Queries ---- */

/* The following change what every device says of itself. Call them from a mode's `install`. */
void faulty_report(cl_device_info name, uint64_t value); /* every element, for an array of size_t */
void faulty_report_text(cl_device_info name, const char *text);
void faulty_hide_feature(const char *extension_or_feature);
void faulty_add_extension(const char *extension);

/* A numeric limit of the context's first device, or of the queue's device, as the application sees it. */
uint64_t faulty_context_limit(cl_context context, cl_device_info name);
uint64_t faulty_queue_limit(cl_command_queue queue, cl_device_info name);

/* The local memory that a launch needs, static arrays and arguments together. */
uint64_t faulty_local_memory_of(const struct faulty_command *launch);

/* The work-items in a launch's group; 0 where the choice is left to the driver. */
size_t faulty_group_size_of(const struct faulty_command *launch);

/* Answers a clGet...Info call with the given bytes. */
cl_int faulty_answer(const void *answer, size_t answer_size, size_t size, void *value, size_t *size_ret);

/* ---- Misbehaviour and files ---- */

/* Stores `code` where the application asked for it, and returns NULL. */
void *faulty_refuse(cl_int *error, cl_int code);

_Noreturn void faulty_crash(const char *last_words);
_Noreturn void faulty_hang(void);
void faulty_sleep(uint64_t microseconds);

/* Ends the process over a mistake in the use of the layer itself. */
_Noreturn void faulty_abort(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* realloc, which aborts when it fails. */
void *faulty_resize(void *memory, size_t size);

/* Opens a file for writing in the folder $FAULTY_STATE, creating it; -1 on failure. Aborts if that is unset.
 */
int faulty_open_state(const char *name, int flags);

/* ---- Modes and families ---- */

enum faulty_class {
    FAULTY_DEFECT,  /* the default profile must catch it */
    FAULTY_LAWFUL,  /* nothing new may fail under it */
    FAULTY_HARNESS, /* tries the harness itself: supervision, escaping, triage */
};

struct faulty_mode {
    const char *name;
    enum faulty_class class;
    const char *about; /* one sentence, in which N is the number */
    uint64_t number;   /* the default for NAME:N; 0 if the mode takes none */
    int variant;       /* tells apart modes that share their hooks */

    const char *includes;   /* modes of other families that this one builds on, as in FAULTY_MODE */
    void (*install)(void);  /* runs once, before any OpenCL call is possible */
    cl_icd_dispatch hooks;  /* entries to override */
    faulty_submit *command; /* sees every command */
    void (*watch)(struct faulty_object *object, bool created); /* sees each creation and last release */
    const char *prelude; /* OpenCL C put before every source, with the number as FAULTY_N */
    void (*rewrite)(FILE *out, const char *source, cl_context context);
    bool needs_argument_info; /* builds every program with -cl-kernel-arg-info */
};

/* One for each file of modes. The layer fills it in before it installs one of them. */
struct faulty_family {
    cl_icd_dispatch next;
    faulty_submit *submit;
    uint64_t number;
    int variant;

    const struct faulty_mode *modes;
    size_t mode_count;
    struct faulty_family *later;
};

extern cl_icd_dispatch faulty_driver;

void faulty_register(struct faulty_family *family, const struct faulty_mode *modes, size_t count);

/* The first of all families, which are linked through `later`. */
struct faulty_family *faulty_families(void);

#define FAULTY_FAMILY(family, modes)                                                                         \
    __attribute__((constructor)) static void register_family(void)                                           \
    {                                                                                                        \
        faulty_register(&(family), modes, FAULTY_COUNT(modes));                                              \
    }

#endif
