/* The generator's own state: the lines so far, and a model of what a sound driver holds after them. */
#pragma once

#include "kinds/random_calls/sequence.h"

enum {
    QUEUE_SLOTS = 4,
    KERNEL_SLOTS = 4,
    SAMPLER_SLOTS = 2,
    MOST_KERNEL_PARAMETERS = 6,
    PIXEL = 4,
    /* An action enqueues at most 4 commands and one later unmap, each with a marker and a user event. */
    MOST_NODES = 16 * MOST_ACTIONS
};

/* clang-format off */
#define N(value) ((struct term){TERM_NUMBER, .number = (uint64_t)(value)})
#define NAMED(what) ((struct term){TERM_NAME, .name = (what)})
#define AT(what, offset, bytes) ((struct term){TERM_NAME, (offset), (what), .count = (bytes)})
#define ABSENT ((struct term){.type = TERM_ABSENT})
/* The terms and their count, as two arguments. */
#define TERMS(...) (const struct term[]){__VA_ARGS__}, sizeof((const struct term[]){__VA_ARGS__}) / sizeof(struct term)
/* clang-format on */

/* An object to which the sequence has references. With none, its slot is empty. */
struct held {
    const struct name *name;
    enum object_type type;
    uint32_t references;
};

struct node_set {
    uint64_t bits[(MOST_NODES + 63) / 64];
};

/* Races are judged by whole objects, as OpenCL does: only sub-buffers that do not overlap are independent. */
struct access {
    const uint8_t *storage; /* the model of a buffer with its sub-buffers, an image or an SVM block */
    size_t first;
    size_t size;
    bool writes;
};

struct queue_model {
    struct held held;
    bool out_of_order;
    struct node *barrier; /* the last one */
    struct node_set commands;
    struct node_set fence; /* what a new command runs after, with no wait list */
};

/* A command or a user event. */
struct node {
    size_t index;
    struct line *line;
    struct queue_model *queue; /* NULL for a user event */
    struct node_set after;     /* itself, and all that ends before it starts */
    struct access accesses[2];
    bool is_flushed;
    bool is_unset;          /* of a user event */
    bool was_awaited;       /* by clWaitForEvents or clFinish */
    struct node *successor; /* once its event is released: a command that waits for it */
    struct line *check;     /* of what it reads, until the host knows that it has ended */
    const struct name *callback;
};

struct mapped {
    struct node *command; /* NULL where the object is not mapped */
    struct term address;
    size_t offset;
    bool reads;
    bool writes;
};

struct memory {
    struct held held;
    struct access extent;
    uint8_t *bytes;  /* what it holds once all commands so far have run */
    size_t shape[3]; /* of an image, with the width in bytes */
    bool is_sub_buffer;
    bool is_fine;
    struct mapped mapped;
    const struct name *destructor;
};

struct kernel_model {
    struct held held;
    struct term arguments[MOST_KERNEL_PARAMETERS];
    uint32_t bias; /* that its program was built with */
};

struct builder {
    struct sequence *sequence;
    const struct sequence_recipe *recipe;
    struct line **end;
    size_t line_count;
    uint32_t names_of_type[NAME_TYPES];
    uint32_t enabled; /* features, before `without` */
    uint64_t stream;  /* of the present action */
    const struct name *context, *device, *shared_program;

    struct node *nodes[MOST_NODES];
    size_t node_count;
    size_t user_events;
    struct node_set ended; /* as far as the host knows */
    struct queue_model *queues[QUEUE_SLOTS];
    struct memory memories[MEMORY_SLOTS];
    struct kernel_model kernels[KERNEL_SLOTS];
    struct held samplers[SAMPLER_SLOTS];
    struct held program;
};

/* builder.c */

/* A number below `count`. It depends only on the seed, the action's place and `what`, so that neither the
 * order of evaluation nor a dropped action changes it. */
uint64_t draw(const struct builder *builder, const char *what, uint64_t count);
/* The same for a property of a slot, or of the whole sequence, whichever action asks. */
uint64_t draw_fixed(const struct builder *builder, const char *what, size_t slot, uint64_t count);
/* Gives a part of an action draws of its own. Returns the stream, which the caller puts back afterwards. */
uint64_t draw_apart(struct builder *builder, const char *what, size_t slot);
bool feature_is_on(const struct builder *builder, enum call_feature feature);
/* Where the feature is on and is `wanted` here, notes that it is used, and returns true. */
bool feature_use(struct builder *builder, enum call_feature feature, bool wanted);

