/* The header of NumPy's .npy format, versions 1 to 3. */
#pragma once

#include "base/strbuf.h"
#include "testlib/element.h"

enum {
    NPY_MOST_DIMENSIONS = 64,
    NPY_LONGEST_HEADER = 64 * 1024
};

struct npy {
    const struct element *element; /* a scalar type. A bool is a uchar */
    bool is_complex;               /* each item is a pair of elements */
    bool is_swapped;               /* its byte order is not the host's */
    bool is_fortran;               /* the first index changes fastest */
    size_t dimensions;
    uint64_t shape[NPY_MOST_DIMENSIONS];
    uint64_t items;  /* at least 1 */
    uint64_t offset; /* of the data */
};

bool npy_has_magic(const void *start, size_t length);
/* `start` is the first `length` bytes of a file of `file_size`: NPY_LONGEST_HEADER, or all of it. On failure
 * it appends the cause, as the rest of a sentence that begins with the file's name. */
bool npy_parse(const void *start, size_t length, uint64_t file_size, struct npy *npy, struct strbuf *cause);
/* The header for this type and shape, in C order and the host's byte order. */
void npy_write_header(const struct npy *npy, struct strbuf *out);

static inline size_t npy_item_size(const struct npy *npy)
{
    return npy->element->size * (npy->is_complex ? 2 : 1);
}

/* "float32", or "complex64". */
struct shown npy_type_name(const struct element *element, bool is_complex);
