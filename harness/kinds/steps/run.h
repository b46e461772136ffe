/* Runs a script on the test's device. */
#pragma once

#include "device/parameter.h"
#include "kinds/steps/script.h"

void script_run(struct test *test, const struct script *script);

/* The rest is shared by the run_*.c files. */

/* What an object is at run time. */
struct handle {
    struct buffer *buffer;
    void *memory; /* of an array or a mapping */
    void *lent;   /* a buffer's host pointer, until the buffer and its sub-buffers are released */
    struct program *program;
    const char *options;
    struct kernel *kernel;
    struct queue *queue;
    struct event *event;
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
    struct event **events;
    void *pattern; /* what a fill is handed: a copy of `memory`, until the call returns */
};

struct run {
    struct test *test;
    const struct script *script;
    struct handle *handles; /* by the objects' index */
    struct kept *kept;      /* by the steps' index */
    struct event *event;    /* of the present step's command, where one was asked for */
    void *wanted;           /* scratch for checks */
    void *got;
    const char *weak_check; /* a warning about the first check that zeros would pass */
    bool placed;            /* the failing step has been named */
    bool stopped;           /* a command has failed as it may, which leaves the context undefined */
};

struct handle *run_handle(struct run *run, const struct object *object);
struct order run_order(struct run *run, const struct step *step);
void run_mistake(struct run *run, struct param where, const char *format, ...) PRINTF_LIKE(3);

/* Releases or unmaps what the name stands for, if anything. */
void run_end(struct run *run, const struct object *object);

/* Elements that a formula or a list gives. Absent values are zero. */
struct values {
    struct run *run;
    struct param list;
    const struct element *element;
    uint64_t start; /* the index of the list's first value */
};

/* The signature of a stream's `fill`. */
void values_fill(void *values, uint64_t first, size_t count, void *out);

/* run_buffer.c */
void run_buffer(struct run *run, const struct step *step);
void run_sub_buffer(struct run *run, const struct step *step);
void run_write(struct run *run, const struct step *step);
void run_read(struct run *run, const struct step *step);
void run_copy(struct run *run, const struct step *step);
void run_fill(struct run *run, const struct step *step);
void run_map(struct run *run, const struct step *step);
void run_unmap(struct run *run, const struct step *step);

/* run_check.c */
void run_check(struct run *run, const struct step *step);

/* run_kernel.c */
/* The part of a build, launch or kernel_info that its `expect` is not about. */
void run_prepare_kernel(struct run *run, const struct step *step);
/* Whether its program is built, and its kernel made, under its `expect`. */
bool step_is_about_the_build(const struct step *step);
void run_build(struct run *run, const struct step *step);
void run_launch(struct run *run, const struct step *step);
void run_kernel_info(struct run *run, const struct step *step);

/* run_arguments.c */
/* Observes a mistake where the arguments do not suit the kernel. Returns whether all of them are known to. */
bool run_check_arguments(struct run *run, const struct step *step, const struct kernel *kernel);
