#include "testlib/data_file.h"

#include "base/file.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct arena arena;
static char folder[] = "/tmp/clconform-data-XXXXXX";
static struct data_file file;
static uint64_t hash;

static void begin(void)
{
    cr_assert(mkdtemp(folder));
}

static void end(void)
{
    file_remove_tree(folder);
    arena_release(&arena);
}

TestSuite(data_file, .init = begin, .fini = end);

/* Returns the cause, or "". */
static const char *describe(const char *name, const void *bytes, size_t size)
{
    const char *path = arena_printf(&arena, "%s/%s", folder, name);
    struct strbuf cause = {0};
    cr_assert(file_replace(path, bytes, size));
    data_file_describe(&file, path, data_file_survey(&arena, path, &hash), &cause);
    const char *text = arena_strdup(&arena, strbuf_text(&cause));
    strbuf_release(&cause);
    return text;
}

static const char *describe_array(uint8_t version, const char *header, const void *data, size_t size)
{
    struct strbuf bytes = {0};
    strbuf_add(&bytes, "\x93NUMPY");
    strbuf_add_bytes(&bytes, (uint8_t[]){version, 0, (uint8_t)strlen(header), 0, 0, 0}, version == 1 ? 4 : 6);
    strbuf_add(&bytes, header);
    strbuf_add_bytes(&bytes, data, size);
    const char *cause = describe("a.npy", bytes.data, bytes.length);
    strbuf_release(&bytes);
    return cause;
}

static const char *header(const char *type, const char *is_fortran, const char *shape)
{
    return arena_printf(&arena, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n", type, is_fortran,
                        shape);
}

static void expect_data(const void *wanted, size_t size, size_t piece)
{
    struct data_reader reader = {.file = &file};
    uint8_t *got = arena_alloc(&arena, size, 1);
    cr_assert_eq(data_file_bytes(&file), size);
    for (size_t done = 0; done < size; done += piece)
        cr_assert_null(data_reader_get(&reader, done, min_u64(piece, size - done), got + done));
    cr_expect(memcmp(got, wanted, size) == 0);
    data_reader_close(&reader);
}

Test(data_file, every_version_and_numeric_type)
{
    static const char *const types[][3] = {
        {"'|b1'", "uchar", "(16,)"}, {"'|i1'", "char", "(16,)"}, {"'<u2'", "ushort", "(2, 4)"},
        {"'<f2'", "half", "(8L,)"},  {"\"=i4\"", "int", "(4,)"}, {"'<u8'", "ulong", "(1,2,1)"},
        {"'<f8'", "double", "(2,)"}, {"'<c8'", "float", "(2,)"}, {"'<c16'", "double", "()"}};
    for (size_t k = 0; k < COUNT_OF(types); k++) {
        cr_assert_str_empty(
            describe_array(1 + k % 3, header(types[k][0], "False", types[k][2]), "0123456789abcdef", 16));
        cr_expect_str_eq(file.npy.element->name, types[k][1]);
        expect_data("0123456789abcdef", 16, 8);
    }
}

Test(data_file, the_parts_of_a_complex_number_are_swapped_each_in_its_place)
{
    cr_assert_str_empty(
        describe_array(1, header("'>c8'", "True", "(2, 2)"), "aaabAAABcccdCCCDeeefEEEFggghGGGH", 32));
    expect_data("baaaBAAAfeeeFEEEdcccDCCChgggHGGG", 32, 4);
}

Test(data_file, fortran_order_across_several_windows)
{
    static const uint64_t shapes[][3] = {{131, 127, 137}, {3, 1, 750001}, {750001, 3, 1}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        const uint64_t *shape = shapes[s];
        const uint32_t count = (uint32_t)(shape[0] * shape[1] * shape[2]);
        uint32_t *stored = arena_alloc(&arena, count, sizeof *stored);
        uint32_t *wanted = arena_alloc(&arena, count, sizeof *wanted);
        for (uint32_t k = 0; k < count; k++)
            stored[k / shape[2] / shape[1] +
                   shape[0] * (k / shape[2] % shape[1] + shape[1] * (k % shape[2]))] = wanted[k] = k;
        const char *text =
            arena_printf(&arena, "(%" PRIu64 ", %" PRIu64 ", %" PRIu64 ")", shape[0], shape[1], shape[2]);
        cr_assert_str_empty(describe_array(1, header("'<u4'", "True", text), stored, count * sizeof *stored));
        cr_assert_lt(data_reader_memory(&file), count * sizeof *stored);
        expect_data(wanted, count * sizeof *wanted, 1000004);
    }
}

Test(data_file, each_bad_file_has_its_cause)
{
    const char *const causes[][2] = {
        {describe_array(1, header("'<f4'", "False", "(3,)"), "12345678", 8),
         "cut off: its shape needs 12 bytes"},
        {describe_array(1, header("'<f4'", "False", "(1,)"), "12345678", 8), "4 bytes after its array"},
        {describe_array(1, header("'<f4'", "False", "(4294967296, 4294967296)"), "", 0), "cut off"},
        {describe_array(1, header("'<f4'", "False", "(0, 3)"), "", 0), "empty array"},
        {describe_array(1, header("'<f4'", "False", "(-1,)"), "1234", 4), "damaged"},
        {describe_array(1, header("'|O'", "False", "(1,)"), "12345678", 8), "pickled"},
        {describe_array(1, header("[('x', '<f4')]", "False", "(1,)"), "1234", 4), "records"},
        {describe_array(1, header("'<f16'", "False", "(1,)"), "", 0), "'<f16', for which OpenCL has no type"},
        {describe_array(1, header("'<M8[s]'", "False", "(1,)"), "", 0), "no type"},
        {describe_array(1, "{'descr': '<f4', 'shape': (1,)}", "1234", 4), "fortran_order"},
        {describe_array(4, header("'<f4'", "False", "(1,)"), "1234", 4), "version 4"},
        {describe("a.npy", "\x93NUMPY\1\0\x76\0{'de", 14), "cut off in its header"},
        {describe("a.npy", "\x80\x04\x95", 3), "pickle"},
        {describe("a.npy", "PK\3\4", 4), "archive"},
        {describe("a.NPY", "version https:", 14), "does not start as"},
        {describe("a.csv", "1,2\n", 4), "is text"},
        {describe("a.bin", "", 0), "is empty"},
    };
    for (size_t k = 0; k < COUNT_OF(causes); k++)
        cr_expect(strstr(causes[k][0], causes[k][1]), "\"%s\" lacks \"%s\"", causes[k][0], causes[k][1]);
}

Test(data_file, a_change_shows_in_the_hash_and_stops_a_reader)
{
    cr_assert_str_empty(describe("a.bin", "aaaaaaaabbbbbbbbc", 17));
    expect_data("aaaaaaaabbbbbbbbc", 17, 5);
    const uint64_t first = hash;
    describe("a.bin", "bbbbbbbbaaaaaaaac", 17);
    cr_expect_neq(hash, first);
    struct data_reader reader = {.file = &file};
    cr_assert_eq(truncate(file.path, 16), 0);
    cr_expect_str_eq(data_reader_get(&reader, 0, 4, &(uint32_t){0}), "has changed since the run began");
    data_reader_close(&reader);
}
