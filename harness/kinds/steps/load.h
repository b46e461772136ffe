/* The key `load`: a step's data from a file. */
#pragma once

#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"
#include "testlib/data_file.h"

/* Sets the step's `file`. It stays NULL where the step has no `load`, and after a mistake. */
void read_load(struct reader *reader, struct step *step);
/* For a step that makes an object: its `type`, or else the file's. */
const struct element *loaded_type(const struct step *step);
/* How many such elements the step's file holds. A mistake where they are of another type, or where `count`
 * is neither that number nor UNKNOWN_SIZE. */
uint64_t read_loaded_count(struct reader *reader, const struct step *step, const struct element *element,
                           uint64_t count);
/* The same number, where reading has found no mistake. */
uint64_t loaded_count(const struct data_file *file, const struct element *element);
/* A KEY_INTEGER's value where it can be told now, even with no device. UNKNOWN_SIZE otherwise. */
uint64_t reader_known_number(const struct reader *reader, struct param number);

/* The elements of a step's file. Its reader must be closed. */
struct loaded {
    struct interpreter *interpreter;
    const struct step *step;
    const struct element *element;
    struct data_reader reader;
};

struct loaded loaded_open(struct interpreter *interpreter, const struct step *step,
                          const struct element *element);
/* The signature of a stream's `fill`. */
void loaded_fill(void *loaded, uint64_t first, size_t count, void *out);
/* Fills host memory with all of the file. */
void run_load(struct interpreter *interpreter, const struct step *step, const struct element *element,
              void *out);
