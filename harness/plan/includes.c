#include "plan/includes.h"

#include "base/escape.h"
#include "base/fields.h"
#include "base/random.h"
#include "base/text_table.h"

#include <errno.h>
#include <string.h>

enum {
    DEEPEST_INCLUDE = 64
};

static const char blanks[] = " \t\r\v\f";
static const char word_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/* A line as the preprocessor sees it: a comment or a backslash carries it on to the next. */
struct line {
    const char *start;
    const char *end;       /* past its newline */
    const char *directive; /* what follows `#`, or NULL */
    const char *operand;   /* what follows the directive's name */
    bool is_blank;
};

static const char *skip_blanks(const char *at)
{
    for (at += strspn(at, blanks); at[0] == '/' && at[1] == '*'; at += strspn(at, blanks)) {
        const char *end = strstr(at + 2, "*/");
        at = end ? end + 2 : at + strlen(at);
    }
    return at;
}

/* One character, or a backslash with the character or the line end after it. */
static const char *advance(const char *at)
{
    return at + (at[0] != '\\' || !at[1] ? 1 : at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

/* Stops at `last`, or at the end of the line. */
static const char *skip_to(const char *at, char last)
{
    while (*at && *at != '\n' && *at != last)
        at = advance(at);
    return at;
}

static struct line line_at(const char *start)
{
    const char *at = skip_blanks(start);
    struct line line = {.start = start, .is_blank = !*at || *at == '\n' || strncmp(at, "//", 2) == 0};
    if (*at == '#') {
        line.directive = skip_blanks(at + 1);
        line.operand = skip_blanks(line.directive + strspn(line.directive, word_characters));
    }
    for (; *at && *at != '\n'; at = skip_blanks(at)) {
        const char first = *at;
        if (first == '"' || first == '\'') {
            at = skip_to(at + 1, first);
            at += *at == first;
        } else {
            at = first == '/' && at[1] == '/' ? skip_to(at, '\n') : advance(at);
        }
    }
    line.end = at + (*at == '\n');
    return line;
}

static bool starts_with_word(const char *text, const char *word)
{
    return text && strspn(text, word_characters) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

static bool is(struct line line, const char *directive)
{
    return starts_with_word(line.directive, directive);
}

static bool opens_condition(struct line line)
{
    return is(line, "if") || is(line, "ifdef") || is(line, "ifndef");
}

static bool is_pragma_once(struct line line)
{
    return is(line, "pragma") && starts_with_word(line.operand, "once");
}

static const char *operand_word(struct arena *arena, struct line line)
{
    return arena_strndup(arena, line.operand, strspn(line.operand, word_characters));
}

static struct line code_line_from(const char *at)
{
    struct line line = line_at(at);
    while (line.is_blank && *line.end)
        line = line_at(line.end);
    return line;
}

/* The macro of an `#ifndef` and `#define` around all of the text, or NULL. */
static const char *guard_of(struct arena *arena, const char *text)
{
    const struct line first = code_line_from(text);
    struct line line = code_line_from(first.end);
    if (!is(first, "ifndef") || !is(line, "define") ||
        !starts_with_word(line.operand, operand_word(arena, first)))
        return NULL;
    for (size_t depth = 1; depth > 0;) {
        line = line_at(line.end);
        if (!*line.start || (depth == 1 && (is(line, "else") || is(line, "elif"))))
            return NULL;
        depth = depth + opens_condition(line) - is(line, "endif");
    }
    return code_line_from(line.end).is_blank ? operand_word(arena, first) : NULL;
}

static bool has_pragma_once(const char *text)
{
    struct line line = line_at(text);
    while (*line.start && !is_pragma_once(line))
        line = line_at(line.end);
    return *line.start;
}

struct source {
    const char *text;
    const char *path;
    const char *name;
    const struct source *includer;
    bool is_certain; /* no condition but a header's guard surrounds it */
};

struct expansion {
    struct include_search *search;
    struct strbuf out;
    struct text_table defined; /* guard -> 1, where the compiler is sure to have it by now */
    bool has_header;
    int cause;
};

static void add_place(struct expansion *expansion, size_t line, const char *name)
{
    struct strbuf *out = &expansion->out;
    strbuf_printf(out, "%s#line %zu ", out->length && out->data[out->length - 1] != '\n' ? "\n" : "", line);
    escape_c_string(out, name);
    strbuf_add_char(out, '\n');
}

static bool try_folder(struct expansion *expansion, const char *folder, size_t length, struct source *header)
{
    struct include_search *search = expansion->search;
    header->path =
        arena_printf(search->arena, "%.*s%s", *header->name == '/' ? 0 : (int)length, folder, header->name);
    header->text = search->load(search->state, header->path);
    if (!header->text && errno != ENOENT && errno != ENOTDIR && errno != EISDIR) {
        expansion->cause = errno;
        search->failed_path = header->path;
    }
    return header->text || expansion->cause;
}

/* Its text is NULL where it is not found. */
static struct source find_header(struct expansion *expansion, const struct source *includer, struct line line)
{
    const struct include_search *search = expansion->search;
    struct source header = {.includer = includer};
    const bool is_quoted = *line.operand == '"';
    if (!is_quoted && *line.operand != '<')
        return header;
    const size_t length = strcspn(line.operand + 1, is_quoted ? "\"\n" : ">\n");
    header.name = arena_strndup(search->arena, line.operand + 1, length);
    const char *slash = strrchr(includer->path, '/');
    bool is_over = is_quoted && try_folder(expansion, includer->path,
                                           slash ? (size_t)(slash + 1 - includer->path) : 0, &header);
    for (size_t k = 0; k < search->folders.count && !is_over; k++)
        is_over = try_folder(expansion, search->folders.items[k], strlen(search->folders.items[k]), &header);
    return header;
}

static bool includes_itself(const struct source *header)
{
    size_t depth = 0;
    for (const struct source *outer = header->includer; outer; outer = outer->includer)
        if (strcmp(outer->text, header->text) == 0 || ++depth > DEEPEST_INCLUDE)
            return true;
    return false;
}

static void add_lines(struct expansion *expansion, const struct source *source, bool has_guard);

/* Returns false where the `#include` has to stay. */
static bool add_header(struct expansion *expansion,
                       const struct source *header) /* NOLINT(misc-no-recursion) */
{
    struct arena *arena = expansion->search->arena;
    const char *own_guard = guard_of(arena, header->text);
    const bool needs_guard = !own_guard && has_pragma_once(header->text);
    const char *guard =
        needs_guard ? arena_printf(arena, "INCLUDED_%016" PRIX64, hash_text(0, header->text)) : own_guard;
    if (includes_itself(header) || (guard && text_table_get_number(&expansion->defined, guard)))
        return guard != NULL;
    if (guard && header->is_certain)
        *text_table_number(&expansion->defined, guard) = 1;
    if (needs_guard)
        strbuf_printf(&expansion->out, "#ifndef %s\n#define %s\n", guard, guard);
    add_place(expansion, 1, header->name);
    add_lines(expansion, header, own_guard != NULL);
    strbuf_add(&expansion->out, needs_guard ? "\n#endif\n" : "\n");
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_lines(struct expansion *expansion, const struct source *source, bool has_guard)
{
    size_t number = 1;
    size_t depth = 0;
    bool has_moved = false;
    for (struct line line = line_at(source->text); *line.start && !expansion->cause;
         line = line_at(line.end)) {
        struct source header =
            is(line, "include") ? find_header(expansion, source, line) : (struct source){0};
        header.is_certain = source->is_certain && depth <= has_guard;
        const bool is_replaced = (header.text && add_header(expansion, &header)) || is_pragma_once(line);
        if (!is_replaced)
            strbuf_add_bytes(&expansion->out, line.start, (size_t)(line.end - line.start));
        for (const char *at = line.start; at < line.end; at++)
            number += *at == '\n';
        depth = depth + opens_condition(line) - (depth && is(line, "endif"));
        if (is(line, "undef"))
            *text_table_number(&expansion->defined, operand_word(expansion->search->arena, line)) = 0;
        expansion->has_header |= header.text != NULL;
        has_moved |= is_replaced;
        /* A `#line` in a branch that is not taken has no effect. */
        if (is_replaced || (has_moved && (is(line, "else") || is(line, "elif") || is(line, "endif"))))
            add_place(expansion, number, source->name);
        if (expansion->out.length > expansion->search->limit && !expansion->cause)
            expansion->cause = EFBIG;
    }
}

const char *includes_expand(struct include_search *search, const char *text, const char *path,
                            const char *name)
{
    if (!strstr(text, "include"))
        return text;
    struct expansion expansion = {.search = search};
    search->failed_path = path;
    add_place(&expansion, 1, name);
    add_lines(&expansion, &(struct source){text, path, name, .is_certain = true}, false);
    if (expansion.has_header)
        text = arena_strdup(search->arena, strbuf_text(&expansion.out));
    strbuf_release(&expansion.out);
    text_table_release(&expansion.defined);
    errno = expansion.cause;
    return expansion.cause ? NULL : text;
}

void include_options_read(const char *options, struct text_list *folders, struct arena *arena)
{
    static const char spaces[] = " \t\r\n";
    for (const char *at = options; *(at += strspn(at, spaces)); at += strcspn(at, spaces)) {
        if (strncmp(at, "-I", 2) != 0)
            continue;
        at += 2 + strspn(at + 2, spaces);
        const bool is_quoted = *at == '"';
        const size_t length = strcspn(at + is_quoted, is_quoted ? "\"" : spaces);
        text_list_add(folders, arena, arena_printf(arena, "%.*s/", (int)length, at + is_quoted));
        at += is_quoted + length;
    }
}
