#include "repro/trim.h"

#include "base/strbuf.h"
#include "base/text_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_CONDITION = 32
};

static const char word_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static size_t word_length(const char *at)
{
    return strspn(at, word_characters);
}

/* Steps over `word` and the spaces before it, if it is next. */
static bool takes(const char **at, const char *word)
{
    const char *start = *at + strspn(*at, " \t");
    const size_t length = strlen(word);
    if (strncmp(start, word, length) != 0 || (word_length(word) && word_length(start) != length))
        return false;
    *at = start + length;
    return true;
}

static const char *take_name(struct arena *arena, const char **at)
{
    *at += strspn(*at, " \t");
    const char *name = arena_strndup(arena, *at, word_length(*at));
    *at += strlen(name);
    return name;
}

/* 1 unless a string or a character constant starts here. */
static size_t token_length(const char *at)
{
    size_t length = 1;
    if (*at != '"' && *at != '\'')
        return 1;
    for (; at[length] && at[length] != *at && at[length] != '\n'; length++)
        length += at[length] == '\\' && at[length + 1];
    return length + (at[length] == *at);
}

/* Also joins continued lines, and drops blank ones. */
static char *without_comments(const char *source)
{
    struct strbuf out = {0};
    for (const char *at = source; *at;) {
        const bool continues = at[0] == '\\' && at[1] == '\n';
        const bool ends_line = *at == '\n' || (at[0] == '/' && at[1] == '/');
        while (out.length && out.data[out.length - 1] == ' ' && (continues || ends_line))
            strbuf_truncate(&out, out.length - 1);
        if (continues) {
            at += 2 + strspn(at + 2, " ");
            strbuf_add(&out, " ");
        } else if (ends_line) {
            at += *at == '\n' ? 1 : strcspn(at, "\n");
            strbuf_add(&out, out.length && out.data[out.length - 1] != '\n' ? "\n" : "");
        } else if (at[0] == '/' && at[1] == '*') {
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : "";
            strbuf_add(&out, " ");
        } else {
            strbuf_add_bytes(&out, at, token_length(at));
            at += token_length(at);
        }
    }
    return strbuf_take(&out);
}

enum truth {
    IS_FALSE,
    IS_UNKNOWN,
    IS_TRUE
};

struct macros {
    struct arena *arena;
    struct text_table values; /* "?" where it may or may not be defined */
};

