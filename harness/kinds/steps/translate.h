/* Turns a script into the C of a reproducer. Numbers stay the expressions that the case gave. */
#pragma once

#include "kinds/steps/script.h"
#include "repro/repro.h"

void script_translate(struct repro *repro, const struct script *script, struct param keys);

/* The rest is shared by the translate_*.c files. Texts live in the translator's arena. */

struct translator {
    struct repro *repro;
    const struct script *script;
    struct arena arena;
    struct strbuf *out;
    int32_t depth;
};

bool step_is(const struct step *step, const char *name);
/* One indented line. */
void emit(struct translator *to, const char *format, ...) PRINTF_LIKE(2);
/* A call that returns an error code: checked at once, or left for the step's `expect`. */
void emit_call(struct translator *to, const struct step *step, const char *format, ...) PRINTF_LIKE(3);
/* Follows a call that has left its code in `outcome`. */
void emit_outcome(struct translator *to, const struct step *step);
/* Stores a formula's or a list's values in the array `name`, whose element 0 has the index `first`. */
void emit_values(struct translator *to, const char *name, struct param values, const struct element *element,
                 const char *first, const char *count);

const char *c_keep(struct translator *to, struct strbuf *text);
/* The variable that stands for an object. For NULL, the test's own queue. */
const char *c_name(struct translator *to, const struct variable *variable);
/* A KEY_INTEGER, or `absent`. */
const char *c_number(struct translator *to, struct param number, const char *absent);
/* `index` is the text for `i`. */
const char *c_formula(struct translator *to, struct param formula, const struct element *element,
                      const char *index);
/* The values of a list, separated by commas. */
const char *c_list(struct translator *to, struct param values, const struct element *element,
                   const char *first);
/* The last three arguments of a command. */
const char *c_order(struct translator *to, const struct step *step);

/* translate_buffer.c */
void translate_buffer(struct translator *to, const struct step *step);
void translate_sub_buffer(struct translator *to, const struct step *step);
void translate_transfer(struct translator *to, const struct step *step);
void translate_copy(struct translator *to, const struct step *step);
void translate_fill(struct translator *to, const struct step *step);
void translate_map(struct translator *to, const struct step *step);
void translate_unmap(struct translator *to, const struct step *step);
void translate_host_rect(struct translator *to, const struct step *step);
void translate_copy_rect(struct translator *to, const struct step *step);
void translate_check(struct translator *to, const struct step *step);

/* translate_kernel.c */
/* Defines the function that builds a program. */
void translate_program(struct translator *to, const struct variable *program);
void translate_build(struct translator *to, const struct step *step);
void translate_launch(struct translator *to, const struct step *step);
void translate_kernel_info(struct translator *to, const struct step *step);
