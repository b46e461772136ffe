/* Programs, kernels and launches. */
#pragma once

#include "device/buffer.h"

struct program;
struct kernel;

struct program_source {
    const char *text;
    const char *options; /* or NULL */
    bool by_user;        /* a build failure is then a mistake in the case */
};

/* The worker keeps built programs, so only the first test with this text and these options pays for the
 * build. A failed build is observed, with the compiler's log as detail. In a probe it is handed to the kind.
 */
struct program *program_build(struct test *test, const struct program_source *source);
/* The same for a program of the test's own, which is always built anew. */
struct program *program_create(struct test *test, const struct program_source *source);
/* Does nothing to a program that the worker keeps. */
void program_release(struct test *test, struct program *program);
/* Joins files of kernels/ into one text in the test's arena. `files` ends in NULL. */
const char *program_text(struct arena *arena, const char *const *files);

/* Each thread needs a kernel of its own. */
struct kernel *kernel_create(struct test *test, const struct program *program, const char *name);
void kernel_release(struct test *test, struct kernel *kernel);
/* CL_KERNEL_WORK_GROUP_SIZE, whatever the limits of single dimensions. At least 1. */
uint64_t kernel_group_limit(struct test *test, const struct kernel *kernel);
/* The same on the device of a queue, which is the test's own if NULL. */
uint64_t kernel_group_limit_on(struct test *test, const struct kernel *kernel, const struct queue *queue);
/* The same for one dimension: no more than the device's first allows. At least 1. */
uint64_t kernel_max_group(struct test *test, const struct kernel *kernel);
/* CL_KERNEL_COMPILE_WORK_GROUP_SIZE: all zero where the kernel requires none. */
void kernel_required_group(struct test *test, const struct kernel *kernel, size_t required[3]);
/* CL_KERNEL_LOCAL_MEM_SIZE, with the arguments as they are set now. */
uint64_t kernel_local_mem(struct test *test, const struct kernel *kernel);
uint32_t kernel_arg_count(struct test *test, const struct kernel *kernel);

struct arg {
    enum {
        ARG_TYPE_BUFFER,
        ARG_TYPE_LOCAL,
        ARG_TYPE_VALUE
    } type;
    const struct buffer *buffer; /* NULL passes a null pointer */
    const void *value;
    size_t size;
};

#define ARG_BUFFER(handle) ((struct arg){.type = ARG_TYPE_BUFFER, .buffer = (handle)})
#define ARG_LOCAL(bytes) ((struct arg){.type = ARG_TYPE_LOCAL, .size = (bytes)})
#define ARG_BYTES(pointer, bytes) ((struct arg){.type = ARG_TYPE_VALUE, .value = (pointer), .size = (bytes)})
#define ARG_UINT(number) ARG_BYTES(&(cl_uint){(cl_uint)(number)}, sizeof(cl_uint))
#define ARG_ULONG(number) ARG_BYTES(&(cl_ulong){(number)}, sizeof(cl_ulong))
/* The last two arguments of kernel_set_args(), from a list of ARG_ values. */
#define ARGS(...) (const struct arg[]){__VA_ARGS__}, sizeof((struct arg[]){__VA_ARGS__}) / sizeof(struct arg)

void kernel_set_args(struct test *test, struct kernel *kernel, const struct arg *args, size_t count);

struct range {
    uint32_t dimensions;
    size_t global[3];
    size_t local[3];  /* all zero leaves the choice to the driver */
    size_t offset[3]; /* all zero passes none */
};

#define RANGE_1D(items, group) (&(struct range){.dimensions = 1, .global = {(items)}, .local = {(group)}})

void kernel_launch(struct test *test, struct kernel *kernel, const struct range *range,
                   const struct order *order);
