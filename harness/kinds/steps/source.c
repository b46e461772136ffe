#include "kinds/steps/source.h"

#include "base/escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A word, a string, or any other single byte. It is empty at the end of the source. */
struct token {
    const char *text;
    size_t length;
};

static const char word_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static struct token token_at(const char *at)
{
    at = skip_blanks(at);
    size_t length = 0;
    if (*at == '"' || *at == '\'') {
        for (length = 1; at[length] && at[length] != *at && at[length] != '\n'; length++)
            length += at[length] == '\\' && at[length + 1];
        return (struct token){at, length + (at[length] == *at)};
    }
    length = strspn(at, word_characters);
    return (struct token){at, length || !*at ? length : 1};
}

static struct token next(struct token token)
{
    return token_at(token.text + token.length);
}

static bool is(struct token token, const char *text)
{
    return strncmp(token.text, text, token.length) == 0 && text[token.length] == '\0';
}

/* With or without the two underscores that OpenCL C allows before a keyword. */
static bool is_keyword(struct token token, const char *keyword)
{
    if (token.length > 2 && strncmp(token.text, "__", 2) == 0)
        token = (struct token){token.text + 2, token.length - 2};
    return is(token, keyword);
}

static bool is_word(struct token token)
{
    return token.length && strchr(word_characters, *token.text);
}

static const char *look_alike(uint32_t character)
{
    static const struct {
        uint32_t first;
        uint32_t last;
        const char *like;
    } known[] = {
        {0x00A0, 0x00A0, "a space"}, {0x00D7, 0x00D7, "`*`"},
        {0x02C6, 0x02C6, "`^`"},     {0x037E, 0x037E, "`;`"},
        {0x2000, 0x200A, "a space"}, {0x200B, 0x200F, "nothing"},
        {0x2010, 0x2015, "`-`"},     {0x2018, 0x2019, "`'`"},
        {0x201C, 0x201D, "`\"`"},    {0x202F, 0x202F, "a space"},
        {0x2044, 0x2044, "`/`"},     {0x2212, 0x2212, "`-`"},
        {0x2215, 0x2215, "`/`"},     {0x2217, 0x2217, "`*`"},
        {0x2223, 0x2223, "`|`"},     {0x223C, 0x223C, "`~`"},
        {0x2264, 0x2264, "`<=`"},    {0x2265, 0x2265, "`>=`"},
        {0x3000, 0x3000, "a space"}, {0xFB00, 0xFB04, "letters"},
        {0xFEFF, 0xFEFF, "nothing"}, {0x0391, 0x045F, "a Latin letter"},
        {0xFF01, 0xFF5E, "ASCII"},
    };
    for (size_t k = 0; k < COUNT_OF(known); k++)
        if (known[k].first <= character && character <= known[k].last)
            return known[k].like;
    return NULL;
}

static void describe_place(const char *source, const char *place, struct strbuf *description)
{
    size_t line = 1;
    struct token file = {"the source", strlen("the source")};
    for (const char *at = source; at + strcspn(at, "\n") < place; at += strcspn(at, "\n") + 1) {
        char *end = NULL;
        line = strncmp(at, "#line ", strlen("#line ")) == 0 ? strtoul(at + strlen("#line "), &end, 10)
                                                            : line + 1;
        file = end && strncmp(end, " \"", 2) == 0 ? token_at(end) : file;
    }
    strbuf_printf(description, "line %zu of ", line);
    escape_printable(description, file.text, file.length);
}

bool source_has_stray_character(const char *source, struct strbuf *description)
{
    struct token token = token_at(source);
    while (token.length && (unsigned char)*token.text < 0x80)
        token = next(token);
    if (!token.length)
        return false;
    uint32_t character = 0;
    size_t length = utf8_decode(token.text, strlen(token.text), &character);
    describe_place(source, token.text, description);
    strbuf_add(description, " has `");
    escape_printable(description, token.text, max_u64(length, 1));
    strbuf_add(description, "`");
    if (length)
        strbuf_printf(description, " (U+%04" PRIX32 ")", character);
    strbuf_add(description, ", which is not OpenCL C");
    if (length && look_alike(character))
        strbuf_printf(description, " and only looks like %s", look_alike(character));
    return true;
}

bool source_mentions(const char *source, const char *word)
{
    struct token token = token_at(source);
    while (token.length && !is(token, word))
        token = next(token);
    return token.length > 0;
}

/* Returns the token after the bracket that closes `open`. */
static struct token skip_brackets(struct token open)
{
    size_t depth = 0;
    struct token token = open;
    do {
        depth += is(token, "(");
        depth -= depth && is(token, ")");
        token = next(token);
    } while (depth && token.length);
    return token;
}

/* `keyword` is the word `kernel`. */
static struct token kernel_name(struct token keyword)
{
    struct token name = next(keyword);
    while (is(name, "void") || is(name, "__attribute__"))
        name = is(name, "void") ? next(name) : skip_brackets(next(name));
    return name;
}

/* The bracket that opens the kernel's parameters, or an empty token unless there is exactly one. */
static struct token find_parameters(const char *source, const char *kernel)
{
    struct token found = {"", 0};
    for (struct token token = token_at(source); token.length; token = next(token)) {
        if (!is_keyword(token, "kernel"))
            continue;
        struct token name = kernel_name(token);
        if (!is(name, kernel) || !is(next(name), "("))
            continue;
        if (found.length)
            return (struct token){"", 0};
        found = next(name);
    }
    return found;
}

