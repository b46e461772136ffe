/* Which bytes of each buffer hold data, so that a case cannot expect anything of the others. */
#include "kinds/steps/reader.h"

struct variable *contents_root(struct variable *variable, uint64_t *offset)
{
    for (; variable->parent; variable = variable->parent)
        *offset = capped_sum(*offset, variable->origin);
    return variable;
}

void contents_write(struct reader *reader, struct variable *variable, uint64_t offset, uint64_t size)
{
    struct extent **link = &reader_state(reader, contents_root(variable, &offset))->written;
    struct extent *added = arena_alloc(reader->arena, 1, sizeof *added);
    *added = (struct extent){.first = offset, .end = capped_sum(offset, size)};
    while (*link) {
        struct extent *old = *link;
        if (old->end < added->first || old->first > added->end) {
            link = &old->next;
            continue;
        }
        added->first = min_u64(added->first, old->first);
        added->end = max_u64(added->end, old->end);
        *link = old->next;
    }
    *link = added;
}

/* The first byte of the range that was never written, or its end. */
static uint64_t first_gap(struct reader *reader, struct variable *variable, uint64_t offset, uint64_t size)
{
    uint64_t first = offset;
    const struct extent *extent = reader_state(reader, contents_root(variable, &first))->written;
    for (; extent; extent = extent->next)
        if (extent->first <= first && first < extent->end)
            return offset + min_u64(size, extent->end - first);
    return offset;
}

void contents_write_within(struct reader *reader, struct variable *variable, uint64_t offset, uint64_t size)
{
    uint64_t unused = 0;
    if (first_gap(reader, variable, offset, size) != offset + size)
        contents_root(variable, &unused)->poisoned = true;
    contents_write(reader, variable, offset, size);
}

void contents_need(struct reader *reader, struct param where, struct variable *variable, uint64_t offset,
                   uint64_t size)
{
    uint64_t unused = 0;
    uint64_t gap = first_gap(reader, variable, offset, size);
    if (!contents_root(variable, &unused)->by_call && gap != offset + size)
        reader_fail(reader, where, "no earlier step writes element %" PRIu64 " of `%s`",
                    gap / variable->element->size, variable->name);
}

bool contents_are_empty(struct reader *reader, struct variable *variable)
{
    uint64_t first = 0;
    const struct extent *extent = reader_state(reader, contents_root(variable, &first))->written;
    for (; extent; extent = extent->next)
        if (extent->first < capped_sum(first, variable->size) && first < extent->end)
            return false;
    return true;
}
