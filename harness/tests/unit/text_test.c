#include "base/decode.h"
#include "base/text_table.h"

#include <criterion/criterion.h>
#include <string.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

static void expect_decoded(const char *bytes, size_t length, const char *wanted, size_t wanted_length)
{
    struct strbuf text = {0};
    decode_text(bytes, length, &text);
    cr_expect(text.length == wanted_length && memcmp(strbuf_text(&text), wanted, wanted_length) == 0,
              "'%s' is not '%s'", strbuf_text(&text), wanted);
    strbuf_release(&text);
}

Test(decode, line_ends_and_byte_order_marks)
{
    expect_decoded(BYTES(""), BYTES(""));
    expect_decoded(BYTES("\uFEFFx\r\ny\r\r\n\uFEFFz\uFEFF\n\r"), BYTES("x\ny\n\nz\uFEFF\n\n"));
    expect_decoded(BYTES("xy\0z\0"), BYTES("xy\0z\0"));
}

Test(decode, stray_bytes_in_utf8_are_windows_1252)
{
    expect_decoded(BYTES("\u00E9 \xE9 \x80 \x81 \xC3"), BYTES("\u00E9 \u00E9 \u20AC \uFFFD \u00C3"));
}

Test(decode, utf16_with_pairs_lone_surrogates_and_half_a_unit)
{
    expect_decoded(BYTES("\xFF\xFEx\0\x3D\xD8\x00\xDE\x3D\xD8y\0z"), BYTES("x\U0001F600\uFFFDy\uFFFD"));
    expect_decoded(BYTES("\0x\0\r\0\n\x20\xAC"), BYTES("x\n\u20AC"));
}

Test(decode, a_long_text_keeps_every_character)
{
    struct strbuf text = {0};
    for (size_t i = 0; i < 10000; i++)
        strbuf_add(&text, "\u20AC");
    expect_decoded(text.data, text.length, text.data, text.length);
    strbuf_release(&text);
}

Test(text_table, numbers_keep_their_text_and_their_place_as_the_table_grows)
{
    struct text_table table = {0};
    const uint64_t *first = text_table_number(&table, "0");
    for (uint64_t i = 0; i < 3000; i++) {
        struct strbuf text = {0};
        strbuf_printf(&text, "%" PRIu64, i % 1000);
        ++*text_table_number(&table, strbuf_text(&text));
        strbuf_release(&text);
    }
    cr_expect_eq(table.count, 1000);
    cr_expect_eq(*first, 3);
    cr_expect_eq(text_table_get_number(&table, "999"), 3);
    cr_expect_eq(text_table_get_number(&table, "1000"), 0);
    text_table_release(&table);
}
