#include "testlib/data_file.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint64_t sum_of(const uint8_t *bytes, size_t size)
{
    uint64_t sum = 0;
    for (size_t k = 0; k < size; k++)
        sum += bytes[k];
    return sum;
}

/* Whatever the order, the array has the bytes of the file. */
static void read_array(const uint8_t *data, size_t size)
{
    const int descriptor = memfd_create("npy", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    struct arena arena = {0};
    struct strbuf cause = {0};
    struct data_file file;
    if (!file_write_all(descriptor, data, size) ||
        !data_file_describe(&file, path, data_file_survey(&arena, path, &(uint64_t){0}), &cause))
        __builtin_trap();
    const size_t bytes = data_file_bytes(&file);
    uint8_t *array = xmalloc(bytes);
    struct data_reader reader = {.file = &file};
    if (data_reader_get(&reader, 0, bytes, array) ||
        sum_of(array, bytes) != sum_of(data + file.npy.offset, bytes))
        __builtin_trap();
    data_reader_close(&reader);
    free(array);
    arena_release(&arena);
    close(descriptor);
}

static void write_header_again(const struct npy *npy)
{
    struct strbuf header = {0};
    struct strbuf cause = {0};
    struct npy again;
    npy_write_header(npy, &header);
    if (!npy_parse(header.data, header.length, header.length + npy->items * npy_item_size(npy), &again,
                   &cause) ||
        again.element != npy->element || again.is_complex != npy->is_complex ||
        again.dimensions != npy->dimensions ||
        memcmp(again.shape, npy->shape, npy->dimensions * sizeof *npy->shape) != 0)
        __builtin_trap();
    strbuf_release(&header);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct npy npy;
    struct strbuf cause = {0};
    const bool is_read = npy_parse(data, min_u64(size, NPY_LONGEST_HEADER), size, &npy, &cause);
    if (is_read != (cause.length == 0) || (is_read && npy.offset + npy.items * npy_item_size(&npy) != size))
        __builtin_trap();
    if (is_read) {
        read_array(data, size);
        write_header_again(&npy);
    }
    strbuf_release(&cause);
    return 0;
}
