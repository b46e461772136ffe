#include "reports/name_index.h"

size_t name_index_find(const struct name_index *index, const char *name)
{
    const json_t *place = json_object_get(index->places, name);
    return place ? (size_t)json_integer_value(place) : SIZE_MAX;
}

size_t name_index_place(struct name_index *index, const char *name, size_t next)
{
    const size_t place = name_index_find(index, name);
    if (place != SIZE_MAX)
        return place;
    if (!index->places)
        index->places = json_object();
    if (json_object_set_new_nocheck(index->places, name, json_integer((json_int_t)next)) != 0)
        die("out of host memory");
    return next;
}

void name_index_release(struct name_index *index)
{
    json_decref(index->places);
    index->places = NULL;
}
