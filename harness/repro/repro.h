/* A standalone reproducer: one C file, built by `cc file.c -lOpenCL`, that exits 0 on a sound driver,
 * 1 (or by a signal) on the faulty one, and 2 where it cannot run.
 *
 * A kind writes definitions, then code that defines `static void reproduce(void)`: most simply a few
 * repro_define() calls and a template that uses them. Around that go a comment, main(), and those pieces of
 * reports/templates/prelude/ that the code names, each in a file of its own name:
 *   device, context, queue      set up by main()
 *   max_alloc, wg, ...          the device symbols, as uint64_t, for the device that it runs on
 *   FAIL(format, ...)           prints, and exits 1
 *   CHECK(call)                 fails unless the call returns CL_SUCCESS
 *   cannot_run(why)             exits 2
 *   is_resource_error(code), build(source, options), kernel_of(program, name), buffer_of(size),
 *   ARG(kernel, i, value), launch(kernel, global, local), device_number(query), max_work_items(axis),
 *   random_mix(), random_at(), random32_at(), min_of(), max_of(), power() */
#pragma once

#include "model/spec.h"

/* How the failing run ended. */
struct repro_failure {
    const char *message;        /* one line on what was seen */
    const char *call;           /* the OpenCL function that failed, crashed or hung; "" for none */
    const json_t *measurements; /* name -> number, as it measured them; may be NULL */
};

struct repro {
    const struct spec *spec;
    const struct device_info *device;
    const struct repro_failure *failure;
    struct strbuf code;
};

/* #define NAME TEXT, where the text is the harness's own. */
void repro_define(struct repro *repro, const char *name, const char *format, ...) PRINTF_LIKE(3);
/* #define NAME as a KEY_INTEGER's expression, so that max_alloc+1 means the same on another driver. */
void repro_define_param(struct repro *repro, const char *name, struct param param);
/* static const char NAME[] = any text, such as a kernel's source. */
void repro_string(struct repro *repro, const char *name, const char *text);
/* Appends a file of reports/templates/. */
void repro_template(struct repro *repro, const char *name);
/* What the failing run recorded with test_measure(), or `fallback`. */
uint64_t repro_measured(const struct repro *repro, const char *name, uint64_t fallback);
/* Whether the failure came while a program was built, so that any part of its source may be the cause. */
bool repro_failed_in_build(const struct repro *repro);

/* The whole file, which the caller frees, or NULL where the test cannot be bound to the device. */
char *repro_write(const struct spec *spec, const struct device_info *device, uint64_t seed,
                  const struct repro_failure *failure);
