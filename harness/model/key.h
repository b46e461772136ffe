/* The keys that a case may have. A kind lists them in a constant table, and validation, test ids,
 * the reference page and the editor schema all come from that table. */
#pragma once

#include "base/base.h"

enum key_type {
    KEY_INTEGER, /* an integer expression within min..max, or one of `names` where the key has any */
    KEY_FORMULA, /* an expression that may also hold decimals, a sign, and the element index `i` */
    KEY_CHOICE,  /* one of `names`, in any letter case */
    KEY_FLAG,    /* true or false */
    KEY_TEXT,    /* any text */
    KEY_FILE, /* the name of a file beside the case (in kernels/ for a built-in one), read when the case is */
    KEY_DATA, /* the name of a data file beside the case, which is hashed when the case is read */
    KEY_DURATION, /* 10ms, 2s, 2m, 1h */
    KEY_VERSION,  /* an OpenCL version such as 1.2 */
    KEY_ERROR,    /* the name of an OpenCL error, or CL_SUCCESS */
    KEY_TABLE,    /* a mapping with the keys in `keys` */
    KEY_ONE_OF,   /* a mapping with exactly one of the keys in `keys` */
    KEY_MAP,      /* a mapping from any identifiers to values of `item` */
    KEY_LIST,     /* a list of values of `item`; a lone value counts as a list of one */
    KEY_EITHER,   /* the first of `keys` that takes this shape of YAML: scalar, list or mapping */
};

struct key {
    const char *name; /* NULL ends a table */
    enum key_type type;
    const char *help;     /* a sentence for the reference page */
    const char *fallback; /* the default, as YAML; NULL leaves the key absent */
    bool required;
    const char *const *or_else; /* for the schema: it or one of these is needed. The kind checks that */
    bool axis;                  /* a list or a range multiplies the tests, and shows in their ids */
    bool or_text;   /* of a KEY_INTEGER: what is no integer expression stays text, with no as_expr() */
    bool is_source; /* of a KEY_TEXT: it is OpenCL C, and gets its headers as a KEY_FILE does */
    const char *const *names; /* ends in NULL */
    uint64_t min;
    uint64_t max;           /* 0 means UINT64_MAX */
    const struct key *keys; /* may lead back to this key, for steps within steps */
    const struct key *item;
    const struct key *const *tables; /* of a KEY_ONE_OF, in place of `keys`: several tables, then NULL */
    const void *meaning;             /* for the kind's own use */
};

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
