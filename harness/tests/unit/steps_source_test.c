#include "kinds/steps/source.h"

#include <criterion/criterion.h>
#include <string.h>

/* The parameters of `k`, as "global const uint, value float4", or "unknown". */
static void expect_signature(const char *source, const char *options, const char *wanted)
{
    static const char *const spaces[] = {
        [SPACE_UNKNOWN] = "?",     [SPACE_GLOBAL] = "global", [SPACE_LOCAL] = "local",
        [SPACE_PRIVATE] = "value", [SPACE_OPAQUE] = "opaque",
    };
    struct arena arena = {0};
    struct strbuf shown = {0};
    struct signature signature = source_signature(&arena, source, options, "k");
    for (size_t k = 0; signature.known && k < signature.count; k++)
        strbuf_printf(&shown, "%s%s %s%s", k ? ", " : "", spaces[signature.parameters[k].space],
                      signature.parameters[k].read_only ? "const " : "", signature.parameters[k].type);
    cr_expect_str_eq(signature.known ? strbuf_text(&shown) : "unknown", wanted, "%s gave %s", source,
                     strbuf_text(&shown));
    strbuf_release(&shown);
    arena_release(&arena);
}

Test(steps_source, plain_signatures_are_read)
{
    expect_signature("kernel void k() {}", "", "");
    expect_signature("kernel void k(void) {}", "", "");
    expect_signature(
        "__kernel void k(__global const unsigned int *restrict a, local float4 *b, unsigned n) {}", "",
        "global const uint, local float4, value uint");
    expect_signature("kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(constant char*a) {}", "",
                     "global const char");
    expect_signature("kernel void k(global int *const a /* , int b */) {} // kernel void k(int c)", "",
                     "global int");
    expect_signature("void k2(int a); kernel void kk(int a) {} kernel void k(image2d_t a) {}", "",
                     "opaque image2d_t");
    expect_signature("kernel void k(__write_only image3d_t a, sampler_t b, imagery_t c) {}", "",
                     "opaque image3d_t, opaque sampler_t, ? imagery_t");
}

Test(steps_source, what_a_macro_may_change_is_unknown)
{
    expect_signature("#define T int\nkernel void k(global T *a) {}", "", "unknown");
    expect_signature("kernel void k(global T *a) {}", "-DT=int", "unknown");
    expect_signature("kernel void k(global float *a) {}", "-D float=double", "unknown");
    expect_signature("#include \"a.h\"\nkernel void k(global float *a) {}", "", "unknown");
    expect_signature("kernel void k(int a\n#if B\n, int b\n#endif\n) {}", "", "unknown");
    expect_signature("#if A\nkernel void k(int a) {}\n#else\nkernel void k(long a) {}\n#endif", "",
                     "unknown");
    expect_signature("kernel void k(global int a[4]) {}", "", "unknown");
    expect_signature("kernel void k(int a", "", "unknown");
    expect_signature("kernel void k(", "", "unknown");
}

Test(steps_source, types_resolve_through_one_plain_typedef)
{
    cr_expect_eq(source_type("", "ushort").element, element_named("ushort"));
    cr_expect_eq(source_type("", "float16").lanes, 16);
    cr_expect_eq(source_type("typedef unsigned long big;", "big").element, element_named("ulong"));
    cr_expect_null(source_type("", "int32_t").element);
    cr_expect_null(source_type("", "float5").element);
    cr_expect_null(source_type("typedef float real; typedef double real;", "real").element);
    cr_expect_null(source_type("typedef global int *ints;", "ints").element);
}

Test(steps_source, a_stray_character_is_named_with_its_line)
{
    struct strbuf text = {0};
    cr_expect(
        !source_has_stray_character("// \xC3\xA9\n/* \xE2\x88\x97 */ printf(\"\\\"\xC3\xA9\");", &text));
    cr_assert(source_has_stray_character("\n\na \xE2\x88\x97= 2;", &text));
    cr_expect_str_eq(
        text.data,
        "line 3 of the source has `\xE2\x88\x97` (U+2217), which is not OpenCL C and only looks like `*`");
    strbuf_release(&text);
    cr_assert(source_has_stray_character("a\xFF", &text));
    cr_expect_str_eq(text.data, "line 1 of the source has `\\xff`, which is not OpenCL C");
    strbuf_release(&text);
}
