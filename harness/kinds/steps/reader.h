/* The inside of script_read(): a walk through the steps that keeps a model of what they have done so far.
 * The first mistake sticks, and ends the walk after its step. */
#pragma once

#include "kinds/steps/script.h"

#define TYPE_BIT(type) (1U << (type))

/* A set of user events. */
typedef uint64_t gates;

struct extent {
    uint64_t first;
    uint64_t end;
    struct extent *next;
};

/* What the walk knows of an object at the present step. */
struct state {
    const struct step *maker;
    const char *gone;       /* why the name cannot be used, or NULL */
    struct extent *written; /* of a buffer that has no parent: disjoint, and not adjacent */
    bool ready;             /* the data of an array or a mapping has arrived */
    gates gate;             /* a user event's own bit */
    gates holding;          /* what holds back an event, or a queue's next command */
    gates pending;          /* what holds back any command of a queue */

    const struct step *setter; /* the launch that last set a kernel object's arguments */
};

struct reader {
    struct arena *arena;
    struct script *script;
    struct param keys;
    const struct device_info *device; /* NULL while numbers cannot be read */
    struct state *states;             /* by the objects' index */
    struct state own_queue;
    size_t capacity;
    size_t round_start; /* objects below this index were made outside the present repeat */
    uint64_t rounds;    /* how often the present step runs */
    size_t awaited;     /* the host has waited since the steps below this index, though perhaps for others */
    uint64_t live_bytes;
    uint64_t lent_bytes; /* the host memory of buffers with a host pointer */
    uint64_t most_lent_bytes;
    uint32_t user_events;
    gates unset;
    gates failed;
};

void reader_fail(struct reader *reader, struct param where, const char *format, ...) PRINTF_LIKE(3);
bool reader_ok(const struct reader *reader);
struct state *reader_state(struct reader *reader, const struct object *object);
/* 0 where the key is absent, or there is no device yet. */
uint64_t reader_number(const struct reader *reader, struct param number);
/* A number of elements, in bytes. */
uint64_t reader_bytes(struct reader *reader, struct param number, const struct element *element);
/* Whether the step must not be a call that every driver refuses: it expects no such error, or it guards later
 * steps, which would then never run. */
bool step_must_be_possible(const struct step *step);
/* Whether that is so, and there are numbers to tell by. */
bool reader_is_strict(const struct reader *reader, const struct step *step);

/* Neither returns NULL: after a mistake the object is a stand-in. `types` holds TYPE_BITs. */
struct object *reader_define(struct reader *reader, const struct step *step, struct param name,
                             enum object_type type);
struct object *reader_find(struct reader *reader, struct param name, uint32_t types);
/* Ends an object: `how` is "released" or "unmapped". */
void reader_end(struct reader *reader, struct object *object, struct param where, const char *how);
/* Checks a formula, or a list that must have `count` values. */
void reader_values(struct reader *reader, struct param values, const struct element *element, uint64_t count);

/* read_order.c */
/* Reads `queue`, `wait` and `event`, after the step's `blocking` has been set. */
void read_order(struct reader *reader, struct step *step);
/* For a step that blocks on the test's own queue without naming it. */
void read_own_queue_use(struct reader *reader, struct step *step);
void read_queue(struct reader *reader, struct step *step);
void read_flush_or_finish(struct reader *reader, struct step *step);
void read_user_event(struct reader *reader, struct step *step);
void read_signal(struct reader *reader, struct step *step);
void read_wait(struct reader *reader, struct step *step);
void read_status(struct reader *reader, struct step *step);
void read_release(struct reader *reader, struct step *step);

/* read_contents.c: which bytes hold data. Ranges are in the object, which may be a sub-buffer or mapping. */
void contents_write(struct reader *reader, struct object *object, uint64_t offset, uint64_t size);
/* For a write of which only the outer bounds are known. */
void contents_write_within(struct reader *reader, struct object *object, uint64_t offset, uint64_t size);
void contents_need(struct reader *reader, struct param where, struct object *object, uint64_t offset,
                   uint64_t size);
bool contents_are_empty(struct reader *reader, struct object *object);
/* The buffer that has the object's memory. Adds the object's place in it to `offset`. */
struct object *contents_root(struct object *object, uint64_t *offset);

/* read_buffer.c */
void read_buffer(struct reader *reader, struct step *step);
void read_sub_buffer(struct reader *reader, struct step *step);
void read_write(struct reader *reader, struct step *step);
void read_read(struct reader *reader, struct step *step);
void read_copy(struct reader *reader, struct step *step);
void read_fill(struct reader *reader, struct step *step);
void read_map(struct reader *reader, struct step *step);
void read_unmap(struct reader *reader, struct step *step);
void read_check(struct reader *reader, struct step *step);
void need_bounds(struct reader *reader, const struct step *step, const struct object *object, uint64_t offset,
                 uint64_t size);
/* Sets the step's host_size for a transfer of `size` bytes, and defines its `into` where it reads. */
void read_host_side(struct reader *reader, struct step *step, uint64_t size, bool writes);

/* read_rect.c */
void read_host_rect(struct reader *reader, struct step *step);
void read_copy_rect(struct reader *reader, struct step *step);

/* read_kernel.c */
void read_case_program(struct reader *reader);
void read_build(struct reader *reader, struct step *step);
void read_launch(struct reader *reader, struct step *step);
void read_kernel_info(struct reader *reader, struct step *step);
