#include "base/decode.h"

#include "base/escape.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD
};

struct decoder {
    struct strbuf *out;
    uint32_t previous;
};

static void add_utf8(struct strbuf *out, uint32_t character)
{
    static const uint8_t first_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    const uint32_t more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    strbuf_add_char(out, (char)(first_bits[more] | character >> 6 * more));
    for (uint32_t left = more; left > 0; left--)
        strbuf_add_char(out, (char)(0x80 | (character >> 6 * (left - 1) & 0x3F)));
}

/* Files that were joined end to end have a byte order mark at the start of a later line. */
static void add_character(struct decoder *decoder, uint32_t character)
{
    const bool ends_crlf = character == '\n' && decoder->previous == '\r';
    const bool starts_line = decoder->previous == '\n' || decoder->previous == '\r';
    if (character == BYTE_ORDER_MARK && starts_line)
        return;
    if (!ends_crlf)
        add_utf8(decoder->out, character == '\r' ? '\n' : character);
    decoder->previous = character;
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0];
}

static void decode_utf16(struct decoder *decoder, const uint8_t *bytes, size_t length, bool big_endian)
{
    for (size_t at = 0; at + 1 < length; at += 2) {
        uint32_t character = unit_at(bytes + at, big_endian);
        const uint32_t next = at + 3 < length ? unit_at(bytes + at + 2, big_endian) : 0;
        if ((character & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        } else if ((character & 0xF800) == 0xD800) {
            character = REPLACEMENT;
        }
        add_character(decoder, character);
    }
    if (length % 2 != 0)
        add_character(decoder, REPLACEMENT);
}

static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t from_0x80[] = {
        0x20AC,      REPLACEMENT, 0x201A, 0x0192, 0x201E, 0x2026,      0x2020, 0x2021,
        0x02C6,      0x2030,      0x0160, 0x2039, 0x0152, REPLACEMENT, 0x017D, REPLACEMENT,
        REPLACEMENT, 0x2018,      0x2019, 0x201C, 0x201D, 0x2022,      0x2013, 0x2014,
        0x02DC,      0x2122,      0x0161, 0x203A, 0x0153, REPLACEMENT, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

static void decode_utf8(struct decoder *decoder, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        const size_t used = utf8_decode(bytes + at, length - at, &character);
        add_character(decoder, used > 0 ? character : from_windows_1252((uint8_t)bytes[at]));
        at += used > 0 ? used : 1;
    }
}

/* Without a byte order mark, UTF-16 shows by the zero half of a first character that is ASCII. */
static bool is_utf16(const uint8_t *bytes, size_t length, bool big_endian)
{
    const uint32_t first = length >= 2 ? unit_at(bytes, big_endian) : 0;
    return first == BYTE_ORDER_MARK || (first > 0 && first < 0x80);
}

void decode_text(const char *bytes, size_t length, struct strbuf *out)
{
    struct decoder decoder = {.out = out, .previous = '\n'};
    const uint8_t *octets = (const uint8_t *)bytes;
    if (is_utf16(octets, length, false))
        decode_utf16(&decoder, octets, length, false);
    else if (is_utf16(octets, length, true))
        decode_utf16(&decoder, octets, length, true);
    else
        decode_utf8(&decoder, bytes, length);
}
