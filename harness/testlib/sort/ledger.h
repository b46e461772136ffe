/* Names the keys by which two multisets differ, in constant memory.
 *
 * Each key is entered in one cell, where it cancels against its copy from the other side. A cell that is left
 * with one distinct key gives it back. Cells come in levels, each of which gets half as many keys as the one
 * before, so that some keys can be named however many differ. */
#pragma once

#include "base/base.h"

enum {
    LEDGER_NAMED = 4
};

struct ledger;

struct ledger_entry {
    uint64_t key;
    uint64_t copies; /* by how many the sides differ */
};

struct ledger_side {
    struct ledger_entry named[LEDGER_NAMED];
    size_t named_count;
};

struct ledger_balance {
    uint64_t lost; /* the copies that were added and not taken */
    bool exact;    /* otherwise `lost` is a lower bound */
    struct ledger_side missing;
    struct ledger_side surplus;
};

/* About 1 MiB. Release it with free(). */
struct ledger *ledger_create(void);
/* `sign` is 1 to add the keys, and -1 to take them. */
void ledger_enter(struct ledger *ledger, const uint64_t *keys, size_t count, int64_t sign);
/* Each side names the keys that differ by the most copies. */
struct ledger_balance ledger_balance(const struct ledger *ledger);