/* Whether a #define, or a -D among the options, may give a meaning to a word between `open` and `end`. */
static bool has_macro(const char *source, const char *options, struct token open, const char *end)
{
    const char *const texts[] = {source, options};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        for (struct token token = token_at(texts[k]); token.length; token = next(token)) {
            if (is(token, "include"))
                return true;
            struct token macro = {0};
            if (is(token, k == 0 ? "define" : "D"))
                macro = next(token);
            else if (k == 1 && *token.text == 'D')
                macro = (struct token){token.text + 1, token.length - 1};
            for (struct token word = open; macro.length && word.text < end; word = next(word))
                if (word.length == macro.length && memcmp(word.text, macro.text, word.length) == 0)
                    return true;
        }
    }
    return false;
}

/* The words of a declaration that are not qualifiers. */
struct words {
    struct token items[4];
    size_t count;
};

static bool take_qualifier(struct token token, bool after_star, struct parameter *parameter)
{
    if (is_keyword(token, "global") || is_keyword(token, "constant"))
        parameter->space = SPACE_GLOBAL;
    else if (is_keyword(token, "local"))
        parameter->space = SPACE_LOCAL;
    else if (!is(token, "const") && !is(token, "volatile") && !is_keyword(token, "restrict") &&
             !is_keyword(token, "private") && !is_keyword(token, "read_only") &&
             !is_keyword(token, "write_only") && !is_keyword(token, "read_write"))
        return false;
    parameter->read_only |= !after_star && (is(token, "const") || is_keyword(token, "constant"));
    return true;
}

/* `words` ends in the declared name. Leaves the type unknown unless it is one word, or `unsigned` and one. */
static void name_type(const struct words *words, char *type, size_t size)
{
    bool is_unsigned = is(words->items[0], "unsigned");
    if (words->count == 2 && is_unsigned)
        snprintf(type, size, "uint");
    else if (words->count == 2U + is_unsigned && words->items[is_unsigned].length + 2 < size)
        snprintf(type, size, "%s%.*s", is_unsigned ? "u" : "", (int)words->items[is_unsigned].length,
                 words->items[is_unsigned].text);
}

bool source_type_is_opaque(const char *name)
{
    const size_t length = strlen(name);
    return strcmp(name, "sampler_t") == 0 ||
           (strncmp(name, "image", 5) == 0 && length > 8 && name[6] == 'd' && strchr("123", name[5]) &&
            strcmp(name + length - 2, "_t") == 0);
}

/* Reads up to the `,`, `)` or `;` that ends a declaration, and returns that token. Anything unusual gives an
 * empty one. */
static struct token read_declaration(struct token token, struct parameter *parameter, struct token *name)
{
    struct words words = {0};
    bool pointer = false;
    for (; is_word(token) || is(token, "*"); token = next(token)) {
        if (is(token, "*"))
            pointer = true;
        else if (!take_qualifier(token, pointer, parameter) && words.count < COUNT_OF(words.items))
            words.items[words.count++] = token;
    }
    if (words.count < 2 || !(is(token, ",") || is(token, ")") || is(token, ";")))
        return (struct token){"", 0};
    *name = words.items[words.count - 1];
    name_type(&words, parameter->type, sizeof parameter->type);
    if (!pointer)
        parameter->space = SPACE_PRIVATE;
    return token;
}

/* Fills `typedef_of` from the one plain typedef of `name`, and returns whether there is one. */
static bool find_typedef(const char *source, const char *name, struct parameter *typedef_of)
{
    size_t found = 0;
    for (struct token token = token_at(source); token.length; token = next(token)) {
        struct parameter declared = {0};
        struct token declared_name = {0};
        if (is(token, "typedef") && is(read_declaration(next(token), &declared, &declared_name), ";") &&
            is(declared_name, name) && found++ == 0)
            *typedef_of = declared;
    }
    return found == 1 && typedef_of->space == SPACE_PRIVATE;
}

static struct value_type built_in_type(const char *name)
{
    char scalar[8] = "";
    size_t letters = strcspn(name, "0123456789");
    if (letters >= sizeof scalar)
        return (struct value_type){0};
    memcpy(scalar, name, letters);
    char *end = NULL;
    unsigned long lanes = name[letters] ? strtoul(name + letters, &end, 10) : 1;
    bool is_vector = lanes == 2 || lanes == 3 || lanes == 4 || lanes == 8 || lanes == 16;
    if (end && (*end || !is_vector))
        return (struct value_type){0};
    return (struct value_type){element_named(scalar), (uint32_t)lanes};
}

struct value_type source_type(const char *source, const char *name)
{
    struct value_type type = built_in_type(name);
    struct parameter typedef_of = {0};
    if (!type.element && find_typedef(source, name, &typedef_of))
        return built_in_type(typedef_of.type);
    return type;
}

struct signature source_signature(struct arena *arena, const char *source, const char *options,
                                  const char *kernel)
{
    struct token token = find_parameters(source, kernel);
    const char *end = token.length ? skip_brackets(token).text : NULL;
    if (!end || has_macro(source, options, token, end))
        return (struct signature){0};
    struct signature signature = {.known = true};
    if (is(next(token), ")") || (is(next(token), "void") && is(next(next(token)), ")")))
        return signature;

    size_t most = 1;
    for (const char *at = token.text; at < end; at++)
        most += *at == ',';
    signature.parameters = arena_alloc(arena, most, sizeof *signature.parameters);
    do {
        struct parameter *parameter = &signature.parameters[signature.count++];
        struct token name = {0};
        token = read_declaration(next(token), parameter, &name);
        /* A name that is not a known value type may be a typedef of a pointer. */
        if (parameter->space == SPACE_PRIVATE && !source_type(source, parameter->type).element)
            parameter->space = source_type_is_opaque(parameter->type) ? SPACE_OPAQUE : SPACE_UNKNOWN;
    } while (is(token, ",") && signature.count < most);
    signature.known = is(token, ")");
    return signature;
}
