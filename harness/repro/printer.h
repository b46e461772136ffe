/* What print.c, operands.c and data_checks.c share. Nothing else includes this. */
#pragma once

#include "device/recording.h"

struct printer {
    const struct recording *recording;
    const char **names; /* by node */
    bool has_fixed_numbers;
    struct strbuf *globals;
    struct strbuf *data_file;
    struct strbuf body;
    size_t text_count;
    bool lacks_data;
    struct arena arena;
};

/* Adds a line to the body, wrapped where it is long. */
void print_line(struct printer *printer, const char *format, ...) PRINTF_LIKE(2);
/* The same for a short statement that sets a kernel's argument. Several in a row share a line. */
void print_argument(struct printer *printer, const char *statement);
/* NEED(condition), unless the body has that already. */
void print_need(struct printer *printer, const char *condition);
#define TEXT(...) arena_printf(&printer->arena, __VA_ARGS__)

/* Each returns a C expression. */
const char *spell_number(struct printer *printer, const struct operand *operand);
const char *spell_place(struct printer *printer, const struct operand *place);
const char *spell_operand(struct printer *printer, const struct call_parameter *parameter,
                          const struct operand *operand);
/* With the operands from `operands` on in place of its $o, $p and $h. */
const char *spell_condition(struct printer *printer, const char *condition, const struct operand *operands,
                            size_t count);
/* "cl_uint" for 4. */
const char *unsigned_type(size_t width);
/* "1, 2, 3", for an array of unsigned elements. */
const char *spell_elements(struct printer *printer, const struct data *data, size_t width);

/* Adds the statements that put the data at `place`, a `char *`. A loop or a memset() goes by `size`. */
void print_store(struct printer *printer, const char *place, const struct data *data, const char *size);

void print_bytes_check(struct printer *printer, const struct entry *check);
void print_range_check(struct printer *printer, const struct entry *check);
