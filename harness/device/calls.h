/* The table of calls: one row for each OpenCL entry point (calls.def), with the names that the specification
 * gives its parameters. From a row alone a call is made (call.h), shown, injected into, recorded and printed
 * as C. Reading the table loads no driver. */
#pragma once

#include "model/codes.h"
#include "model/constants.h"

/* CALL_clCreateBuffer and so on. */
enum call_id {
#define CALL(name, ...) CALL_##name,
#include "device/calls.def"
#undef CALL
    CALL_COUNT
};

/* The types of object, and then what else a call can return. */
enum object_type {
    OBJECT_CODE, /* no object: the call returns its error code */
    OBJECT_PLATFORM,
    OBJECT_DEVICE,
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_MEMORY,
    OBJECT_SAMPLER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
    OBJECT_SVM, /* clSVMAlloc has no error code, so NULL counts as CL_OUT_OF_RESOURCES */
    OBJECT_MAPPING,
    OBJECT_ADDRESS, /* of a function; NULL is no error */
    OBJECT_NOTHING,
    OBJECT_TYPE_COUNT
};

struct object_class {
    const char *name;             /* "queue" */
    const char *c_type;           /* "cl_command_queue " */
    enum call_id retain, release; /* of OBJECT_DEVICE to OBJECT_EVENT */
};

extern const struct object_class object_classes[OBJECT_TYPE_COUNT];

/* Each says which fields of `struct argument` it reads. A zeroed argument is 0 or NULL to all of them. */
enum parameter_type {
    PARAMETER_NUMBER,      /* number */
    PARAMETER_COUNT,       /* number: in a valid call, the length of the next list */
    PARAMETER_ENUM,        /* number, one of `set`; a negative one is sign-extended */
    PARAMETER_FLAGS,       /* number, bits of `set` */
    PARAMETER_BLOCKING,    /* number */
    PARAMETER_OBJECT,      /* object */
    PARAMETER_OBJECTS,     /* items, each an object */
    PARAMETER_OBJECTS_OUT, /* count: the room for them, or 0 to pass NULL */
    PARAMETER_SIZES,       /* items, each a number */
    PARAMETER_PROPERTIES,  /* items, each a number or an object, with the final 0; the keys are of `set` */
    PARAMETER_STRUCT,      /* items, one for each of `fields` */
    PARAMETER_TEXT,        /* pointer */
    PARAMETER_TEXTS,       /* items, each a text */
    /* For the next four, `size` is how many bytes at `pointer` the call may touch and are really there. */
    PARAMETER_INPUT,     /* pointer and size */
    PARAMETER_OUTPUT,    /* pointer and size; or items, for an array of pointers */
    PARAMETER_HOST_PTR,  /* pointer and size, of test_host_memory() where the driver keeps it */
    PARAMETER_VALUE,     /* pointer and size; or items, for the address of a handle or an array of pointers */
    PARAMETER_POINTER,   /* pointer, into a mapping or shared virtual memory */
    PARAMETER_POINTERS,  /* items, each a pointer, with a size where the call reads from it */
    PARAMETER_CALLBACK,  /* number: 1 passes a function that writes to the `user_data`, and 0 passes NULL */
    PARAMETER_USER_DATA, /* pointer, from test_callback_log() */
    PARAMETER_EVENT_OUT, /* number: an `enum event_use` */
    PARAMETER_ERRCODE,   /* number: 1 passes NULL, and the call then counts as failed if it returns NULL */
};

enum event_use {
    EVENT_FOLLOWED, /* the device layer checks how the command ends */
    EVENT_KEPT,     /* the same, and the caller gets the event too */
    EVENT_NONE      /* pass NULL: nobody sees how the command ends */
};

enum callback_type {
    CALLBACK_CONTEXT_ERROR,
    CALLBACK_CONTEXT,
    CALLBACK_MEMORY,
    CALLBACK_PROGRAM,
    CALLBACK_EVENT,
    CALLBACK_SVM_FREE
};

/* What callbacks have reported. They may run on any thread. */
struct callback_log {
    _Atomic int32_t calls;  /* rises last */
    _Atomic int32_t status; /* what an event's callback was given */
    _Atomic int32_t after;  /* how many callbacks this process had seen before the last one */
};

struct call_parameter {
    const char *name;
    enum parameter_type type;
    enum object_type object;
    enum constant_set set;
    enum callback_type callback;
    bool is_read, is_written;            /* a memory object's contents */
    const char *c_type;                  /* of a struct, or of a list's items where they are numbers */
    size_t size;                         /* of the same, or of a field */
    const struct call_parameter *fields; /* ends in a NULL name */
    size_t offset;                       /* of a field */
};

enum {
    MOST_PARAMETERS = 14
};

/* An argument or a result as the driver sees it. */
union word {
    uint64_t number;
    void *pointer;
};

struct call_row {
    const char *name;
    uint32_t since; /* 120 for OpenCL 1.2 */
    enum object_type returns;
    const struct call_parameter *parameters;
    size_t count;
    union word (*invoke)(void *function, const union word *words);
};

extern const struct call_row call_rows[CALL_COUNT];
/* "any", then every call in the table's order, then NULL. */
extern const char *const call_names[];

/* CALL_COUNT where there is none. */
enum call_id call_named(const char *name);
/* The index of the first parameter with this type or name, or MOST_PARAMETERS. */
size_t parameter_of_type(enum call_id id, enum parameter_type type);
size_t parameter_named(enum call_id id, const char *name);
/* Its key in a `steps` case. */
const char *parameter_label(const struct call_parameter *parameter);

/* Whether the call enqueues a command. */
static inline bool call_is_command(enum call_id id)
{
    return parameter_of_type(id, PARAMETER_EVENT_OUT) < MOST_PARAMETERS;
}
