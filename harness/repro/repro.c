#include "repro/repro.h"

#include "base/embedded.h"
#include "base/escape.h"
#include "base/random.h"
#include "model/kind.h"
#include "repro/print.h"

#include <ctype.h>
#include <stdio.h>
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

static bool has_choice(const char *line, const char *choices)
{
    for (const char *word = line + strlen("#if "); *word != '\n'; word += strspn(word, " |")) {
        const size_t length = strcspn(word, " |\n");
        if (names(choices, word, length))
            return true;
        word += length;
    }
    return false;
}

static void add_branches(struct strbuf *out, const struct repro *repro, const char *text, const char *choices)
{
    bool keeps = true;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, "#if ", strlen("#if ")) == 0)
            keeps = has_choice(line, choices) ||
                    (repro->failure->symptom == SYMPTOM_HANG && has_choice(line, "HANG"));
        else if (strncmp(line, "#else\n", strlen("#else\n")) == 0)
            keeps = !keeps;
        else if (strncmp(line, "#endif\n", strlen("#endif\n")) == 0)
            keeps = true;
        else if (keeps)
            strbuf_add_bytes(out, line, strcspn(line, "\n") + 1);
    }
}

void repro_template(struct repro *repro, const char *path, const char *choices)
{
    strbuf_add_char(&repro->code, '\n');
    add_branches(&repro->code, repro, embedded_text(path), choices);
}

/* A piece in hang/ or guard/ stands in for the usual one. */
static const char *piece_text(const struct embedded_file *piece, const char *name, const struct repro *repro)
{
    if (strcmp(name, "BEFORE.c") == 0 && repro->failure->symptom == SYMPTOM_HANG)
        return embedded_text(PRELUDE "hang/BEFORE.c");
    if (strcmp(name, "host_memory.c") == 0 && repro->failure->guard)
        return embedded_text(PRELUDE "guard/host_memory.c");
    return piece->text;
}

/* Appends the pieces that `code` names, each after those that it names itself. `taken` has a flag for each
 * embedded file. The build route chooses among the branches of a piece. */
