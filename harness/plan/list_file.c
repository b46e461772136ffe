#include "plan/list_file.h"

#include "base/decode.h"
#include "base/fields.h"
#include "base/file.h"
#include "plan/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* NULL after a mistake. */
static char *read_text(const char *path, struct arena *arena, struct mistakes *mistakes)
{
    struct strbuf bytes = {0};
    struct strbuf text = {0};
    const bool was_read = file_read(path, LARGEST_LIST_FILE, &bytes);
    const int cause = errno;
    if (was_read)
        decode_text(strbuf_text(&bytes), bytes.length, &text);
    char *copy = arena_strdup(arena, strbuf_text(&text));
    const bool is_text = strlen(copy) == text.length;
    strbuf_release(&text);
    strbuf_release(&bytes);

    const struct location file = {.file = path};
    if (!was_read && cause == EFBIG)
        mistake(mistakes, file, "the list is larger than the limit of %d MiB",
                (int)(LARGEST_LIST_FILE / MIB));
    else if (!was_read)
        mistake(mistakes, file, "cannot read the list: %s", strerror(cause));
    else if (!is_text)
        mistake(mistakes, location_in_text(path, copy, strlen(copy)),
                "a NUL character; is this a text file?");
    return was_read && is_text ? copy : NULL;
}

struct list_file list_file_read(const char *path, struct arena *arena, struct mistakes *mistakes)
{
    struct list_line *lines = NULL;
    size_t count = 0;
    size_t capacity = 0;
    const char *comment = "";
    bool in_comment = false;
    char *rest = read_text(path, arena, mistakes);
    for (uint32_t number = 1; rest; number++) {
        const char *whole = strsep(&rest, "\n");
        const char *text = trimmed(arena, whole, strlen(whole));
        if (!text[0]) {
            comment = "";
        } else if (text[0] != '#') {
            lines = grow(lines, count, &capacity, sizeof *lines);
            lines[count++] =
                (struct list_line){text, {path, number, 1 + (uint32_t)strspn(whole, " \t")}, comment};
        } else if (!in_comment || !comment[0]) {
            comment = text + strspn(text, "# \t");
        }
        in_comment = text[0] == '#';
    }
    struct list_line *kept = arena_alloc(arena, count, sizeof *kept);
    for (size_t i = 0; i < count; i++)
        kept[i] = lines[i];
    free(lines);
    return (struct list_file){kept, count};
}

struct text_list list_expand(struct text_list values, struct arena *arena, struct mistakes *mistakes)
{
    struct text_list words = {0};
    for (size_t i = 0; i < values.count; i++) {
        if (values.items[i][0] != '@') {
            text_list_add(&words, arena, values.items[i]);
            continue;
        }
        const struct list_file file = list_file_read(values.items[i] + 1, arena, mistakes);
        for (size_t n = 0; n < file.count; n++) {
            char *rest = NULL;
            const char *word = strtok_r(arena_strdup(arena, file.lines[n].text), " \t", &rest);
            for (; word && word[0] != '#'; word = strtok_r(NULL, " \t", &rest))
                text_list_add(&words, arena, word);
        }
    }
    return words;
}