static bool may_be_predefined(const char *name)
{
    static const char *const prefixes[] = {"_", "cl", "CL", "FP_", "M_", "FLT_", "DBL_", "HALF_", "ATOMIC_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return !*name || isdigit((unsigned char)*name);
}

static enum truth truth_of_name(const struct macros *macros, const char **at, bool asks_if_defined)
{
    const char *name = take_name(macros->arena, at);
    const char *value = text_table_get(&macros->values, name);
    if (!value)
        return may_be_predefined(name) ? IS_UNKNOWN : IS_FALSE;
    if (asks_if_defined)
        return *value == '?' ? IS_UNKNOWN : IS_TRUE;
    return !*value || value[strspn(value, "0123456789")] ? IS_UNKNOWN
           : value[strspn(value, "0")]                   ? IS_TRUE
                                                         : IS_FALSE;
}

/* It knows names, `defined`, `!`, `&&` and `||`. */
static enum truth truth_of(const struct macros *macros, const char *at)
{
    enum truth any = IS_FALSE;
    do {
        enum truth all = IS_TRUE;
        do {
            const bool negates = takes(&at, "!");
            const bool asks_if_defined = takes(&at, "defined");
            const bool has_bracket = asks_if_defined && takes(&at, "(");
            const enum truth term = truth_of_name(macros, &at, asks_if_defined);
            if (has_bracket)
                takes(&at, ")");
            all = (enum truth)min_u64(all, negates ? IS_TRUE - term : term);
        } while (takes(&at, "&&"));
        any = (enum truth)max_u64(any, all);
    } while (takes(&at, "||"));
    return *at ? IS_UNKNOWN : any;
}

static struct macros macros_of(struct arena *arena, const char *options)
{
    struct macros macros = {.arena = arena};
    for (const char *at = strstr(options, "-D"); at; at = strstr(at, "-D")) {
        at += 2;
        const char *name = take_name(arena, &at);
        text_table_put(&macros.values, name,
                       *at == '=' ? arena_strndup(arena, at + 1, strcspn(at + 1, " ")) : "1");
    }
    return macros;
}

/* One #if with its branches. */
struct condition {
    bool is_open;   /* its directives stay, since the compiler must decide */
    bool is_active; /* the present branch stays */
    bool is_over;   /* no later one does */
    bool is_unsure; /* it or one around it is open */
};

/* Takes in an #if, #elif or #else, and returns what stays of it. */
static const char *begin_branch(const struct macros *macros, struct condition *condition, const char *line,
                                const char *at, enum truth truth)
{
    const bool opens = !condition->is_open && !condition->is_over && truth == IS_UNKNOWN;
    condition->is_open |= opens;
    condition->is_unsure |= opens;
    condition->is_active = condition->is_open || (!condition->is_over && truth == IS_TRUE);
    condition->is_over |= condition->is_active;
    if (opens && strstr(line, "elif"))
        return arena_printf(macros->arena, "#if%s", at);
    return condition->is_open ? line : NULL;
}

static void decide_conditions(struct macros *macros, char *source, struct strbuf *out)
{
    struct condition stack[DEEPEST_CONDITION] = {{.is_active = true}};
    struct condition *top = stack;
    char *rest = NULL;
    for (const char *line = strtok_r(source, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *at = line;
        const char *directive = takes(&at, "#") ? take_name(macros->arena, &at) : "";
        const char *name = at;
        if (strncmp(directive, "if", 2) == 0 && top < stack + DEEPEST_CONDITION - 1) {
            const enum truth truth = directive[2] ? truth_of_name(macros, &name, true) : truth_of(macros, at);
            top[1] = (struct condition){.is_over = !top->is_active, .is_unsure = top->is_unsure};
            line = begin_branch(macros, ++top, line, at, directive[2] == 'n' ? IS_TRUE - truth : truth);
        } else if (strncmp(directive, "el", 2) == 0 && top > stack) {
            line = begin_branch(macros, top, line, at, directive[2] == 's' ? IS_TRUE : truth_of(macros, at));
        } else if (strcmp(directive, "endif") == 0 && top > stack) {
            line = top--->is_open ? line : NULL;
        } else if (!top->is_active) {
            line = NULL;
        } else if (strcmp(directive, "define") == 0 || strcmp(directive, "undef") == 0) {
            name = take_name(macros->arena, &at);
            text_table_put(&macros->values, name,
                           top->is_unsure || *directive == 'u' ? "?" : at + strspn(at, " "));
        }
        if (line)
            strbuf_printf(out, "%s\n", line);
    }
}

/* A directive, a function or a declaration. */
struct item {
    const char *text;
    const char *name; /* "" where it must stay */
    bool is_used;
};

static const char *name_before(struct arena *arena, const char *start, const char *at)
{
    while (at > start && isspace((unsigned char)at[-1]))
        at--;
    while (at > start && strchr(word_characters, at[-1]))
        at--;
    return take_name(arena, &at);
}

static struct item take_item(struct arena *arena, const char **from)
{
    const char *start = *from;
    const char *at = start;
    const char *name = "";
    const bool is_typedef = takes(&at, "typedef");
    if (takes(&at, "#") && takes(&at, "define"))
        name = take_name(arena, &at);
    bool is_function = false;
    for (int depth = 0; start[strspn(start, " \t")] != '#' && *at; at += token_length(at)) {
        if (*at == '(' && !depth && !is_function && !is_typedef) {
            name = name_before(arena, start, at);
            is_function =
                *name && strcmp(name, "__attribute__") != 0 && !memchr(start, '=', (size_t)(at - start));
        }
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if (!depth && (*at == ';' || (*at == '}' && is_function))) {
            /* Other code may name only an enum's constants, or a struct's tag. */
            const char *text = arena_strndup(arena, start, (size_t)(at - start));
            const bool is_plain_typedef = is_typedef && !strstr(text, "enum") &&
                                          (!strstr(text, "struct") || strstr(text, "struct {")) &&
                                          !strstr(text, "union");
            name = *at == '}' ? name : is_plain_typedef ? name_before(arena, start, at) : "";
            at++;
            break;
        }
    }
    /* What shares its last line goes with it, and keeps it. */
    const size_t rest = strcspn(at, "\n");
    *from = at + rest + (at[rest] == '\n');
    return (struct item){arena_strndup(arena, start, (size_t)(*from - start)),
                         rest && start[strspn(start, " \t")] != '#' ? "" : name, false};
}

static void note_words(struct text_table *words, struct arena *arena, const char *text)
{
    for (const char *at = text; *at; at += *at != '\0')
        text_table_number(words, take_name(arena, &at))[0] = 1;
}

static void add_used_items(struct arena *arena, const char *source, const char *wanted, struct strbuf *out)
{
    struct item *items = NULL;
    size_t count = 0;
    for (size_t capacity = 0; *source; count++) {
        items = grow(items, count, &capacity, sizeof *items);
        items[count] = take_item(arena, &source);
    }
    struct text_table words = {0};
    note_words(&words, arena, wanted);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = count; i-- > 0;) {
            if (items[i].is_used || (*items[i].name && !text_table_get_number(&words, items[i].name)))
                continue;
            items[i].is_used = has_grown = true;
            note_words(&words, arena, items[i].text);
        }
    }
    for (size_t i = 0; i < count; i++)
        strbuf_add(out, items[i].is_used ? items[i].text : "");
    text_table_release(&words);
    free(items);
}

const char *trim_source(struct arena *arena, const char *source, const char *options, const char *kernels,
                        bool decides)
{
    /* Lines that move would change what the program computes. */
    if (strstr(source, "__LINE__"))
        return source;
    char *bare = without_comments(source);
    struct strbuf decided = {0};
    struct strbuf used = {0};
    struct macros macros = macros_of(arena, options);
    if (decides)
        decide_conditions(&macros, bare, &decided);
    add_used_items(arena, decides ? strbuf_text(&decided) : bare,
                   arena_printf(arena, "%s %s", kernels, options), &used);
    const char *trimmed = arena_strdup(arena, strbuf_text(&used));
    text_table_release(&macros.values);
    strbuf_release(&used);
    strbuf_release(&decided);
    free(bare);
    return trimmed;
}
