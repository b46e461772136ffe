/* Runs a script on the test's device. */
#pragma once

#include "device/call.h"
#include "device/parameter.h"
#include "kinds/steps/script.h"

#include <stdio.h>

void script_run(struct test *test, const struct script *script);

/* The rest is for the families of steps. */

/* What a variable holds at run time. */
struct handle {
    union {
        struct object *object;
        struct buffer *buffer;
        struct program *program;
        struct kernel *kernel;
        struct queue *queue;
        struct event *event;
    };
    uintptr_t former;    /* its OpenCL handle or its address once it has ended, for comparisons */
    void *memory;        /* of an array, a mapping, SVM, or a value that a call answered */
    uint64_t size;       /* the bytes of `memory` or of a buffer, or UNKNOWN_SIZE */
    void *lent;          /* a buffer's host pointer, until the buffer and its sub-buffers are released */
    const char *options; /* of a program */
    const struct element *element; /* of a value in `memory` */
    const size_t *size_at;         /* where a query has reported its size */
    bool has_number;               /* any other value */
    struct expr_value number;
    struct object **objects; /* of a list */
    size_t count;
    struct callback_log *callback;
};

/* What a step keeps from round to round. */
struct kept {
    void *memory;
    struct kernel *kernel;
    bool noted; /* its permitted error has been reported */
    bool suits; /* its arguments are known to suit the kernel */
    uint64_t max_group;
    struct arg *args;
    struct range range;
    const char *local_in_c[3]; /* for a reproducer; NULL for a plain number */
    struct event **events;
    size_t room;   /* the bytes of `memory`, where they vary */
    void *own;     /* what only its family needs */
    void *pattern; /* what a fill is handed: a copy of `memory`, until the call returns */
};

struct interpreter {
    struct test *test;
    const struct script *script;
    struct handle *handles;    /* by the variables' index */
    struct kept *kept;         /* by the steps' index */
    struct event *event;       /* of the present step's command, where one was asked for */
    struct declared *declared; /* the numbers that the recorder takes for limits now */
    struct call *call;         /* of the present call step, with its arguments */
    struct arena scratch;      /* lasts for one step */
    struct capture *capture;   /* of the standard output, where the script reads it */
    void *wanted;              /* scratch for checks */
    void *got;
    const char *weak_check;    /* a warning about the first check that zeros would pass */
    const char *closest_check; /* the note about the passed check with the least margin */
    double closest_share;
    FILE *reference; /* these two are reference.h's */
    uint64_t digest;
    bool is_repeating;
    bool placed;  /* the failing step has been named */
    bool stopped; /* a command has failed as it may, which leaves the context undefined */
};

struct handle *run_handle(struct interpreter *interpreter, const struct variable *variable);
struct buffer *buffer_of(struct interpreter *interpreter, const struct variable *variable);
struct queue *queue_of(struct interpreter *interpreter, const struct step *step);
struct event *const *events_of(struct interpreter *interpreter, const struct step *step);
void replace_event(struct interpreter *interpreter, const struct variable *name, struct event *event);
void run_on_queues(struct interpreter *interpreter, void (*action)(struct test *, struct queue *));
/* Lets all commands end. No user event may be unset or failed. */
void run_drain(struct interpreter *interpreter);
void run_list(struct interpreter *interpreter, const struct step *step);
struct order run_order(struct interpreter *interpreter, const struct step *step);
void run_mistake(struct interpreter *interpreter, struct param where, const char *format, ...) PRINTF_LIKE(3);

/* Leaves only `former` of a variable whose object has ended. */
void run_forget(struct interpreter *interpreter, const struct variable *variable);
/* Releases or unmaps what the name stands for, if anything. */
void run_end(struct interpreter *interpreter, const struct variable *variable);

/* names.c: the `look_up` of an expr_scope, whose `names` is the interpreter. */
const char *run_look_up(void *names, const char *name, const int128_t *index, struct expr_value *value);
/* Where a reproducer finds a name's value. With neither an element nor a text, it is the same on every
 * driver. */
struct origin {
    const struct element *element; /* it lies at `place` */
    const char *text;              /* or else it is this in C, with `place` for a placeholder */
    const void *place;
};

struct origin run_origin(struct interpreter *interpreter, const char *name, const int128_t *index);
struct expr_value element_value(const struct element *element, const void *at);
/* The OpenCL handle or the address that an object has now. */
uintptr_t run_address(struct interpreter *interpreter, const struct variable *variable);

/* Where a formula such as `p+64` points in the variable's memory, and the bytes from there on. Without a
 * formula it is the start. */
struct argument run_pointer(struct interpreter *interpreter, struct param where,
                            const struct variable *variable, const struct expr *address);

/* values.c. A formula that cannot be computed is observed as a mistake, and reads as 0. */
struct expr_value run_value(struct interpreter *interpreter, struct param where, const struct expr *formula,
                            uint64_t index);
struct expr_scope run_scope(struct interpreter *interpreter, uint64_t index);
bool run_holds(struct interpreter *interpreter, struct param formula, uint64_t index);
/* A whole number that is not negative. */
uint64_t run_count(struct interpreter *interpreter, struct param formula, uint64_t index);
void run_formula(struct interpreter *interpreter, struct param where, const struct expr *formula,
                 const struct element *element, uint64_t first, size_t count, void *out);
/* Fills `size` bytes from a list of formulas. `first` is the index of the first element. */
void run_generate(struct interpreter *interpreter, struct param list, const struct element *element,
                  uint64_t first, uint64_t size, void *out);
enum {
    ROOM_GUARD = 64
};

void run_poison(struct test *test, void *memory, size_t size);
/* Fills a step's own host memory with poison, for a call to deliver `size` bytes to. A guard zone follows. */
uint8_t *run_room(struct interpreter *interpreter, const struct step *step, size_t size);
/* A transfer's own host memory. `key` names its content, if it has any. */
void *run_host_memory(struct interpreter *interpreter, const struct step *step, const char *key,
                      uint64_t first);
/* Whether a list of formulas has names, and so may differ from round to round. */
bool values_vary(struct param list);

/* families/value.c: observes a wrong value, with those of the formula's names, unless it holds at `index`.
 * `subject` is what the message starts with, or NULL. */
void run_assert(struct interpreter *interpreter, struct param where, const struct expr *formula,
                uint64_t index, enum symptom symptom, const char *subject);

/* Elements that a formula or a list gives. Absent values are zero. */
struct values {
    struct interpreter *interpreter;
    struct param list;
    const struct element *element;
    uint64_t start; /* the index of the list's first value */
};

/* The signature of a stream's `fill`. */
void values_fill(void *values, uint64_t first, size_t count, void *out);