static void add_pieces(struct strbuf *out, const char *code, bool *taken, const struct repro *repro)
{
    for (size_t i = 0; embedded_files[i].path; i++) {
        const struct embedded_file *piece = &embedded_files[i];
        if (taken[i] || strncmp(piece->path, PRELUDE, strlen(PRELUDE)) != 0)
            continue;
        const char *name = piece->path + strlen(PRELUDE);
        if (!names(code, name, strcspn(name, ".")))
            continue;
        taken[i] = true;
        const char *text = piece_text(piece, name, repro);
        struct strbuf chosen = {0};
        if (strstr(text, "\n#if "))
            add_branches(&chosen, repro, text, repro->route ? repro->route : "source");
        else
            strbuf_add(&chosen, text);
        add_pieces(out, strbuf_text(&chosen), taken, repro);
        const bool follows_function = out->length > 1 && out->data[out->length - 2] == '}';
        strbuf_printf(out, "%s%s", follows_function || strstr(text, "\n{") ? "\n" : "", strbuf_text(&chosen));
        strbuf_release(&chosen);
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
    add_comment_line(out, "Driver: ", repro->device->platform_version);
    strbuf_add(
        out,
        " * Build with `cc THIS_FILE.c -lOpenCL`. To choose a device, give part of its name as the "
        "argument.\n"
        " * It exits 0 on a sound driver, 1 or by a signal on a faulty one, and 2 where it cannot run. */\n");
    strbuf_add(out, embedded_text(TEMPLATES "opening.c"));
    if (repro->spec->kind->reproduce)
        strbuf_add(out, "#include <inttypes.h>\n#include <stdbool.h>\n#include <stdlib.h>\n");
    strbuf_add(out, "\nstatic const char faulty_device[] = ");
    escape_c_string(out, repro->device->name);
    strbuf_add(
        out, ";\nstatic cl_device_id device;\nstatic cl_context context;\nstatic cl_command_queue queue;\n");
}

/* Turns each use of the call whose allocations are to fail into a FAILING() one. */
static void add_failing_calls(struct strbuf *out, const struct repro *repro, bool *taken)
{
    const struct repro_failure *failure = repro->failure;
    const char *call = failure->failing_call;
    const bool is_any = strcmp(call, "any") == 0;
    add_pieces(out, "FAILING", taken, repro);
    for (const struct call_row *row = call_rows; row < call_rows + CALL_COUNT; row++) {
        const bool is_in_prelude = row == &call_rows[CALL_clCreateContext] ||
                                   row == &call_rows[CALL_clCreateCommandQueue] ||
                                   row == &call_rows[CALL_clSetKernelArg];
        const bool is_made = is_in_prelude || names(strbuf_text(&repro->code), row->name, strlen(row->name));
        if (row->returns != OBJECT_NOTHING && (is_any ? is_made : strcmp(row->name, call) == 0))
            strbuf_printf(out, "#define %s(...) FAILING(%s(__VA_ARGS__))\n", row->name, row->name);
    }
    strbuf_printf(out,
                  "#define NTH_SEEN %" PRIu64 "\n#define NEW_CONTEXT %d /* for each run */\n"
                  "/* Beside wrong data and hangs: */\n#define ERROR_COUNTS %d\n#define CRASH_COUNTS %d\n",
                  failure->allocation, is_any || strcmp(call, "clCreateContext") == 0, failure->error_counts,
                  failure->crash_counts);
}

static char *assemble(const struct repro *repro, const char *data_file)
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
    if (data_file)
        strbuf_printf(&out, "#define DATA_FILE \"%s\"\n", data_file);
    if (repro->failure->guard)
        strbuf_printf(&out, "#define GUARD_AT_END %d\n", repro->failure->guard == GUARD_END);
    const bool fails_allocation = repro->failure->allocation > 0;
    if (fails_allocation)
        add_failing_calls(&pieces, repro, taken);
    add_pieces(&pieces, code, taken, repro);
    strbuf_printf(&main_function,
                  "int main(int argc, char **argv)\n{\n%s    open_device(argc > 1 ? argv[1] : NULL);\n",
                  fails_allocation ? "    fail_each_allocation();\n" : "");
    if (names(strbuf_text(&pieces), "SEEN_CODE", strlen("SEEN_CODE"))) {
        const cl_int seen = repro->failure->code;
        strbuf_printf(&out, "#define SEEN_CODE %" PRId32 "\n#define SEEN_NAME \"%s\"\n", seen,
                      show_code(seen).text);
    }
    add_symbols(&out, &main_function, arena_printf(&arena, "%s%s", strbuf_text(&pieces), code));
    strbuf_add(&main_function, fails_allocation ? "    run_with_failure(reproduce);\n}\n"
                                                : "    reproduce();\n    END(0, \"PASS\");\n}\n");
    add_pieces(&pieces, strbuf_text(&main_function), taken, repro);
    strbuf_printf(&out, "%s%s\n%s", strbuf_text(&pieces), code, strbuf_text(&main_function));

    strbuf_release(&pieces);
    strbuf_release(&main_function);
    arena_release(&arena);
    return strbuf_take(&out);
}

char *repro_from_template(const struct spec *spec, const struct device_info *device, uint64_t seed,
                          const struct repro_failure *failure)
{
    struct repro repro = {.spec = spec, .device = device, .failure = failure};
    struct symbols symbols;
    struct param keys;
    struct strbuf ignored = {0};
    char *file = NULL;
    if (spec_bind(spec, device, seed, &symbols, &keys, &ignored)) {
        repro.route = as_text(param_at(keys, "build_route"));
        spec->kind->reproduce(&repro, keys);
        file = assemble(&repro, NULL);
    }
    strbuf_release(&ignored);
    strbuf_release(&repro.code);
    return file;
}

char *repro_from_recording(const struct spec *spec, const struct device_info *device,
                           const struct repro_failure *failure, const struct recording *recording,
                           const bool *kept, struct repro_data *data)
{
    struct repro repro = {.spec = spec, .device = device, .failure = failure};
    char *file = NULL;
    if (print_recording(recording, kept, &repro.code, &data->bytes)) {
        snprintf(data->name, sizeof data->name, "data-%016" PRIx64 ".bin",
                 hash_bytes(0, strbuf_text(&data->bytes), data->bytes.length));
        file = assemble(&repro, data->bytes.length ? data->name : NULL);
    }
    strbuf_release(&repro.code);
    return file;
}
