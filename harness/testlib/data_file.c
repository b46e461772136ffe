#include "testlib/data_file.h"

#include "base/file.h"
#include "base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HASH_BLOCK = 1 << 20,
    READ_BLOCK = 16 << 10,
    SMALLEST_WINDOW = 8 << 20,
    MOST_WINDOWS = 16 /* each may cost a pass through the whole file */
};

static const char changed[] = "has changed since the run began";

static struct shown stamp_of(int descriptor)
{
    struct stat status = {0};
    struct shown stamp;
    fstat(descriptor, &status);
    const int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    snprintf(stamp.text, sizeof stamp.text, "%016" PRIx64, hash_bytes(0, facts, sizeof facts));
    return stamp;
}

/* -1 on failure, with the cause in errno. */
static int open_regular(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    *size = (uint64_t)status.st_size;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    return S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

const char *data_file_survey(struct arena *arena, const char *path, uint64_t *hash)
{
    uint64_t size = 0;
    const int descriptor = open_regular(path, &size);
    if (descriptor < 0)
        return NULL;
    const char *stamp = arena_strdup(arena, stamp_of(descriptor).text);
    uint64_t *words = xmalloc(HASH_BLOCK);
    *hash = size;
    for (uint64_t done = 0; done < size && stamp; done += HASH_BLOCK) {
        const size_t length = min_u64(size - done, HASH_BLOCK);
        words[(length - 1) / sizeof *words] = 0;
        stamp = file_read_at(descriptor, words, length, done) ? stamp : NULL;
        for (size_t k = 0; stamp && k < divide_up(length, sizeof *words); k++)
            *hash += random_mix(random_at(0, done / sizeof *words + k + 1) ^ words[k]);
    }
    const int cause = errno;
    free(words);
    close(descriptor);
    errno = cause;
    return stamp;
}

/* Read as raw bytes, these would give numbers that nobody meant. */
static const char *objection_to_name(const char *path)
{
    static const char *const objections[][2] = {
        {" .npz ", "is an archive of arrays: unzip it, and load one of its .npy files"},
        {" .pkl .pickle .pt .pth ", "is a pickle: save the array with numpy.save()"},
        {" .csv .tsv .json ", "is text: save the array with numpy.save(), or as raw bytes"},
        {" .gz .zip .xz .zst .bz2 ", "is compressed: unpack it"},
        {" .mat .h5 .hdf5 .safetensors ", "is in a format that `load` does not read: use numpy.save()"},
    };
    const char *extension = strrchr(path, '.');
    char word[32];
    (void)snprintf(word, sizeof word, " %.20s ", extension ? extension : ".");
    for (size_t k = 0; k < COUNT_OF(objections); k++)
        if (strcasestr(objections[k][0], word))
            return objections[k][1];
    return NULL;
}

static const char *objection_to(const char *path, const uint8_t *start, size_t length)
{
    if (length == 0)
        return "is empty";
    if (fnmatch("*.npy", path, FNM_CASEFOLD) != 0)
        return objection_to_name(path);
    if (length > 1 && start[0] == 'P' && start[1] == 'K')
        return objection_to_name(".npz");
    return start[0] == 0x80 ? objection_to_name(".pkl") : "does not start as a .npy file does";
}

bool data_file_describe(struct data_file *file, const char *path, const char *stamp, struct strbuf *cause)
{
    uint64_t size = 0;
    const int descriptor = open_regular(path, &size);
    const size_t length = min_u64(size, NPY_LONGEST_HEADER);
    uint8_t *start = xmalloc(NPY_LONGEST_HEADER);
    const size_t said = cause->length;
    *file = (struct data_file){
        path, stamp, true, {element_named("uchar"), .dimensions = 1, .shape = {size}, .items = size}};
    if (descriptor < 0 || !file_read_at(descriptor, start, length, 0))
        strbuf_printf(cause, "cannot be read: %s", strerror(errno));
    else if (strcmp(stamp_of(descriptor).text, stamp) != 0)
        strbuf_add(cause, changed);
    else if (npy_has_magic(start, length))
        file->is_raw = !npy_parse(start, length, size, &file->npy, cause);
    else if (objection_to(path, start, length))
        strbuf_add(cause, objection_to(path, start, length));
    free(start);
    if (descriptor >= 0)
        close(descriptor);
    return cause->length == said;
}

/* The shape without dimensions of 1, which make no difference to the order. */
static size_t squeezed(const struct npy *npy, uint64_t *shape)
{
    size_t count = 0;
    for (size_t k = 0; k < npy->dimensions; k++)
        if (npy->shape[k] > 1)
            shape[count++] = npy->shape[k];
    return count;
}

uint64_t data_reader_memory(const struct data_file *file)
{
    uint64_t shape[NPY_MOST_DIMENSIONS];
    const uint64_t bytes = data_file_bytes(file);
    if (!file->npy.is_fortran || squeezed(&file->npy, shape) < 2)
        return 0;
    return min_u64(bytes, max_u64(SMALLEST_WINDOW, round_up(divide_up(bytes, MOST_WINDOWS), READ_BLOCK)));
}

/* Serves single items, at rising places, from one block of the file. */
struct block {
    uint8_t bytes[READ_BLOCK];
    uint64_t first;
    uint64_t count;
};

static bool copy_item(const struct data_reader *reader, struct block *block, uint64_t item, void *out)
{
    const struct npy *npy = &reader->file->npy;
    const size_t size = npy_item_size(npy);
    if (item - block->first >= block->count) {
        block->first = item;
        block->count = min_u64(READ_BLOCK / size, npy->items - item);
        if (!file_read_at(reader->descriptor, block->bytes, block->count * size, npy->offset + item * size))
            return false;
    }
    memcpy(out, block->bytes + (item - block->first) * size, size);
    return true;
}

/* Sees the array as rows, by its first index, and columns, by all the others. The file has one column after
 * the other, and is read in that order. */
static bool fill_window(struct data_reader *reader)
{
    const struct npy *npy = &reader->file->npy;
    const size_t size = npy_item_size(npy);
    uint64_t shape[NPY_MOST_DIMENSIONS] = {1};
    uint64_t strides[NPY_MOST_DIMENSIONS];
    uint64_t index[NPY_MOST_DIMENSIONS] = {0};
    const size_t dimensions = squeezed(npy, shape);
    uint64_t columns = 1;
    for (size_t k = dimensions; k-- > 1; columns *= shape[k])
        strides[k] = columns;
    const uint64_t first = reader->window_start / size;
    const uint64_t end = reader->window_end / size;
    const uint64_t rows[] = {first / columns, end / columns};
    const uint64_t rests[] = {first % columns, end % columns};
    struct block block = {0};
    uint64_t column = 0; /* in C order */
    for (uint64_t stored = 0; stored < columns; stored++) {
        for (uint64_t row = rows[0] + (column < rests[0]); row < rows[1] + (column < rests[1]); row++)
            if (!copy_item(reader, &block, stored * shape[0] + row,
                           reader->window + (row * columns + column - first) * size))
                return false;
        for (size_t k = 1; k < dimensions; k++) {
            column += strides[k];
            if (++index[k] < shape[k])
                break;
            column -= strides[k] * shape[k];
            index[k] = 0;
        }
    }
    return true;
}

static bool get_reordered(struct data_reader *reader, uint64_t offset, size_t size, uint8_t *out)
{
    const uint64_t room = data_reader_memory(reader->file);
    if (!reader->window)
        reader->window = xmalloc(room);
    for (size_t done = 0, part = 0; done < size; done += part) {
        const uint64_t at = offset + done;
        if (at < reader->window_start || at >= reader->window_end) {
            reader->window_start = at - at % room;
            reader->window_end = min_u64(reader->window_start + room, data_file_bytes(reader->file));
            if (!fill_window(reader))
                return false;
        }
        part = min_u64(size - done, reader->window_end - at);
        memcpy(out + done, reader->window + (at - reader->window_start), part);
    }
    return true;
}

static void swap_bytes(uint8_t *bytes, size_t size, size_t width)
{
    for (size_t at = 0; at < size; at += width)
        element_store(bytes + at, width,
                      __builtin_bswap64(element_bits(bytes + at, width)) >> (64 - 8 * width));
}

const char *data_reader_get(struct data_reader *reader, uint64_t offset, size_t size, void *out)
{
    const struct data_file *file = reader->file;
    if (!reader->is_open)
        reader->descriptor = open_regular(file->path, &(uint64_t){0});
    reader->is_open = reader->descriptor >= 0;
    const bool is_read =
        reader->is_open &&
        (data_reader_memory(file) ? get_reordered(reader, offset, size, out)
                                  : file_read_at(reader->descriptor, out, size, file->npy.offset + offset));
    if (reader->is_open && strcmp(stamp_of(reader->descriptor).text, file->stamp) != 0)
        return changed;
    if (is_read && file->npy.is_swapped)
        swap_bytes(out, size, file->npy.element->size);
    return is_read ? NULL : "can no longer be read";
}

void data_reader_close(struct data_reader *reader)
{
    if (reader->is_open)
        close(reader->descriptor);
    free(reader->window);
    *reader = (struct data_reader){.file = reader->file};
}
