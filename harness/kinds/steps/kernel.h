/* What the steps `build`, `launch` and `kernel_info` share. */
#pragma once

#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"

/* families/build.c */
/* Builds it on first use. */
struct program *program_of(struct interpreter *interpreter, const struct variable *program);
/* Builds the step's program, outside its `expect`. */
void prepare_program(struct interpreter *interpreter, const struct step *step);
/* The `doubt` of a step that builds: a source that does not even compile is not past a limit. */
void doubt_source(struct interpreter *interpreter, const struct step *step, cl_int code);
/* Whether its program is built, and its kernel made, under its `expect`. */
bool step_is_about_the_build(const struct step *step);

/* kernel_arguments.c */
extern const struct key a_kernel_argument;
void read_kernel_arguments(struct reader *reader, struct step *step);
/* Gives the step's `args` their present values. Returns the bytes of local memory among them. */
uint64_t bind_args(struct interpreter *interpreter, const struct step *step);
void set_args(struct interpreter *interpreter, const struct step *step);
/* The work-items in one group. */
uint64_t group_of(const struct range *range);

/* launch_range.c */
void make_range(struct interpreter *interpreter, const struct step *step);
/* Observes a launch that is a mistake, and skips one that is more than the device offers. */
void check_launch(struct interpreter *interpreter, const struct step *step);
void record_range(struct interpreter *interpreter, const struct step *step);

/* kernel_parameters.c */
/* Observes a mistake where the arguments do not suit the kernel. Returns whether all of them are known to. */
bool run_check_arguments(struct interpreter *interpreter, const struct step *step,
                         const struct kernel *kernel);
