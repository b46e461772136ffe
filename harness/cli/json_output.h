/* The output of --json. */
#pragma once

#include "base/json.h"
#include "base/strbuf.h"

/* Appends the value, indented and with a newline, and releases it. */
void add_json(struct strbuf *text, json_t *value);
