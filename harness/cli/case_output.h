/* What the subcommands of case_commands.h share. */
#pragma once

#include "plan/plan.h"

enum {
    CASE_COMMAND_BAD_INPUT = 2,
    CASE_COMMAND_CANNOT_WRITE = 3
};

/* plan_load(), with the mistakes printed. */
struct plan *load_or_complain(const struct plan_request *request);
/* Prints the text, releases it, and returns the exit status: output that was cut off is no success. */
int print_and_finish(struct strbuf *text);
