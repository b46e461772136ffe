/* YAML as a tree of text, with aliases and `<<` resolved, no duplicate keys, and a bounded size. */
#pragma once

#include "model/mistakes.h"

enum {
    DEEPEST_NESTING = 32,
    MOST_NODES = 2000000, /* in a file, with every alias counted as a copy */
    BYTES_PER_NODE = 64   /* a long text counts as several */
};

enum node_shape {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAPPING
};

struct node {
    enum node_shape shape;
    bool quoted; /* a scalar in quotes, or a block of text */
    struct location where;
    const char *text;                /* of a scalar; "" for the other shapes */
    size_t count;                    /* the items of a list, or the pairs of a mapping */
    const struct node *const *items; /* in a mapping: key, value, key, value, ... */
    uint32_t size;                   /* nodes in the whole tree */
    uint32_t height;
};

/* Returns a list of the documents in a UTF-8 text, or NULL after a mistake. */
const struct node *node_parse(struct arena *arena, const char *file, const char *text, size_t length,
                              struct mistakes *mistakes);

static inline struct node node_of_text(const char *text, struct location where)
{
    return (struct node){.shape = NODE_SCALAR, .where = where, .text = text};
}

static inline const struct node *node_key(const struct node *mapping, size_t index)
{
    return mapping->items[2 * index];
}

static inline const struct node *node_value(const struct node *mapping, size_t index)
{
    return mapping->items[2 * index + 1];
}

/* NULL where `node` is NULL, is no mapping, or lacks the key. */
const struct node *node_find(const struct node *node, const char *key);
/* Whether nothing at all was written, as after `key:`. */
bool node_is_blank(const struct node *node);
/* "a list", "a mapping", "a single value" or "nothing". */
const char *node_describe(const struct node *node);
