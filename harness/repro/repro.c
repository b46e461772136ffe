#include "repro/repro.h"

#include "base/embedded.h"
#include "base/escape.h"
#include "model/kind.h"

#include <ctype.h>
#include <string.h>

#define TEMPLATES "reports/templates/"
#define PRELUDE TEMPLATES "prelude/"

void repro_define(struct repro *repro, const char *name, const char *format, ...)
{
    strbuf_printf(&repro->code, "#define %s ", name);
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&repro->code, format, arguments);
    va_end(arguments);
    strbuf_add_char(&repro->code, '\n');
}

void repro_define_param(struct repro *repro, const char *name, struct param param)
{
    struct strbuf value = {0};
    if (as_expr(param))
        expr_write_c(as_expr(param), param.symbols, &value);
    repro_define(repro, name, "((uint64_t)(%s))", value.length ? strbuf_text(&value) : "0");
    strbuf_release(&value);
}

void repro_string(struct repro *repro, const char *name, const char *text)
{
    strbuf_printf(&repro->code, "\nstatic const char %s[] =\n    ", name);
    escape_c_string(&repro->code, text);
    strbuf_add(&repro->code, ";\n");
}

void repro_template(struct repro *repro, const char *name)
{
    struct strbuf path = {0};
    strbuf_printf(&path, TEMPLATES "%s", name);
    strbuf_printf(&repro->code, "\n%s", embedded_text(strbuf_text(&path)));
    strbuf_release(&path);
}

uint64_t repro_measured(const struct repro *repro, const char *name, uint64_t fallback)
{
    const json_t *value = json_object_get(repro->failure->measurements, name);
    if (json_is_real(value))
        return json_real_value(value) >= 0 && json_real_value(value) < 0x1p64
                   ? (uint64_t)json_real_value(value)
                   : fallback;
    return value ? field_u64(repro->failure->measurements, name) : fallback;
}

bool repro_failed_in_build(const struct repro *repro)
{
    static const char *const calls[] = {"clCreateProgramWithSource", "clBuildProgram", "clCreateKernel"};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(repro->failure->call, calls[i]) == 0)
            return true;
    return false;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* The end of the comment or string literal that starts at `at`, or `at` itself where none does. */
static const char *past_prose(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at != '"')
        return at;
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at != '\0');
}

/* Whether the identifier stands in the code itself, and not as a struct's member. */
static bool names(const char *code, const char *word, size_t length)
{
    for (const char *at = code; *at;) {
        const char *end = past_prose(at);
        while (end == at || (is_word_character(*at) && is_word_character(*end)))
            end++;
        const bool is_member =
            at > code && (at[-1] == '.' || (at[-1] == '>' && at > code + 1 && at[-2] == '-'));
        if ((size_t)(end - at) == length && memcmp(at, word, length) == 0 && !is_member)
            return true;
        at = end;
    }
    return false;
}

/* Appends the pieces that `code` names, each after those that it names itself. `taken` has a flag for each
 * embedded file. */
static void add_pieces(struct strbuf *out, const char *code, bool *taken)
{
    for (size_t i = 0; embedded_files[i].path; i++) {
        const struct embedded_file *piece = &embedded_files[i];
        if (taken[i] || strncmp(piece->path, PRELUDE, strlen(PRELUDE)) != 0)
            continue;
        const char *name = piece->path + strlen(PRELUDE);
        if (!names(code, name, strcspn(name, ".")))
            continue;
        taken[i] = true;
        add_pieces(out, piece->text, taken);
        strbuf_printf(out, "\n%s", piece->text);
    }
}

