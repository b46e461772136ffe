/* The command line and the environment with which a child starts. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"

struct child_setting {
    const char *vendors; /* the only folder of .icd files that its loader sees; NULL leaves that as it is */
    const char *wrapper; /* a command that it runs under, as --wrapper gives it; or NULL */
};

struct child_command {
    const char *program; /* to be looked for on PATH */
    char **arguments;
    char **environment;
};

/* Whether the text is a command whose program exists. If not, it appends the cause to `error`. */
bool wrapper_is_valid(const char *wrapper, struct strbuf *error);
/* `arguments` follow this program's name, and end in NULL. */
struct child_command child_command(const char *const *arguments, struct child_setting setting,
                                   struct arena *arena);
/* Gives this process the loader's variables that a child would have. */
void show_vendors_to_self(const char *vendors);
