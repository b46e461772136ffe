/* The command line. One table of commands and one of options serve both the parser and the help. */
#pragma once

#include "supervisor/request.h"

enum command {
    COMMAND_RUN,
    COMMAND_FUZZ,
    COMMAND_DEVICES,
    COMMAND_LIST,
    COMMAND_CHECK,
    COMMAND_REPORT,
    COMMAND_DIFF,
    COMMAND_BENCH,
    COMMAND_SCHEMA,
    COMMAND_REFERENCE,
    COMMAND_COUNT
};

struct arguments {
    enum command command;
    bool command_given;
    bool help;
    bool version;
    bool json;
    bool suites;
    const char *out;            /* NULL where it was not given */
    struct run_request request; /* `plan.paths` holds the words that are no options */
};

struct command_row {
    const char *name;
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    const char *help;
};

enum value_type {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_TEXTS, /* the option may be repeated */
    VALUE_NUMBER,
    VALUE_COUNT, /* from 1 */
    VALUE_TIME,  /* above 0 */
    VALUE_TIME_OR_ZERO,
    VALUE_PROFILE,
    VALUE_EDITION,
    VALUE_SHARD
};

struct option_row {
    const char *name; /* NULL ends the table */
    const char *placeholder;
    enum value_type type;
    size_t offset;     /* in `struct arguments` */
    uint32_t commands; /* a bit for each command that takes it */
    const char *help;
};

extern const struct command_row command_rows[COMMAND_COUNT];
extern const struct option_row option_rows[];

/* `words` starts with the program's name. On bad input it returns false, with the cause appended to `error`.
 */
bool arguments_parse(struct arguments *arguments, struct text_list words, struct arena *arena,
                     struct strbuf *error);