/* How a reproducer finds each device symbol. */
static const char *const symbol_sources[SYMBOL_COUNT] = {
    [SYMBOL_MAX_ALLOC] = "device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
    [SYMBOL_GLOBAL_MEM] = "device_number(CL_DEVICE_GLOBAL_MEM_SIZE)",
    [SYMBOL_LOCAL_MEM] = "device_number(CL_DEVICE_LOCAL_MEM_SIZE)",
    [SYMBOL_CONSTANT_MEM] = "device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)",
    [SYMBOL_MAX_PARAMETER] = "device_number(CL_DEVICE_MAX_PARAMETER_SIZE)",
    [SYMBOL_ALIGN] = "device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8",
    [SYMBOL_MAX_WG] = "device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE)",
    [SYMBOL_MAX_WG_X] = "max_work_items(0)",
    [SYMBOL_MAX_WG_Y] = "max_work_items(1)",
    [SYMBOL_MAX_WG_Z] = "max_work_items(2)",
    [SYMBOL_WG] = "min_of(256, device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE))",
    [SYMBOL_COMPUTE_UNITS] = "device_number(CL_DEVICE_MAX_COMPUTE_UNITS)",
    [SYMBOL_PAGE] = "sysconf(_SC_PAGESIZE)",
    [SYMBOL_SIZE_MAX] = "SIZE_MAX",
};

/* Declares the device symbols that the code names, and appends the statements that set them to `setup`. */
static void add_symbols(struct strbuf *declarations, struct strbuf *setup, const char *code)
{
    for (size_t symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        const char *name = symbol_names[symbol];
        if (!symbol_sources[symbol] || !names(code, name, strlen(name)))
            continue;
        strbuf_printf(declarations, "static uint64_t %s;\n", name);
        strbuf_printf(setup, "    %s = %s;\n", name, symbol_sources[symbol]);
    }
}

static void add_comment_line(struct strbuf *out, const char *label, const char *text)
{
    strbuf_printf(out, " * %s", label);
    escape_c_comment(out, text);
    strbuf_add_char(out, '\n');
}

static void add_heading(struct strbuf *out, const struct repro *repro)
{
    strbuf_add(out, "/*\n");
    add_comment_line(out, "Test:   ", repro->spec->id);
    add_comment_line(out, "Seen:   ", repro->failure->message);
    add_comment_line(out, "Device: ", repro->device->name);
    add_comment_line(out, "Driver: ", repro->device->platform_version);
    strbuf_add(out, " *\n * Build with `cc THIS_FILE.c -lOpenCL`. The program takes part of a device's name, "
                    "if the default is not\n"
                    " * the one. It exits 0 on a sound driver, 1 or by a signal on a faulty one, and 2 where "
                    "it cannot run.\n */\n");
    strbuf_add(out, embedded_text(TEMPLATES "opening.c"));
    strbuf_add(out, "static const char faulty_device[] = ");
    escape_c_string(out, repro->device->name);
    strbuf_add(out, ";\n");
}

static char *assemble(const struct repro *repro)
{
    struct arena arena = {0};
    size_t file_count = 0;
    while (embedded_files[file_count].path)
        file_count++;
    bool *taken = arena_alloc(&arena, file_count, sizeof *taken);

    struct strbuf out = {0};
    struct strbuf pieces = {0};
    struct strbuf main_function = {0};
    const char *code = strbuf_text(&repro->code);
    add_heading(&out, repro);
    add_pieces(&pieces, code, taken);
    strbuf_add(&main_function,
               "int main(int argc, char **argv)\n{\n    open_device(argc > 1 ? argv[1] : NULL);\n");
    add_symbols(&out, &main_function, arena_printf(&arena, "%s%s", strbuf_text(&pieces), code));
    strbuf_add(&main_function, "    reproduce();\n    puts(\"PASS\");\n    return 0;\n}\n");
    add_pieces(&pieces, strbuf_text(&main_function), taken);
    strbuf_printf(&out, "%s\n/* The test. */\n%s\n%s", strbuf_text(&pieces), code,
                  strbuf_text(&main_function));

    strbuf_release(&pieces);
    strbuf_release(&main_function);
    arena_release(&arena);
    return strbuf_take(&out);
}

char *repro_write(const struct spec *spec, const struct device_info *device, uint64_t seed,
                  const struct repro_failure *failure)
{
    struct repro repro = {.spec = spec, .device = device, .failure = failure};
    struct symbols symbols;
    struct param keys;
    struct strbuf ignored = {0};
    char *file = NULL;
    if (spec_bind(spec, device, seed, &symbols, &keys, &ignored)) {
        spec->kind->reproduce(&repro, keys);
        file = assemble(&repro);
    }
    strbuf_release(&ignored);
    strbuf_release(&repro.code);
    return file;
}
