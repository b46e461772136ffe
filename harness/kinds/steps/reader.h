/* The inside of script_read(): a walk through the steps that keeps a model of what they have done so far.
 * The first mistake sticks, and ends the walk after its step. */
#pragma once

#include "kinds/steps/script.h"
#include "model/mistakes.h"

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

    uint64_t retains; /* by call steps, and not yet released */

    const struct step *setter; /* the launch that last set a kernel object's arguments */
};

struct reader {
    struct arena *arena;
    struct script *script;
    struct param keys;
    const struct device_info *device; /* NULL while numbers cannot be read */
    struct state *states;             /* by the variables' index */
    struct step *step;                /* the present one */
    struct state own_queue;
    uint64_t own_retains[OBJECT_TYPE_COUNT];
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
/* The same for a word that is none of those considered. It releases the suggestion. */
void reader_unknown(struct reader *reader, struct param where, const char *what,
                    struct suggestion *suggestion);
bool reader_ok(const struct reader *reader);
struct state *reader_state(struct reader *reader, const struct variable *variable);
/* For a call's arguments, which may have any shape. A lone value counts as a list of one. */
size_t items_in(struct param value);
struct param item_in(struct param value, size_t index);
/* "" after a mistake: the value is a list or a mapping. */
const char *reader_text(struct reader *reader, struct param value);
/* Notes where one of the present step's numbers comes from. The next two do so themselves. */
void reader_note_amount(struct reader *reader, struct param number, struct param less, size_t unit);
/* 0 where the key is absent, or there is no device yet. */
uint64_t reader_number(struct reader *reader, struct param number);
/* A number of elements, in bytes. */
uint64_t reader_bytes(struct reader *reader, struct param number, const struct element *element);
/* Whether the step must not be a call that every driver refuses: it expects no such error, or it guards later
 * steps, which would then never run. */
bool step_must_be_possible(const struct step *step);
/* Whether that is so, and there are numbers to tell by. */
bool reader_is_strict(const struct reader *reader, const struct step *step);

/* Neither returns NULL: after a mistake the object is a stand-in. `types` holds TYPE_BITs. */
struct variable *reader_define(struct reader *reader, const struct step *step, struct param name,
                               enum variable_type type);
struct variable *reader_find(struct reader *reader, struct param name, uint32_t types);
/* Ends an object: `how` is "released" or "unmapped". */
void reader_end(struct reader *reader, struct variable *variable, struct param where, const char *how);
/* Checks a formula, or a list that must have `count` values. */
void reader_values(struct reader *reader, struct param values, const struct element *element, uint64_t count);

/* For a name within the value `name`. */
struct variable *reader_find_named(struct reader *reader, struct param name, const char *text,
                                   uint32_t types);
/* The value of a query that gives it no name. */
struct variable *reader_define_answer(struct reader *reader, const struct step *step);
/* A value may take the name of an earlier one. */
struct variable *reader_define_value(struct reader *reader, const struct step *step, struct param name);
/* The same as reader_define(), for a name that formulas must be able to use. */
struct variable *reader_define_visible(struct reader *reader, const struct step *step, struct param name,
                                       enum variable_type type);
/* "a buffer". */
const char *variable_type_name(enum variable_type type);

/* script.c */
struct step *read_list(struct reader *reader, struct param list);
/* Ends the names made from this step on. `outcome` ends the sentence "it does not exist if the step". */
void reader_forget_from(struct reader *reader, const struct step *step, const char *outcome);

/* names.c */
/* Checks the names in a formula, and for a scalar that it has no `i`. */
void reader_formula(struct reader *reader, struct param where, const struct expr *formula);
void reader_scalar(struct reader *reader, struct param where, const struct expr *formula);
/* Reads a text as a formula, and checks its names. After a mistake it is 0. */
const struct expr *reader_parse(struct reader *reader, struct param text);
/* Whether the formula's value can be told now, as a whole number. */
bool reader_constant(const struct reader *reader, const struct expr *formula, int128_t *value);
/* The name that a formula such as `p + 64` starts with, or NULL. */
const struct expr *address_base(const struct expr *formula);
/* The type of the test's own `context`, `queue`, `device` or `platform`, and OBJECT_CODE for other names. */
enum object_type own_object_named(const char *name);

/* order.c */
void read_queue_name(struct reader *reader, struct step *step);
void read_events(struct reader *reader, struct step *step, struct param names);
/* Reads `queue`, `wait` and `event`, after the step's `blocking` has been set. */
void read_order(struct reader *reader, struct step *step);
/* For a step that blocks on the test's own queue without naming it. */
void read_own_queue_use(struct reader *reader, struct step *step);
/* These tell the model what a step does, once its `queue`, `list`, `subject` and `made` are set. */
void order_command(struct reader *reader, struct step *step, struct param event);
void order_finish(struct reader *reader, struct step *step);
void order_user_event(struct reader *reader, const struct step *step);
void order_signal(struct reader *reader, struct step *step, struct param name, bool fails);
void order_wait(struct reader *reader, const struct step *step);
void order_release(struct reader *reader, struct variable *variable, struct param name);

/* contents.c: which bytes hold data. Ranges are in the object, which may be a sub-buffer or mapping. */
void contents_write(struct reader *reader, struct variable *variable, uint64_t offset, uint64_t size);
/* For a write of which only the outer bounds are known. */
void contents_write_within(struct reader *reader, struct variable *variable, uint64_t offset, uint64_t size);
void contents_need(struct reader *reader, struct param where, struct variable *variable, uint64_t offset,
                   uint64_t size);
bool contents_are_empty(struct reader *reader, struct variable *variable);
/* The buffer that has the object's memory. Adds the object's place in it to `offset`. */
struct variable *contents_root(struct variable *variable, uint64_t *offset);

/* ranges.c */
struct variable *find_buffer(struct reader *reader, const struct step *step, const char *key);
void use_host_memory(struct reader *reader, uint64_t size);
/* Sets the step's offset and size within its subject. The second needs the size to be known. */
void read_range(struct reader *reader, struct step *step, const char *offset_key);
void read_buffer_range(struct reader *reader, struct step *step, const char *offset_key);
void need_bounds(struct reader *reader, const struct step *step, const struct variable *variable,
                 uint64_t offset, uint64_t size);
void need_host_access(struct reader *reader, const struct step *step, const struct variable *buffer,
                      bool writes);
void need_host_data(struct reader *reader, const struct step *step);
/* Sets the step's host_size for a transfer of `size` bytes, and defines its `into` where it reads. */
void read_host_side(struct reader *reader, struct step *step, uint64_t size, bool writes);

/* families/build.c */
void read_case_program(struct reader *reader);
