#include "cli/json_output.h"

#include <stdlib.h>

void add_json(struct strbuf *text, json_t *value)
{
    char *dump = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    if (!dump)
        die("out of host memory");
    strbuf_printf(text, "%s\n", dump);
    free(dump);
    json_decref(value);
}
