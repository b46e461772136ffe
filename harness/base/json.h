/* Reading and writing jansson objects whose content cannot be trusted. */
#pragma once

#include "base/strbuf.h"

#include <jansson.h>

/* A JSON string from any bytes, through escape_printable(). NULL gives "". */
json_t *json_text(const char *text);
/* A number where it fits JSON's signed 64 bits, and decimal text above that. */
json_t *json_u64(uint64_t value);
/* What json_u64() wrote, and 0 for anything else. */
uint64_t json_u64_value(const json_t *json);
/* Appends the value as text. `flags` are those of json_dumps(). */
void json_write(struct strbuf *out, const json_t *value, size_t flags);

/* A field that is missing or of another type reads as "", 0 or false. `object` may be NULL. */
const char *field_text(const json_t *object, const char *name);
uint64_t field_u64(const json_t *object, const char *name);
bool field_flag(const json_t *object, const char *name);
