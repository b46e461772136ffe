/* Writes the recording of a test. */
#include "device/recorder.h"

#include "base/file.h"
#include "device/state.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Host memory that has a node. */
struct region {
    struct region *older;
    const char *start;
    uint64_t size;
    uint32_t node;
    enum region_type type;
    bool has_ended;
    bool is_explicit;  /* only recorder_store() tells what the host writes there */
    uint64_t known[2]; /* the range whose contents the recording accounts for */
};

struct formula {
    struct formula *older;
    uint64_t value;
    const char *text;
    uint32_t node;
};

struct recorder {
    int file;
    uint64_t file_size;
    uint64_t data_size;
    uint32_t entry_count;
    uint32_t node_count;
    struct region *regions;
    struct formula *formulas;
    const char *own_symbols[SYMBOL_COUNT]; /* the formulas of those that come from a limit */
    struct arena arena;
};

void recorder_begin(struct session *session)
{
    const int file = session->recording_file;
    if (session->recorder)
        arena_release(&session->recorder->arena);
    free(session->recorder);
    session->recorder = NULL;
    if (!file || ftruncate(file, 0) != 0 || lseek(file, 0, SEEK_SET) != 0)
        return;
    /* The context and the programs are then made anew, and so are in the recording. */
    session_drop_context(session);
    session->recorder = xmalloc(sizeof *session->recorder);
    *session->recorder = (struct recorder){.file = file, .node_count = FIRST_NODE};
}

void session_record(struct session *session, int file)
{
    session->recording_file = file;
    recorder_begin(session);
}

/* A recording is one sequence, so the calls of further threads are left out. */
static struct recorder *recorder_of(const struct test *test)
{
    struct recorder *recorder = test->session->recorder;
    return recorder && !test->is_beside && !test->diagnosing && recorder->entry_count <= MOST_ENTRIES
               ? recorder
               : NULL;
}

bool recorder_is_on(const struct test *test)
{
    return recorder_of(test) && test_ok(test);
}

static void append(struct recorder *recorder, const struct entry *entry)
{
    struct strbuf bytes = {0};
    entry_encode(entry, &bytes);
    if (!file_write_all(recorder->file, bytes.data, bytes.length))
        die("cannot write the recording of a test");
    recorder->file_size += bytes.length;
    recorder->entry_count++;
    strbuf_release(&bytes);
}

#define APPEND(recorder, entry_type, entry_flags, ...)                                                       \
    append(recorder,                                                                                         \
           &(struct entry){entry_type, .flags = (entry_flags), .operands = (struct operand[]){__VA_ARGS__},  \
                           .count = sizeof((struct operand[]){__VA_ARGS__}) / sizeof(struct operand)})

static struct operand number_operand(const struct recorder *recorder, uint64_t number)
{
    const struct formula *formula = recorder->formulas;
    while (formula && formula->value != number)
        formula = formula->older;
    return (struct operand){number, .formula = formula ? formula->text : NULL,
                            .formula_node = formula ? formula->node : 0};
}

static struct data kept_data(struct recorder *recorder, const void *bytes, uint64_t size, uint64_t offset)
{
    struct data data = data_of(bytes, size, offset);
    if (data.form == DATA_BYTES && size > 4 * KIB && recorder->data_size + size > MOST_DATA)
        data.form = DATA_MISSING;
    recorder->data_size += data.form == DATA_BYTES ? size : 0;
    return data;
}

static struct region *add_region(struct recorder *recorder, const void *start, uint64_t size,
                                 enum region_type type, uint32_t node)
{
    struct region *region = arena_alloc(&recorder->arena, 1, sizeof *region);
    const bool is_shared = type > REGION_BLOCK;
    *region = (struct region){recorder->regions,
                              start,
                              size,
                              node ? node : recorder->node_count++,
                              type,
                              .is_explicit = is_shared && type != REGION_WRITE_MAP,
                              .known = {is_shared ? 0 : size, is_shared ? size : 0}};
    recorder->regions = region;
    struct operand operand =
        type == REGION_PASSING ? number_operand(recorder, size) : (struct operand){.number = size};
    if (!node)
        append(recorder,
               &(struct entry){ENTRY_HOST_MEMORY, .made = region->node, .operands = &operand, .count = 1});
    return region;
}

void recorder_add_region(struct test *test, const void *start, uint64_t size, enum region_type type)
{
    if (recorder_of(test))
        add_region(recorder_of(test), start, size, type, NODE_NONE);
}

