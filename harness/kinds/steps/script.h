/* A case's steps with their names resolved and their ranges in bytes. Reading a script finds the mistakes
 * that need no driver, so that running it (run.h) and translating it (translate.h) can trust it. */
#pragma once

#include "base/strbuf.h"
#include "device/buffer.h"
#include "model/key.h"
#include "model/param.h"
#include "testlib/element.h"
#include "testlib/memory_flags.h"

/* In the order of step_keys. */
enum step_type {
    STEP_BUFFER,
    STEP_SUB_BUFFER,
    STEP_WRITE,
    STEP_READ,
    STEP_COPY,
    STEP_FILL,
    STEP_MAP,
    STEP_UNMAP,
    STEP_WRITE_RECT,
    STEP_READ_RECT,
    STEP_COPY_RECT,
    STEP_CHECK,
    STEP_BUILD,
    STEP_LAUNCH,
    STEP_KERNEL_INFO,
    STEP_QUEUE,
    STEP_FLUSH,
    STEP_FINISH,
    STEP_MARKER,
    STEP_BARRIER,
    STEP_USER_EVENT,
    STEP_SIGNAL,
    STEP_WAIT,
    STEP_STATUS,
    STEP_PAUSE,
    STEP_RELEASE,
    STEP_REPEAT,
    STEP_TYPE_COUNT
};

/* The choices of a launch's `local`, and of a status step's `is`. */
enum {
    LOCAL_MAX,
    LOCAL_PAST_MAX
};

enum {
    STATUS_PENDING,
    STATUS_COMPLETE,
    STATUS_FAILED
};

/* The name of the program that the case itself gives, or a build with no name. */
#define DEFAULT_PROGRAM "program"

extern const struct key steps_keys[];
extern const struct key step_keys[];
extern const char *const status_names[];
/* The bits that a list of choices stands for. */
cl_mem_flags memory_flags_of(struct param list);
cl_map_flags map_flags_of(struct param list);

enum object_type {
    OBJECT_BUFFER,
    OBJECT_ARRAY, /* host memory that a read delivers to */
    OBJECT_MAPPING,
    OBJECT_PROGRAM,
    OBJECT_QUEUE,
    OBJECT_EVENT,
    OBJECT_KERNEL,
};

/* What a name stands for. */
struct object {
    const char *name;
    enum object_type type;
    size_t index; /* in the script's objects */

    const struct element *element;
    uint64_t size;         /* bytes */
    struct object *parent; /* of a sub-buffer or a mapping */
    uint64_t origin;       /* in the parent, in bytes */
    cl_bitfield flags;     /* of a buffer, inherited ones included, a mapping or a queue */
    bool poisoned;         /* it starts as poison, since only running can tell what gets written */

    struct param source; /* of a program: a KEY_TEXT or a KEY_FILE */
    bool from_file;
    struct param settings; /* the table with its `options` and `defines` */
};

struct argument {
    enum {
        ARGUMENT_BUFFER,
        ARGUMENT_LOCAL,
        ARGUMENT_LOCAL_PER_ITEM,
        ARGUMENT_VALUE,
        ARGUMENT_STRUCT
    } type;
    struct object *buffer; /* NULL passes a null pointer */
    bool unwritten;        /* nothing has been written to the buffer yet */
    const struct element *element;
    struct param amount; /* the bytes of local memory, or the elements of a struct */
    struct param values;
    uint64_t size; /* bytes; for each work-item where the type says so */
};

struct step {
    enum step_type type;
    struct param keys;
    struct location location;
    size_t index; /* among all of the script's steps */
    struct step *next;

    cl_int *codes; /* its `expect` */
    size_t code_count;
    bool may_succeed;
    bool may_fail;
    bool may_be_invalid; /* it expects an error that is not about resources */
    bool guards;         /* it may succeed or fail, and a failure skips later steps */
    bool settles;        /* it waits for its command, since an expected error may show only there */

    struct object *made;
    struct object *subject; /* the buffer read or written, or the program or event concerned */
    struct object *target;  /* of a copy */
    struct object *queue;   /* NULL is the test's own */
    struct object *event;
    struct object **list; /* the events to wait for, or the objects to release */
    size_t list_count;
    bool blocking;
    bool held_back;   /* a user event holds up its command, or for a buffer the test's own queue */
    bool flushes_all; /* a signal, in a context where nothing has failed */
    bool drains;      /* a check that first waits for all commands */

    uint64_t offset;
    uint64_t target_offset;
    uint64_t size;
    uint64_t host_size;
    struct rect rects[2]; /* the subject's, then the host's or the target's */
    size_t region[3];

    struct argument *arguments;
    size_t argument_count;
    struct object *reused; /* the kernel object of an earlier launch */
    bool keeps_arguments;

    struct step *body;
};

enum {
    SCRIPT_PARTS = 3,
    SCRIPT_MOST_NAMES = 1024,
    LARGEST_ARGUMENT = 16 * 1024 * 1024
};

/* "before", "steps" and "after". */
extern const char *const script_part_names[SCRIPT_PARTS];

struct script {
    struct step *parts[SCRIPT_PARTS];
    size_t step_count;
    struct object **objects;
    size_t object_count;

    struct param wrapped; /* the first scalar argument that does not fit its type, if any */
    bool checks;          /* something is checked where every step succeeds */
    bool has_queues;      /* beyond the test's own */
    bool ends_clean;      /* no user event is failed or left unset */
    uint64_t device_bytes;
    uint64_t host_bytes;
    uint64_t refused_bytes;
    uint64_t commands; /* how many steps run, rounds included */

    const char *mistake; /* the first, or NULL */
    struct param where;
};

/* With no device it reads no number, and finds only the mistakes that hold on every device. */
const struct script *script_read(struct arena *arena, struct param keys, const struct device_info *device);

/* Whether the step's queue is flushed after it. Another queue may wait for an event only once its own has
 * been. A command that is held back is flushed by the next `signal`, since some drivers block in clFlush. */
bool step_flushes(const struct script *script, const struct step *step);
/* Whether a buffer's first content must have arrived before the next step, beyond what one queue's order
 * gives. */
bool step_awaits_content(const struct script *script, const struct step *step);
bool step_expects(const struct step *step, cl_int code);
bool step_expects_resource_error(const struct step *step);
/* Whether it expects an error of clSetKernelArg. */
bool step_expects_refused_argument(const struct step *step);
/* Whether its command may run or run out of something, for which drivers have event statuses of their own. */
bool step_takes_any_status(const struct step *step);
/* Whether a buffer step goes on to write its `fill`, or poison, to the buffer. */
bool step_gives_content(const struct step *step);
/* Without a byte order mark. */
const char *program_source_of(const struct object *program);
/* Its `options`, then its `defines`. */
const char *program_options_of(struct arena *arena, const struct object *program);
