#include "supervisor/complain.h"

#include "base/escape.h"

#include <stdio.h>

void complain(struct strbuf *error)
{
    struct strbuf text = {0};
    escape_printable(&text, strbuf_text(error), error->length);
    if (text.length && text.data[text.length - 1] != '\n')
        strbuf_add_char(&text, '\n');
    fputs(strbuf_text(&text), stderr);
    strbuf_release(&text);
    strbuf_release(error);
}
