#include "cli/case_output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct plan *load_or_complain(const struct plan_request *request)
{
    struct strbuf error = {0};
    struct plan *plan = plan_load(request, &error);
    (void)fputs(strbuf_text(&error), stderr);
    strbuf_release(&error);
    return plan;
}

int print_and_finish(struct strbuf *text)
{
    const bool written = fputs(strbuf_text(text), stdout) != EOF && fflush(stdout) == 0;
    if (!written && errno != EPIPE)
        (void)fprintf(stderr, "clconform: cannot write the output: %s\n", strerror(errno));
    strbuf_release(text);
    return written ? 0 : CASE_COMMAND_CANNOT_WRITE;
}
