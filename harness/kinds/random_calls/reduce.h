/* Reduces a failing sequence: by halves and then one action at a time, and then by whole features. */
#pragma once

#include "kinds/random_calls/sequence.h"
#include "model/shrink.h"

/* Reads the key `actions`, such as "0-3+7", into `dropped`. Returns false where it is malformed. */
bool actions_parse(const char *text, struct sequence_recipe *recipe);
/* As a kind's `shrink`. `recipe` is the smallest that has failed. */
bool sequence_reduce(struct shrink *shrink, const struct sequence_recipe *recipe);
