/* The inside of a call step: a step named after an entry point, whose keys are the parameters of its row in
 * the table of calls. */
#pragma once

#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"

/* An argument as the case wrote it. */
struct operand {
    enum {
        OPERAND_NULL,
        OPERAND_NUMBER,  /* `number`; or `formula`, and `number` is the argument that it measures, if any */
        OPERAND_LENGTH,  /* how many items or bytes the argument at `number` has */
        OPERAND_OBJECT,  /* `variable`, a list's item at `formula`, or else the test's own of type `number` */
        OPERAND_ADDRESS, /* `formula`, in `variable` */
        OPERAND_TEXT,    /* `text` */
        OPERAND_DATA,    /* `items`, each a formula for one `element` */
        OPERAND_LIST,    /* `items`, or the whole list `variable` */
        OPERAND_RESULT,  /* room for one `element`, which `variable` may name */
        OPERAND_OBJECTS, /* room for the list `variable` */
        OPERAND_CALLBACK, /* the log of `variable`, or one that nobody reads */
    } form;
    struct param where;
    const struct expr *formula;
    uint64_t number;
    struct variable *variable;
    const char *text;
    const struct element *element;
    struct operand *items;
    size_t count;
};

/* A call step's `own`. */
struct call_step {
    enum call_id id;
    struct operand operands[MOST_PARAMETERS + 1];
    struct variable *ended;    /* what it releases for the last time, or unmaps */
    const struct query *query; /* NULL unless it is a query whose answer the step fetches */
};

/* call_read.c */
void read_operands(struct reader *reader, struct step *step, struct call_step *call);
/* The type's name may also be `size_t` or `pointer`. */
const struct element *read_element(struct reader *reader, struct param name);
/* The operand for the parameter of this name, which is OPERAND_NULL where there is none. */
const struct operand *operand_named(const struct call_step *call, const char *name);
/* Whether it is given the variable, which may be NULL. */
bool call_uses(const struct call_step *call, const struct variable *variable);

/* call_order.c: tells the model what the call does to queues, events and lifetimes. */
void order_call(struct reader *reader, struct step *step, struct call_step *call);

/* call_run.c */
/* Computes the arguments. The call lasts until the next step begins. */
struct call *bind_call(struct interpreter *interpreter, const struct step *step);
/* Gives the step's names what the call has made. */
void take_results(struct interpreter *interpreter, const struct step *step, const struct call *call);

/* query.c */
/* The keys that a query has beside its parameters, then NULL. */
extern const char *const query_keys[];
bool call_is_query(enum call_id id);
void read_query(struct reader *reader, struct step *step, struct call_step *call);
void run_query(struct interpreter *interpreter, const struct step *step, const struct call *call);
