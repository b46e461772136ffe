#include "plan/includes.h"

#include "base/fields.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <string.h>

static struct arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(includes, .fini = release);

static const char *load(void *state, const char *path)
{
    static const char *const files[][2] = {
        {"k/a.h", "A"},
        {"k/sub/b.h", "#include \"c.h\"\nB\n"},
        {"k/sub/c.h", "C\n"},
        {"k/guarded.h", "/* x */\n#ifndef G\n#define G\n#include \"guarded.h\"\nGUARDED\n#endif // G\n"},
        {"k/once.h", "#pragma once\nONCE\n"},
        {"k/loop.h", "#include \"loop.h\"\n"},
        {"inc/d.h", "D\n"},
    };
    (void)state;
    for (size_t k = 0; k < COUNT_OF(files); k++)
        if (strcmp(files[k][0], path) == 0)
            return files[k][1];
    errno = strstr(path, "secret") ? EACCES : ENOENT;
    return NULL;
}

static const char *expand(const char *text)
{
    struct include_search search = {&arena, .load = load, .limit = 2000};
    include_options_read("-DX=-Ino -I inc", &search.folders, &arena);
    return includes_expand(&search, text, "k/main.cl", "main.cl");
}

static size_t count_of(const char *text, const char *word)
{
    size_t count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

Test(includes, a_header_takes_the_place_of_its_line)
{
    cr_expect_str_eq(expand("x\r\n # include \"a.h\" /* two\nlines */\r\ny\n"),
                     "#line 1 \"main.cl\"\nx\r\n#line 1 \"a.h\"\nA\n#line 4 \"main.cl\"\ny\n");
}

Test(includes, headers_are_found_beside_their_includer_and_by_option)
{
    cr_expect(strstr(expand("#include \"sub/b.h\"\n"), "\nC\n"));
    cr_expect(strstr(expand("#include <d.h>\n"), "\nD\n"));
}

Test(includes, the_rest_is_left_to_the_compiler)
{
    const char *const texts[] = {
        "// #include \"a.h\"\n", "/*\n#include \"a.h\"\n*/\n",       "#include \"none.h\"\n",
        "#include HEADER\n",     "#define X \\\n#include \"a.h\"\n", "#include \""};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        cr_expect_str_eq(expand(texts[k]), texts[k]);
    cr_expect_eq(count_of(expand("#include \"loop.h\"\n"), "#include"), 1);
    cr_expect(strstr(expand("char *s = \"/*\";\n#include \"a.h\"\n"), "\nA\n"));
}

Test(includes, a_guarded_header_comes_again_only_where_the_first_may_not_count)
{
    cr_expect_eq(count_of(expand("#include \"guarded.h\"\n#include \"guarded.h\"\n"), "GUARDED"), 1);
    cr_expect_eq(count_of(expand("#include \"once.h\"\n#include \"once.h\"\n"), "ONCE"), 1);
    cr_expect_eq(count_of(expand("#include \"guarded.h\"\n#undef G\n#include \"guarded.h\"\n"), "GUARDED"),
                 2);
    cr_expect_eq(count_of(expand("#include \"a.h\"\n#include \"a.h\"\n"), "\nA\n"), 2);
    const char *text = expand("#if X\n#include \"once.h\"\n#endif\n#include \"once.h\"\n");
    cr_expect_eq(count_of(text, "ONCE"), 2);
    cr_expect_eq(count_of(text, "#ifndef INCLUDED_"), 2);
    cr_expect(strstr(text, "#endif\n#line 4 \"main.cl\"\n"));
}

Test(includes, an_unreadable_header_and_too_much_text_are_failures)
{
    cr_expect(!expand("#include \"secret.h\"\n") && errno == EACCES);
    cr_expect(!expand(arena_printf(&arena, "#include \"a.h\"\n%3000s\n", "x")) && errno == EFBIG);
}
