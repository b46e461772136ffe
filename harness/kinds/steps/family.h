/* A family of steps is one file in families/, with its keys, its reading and its running. families/NAME.c
 * defines `const struct key NAME_steps[]`, and the build adds it to the registry. */
#pragma once

#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"

extern const struct key *const step_families[];

/* The items of lists. */
extern const struct key a_step, an_error, a_name, a_formula, a_number, a_file, a_macro;

/* The bits that a list of choices stands for. */
cl_bitfield bits_of(struct param list, const cl_bitfield *bits);

/* clang-format off */
/* The fields of a `struct step_type`, as the `meaning` of the step's key. */
#define DOES(reading, ...) (&(const struct step_type){.read = (reading), .run = __VA_ARGS__})
#define PLAIN_STEP(name, does, text, ...) \
    {name, KEY_TABLE, text, .keys = (const struct key[]){__VA_ARGS__, {0}}, .meaning = (does)}
/* One that makes OpenCL calls, and so takes `expect`. */
#define STEP(name, does, text, ...) PLAIN_STEP(name, does, text, __VA_ARGS__, EXPECT)

#define NAME(key, text) {key, KEY_TEXT, text, .required = true}
#define ITEMS(key, of, text) {key, KEY_LIST, text, .item = &(of)}
#define NEEDED_ITEMS(key, of, text) {key, KEY_LIST, text, .required = true, .item = &(of)}
#define INTEGER(key, text) {key, KEY_INTEGER, .help = (text)}
#define FLAG(key, text) {key, KEY_FLAG, text, .fallback = "false"}
#define TABLE(name, text, ...) {name, KEY_TABLE, text, .keys = (const struct key[]){__VA_ARGS__, {0}}}
#define FORMULA(key, text) {key, KEY_FORMULA, text, .required = true}

#define EXPECT ITEMS("expect", an_error, "The error that the step must end in, or several of which any is right. " \
    "With CL_SUCCESS among them, an error skips the rest of the list that the step is in.")
#define QUEUE {"queue", KEY_TEXT, .help = "A queue other than the test's own."}
#define WAIT ITEMS("wait", a_name, "The events that the command waits for.")
#define ORDER QUEUE, WAIT, {"event", KEY_TEXT, .help = "A name for the command's event."}
#define BLOCKING {"blocking", KEY_FLAG, "Whether the call waits for the command.", .fallback = "true"}
#define NULL_POINTER FLAG("null_pointer", "Passes NULL in place of host memory.")
#define TRANSFER NULL_POINTER, BLOCKING, ORDER
#define RANGE INTEGER("offset", "The first element; 0 if absent."), \
    INTEGER("count", "How many elements; all from `offset` on if absent.")
#define TYPE {"type", KEY_CHOICE, "The elements' type.", .fallback = "uchar", .names = element_names}
#define DATA_TYPE {"type", KEY_CHOICE, "The elements' type. With `load`, that of a .npy file if absent.", \
    .fallback = "uchar", .names = data_type_names}
#define LOAD {"load", KEY_DATA, .help = "A .npy or raw file beside the case, in place of `fill`. It gives the `count` too."}
#define FILL ITEMS("fill", a_formula, "A formula over the index `i`, or a list with one value for each element.")
#define INTO {"into", KEY_TEXT, .help = "A name for the host array that receives the data, for `check`."}
#define PROGRAM {"source", KEY_TEXT, "OpenCL C source.", .is_source = true}, \
    ITEMS("file", a_file, "A file of OpenCL C beside the case, in place of `source`. Several are joined into one source."), \
    {"options", KEY_TEXT, "Build options.", .axis = true}, \
    {"defines", KEY_MAP, "Macros for the build. An integer expression is computed, and any other text stays as it is.", \
     .item = &a_macro}
/* clang-format on */