const struct name *name_new(struct builder *builder, enum name_type type);
struct term term_list(struct builder *builder, const struct term *items, size_t count);
struct term term_sizes(struct builder *builder, const size_t sizes[3]);
struct term term_uints(struct builder *builder, const uint32_t *numbers, size_t count);
uint8_t *bytes_new(struct builder *builder, size_t size);
uint8_t *bytes_drawn(struct builder *builder, const char *what, size_t size);

struct line *line_add(struct builder *builder, struct line line);
struct line *line_call(struct builder *builder, enum call_id call, const struct term *terms, size_t count);
struct held line_create(struct builder *builder, enum name_type type, enum call_id call,
                        const struct term *terms, size_t count);
/* A host array with these bytes, or with zeros for NULL. */
struct term line_host(struct builder *builder, const uint8_t *bytes, size_t size);
void held_retain(struct builder *builder, struct held *held);
/* Gives up one reference, if there is any. */
void held_release(struct builder *builder, struct held *held);

/* ordering.c and events.c */

struct command {
    enum call_id call;
    const struct term *terms; /* between the queue and the wait list; `blocking` is left absent */
    size_t count;
    struct access accesses[2];
    struct line *check; /* to be made once the command is known to have ended */
};

bool accesses_conflict(struct access a, struct access b);
/* Enqueues the command in the action's queue, after all commands that it conflicts with. */
struct node *enqueue(struct builder *builder, const struct command *command);
bool node_blocked(const struct node *node);
void host_wait_for_map(struct builder *builder, struct node *map);
void host_wait_for_users(struct builder *builder, struct access access);
void set_user_events(struct builder *builder);
void end_commands(struct builder *builder);
void act_marker(struct builder *builder);
void act_flush(struct builder *builder);
void act_finish(struct builder *builder);
void act_wait(struct builder *builder);
void act_signal(struct builder *builder);
void act_status(struct builder *builder);
void act_event_callback(struct builder *builder);
void act_retain_queue(struct builder *builder);
void act_release_queue(struct builder *builder);

/* memory.c */

enum {
    BUFFERS = 1 << NAME_BUFFER,
    IMAGES = 1 << NAME_IMAGE,
    SVM_BLOCKS = 1 << NAME_SVM,
    ANY_MEMORY = BUFFERS | IMAGES | SVM_BLOCKS
};

/* An object of one of these types, created if need be. NULL where the sequence has no such type. */
struct memory *memory_draw(struct builder *builder, const char *what, uint32_t types);
/* The same, for use in one command with `other`: it is `other` itself, or has no byte in common with it. */
struct memory *memory_draw_beside(struct builder *builder, const struct memory *other, uint32_t types);
bool memory_is(const struct memory *memory, uint32_t types);
/* Unmaps whatever is in the way of a command that reads or writes the object. */
struct access memory_access(struct builder *builder, const struct memory *memory, bool writes);
void memory_unmap(struct builder *builder, struct memory *memory);
/* A check of `size` bytes at `address`, not yet among the lines. */
struct line *memory_check(struct builder *builder, const struct memory *memory, struct term address,
                          const uint8_t *bytes, const char *how);
void act_map(struct builder *builder);
void act_unmap(struct builder *builder);
void act_touch(struct builder *builder);
void act_migrate(struct builder *builder);
void act_destructor(struct builder *builder);
void act_retain_memory(struct builder *builder);
void act_release_memory(struct builder *builder);

/* transfers.c */

/* Bytes in up to three dimensions, within an object or a host array. */
struct box {
    size_t origin[3];
    size_t row_pitch;
    size_t slice_pitch;
};

/* From 1 to `most`, and often one of the ends. */
size_t draw_length(const struct builder *builder, const char *what, size_t most);
/* Where `size` bytes begin within `room`. */
size_t draw_offset(const struct builder *builder, const char *what, size_t size, size_t room);
/* Two ranges of the returned length, which do not overlap. */
size_t draw_ranges(const struct builder *builder, const struct memory *to, const struct memory *from,
                   size_t *to_offset, size_t *from_offset);
/* A region of an image, of at most `most` bytes, and its place. */
struct box draw_in_image(const struct builder *builder, const struct memory *image, size_t most,
                         size_t region[3]);
struct term term_pixels(struct builder *builder, const size_t in_bytes[3]);
size_t box_offset(const struct box *box, size_t y, size_t z);
void transfer_whole(struct builder *builder, struct memory *memory, bool writes);
void act_write(struct builder *builder);
void act_read(struct builder *builder);
void act_copy(struct builder *builder);
void act_fill(struct builder *builder);

/* launches.c */

const char *launches_source(struct arena *arena, bool with_images);
void act_launch(struct builder *builder);
void act_retain_kernel(struct builder *builder);
void act_release_kernel(struct builder *builder);