void recorder_end_region(struct test *test, const void *start)
{
    struct region *region = recorder_of(test) ? recorder_of(test)->regions : NULL;
    while (region && (region->start != start || region->has_ended || region->type == REGION_PASSING))
        region = region->older;
    if (region)
        region->has_ended = true;
}

/* The newest that holds the bytes and has one of the types, which are bits. */
static struct region *find_region(const struct recorder *recorder, const void *pointer, uint64_t size,
                                  uint32_t types, bool even_ended)
{
    for (struct region *region = recorder->regions; region; region = region->older) {
        const uint64_t offset = (uintptr_t)pointer - (uintptr_t)region->start;
        if (types >> region->type & 1 && (even_ended || !region->has_ended) &&
            offset < max_u64(region->size, 1) && size <= region->size - offset)
            return region;
    }
    return NULL;
}

static const uint32_t any_region = UINT32_MAX;
static const uint32_t lasting_region = ~(1U << REGION_PASSING);

static struct operand place_in(const struct region *region, const void *pointer, uint64_t size)
{
    return region ? (struct operand){(uint64_t)((const char *)pointer - region->start), size,
                                     .node = region->node}
                  : (struct operand){0};
}

static struct operand account_for(struct region *region, const void *pointer, uint64_t size)
{
    const struct operand place = place_in(region, pointer, size);
    region->known[0] = min_u64(region->known[0], place.number);
    region->known[1] = max_u64(region->known[1], place.number + size);
    return place;
}

static void store(struct recorder *recorder, struct region *region, const void *pointer, uint64_t size)
{
    struct operand place = account_for(region, pointer, size);
    place.data = kept_data(recorder, pointer, size, place.number);
    if (size)
        APPEND(recorder, ENTRY_STORE, 0, place);
}

void recorder_store(struct test *test, const void *memory, size_t size)
{
    struct region *region =
        recorder_is_on(test) ? find_region(recorder_of(test), memory, size, lasting_region, false) : NULL;
    if (!region)
        return;
    region->is_explicit = true;
    store(recorder_of(test), region, memory, size);
}

/* Options, with each number after a `=` that has a formula left to the reproducer. */
static const char *options_formula(struct recorder *recorder, const char *text)
{
    struct strbuf format = {0};
    const char *numbers = "";
    for (const char *at = text; *at && !strpbrk(text, "%\"\\\n?"); at++) {
        char *end = NULL;
        const struct operand number = number_operand(recorder, *at == '=' ? strtoull(at + 1, &end, 10) : 0);
        strbuf_add_char(&format, *at);
        if (end && end > at + 1 && number.formula && !number.formula_node) {
            strbuf_add(&format, "%zu");
            numbers = arena_printf(&recorder->arena, "%s, (size_t)(%s)", numbers, number.formula);
            at = end - 1;
        }
    }
    const char *formula =
        *numbers ? arena_printf(&recorder->arena, "formatted(\"%s\"%s)", format.data, numbers) : NULL;
    strbuf_release(&format);
    return formula;
}

static struct operand bytes_operand(const void *bytes, uint64_t size)
{
    return (struct operand){.data = {DATA_BYTES, size, bytes, .width = 1}};
}

static struct operand memory_operand(struct test *test, const struct call *call, enum parameter_type type,
                                     const struct argument *argument)
{
    struct recorder *recorder = recorder_of(test);
    const void *pointer = argument->pointer;
    const uint64_t size = argument->size;
    struct region *region = find_region(recorder, pointer, size, lasting_region, false);
    if (!region && type == PARAMETER_POINTER)
        region = find_region(recorder, pointer, 0, lasting_region, true);
    if (!region && type == PARAMETER_VALUE) {
        uint64_t number = 0;
        memcpy(&number, pointer, size == 4 || size == 8 ? size : 0);
        struct operand value = number ? number_operand(recorder, number) : (struct operand){0};
        value.data = bytes_operand(pointer, size).data;
        return value;
    }
    region = region ? region : add_region(recorder, pointer, size, REGION_PASSING, NODE_NONE);
    if (call->id == CALL_clEnqueueUnmapMemObject && region->type == REGION_WRITE_MAP &&
        !region->is_explicit && !region->has_ended)
        store(recorder, region, region->start, region->size);

    /* What a read leaves alone can be checked too, if the read has gaps. */
    const bool matters = type != PARAMETER_OUTPUT || parameter_named(call->id, "region") < MOST_PARAMETERS;
    if (matters && !region->is_explicit && size <= test_device(test)->max_alloc)
        store(recorder, region, pointer, size);
    region->is_explicit |= type == PARAMETER_HOST_PTR &&
                           call->arguments[parameter_named(call->id, "flags")].number & CL_MEM_USE_HOST_PTR;
    return account_for(region, pointer, size);
}

