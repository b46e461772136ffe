/* A map from text to a place in the caller's array. A zeroed one is empty and ready. */
#pragma once

#include "base/json.h"

struct name_index {
    json_t *places;
};

/* The place of `name`. A name that is new gets `next`, so the caller appends where that is the result. */
size_t name_index_place(struct name_index *index, const char *name, size_t next);
/* SIZE_MAX where the name has no place. */
size_t name_index_find(const struct name_index *index, const char *name);
void name_index_release(struct name_index *index);
