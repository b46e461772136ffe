#include "testlib/sort/ledger.h"

#include "base/random.h"

enum {
    LEVELS = 28,
    CELL_BITS = 10
};

struct cell {
    int128_t keys;
    uint64_t hashes;
    int64_t copies;
};

struct ledger {
    struct cell cells[LEVELS << CELL_BITS];
};

struct ledger *ledger_create(void)
{
    return xcalloc(1, sizeof(struct ledger));
}

static uint64_t hash_of(uint64_t key)
{
    return random_at(UINT64_C(0x6C6564676572), key);
}

void ledger_enter(struct ledger *ledger, const uint64_t *keys, size_t count, int64_t sign)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = hash_of(keys[i]);
        uint64_t level = (uint64_t)__builtin_ctzll(hash | UINT64_C(1) << (LEVELS - 1));
        struct cell *cell = &ledger->cells[level << CELL_BITS | hash >> (64 - CELL_BITS)];
        cell->keys += sign * (int128_t)keys[i];
        cell->hashes += (uint64_t)sign * hash;
        cell->copies += sign;
    }
}

static bool holds_one_key(const struct cell *cell, uint64_t *key)
{
    if (cell->copies == 0)
        return false;
    *key = (uint64_t)(cell->keys / cell->copies);
    return cell->keys == cell->copies * (int128_t)*key &&
           cell->hashes == (uint64_t)cell->copies * hash_of(*key);
}

static void name(struct ledger_side *side, struct ledger_entry entry)
{
    for (size_t i = 0; i < side->named_count; i++) {
        if (entry.copies > side->named[i].copies) {
            struct ledger_entry displaced = side->named[i];
            side->named[i] = entry;
            entry = displaced;
        }
    }
    if (side->named_count < LEDGER_NAMED)
        side->named[side->named_count++] = entry;
}

struct ledger_balance ledger_balance(const struct ledger *ledger)
{
    struct ledger_balance balance = {.exact = true};
    for (size_t i = 0; i < COUNT_OF(ledger->cells); i++) {
        const struct cell *cell = &ledger->cells[i];
        uint64_t key = 0;
        if (cell->copies > 0)
            balance.lost += (uint64_t)cell->copies;
        if (!holds_one_key(cell, &key))
            balance.exact = balance.exact && cell->copies == 0 && cell->keys == 0 && cell->hashes == 0;
        else if (cell->copies > 0)
            name(&balance.missing, (struct ledger_entry){key, (uint64_t)cell->copies});
        else
            name(&balance.surplus, (struct ledger_entry){key, (uint64_t)-cell->copies});
    }
    return balance;
}