static struct operand operand_of(struct test *test, const struct call *call,
                                 const struct call_parameter *parameter, /* NOLINT(misc-no-recursion) */
                                 const struct argument *argument)
{
    struct recorder *recorder = recorder_of(test);
    const enum parameter_type type = parameter->type;
    if (argument->items) {
        struct operand *items = arena_alloc(&recorder->arena, argument->count + 1, sizeof *items);
        const struct call_parameter of_pointers = {.type = type == PARAMETER_VALUE ? PARAMETER_POINTER : type,
                                                   .name = ""};
        for (size_t i = 0; i < argument->count; i++)
            items[i] = operand_of(test, call, parameter->fields ? &parameter->fields[i] : &of_pointers,
                                  &argument->items[i]);
        return (struct operand){.items = items, .count = argument->count};
    }
    if (argument->object)
        return (struct operand){.node = argument->object->handle ? argument->object->node : NODE_NONE};
    if (argument->pointer && (type == PARAMETER_TEXT || type == PARAMETER_TEXTS)) {
        struct operand text = bytes_operand(argument->pointer, strlen(argument->pointer));
        text.formula =
            strcmp(parameter->name, "options") == 0 ? options_formula(recorder, argument->pointer) : NULL;
        return text;
    }
    if (argument->pointer)
        return memory_operand(test, call, type, argument);
    const bool is_size =
        type == PARAMETER_SIZES || (type == PARAMETER_NUMBER && strcmp(parameter->name, "arg_index") != 0 &&
                                    strcmp(parameter->name, "work_dim") != 0);
    /* The size of a value that is passed by address is no device's limit. */
    const struct argument *value = &call->arguments[parameter_of_type(call->id, PARAMETER_VALUE)];
    if (is_size && argument->number &&
        !((value->items || value->pointer) && abs((int)(argument - value)) == 1))
        return number_operand(recorder, argument->number);
    return (struct operand){.number = type == PARAMETER_OBJECTS_OUT ? argument->count : argument->number};
}

struct recorded_call recorder_call(struct test *test, const struct call *call)
{
    struct recorder *recorder = recorder_of(test);
    if (!recorder || test->shares_event)
        return (struct recorded_call){0};
    const struct call_row *row = &call_rows[call->id];
    struct operand operands[MOST_PARAMETERS + 1] = {0};
    for (size_t i = 0; i < row->count; i++)
        operands[i] = operand_of(test, call, &row->parameters[i], &call->arguments[i]);
    struct entry entry = {ENTRY_CALL, call->id,
                          test->probing && test->probe_mode == PROBE_ONCE ? ENTRY_MAY_FAIL : 0,
                          .operands = operands, .count = row->count};
    if ((row->returns != OBJECT_CODE && row->returns != OBJECT_NOTHING) ||
        operands[parameter_of_type(call->id, PARAMETER_OBJECTS_OUT)].number)
        entry.made = recorder->node_count;
    recorder->node_count += entry_made_count(&entry);
    if (call_is_command(call->id) &&
        operands[parameter_of_type(call->id, PARAMETER_EVENT_OUT)].number != EVENT_NONE)
        entry.event = recorder->node_count++;
    const struct recorded_call recorded = {entry, recorder->entry_count, recorder->file_size};
    append(recorder, &entry);
    return recorded;
}

static void add_mapping(struct test *test, const struct call *call, uint32_t node)
{
    const struct argument *arguments = call->arguments;
    if (call->id == CALL_clEnqueueMapBuffer) {
        add_region(recorder_of(test), call->pointer, arguments[5].number,
                   arguments[3].number == CL_MAP_READ ? REGION_SHARED : REGION_WRITE_MAP, node);
        return;
    }
    /* An image's pixels lie as this driver's pitches say. */
    uint64_t size = 0;
    for (size_t axis = 1; axis < 3; axis++) {
        const size_t *pitch = arguments[5 + axis].pointer;
        if (!pitch || arguments[5].count < 3)
            continue;
        size = max_u64(size, capped_product(*pitch, max_u64(arguments[5].items[1].number * (axis == 1),
                                                            arguments[5].items[axis].number)));
        if (arguments[5].items[1].number > 1 || arguments[5].items[2].number > 1)
            recorder_need(test, arena_printf(&test->arena, "*(size_t *)($p) == %zu", *pitch), pitch);
    }
    add_region(recorder_of(test), call->pointer, size, REGION_SHARED, node);
}

