#include "base/escape.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect(void (*escape)(struct strbuf *, const char *), const char *text, const char *wanted)
{
    struct strbuf out = {0};
    escape(&out, text);
    cr_expect_str_eq(strbuf_text(&out), wanted);
    strbuf_release(&out);
}

static void printable(struct strbuf *out, const char *text)
{
    escape_printable(out, text, strlen(text));
}

Test(escape, printable_keeps_utf8_and_shows_other_bytes)
{
    expect(printable, "caf\xc3\xa9\t\n", "caf\xc3\xa9\t\n");
    expect(printable, "\x1b[31m\r\x7f", "\\x1b[31m\\x0d\\x7f");
    expect(printable, "\xc0\xaf \xed\xa0\x80 \xef\xbf\xbf \xe2\x82",
           "\\xc0\\xaf \\xed\\xa0\\x80 \\xef\\xbf\\xbf \\xe2\\x82");
}

Test(escape, markup)
{
    expect(escape_markup, "<a>&\"\x01", "&lt;a&gt;&amp;\"\\x01");
    expect(escape_attribute, "\"'\n<", "&#34;&#39;&#10;&lt;");
}

Test(escape, shell_quotes_only_where_it_must)
{
    expect(escape_shell, "scan/a/size=1+2", "scan/a/size=1+2");
    expect(escape_shell, "", "''");
    expect(escape_shell, "it's $(x)", "'it'\\''s $(x)'");
}

Test(escape, c_source)
{
    expect(escape_c_string, "a\"\\\n?\?/\xff", "\"a\\\"\\\\\\n\"\n    \"?\\?/\\377\"");
    expect(escape_c_comment, "*/ x /*\ny*", "* / x / * y* ");
}

Test(escape, file_name_is_one_visible_component)
{
    expect(escape_file_name, "../a b/c=1", "_._a_b_c=1");
    expect(escape_file_name, "-rf", "_rf");
    expect(escape_file_name, "", "_");
}
