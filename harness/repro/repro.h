/* A standalone reproducer: one C file, built by `cc file.c -lOpenCL`, that exits 0 on a sound driver,
 * 1 (or by a signal) on the faulty one, and 2 where it cannot run.
 *
 * Its heart is `static void reproduce(void)`, which is the test's recording (device/recorder.h) printed as C.
 * Only a kind whose point is a long loop, threads or a process limit writes that function itself, most simply
 * with a few repro_define() calls and a template that uses them. Around it go a comment, main(), and those
 * pieces of reports/templates/prelude/ that the code names, each in a file of its own name:
 *   device, context, queue      set up by main()
 *   max_alloc, wg, ...          the device symbols, as uint64_t, for the device that it runs on
 *   END(status, format, ...)    prints and exits; FAIL(format, ...) exits 1, and cannot_run(why) 2
 *   EXPECT(holds, format, ...)  exits 1 unless it holds, and NEED(holds) exits 2
 *   OK(call)                    exits 2 unless the call succeeds
 *   CHECK(call)                 exits 1 on an error, but 2 on a lack of resources; for a hang, it says where
 *   TRY(call)                   the call's own result; for a hang, it says where
 *   device_number(query), device_text(query), max_work_items(axis), kernel_limit(kernel), version(), ... */
#pragma once

#include "device/host_block.h"
#include "model/codes.h"
#include "model/observation.h"
#include "model/spec.h"

/* How the failing run ended. */
struct repro_failure {
    const char *message; /* one line on what was seen */
    enum symptom symptom;
    cl_int code; /* the error that was seen, which error_name() then knows beside the resource errors */
    enum guard guard;
    /* With `fail_allocation`: the one that failed, and what counts as the defect beside wrong data and hangs.
     */
    uint64_t allocation;
    const char *failing_call;
    bool error_counts;
    bool crash_counts;
};

struct repro {
    const struct spec *spec;
    const struct device_info *device;
    const struct repro_failure *failure;
    const char *route; /* the test's `build_route`, which a template's build() follows; or NULL */
    struct strbuf code;
};

/* #define NAME TEXT, where the text is the harness's own. */
void repro_define(struct repro *repro, const char *name, const char *format, ...) PRINTF_LIKE(3);
/* #define NAME as a KEY_INTEGER's expression, so that max_alloc+1 means the same on another driver. */
void repro_define_param(struct repro *repro, const char *name, struct param param);
/* static const char NAME[] = any text, such as a kernel's source. */
void repro_string(struct repro *repro, const char *name, const char *text);
/* Appends an embedded file. Of its `#if A || B` ... `#else` ... `#endif`, which do not nest, only the branch
 * stays that the words in `choices` select. For a hang, HANG is among them. */
void repro_template(struct repro *repro, const char *path, const char *choices);

/* The whole file, which the caller frees, or NULL where the test cannot be bound to the device. */
char *repro_from_template(const struct spec *spec, const struct device_info *device, uint64_t seed,
                          const struct repro_failure *failure);

struct recording;

/* The file that goes beside a reproducer, unless it is empty. */
struct repro_data {
    char name[32];
    struct strbuf bytes;
};

/* The same from the entries that have a flag in `kept`. NULL where they lack their data. */
char *repro_from_recording(const struct spec *spec, const struct device_info *device,
                           const struct repro_failure *failure, const struct recording *recording,
                           const bool *kept, struct repro_data *data);
