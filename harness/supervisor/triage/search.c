#include "supervisor/triage/search.h"

uint64_t search_next(const struct search *search)
{
    if (search->failing <= search->floor + 1)
        return 0;
    const uint64_t stride_on = search->floor ? capped_product(search->floor, search->stride) : 1;
    return stride_on < search->failing ? stride_on : search->floor + (search->failing - search->floor) / 2;
}

void search_learn(struct search *search, uint64_t number, enum shrink_outcome outcome)
{
    if (outcome == SHRINK_FAILS)
        search->failing = number;
    else
        search->floor = number;
    if (outcome == SHRINK_PASSES)
        search->passing = number;
}
