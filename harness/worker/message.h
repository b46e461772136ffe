/* What a child and the supervisor tell each other: one JSON object a line. The supervisor sends jobs. A child
 * sends records (model/record.h): a probe its `survey`, and a worker `ready` and then for each job any
 * `retry` and `measurement`, and a `result`.
 * A child shares its memory and descriptors with a driver, so nothing that it sends is trusted. */
#pragma once

#include "model/record.h"
#include "worker/runner.h"

enum {
    MESSAGE_LIMIT = 16 * 1024 * 1024
};

/* A record of bounded size, with all text printable. NULL where the line is no message. */
struct record *message_parse(const char *line, size_t length);

json_t *job_to_json(const struct job *job);
/* Leaves `job->spec` NULL on failure, with the cause appended to `error`. */
void job_from_json(const json_t *json, struct arena *arena, struct job *job, struct strbuf *error);
