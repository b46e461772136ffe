/*
 * Local and constant memory that wraps onto itself. Each subscript of an array or pointer declared in that
 * address space is rewritten to be taken modulo the real size. The variant divides the advertised limit.
 */
#include "faulty.h"

#include <ctype.h>

static struct faulty_family self;

enum {
    MAX_NAMES = 64,
    MAX_NESTING = 64
};

struct word {
    const char *start;
    size_t length;
};

struct rewriter {
    FILE *out;
    const char *qualifier;
    size_t real_size;
    struct word previous;         /* the token before this one, if it was a word */
    bool declaring;               /* between the qualifier and the declared name */
    struct word names[MAX_NAMES]; /* declared in the current function */
    size_t name_count;
    struct word open[MAX_NESTING]; /* for each open bracket, the name that wraps, if any */
    size_t brackets;
    size_t braces;
};

static bool same_word(struct word a, struct word b)
{
    return a.length == b.length && a.length > 0 && memcmp(a.start, b.start, a.length) == 0;
}

static bool is_qualifier(const struct rewriter *rewriter, struct word word)
{
    struct word underscored = {rewriter->qualifier, strlen(rewriter->qualifier)};
    struct word plain = {underscored.start + 2, underscored.length - 2};

    return same_word(word, underscored) || same_word(word, plain);
}

static bool follows_wrapping_name(const struct rewriter *rewriter)
{
    for (size_t i = 0; i < rewriter->name_count; i++)
        if (same_word(rewriter->names[i], rewriter->previous))
            return true;
    return false;
}

static void open_bracket(struct rewriter *rewriter)
{
    bool wraps = !rewriter->declaring && follows_wrapping_name(rewriter);

    if (rewriter->brackets == MAX_NESTING)
        faulty_abort("a kernel's subscripts are nested too deeply");
    rewriter->open[rewriter->brackets++] = wraps ? rewriter->previous : (struct word){0};
    fputs(wraps ? "[(" : "[", rewriter->out);
}

static void close_bracket(struct rewriter *rewriter)
{
    struct word name = rewriter->open[--rewriter->brackets];

    if (name.length)
        fprintf(rewriter->out, ") %% (long)(%zu / sizeof *%.*s)", rewriter->real_size, (int)name.length,
                name.start);
    fputc(']', rewriter->out);
}

static void take_symbol(struct rewriter *rewriter, char symbol)
{
    if (symbol == '[')
        open_bracket(rewriter);
    else if (symbol == ']' && rewriter->brackets > 0)
        close_bracket(rewriter);
    else
        fputc(symbol, rewriter->out);

    if (rewriter->declaring && strchr("[,);=", symbol)) {
        rewriter->declaring = false;
        if (rewriter->name_count < MAX_NAMES)
            rewriter->names[rewriter->name_count++] = rewriter->previous;
    }
    if (symbol == '{')
        rewriter->braces++;
    if (symbol == '}' && rewriter->braces > 0 && --rewriter->braces == 0)
        rewriter->name_count = 0;
    if (!isspace((unsigned char)symbol))
        rewriter->previous = (struct word){0};
}

static size_t comment_length(const char *text)
{
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\n");

    const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end - text) + 2 : 0;
}

static size_t word_length(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static void wrap_subscripts(FILE *out, const char *source, const char *qualifier, uint64_t advertised)
{
    struct rewriter rewriter = {
        .out = out, .qualifier = qualifier, .real_size = advertised / (size_t)self.variant};

    while (*source) {
        size_t word = word_length(source);
        size_t length = word ? word : comment_length(source);
        if (word) {
            rewriter.previous = (struct word){source, word};
            rewriter.declaring |= is_qualifier(&rewriter, rewriter.previous);
        }
        if (length)
            source += fwrite(source, 1, length, out);
        else
            take_symbol(&rewriter, *source++);
    }
}

static void wrap_local(FILE *out, const char *source, cl_context context)
{
    wrap_subscripts(out, source, "__local", faulty_context_limit(context, CL_DEVICE_LOCAL_MEM_SIZE));
}

static void wrap_constant(FILE *out, const char *source, cl_context context)
{
    wrap_subscripts(out, source, "__constant",
                    faulty_context_limit(context, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
}

static cl_int clamp_local_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_context context = NULL;

    faulty_driver.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    size_t limit = faulty_context_limit(context, CL_DEVICE_LOCAL_MEM_SIZE);
    return self.next.clSetKernelArg(kernel, index, !value && size > limit ? limit : size, value);
}

static const struct faulty_mode modes[] = {
    {"local-memory-overstated", FAULTY_DEFECT, "A local array wraps onto itself at half the advertised size.",
     .variant = 2, .rewrite = wrap_local},
    {"local-memory-wraps", FAULTY_DEFECT, "An oversized local argument is accepted, and wraps onto itself.",
     .variant = 1, .rewrite = wrap_local, .hooks.clSetKernelArg = clamp_local_argument},
    {"constant-buffer-overstated", FAULTY_DEFECT,
     "A constant buffer wraps onto itself at half the advertised size.", .variant = 2,
     .rewrite = wrap_constant},
    {"constant-buffer-not-enforced", FAULTY_DEFECT,
     "An oversized constant buffer is accepted, and wraps onto itself.", .variant = 1,
     .rewrite = wrap_constant},
};

FAULTY_FAMILY(self, modes)
