#include "cli/output.h"

#include "supervisor/complain.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct plan *load_or_complain(const struct plan_request *request)
{
    struct strbuf error = {0};
    struct plan *plan = plan_load(request, &error);
    complain(&error);
    return plan;
}

void add_json(struct strbuf *text, json_t *value)
{
    json_write(text, value, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    strbuf_add_char(text, '\n');
    json_decref(value);
}

int print_and_finish(struct strbuf *text)
{
    const bool written = fputs(strbuf_text(text), stdout) != EOF && fflush(stdout) == 0;
    if (!written && errno != EPIPE)
        (void)fprintf(stderr, "clconform: cannot write the output: %s\n", strerror(errno));
    strbuf_release(text);
    return written ? EXIT_AS_EXPECTED : EXIT_INCOMPLETE;
}
