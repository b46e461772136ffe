#include "kinds/steps/saved_data.h"

#include <unistd.h>

void saved_data_open(struct saved_data *saved, struct test *test, const struct element *element,
                     uint64_t count, const struct npy *like)
{
    const char *path = test_exchange(test)->failure_file;
    *saved = (struct saved_data){path && *path ? fopen(path, "we") : NULL, element, .missing = count};
    if (!saved->file)
        return;
    const struct npy plain = {element_lane(element), .dimensions = element->lanes > 1 ? 2 : 1,
                              .shape = {count, element->lanes}};
    struct strbuf header = {0};
    npy_write_header(like ? like : &plain, &header);
    saved->offset = fwrite(header.data, 1, header.length, saved->file);
    strbuf_release(&header);
}

void saved_data_put(struct saved_data *saved, uint64_t first, size_t count, const void *data)
{
    if (!saved->file)
        return;
    const struct element *element = saved->element;
    const size_t size = element->lanes * element_lane(element)->size;
    const size_t run = size == element->size ? count : 1;
    if (fseeko(saved->file, (off_t)(saved->offset + first * size), SEEK_SET) != 0)
        return;
    for (size_t k = 0; k < count; k += run)
        saved->missing -= fwrite((const char *)data + k * element->size, size, run, saved->file);
}

void saved_data_close(struct saved_data *saved, struct test *test)
{
    if (!saved->file)
        return;
    const bool is_whole = !ferror(saved->file) && !saved->missing;
    if ((fclose(saved->file) != 0 || !is_whole) && truncate(test_exchange(test)->failure_file, 0) == 0)
        test_detail(test, "the device's data could not be saved");
    saved->file = NULL;
}