void recorder_return(struct test *test, const struct call *call, struct recorded_call *recorded)
{
    struct recorder *recorder = recorder_of(test);
    struct entry *entry = &recorded->entry;
    if (!recorder || !entry->count)
        return;
    entry->code = call->code;
    entry->flags |= ENTRY_RETURNED;
    if (pwrite(recorder->file, entry, sizeof *entry, (off_t)recorded->offset) != sizeof *entry)
        die("cannot write the recording of a test");
    if (call->object)
        call->object->node = entry->made;
    for (size_t i = 0;
         call->objects && i < call->arguments[parameter_of_type(call->id, PARAMETER_OBJECTS_OUT)].count; i++)
        call->objects[i]->node = entry->made + i;
    if (call->pointer && call->id == CALL_clSVMAlloc)
        add_region(recorder, call->pointer, call->arguments[2].number, REGION_SHARED, entry->made);
    if (call->pointer && call_rows[call->id].returns == OBJECT_MAPPING)
        add_mapping(test, call, entry->made);
    if (call->code == CL_SUCCESS && (call->id == CALL_clEnqueueUnmapMemObject || call->id == CALL_clSVMFree))
        recorder_end_region(test, call->arguments[call->id == CALL_clSVMFree ? 1 : 2].pointer);
}

uint32_t recorder_position(const struct test *test)
{
    return recorder_of(test) ? recorder_of(test)->entry_count : 0;
}

void recorder_expect_codes(struct test *test, const struct failure *failure, uint32_t first,
                           const cl_int *codes, size_t count)
{
    if (!recorder_is_on(test))
        return;
    struct operand *operands = arena_alloc(&test->arena, 2 + count, sizeof *operands);
    operands[0].number = min_u64(first, failure->entry);
    operands[1].number = failure->entry;
    for (size_t i = 0; i < count; i++)
        operands[2 + i].number = (uint64_t)codes[i];
    const bool is_too_small = failure->modest && failure->refusal && count == 1 && codes[0] == CL_SUCCESS;
    append(recorder_of(test),
           &(struct entry){ENTRY_CHECK_CODES, .code = failure->code, .operands = operands, .count = 2 + count,
                           .flags = (failure->in_event ? ENTRY_IN_EVENT : 0) |
                                    (is_too_small ? ENTRY_NO_REFUSAL : 0)});
}

void recorder_expect_success(struct test *test)
{
    recorder_expect_codes(test, &test->probed, test->probed.entry, &(cl_int){CL_SUCCESS}, 1);
}

void recorder_expect(struct test *test, const void *got, const void *wanted, size_t size, size_t width)
{
    if (!recorder_is_on(test) || memcmp(got, wanted, size) == 0)
        return;
    struct recorder *recorder = recorder_of(test);
    const struct region *region = find_region(recorder, got, size, any_region, false);
    struct operand place = place_in(region, got, size);
    width = width <= sizeof(uint64_t) && !(width & (width - 1)) && place.number % width == 0 ? width : 1;
    size_t wrong = 0;
    while (((const char *)got)[wrong] == ((const char *)wanted)[wrong])
        wrong++;
    if (!region || place.number < region->known[0] || place.number + size > region->known[1])
        return;
    place.data = kept_data(recorder, wanted, size, place.number);
    APPEND(recorder, ENTRY_CHECK_BYTES, region->type == REGION_LOG ? ENTRY_WAITS : 0, place,
           {.number = width}, {.number = wrong - wrong % width});
}

void recorder_expect_between(struct test *test, const void *got, size_t size, enum number_class class,
                             long double low, long double high)
{
    const struct region *region =
        recorder_is_on(test) ? find_region(recorder_of(test), got, size, any_region, false) : NULL;
    const long double bounds[] = {low, high};
    if (region)
        APPEND(recorder_of(test), ENTRY_CHECK_RANGE, region->type == REGION_LOG ? ENTRY_WAITS : 0,
               place_in(region, got, size), {.number = class}, bytes_operand(bounds, sizeof bounds));
}

