/* How a command ends when it cannot do its work. */
#pragma once

#include "base/strbuf.h"

/* Prints the text, if there is any, on stderr in a form that is safe for a terminal, and releases it. */
void complain(struct strbuf *error);
