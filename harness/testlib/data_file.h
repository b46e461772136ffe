/* A file of test data: a .npy array, or raw bytes. It is read in pieces, so host memory does not grow with
 * it. A cause is the rest of a sentence that begins with the file's name. */
#pragma once

#include "base/arena.h"
#include "testlib/npy.h"

struct data_file {
    const char *path;
    const char *stamp;
    bool is_raw;
    struct npy npy; /* raw bytes are described as one dimension of uchar */
};

/* Hashes the content, and returns a stamp that changes when the file is written. NULL on failure, with the
 * cause in errno: EINVAL for a pipe or a device, which could not be read twice. */
const char *data_file_survey(struct arena *arena, const char *path, uint64_t *hash);
/* Reads the header. Fails where the file no longer has this stamp. */
bool data_file_describe(struct data_file *file, const char *path, const char *stamp, struct strbuf *cause);

static inline uint64_t data_file_bytes(const struct data_file *file)
{
    return file->npy.items * npy_item_size(&file->npy);
}

/* The host memory that a reader takes. */
uint64_t data_reader_memory(const struct data_file *file);

/* Set `file`, and zero the rest. It must be closed. */
struct data_reader {
    const struct data_file *file;
    bool is_open;
    int descriptor;
    /* A part of an array in Fortran order, put into C order. */
    uint8_t *window;
    uint64_t window_start;
    uint64_t window_end;
};

/* `size` bytes from `offset` on, as the array has them in C order and the host's byte order. Both are
 * multiples of the element's size. Rising offsets are quickest. Returns NULL, or the cause of a failure. */
const char *data_reader_get(struct data_reader *reader, uint64_t offset, size_t size, void *out);
void data_reader_close(struct data_reader *reader);
