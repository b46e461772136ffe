/* The files that a case names: kernels with their headers, and data. */
#include "plan/reader.h"

#include "base/decode.h"
#include "base/embedded.h"
#include "base/fields.h"
#include "base/file.h"
#include "base/random.h"
#include "plan/includes.h"
#include "testlib/data_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* NULL, with the cause in errno. A pipe or a device could block for ever, and is refused. */
static const char *load_text(struct reader *reader, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    struct strbuf bytes = {0};
    struct strbuf text = {0};
    int cause = file_read(path, LARGEST_FILE, &bytes) ? 0 : errno;
    if (cause == 0) {
        decode_text(strbuf_text(&bytes), bytes.length, &text);
        cause = strlen(strbuf_text(&text)) == text.length ? 0 : EILSEQ;
    }
    const char *source = cause == 0 ? arena_strdup(reader->arena, strbuf_text(&text)) : NULL;
    strbuf_release(&text);
    strbuf_release(&bytes);
    errno = cause;
    return source;
}

static const char *load_source(void *state, const char *path)
{
    struct reader *reader = state;
    const char *text = text_table_get(&reader->files, path);
    if (text)
        return text;
    text = load_text(reader, path);
    if (!text)
        return NULL;
    text_table_put(&reader->files, path, text);
    reader->files_hash = hash_text(reader->files_hash, text);
    return text;
}

static const char *beside(struct arena *arena, const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    return arena_printf(arena, "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - file) : 0, file, name);
}

static bool cannot_read(struct reader *reader, const struct value *value, const char *path, int cause)
{
    if (cause == EFBIG)
        return mistake(reader->mistakes, value->where, "%.200s is larger than the limit of %d MiB", path,
                       (int)(LARGEST_FILE / MIB));
    return mistake(reader->mistakes, value->where, "cannot read %.200s: %s", path,
                   cause == EILSEQ || cause == EINVAL ? "it is not a text file" : strerror(cause));
}

static const char *options_in(const struct node *node)
{
    return node_find(node, "value") ? options_in(node_find(node, "value")) : node->text;
}

static bool are_same(struct text_list one, struct text_list other)
{
    for (size_t k = 0; k < one.count && one.count == other.count; k++)
        if (strcmp(one.items[k], other.items[k]) != 0)
            return false;
    return one.count == other.count;
}

/* The tests of an axis share one text, so folders that differ between them are left to the compiler. */
static struct text_list option_folders(struct reader *reader)
{
    const struct node *options = node_find(reader->table, "options");
    const size_t count = !options ? 0 : options->shape == NODE_LIST ? options->count : 1;
    struct text_list shared = {0};
    for (size_t k = 0; k < count; k++) {
        struct text_list own = {0};
        include_options_read(options_in(options->shape == NODE_LIST ? options->items[k] : options), &own,
                             reader->arena);
        if (k > 0 && !are_same(shared, own))
            return (struct text_list){0};
        shared = own;
    }
    return shared;
}

static bool add_headers(struct reader *reader, struct value *value, const char *path, const char *name)
{
    struct arena *arena = reader->arena;
    struct include_search search = {arena, .load = load_source, .state = reader, .limit = LARGEST_FILE};
    const struct text_list given = option_folders(reader);
    for (size_t k = 0; k < given.count; k++) {
        text_list_add(&search.folders, arena, beside(arena, reader->case_file, given.items[k]));
        text_list_add(&search.folders, arena, given.items[k]);
    }
    text_list_add(&search.folders, arena, beside(arena, path, ""));
    text_list_add(&search.folders, arena, beside(arena, reader->case_file, ""));
    const char *seen = arena_printf(arena, "%016" PRIx64, hash_text(hash_text(0, path), value->text));
    for (size_t k = 0; k < given.count; k++)
        seen = arena_printf(arena, "%s -I %s", seen, given.items[k]);
    const char *text = text_table_get(&reader->expansions, seen);
    value->text = text ? text : includes_expand(&search, value->text, path, name);
    if (!value->text)
        return cannot_read(reader, value, search.failed_path, errno);
    text_table_put(&reader->expansions, seen, value->text);
    return true;
}

bool read_inline_source(struct reader *reader, struct value *value)
{
    return !reader->case_file || add_headers(reader, value, reader->case_file, "source");
}

/* A copy of a built-in case finds the built-in kernels, where no file beside it has that name. */
bool read_source_file(struct reader *reader, struct value *value)
{
    const char *name = value->text;
    const char *built_in_path = arena_printf(reader->arena, "kernels/%s", name);
    value->path = reader->case_file ? beside(reader->arena, reader->case_file, name) : built_in_path;
    value->text = reader->case_file ? load_source(reader, value->path) : NULL;
    if (value->text)
        return add_headers(reader, value, value->path, name);
    const int cause = reader->case_file ? errno : ENOENT;
    const struct embedded_file *built_in = cause == ENOENT ? embedded_find(built_in_path) : NULL;
    if (!built_in)
        return cannot_read(reader, value, value->path, cause);
    value->path = built_in->path;
    value->text = built_in->text;
    return true;
}

bool read_data_file(struct reader *reader, struct value *value)
{
    value->path = beside(reader->arena, reader->case_file ? reader->case_file : "", value->text);
    value->text = text_table_get(&reader->data_files, value->path);
    if (value->text)
        return true;
    uint64_t hash = 0;
    value->text = data_file_survey(reader->arena, value->path, &hash);
    if (!value->text)
        return mistake(reader->mistakes, value->where, "cannot read %.200s: %s", value->path,
                       errno == EINVAL ? "it is not a regular file" : strerror(errno));
    file_note_input(value->path);
    text_table_put(&reader->data_files, value->path, value->text);
    reader->files_hash = random_at(reader->files_hash, hash);
    return true;
}
