/* Which of the defined tests a run has: edition, profile, filters, settings and shard. */
#pragma once

#include "plan/row.h"
#include "plan/setting.h"

struct test_entry {
    const char *id;
    const struct row *row;
    uint64_t index; /* within the row */
};

struct test_list {
    struct test_entry *tests;
    size_t count;
};

/* `*` stands for any text, `/` included, and `?` for any character. A pattern that matches the id up to one
 * of its slashes matches too. */
bool id_matches(const char *pattern, const char *id);

/* Each of these keeps a part of the list, in its order. */
void select_by_filters(struct test_list *list, const struct plan_request *request, struct mistakes *mistakes);
/* The tests that have a SEED_KEY. It is a mistake if there are none, or if the settings fix that key. */
void select_generated(struct test_list *list, const struct text_list *settings, struct mistakes *mistakes);
/* Gives the tests rows and ids with the settings applied, and keeps the first of each id. */
void select_with_settings(struct test_list *list, const struct text_list *settings, struct arena *arena,
                          struct mistakes *mistakes);
void select_shard(struct test_list *list, uint32_t shard, uint32_t shards);

/* The test with its row's settings applied. */
struct spec entry_spec(const struct test_entry *test, struct arena *arena);
