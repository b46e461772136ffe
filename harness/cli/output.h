/* How the subcommands print their results and their errors. */
#pragma once

#include "base/json.h"
#include "plan/plan.h"
#include "reports/reports.h"

/* plan_load(), with the mistakes printed. */
struct plan *load_or_complain(const struct plan_request *request);
/* Appends the value, indented and with a newline, and releases it. */
void add_json(struct strbuf *text, json_t *value);
/* Prints the text, releases it, and returns the exit status: output that was cut off is no success. */
int print_and_finish(struct strbuf *text);
