/* Seeded random transfers that the specification allows, and the host's model of what they do.
 * Calls no driver. */
#pragma once

#include "device/buffer.h"

enum transfer_call {
    CALL_WRITE,
    CALL_READ,
    CALL_COPY,
    CALL_COPY_WITHIN,
    CALL_FILL,
    CALL_MAP_READ,
    CALL_MAP_WRITE,
    CALL_MAP_INVALIDATE,
    CALL_WRITE_RECT,
    CALL_READ_RECT,
    CALL_COPY_RECT,
    CALL_COPY_RECT_WITHIN,
    CALL_MIXED, /* a move is never this: it draws one of the others */
};

enum layout {
    LAYOUT_RANDOM,
    LAYOUT_C_ORDER,
    LAYOUT_FORTRAN_ORDER,
    LAYOUT_EVERY_OTHER_ROW,
    LAYOUT_DEFAULT_PITCHES,
};

/* The three memories of a test, all of the same size. */
enum space {
    SPACE_HOST,
    SPACE_BUFFER,
    SPACE_OTHER_BUFFER,
    SPACE_COUNT
};

enum {
    SMALLEST_SPACE = 128,
    LARGEST_PATTERN = 128
};

/* By their enums, then NULL. */
extern const char *const transfer_call_names[];
extern const char *const layout_names[];

struct move_recipe {
    uint64_t stream;
    size_t size; /* of each space; at least SMALLEST_SPACE */
    enum transfer_call call;
    enum layout layout;
    size_t pattern_size; /* 0 for any */
    bool no_64_bits;     /* the largest pattern that is drawn then has 64 bytes */
    bool before_1_2;     /* CALL_MIXED then draws only what OpenCL 1.1 has */
};

/* Every call has the form of a rectangle. A linear one uses only origin[0] and region[0]. */
struct move {
    enum transfer_call call;
    enum space from_space;
    enum space to_space;
    struct rect from;
    struct rect to;
    size_t region[3];
    size_t pattern_size; /* of a fill, whose pattern is the start of the host's space */
    bool blocking;
};

struct move move_draw(const struct move_recipe *recipe, uint64_t round);
/* Does to `spaces` what the move must do. CALL_MAP_WRITE adds the host's bytes to what it finds by XOR. */
void move_model(const struct move *move, uint8_t *const spaces[SPACE_COUNT]);
bool call_needs_1_2(enum transfer_call call);
bool call_is_rect(enum transfer_call call);
