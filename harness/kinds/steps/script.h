/* A case's steps with their names resolved and their ranges in bytes. Reading a script finds the mistakes
 * that need no driver, so that running it (run.h) can trust it. */
#pragma once

#include "base/strbuf.h"
#include "device/buffer.h"
#include "device/calls.h"
#include "model/key.h"
#include "model/param.h"
#include "testlib/element.h"
#include "testlib/memory_flags.h"

struct data_file;
struct reader;
struct interpreter;
struct step;

/* What a step does: the `meaning` of its key. */
struct step_type {
    void (*read)(struct reader *reader, struct step *step);
    void (*run)(struct interpreter *interpreter, const struct step *step);
    /* Optional. The part of running it that its `expect` is not about. */
    void (*prepare)(struct interpreter *interpreter, const struct step *step);
    /* Optional. Runs where a permitted error is about to skip later steps. */
    void (*doubt)(struct interpreter *interpreter, const struct step *step, cl_int code);
    bool launches;
};

/* The name of the program that the case itself gives, or a build with no name. */
#define DEFAULT_PROGRAM "program"
#define DEFAULT_ANSWER "value"

extern const struct key steps_keys[];

enum variable_type {
    VARIABLE_BUFFER,
    VARIABLE_ARRAY, /* host memory */
    VARIABLE_MAPPING,
    VARIABLE_PROGRAM,
    VARIABLE_QUEUE,
    VARIABLE_EVENT,
    VARIABLE_KERNEL,
    VARIABLE_IMAGE, /* or a pipe */
    VARIABLE_SAMPLER,
    VARIABLE_SVM,
    VARIABLE_CONTEXT,
    VARIABLE_LIST, /* the objects that one call gave */
    VARIABLE_CALLBACK,
    VARIABLE_VALUE, /* a number, or what a call answered */
};

#define TYPE_BIT(type) (1U << (type))
#define HOST_MEMORY_TYPES (TYPE_BIT(VARIABLE_ARRAY) | TYPE_BIT(VARIABLE_MAPPING) | TYPE_BIT(VARIABLE_SVM))

/* The size of an object, or of a range in it, that only running can tell. */
#define UNKNOWN_SIZE UINT64_MAX

/* What a name stands for. */
struct variable {
    const char *name;
    enum variable_type type;
    size_t index;  /* in the script's variables */
    bool in_calls; /* a call step is given it */
    bool by_call;  /* a call step makes it, so that little is known of it */

    struct param count;           /* of a buffer, where its step gives one */
    const struct data_file *file; /* that gives it its size, or NULL */
    enum object_type item_type;   /* of a list */
    const struct element *element;
    uint64_t size;           /* bytes */
    struct variable *parent; /* of a sub-buffer or a mapping */
    uint64_t origin;         /* in the parent, in bytes */
    cl_bitfield flags;       /* of a buffer, inherited ones included, a mapping or a queue */
    bool poisoned;           /* it starts as poison, since only running can tell what gets written */

    struct param source;   /* of a program: its `source` or `file` */
    const char *text;      /* what the compiler is given */
    struct param settings; /* the table with its `options` and `defines` */
};

struct kernel_argument {
    enum {
        ARGUMENT_BUFFER,
        ARGUMENT_LOCAL,
        ARGUMENT_LOCAL_PER_ITEM,
        ARGUMENT_VALUE,
        ARGUMENT_STRUCT,
        ARGUMENT_OPAQUE, /* an image or a sampler */
        ARGUMENT_SVM
    } type;
    struct variable *buffer;    /* NULL passes a null pointer */
    struct variable *other;     /* an image, a sampler or SVM */
    const struct expr *address; /* in SVM */
    bool unwritten;             /* nothing has been written to the buffer yet */
    const struct element *element;
    struct param amount; /* the bytes of local memory, or the elements of a struct */
    struct param values;
    uint64_t size; /* bytes; for each work-item where the type says so */
};

/* A number that a step passes on: (`number` - `less`) * `unit`. */
struct amount {
    struct amount *older;
    struct param number;
    struct param less;
    size_t unit;
};

struct step {
    const struct step_type *type;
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

    struct variable *made;
    struct variable *subject; /* the buffer read or written, or the program or event concerned */
    struct variable *target;  /* of a copy, or what a check is against */
    struct variable *queue;   /* NULL is the test's own */
    struct variable *event;
    struct variable **list; /* the events to wait for, or the objects to release */
    size_t list_count;
    bool is_call; /* it makes just the call that it names: nothing is flushed after it */
    bool makes_buffer;
    bool makes_user_event;
    bool joins;    /* a marker or a barrier: with no wait list, it waits for all earlier commands */
    bool fences;   /* a barrier */
    bool finishes; /* it waits for a whole queue */
    bool blocking;
    bool held_back;   /* a user event holds up its command, or for a buffer the test's own queue */
    bool flushes_all; /* a signal, in a context where nothing has failed */
    bool drains;      /* a check that first waits for all commands */

    uint64_t offset;
    uint64_t target_offset;
    uint64_t size;
    uint64_t host_size;
    const struct data_file *file; /* its `load` */
    struct amount *amounts;
    struct rect rects[2]; /* the subject's, then the host's or the target's */
    size_t region[3];

    struct kernel_argument *arguments;
    size_t argument_count;
    struct variable *reused; /* the kernel object of an earlier launch */
    bool keeps_arguments;

    struct step *body;
    struct step *otherwise;
    const void *own; /* what only its family needs */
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
    struct variable **variables;
    size_t variable_count;

    struct param keys;
    const struct symbols *symbols;
    bool uses_reference; /* a check is against the reference device */
    bool loses_commands; /* the device layer does not follow all of them */
    bool reads_output;   /* it checks what kernels print */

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

/* NULL where no step makes it. */
struct variable *script_variable(const struct script *script, const char *name);

/* Whether the step's queue is flushed after it. Another queue may wait for an event only once its own has
 * been. A command that is held back is flushed by the next `signal`, since some drivers block in clFlush. */
bool step_flushes(const struct script *script, const struct step *step);
bool step_expects(const struct step *step, cl_int code);
bool step_expects_resource_error(const struct step *step);
/* Whether it expects an error of clSetKernelArg. */
bool step_expects_refused_argument(const struct step *step);
/* Whether its command may run or run out of something, for which drivers have event statuses of their own. */
bool step_takes_any_status(const struct step *step);
/* With its headers and those of its `defines` that are text, and without a byte order mark. */
const char *program_source_of(const struct variable *program);
/* Its `options`, then those of its `defines` that are numbers. */
const char *program_options_of(struct arena *arena, const struct variable *program);