static void add_condition(struct test *test, enum entry_type type, const char *condition, va_list arguments)
{
    if (!recorder_is_on(test))
        return;
    struct entry entry = {
        type, .operands = arena_alloc(&test->arena, strlen(condition) + 1, sizeof(struct operand)),
        .count = 1};
    entry.operands[0] = bytes_operand(condition, strlen(condition));
    for (const char *at = strchr(condition, '$'); at; at = strchr(at + 1, '$')) {
        const void *pointer = va_arg(arguments, const void *);
        const uint32_t types = at[1] == 'h' ? 1U << REGION_BLOCK : any_region;
        entry.operands[entry.count] =
            at[1] == 'o'
                ? (struct operand){.node = pointer ? ((const struct object *)pointer)->node : NODE_NONE}
                : place_in(find_region(recorder_of(test), pointer, 0, types, false), pointer, 1);
        if (pointer && !entry.operands[entry.count].node)
            return;
        entry.count++;
    }
    append(recorder_of(test), &entry);
}

void recorder_expect_that(struct test *test, const char *condition, ...)
{
    va_list arguments;
    va_start(arguments, condition);
    add_condition(test, ENTRY_CHECK_THAT, condition, arguments);
    va_end(arguments);
}

void recorder_need(struct test *test, const char *condition, ...)
{
    va_list arguments;
    va_start(arguments, condition);
    add_condition(test, ENTRY_NEED, condition, arguments);
    va_end(arguments);
}

void recorder_pause(struct test *test, double seconds)
{
    if (recorder_is_on(test))
        APPEND(recorder_of(test), ENTRY_PAUSE, 0, {.number = (uint64_t)(seconds * 1e6)});
}

void recorder_fix_numbers(struct test *test)
{
    if (recorder_is_on(test))
        append(recorder_of(test), &(struct entry){.type = ENTRY_FIX_NUMBERS});
}

void recorder_formula(struct test *test, uint64_t value, const char *formula, const void *object)
{
    struct recorder *recorder = recorder_of(test);
    if (!recorder || (!formula && !number_operand(recorder, value).formula))
        return;
    struct formula *newest = arena_alloc(&recorder->arena, 1, sizeof *newest);
    *newest =
        (struct formula){recorder->formulas, value, formula ? arena_strdup(&recorder->arena, formula) : NULL,
                         object ? ((const struct object *)object)->node : NODE_NONE};
    recorder->formulas = newest;
}

/* The expression in C, with the test's own symbols spelled out. NULL where no limit has a part in it. */
static const char *formula_of(struct recorder *recorder, const struct expr *expr,
                              const struct symbols *symbols)
{
    bool is_of_limit = false;
    for (enum symbol symbol = 0; expr && symbol < SYMBOL_COUNT; symbol++)
        is_of_limit |=
            expr_symbols(expr) >> symbol & 1 && (symbol < SYMBOL_SIZE_MAX || recorder->own_symbols[symbol]);
    if (!is_of_limit)
        return NULL;
    struct strbuf written = {0};
    expr_write_c(expr, symbols, &written);
    const char *text = "";
    for (const char *at = written.data; *at;) {
        const size_t length = max_u64(strspn(at, "abcdefghijklmnopqrstuvwxyz_"), 1);
        const char *word = arena_strndup(&recorder->arena, at, length);
        for (enum symbol own = SYMBOL_SIZE_MAX; own <= SYMBOL_SIZE; own++)
            if (strcmp(word, symbol_names[own]) == 0)
                word = recorder->own_symbols[own]
                           ? recorder->own_symbols[own]
                           : arena_printf(&recorder->arena, "%" PRIu64 "ULL", symbols->values[own]);
        const size_t digits = strncmp(at, "UINT64_C(", 9) == 0 ? strspn(at + 9, "0123456789") : 0;
        text = digits ? arena_printf(&recorder->arena, "%s%.*s%s", text, (int)digits, at + 9,
                                     digits > 9 ? "ULL" : "")
                      : arena_printf(&recorder->arena, "%s%s", text, word);
        at += digits ? digits + 10 : length;
    }
    strbuf_release(&written);
    return text;
}

void recorder_define(struct test *test, enum symbol own, const struct expr *expr,
                     const struct symbols *symbols)
{
    if (recorder_of(test))
        recorder_of(test)->own_symbols[own] = formula_of(recorder_of(test), expr, symbols);
}

uint64_t recorder_number(struct test *test, struct param param)
{
    if (recorder_of(test) && param_present(param))
        recorder_formula(test, as_u64(param), formula_of(recorder_of(test), as_expr(param), param.symbols),
                         NULL);
    return as_u64(param);
}
