/* Text files as editors and shells save them. */
#pragma once

#include "base/strbuf.h"

/* Appends the text as UTF-8 with \n line ends and no byte order mark. It reads UTF-8, and UTF-16 of either
 * byte order. A byte that is no part of a UTF-8 character is read as Windows-1252. NULs are kept. */
void decode_text(const char *bytes, size_t length, struct strbuf *out);
