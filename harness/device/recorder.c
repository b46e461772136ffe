/* Records the calls of a test, and the host memory that they are given. */
#include "device/recorder.h"

#include "base/file.h"
#include "device/recorder_state.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

struct recorder *recorder_of(const struct test *test)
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

void recorder_append(struct recorder *recorder, const struct entry *entry)
{
    struct strbuf bytes = {0};
    entry_encode(entry, &bytes);
    if (!file_write_all(recorder->file, bytes.data, bytes.length))
        die("cannot write the recording of a test");
    recorder->file_size += bytes.length;
    recorder->entry_count++;
    strbuf_release(&bytes);
}

struct data recorded_data(struct recorder *recorder, const void *bytes, uint64_t size, uint64_t offset)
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
    struct operand operand = recorded_number(recorder, size);
    /* Other data than that of one call keeps its length, so the memory must never be less. */
    if (operand.formula && type != REGION_PASSING)
        operand.formula = arena_printf(&recorder->arena, "max_of(%s, %" PRIu64 "U)", operand.formula, size);
    if (!node)
        recorder_append(recorder, &(struct entry){ENTRY_HOST_MEMORY, .made = region->node,
                                                  .operands = &operand, .count = 1});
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

struct region *find_region(const struct recorder *recorder, const void *pointer, uint64_t size,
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

static const uint32_t lasting_region = ~(1U << REGION_PASSING);

struct operand place_in_region(const struct region *region, const void *pointer, uint64_t size)
{
    return region ? (struct operand){(uint64_t)((const char *)pointer - region->start), size,
                                     .node = region->node}
                  : (struct operand){0};
}

static struct operand account_for(struct region *region, const void *pointer, uint64_t size)
{
    const struct operand place = place_in_region(region, pointer, size);
    region->known[0] = min_u64(region->known[0], place.number);
    region->known[1] = max_u64(region->known[1], place.number + size);
    return place;
}

static void store(struct recorder *recorder, struct region *region, const void *pointer, uint64_t size)
{
    struct operand place = account_for(region, pointer, size);
    place.data = recorded_data(recorder, pointer, size, place.number);
    if (region->type == REGION_PASSING && place.data.form == DATA_LINEAR &&
        !recorded_number(recorder, size).formula_node)
        place.formula = recorded_number(recorder, size).formula;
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
        struct operand value = number ? recorded_number(recorder, number) : (struct operand){0};
        value.data = bytes_operand(pointer, size).data;
        return value;
    }
    region = region ? region : add_region(recorder, pointer, size, REGION_PASSING, NODE_NONE);
    if (call->id == CALL_clEnqueueUnmapMemObject && region->type == REGION_WRITE_MAP &&
        !region->is_explicit && !region->has_ended)
        store(recorder, region, region->start, region->size);

    /* What a read leaves alone can be checked too, if the read has gaps. */
    const bool matters = type != PARAMETER_OUTPUT || parameter_named(call->id, "region") < MOST_PARAMETERS;
    /* A binary is for one driver, and asking another for its own could overrun the memory. */
    const bool is_binary = call->id == CALL_clCreateProgramWithBinary;
    if (matters && (is_binary || !region->is_explicit) && size <= test_device(test)->max_alloc)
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
    if (argument->items && !argument->object) {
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
            strcmp(parameter->name, "options") == 0 ? recorded_options(recorder, argument->pointer) : NULL;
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
        return recorded_number(recorder, argument->number);
    return (struct operand){.number = type == PARAMETER_OBJECTS_OUT ? argument->count : argument->number};
}

/* A fill of a whole buffer, or a write of it that a loop can make, grows and shrinks with the buffer. */
static void follow_buffer_size(struct test *test, const struct call *call)
{
    const struct object *buffer = call->arguments[1].object;
    const struct argument *data = &call->arguments[parameter_of_type(call->id, PARAMETER_INPUT)];
    const bool is_loop = call->id == CALL_clEnqueueWriteBuffer && data->size &&
                         !find_region(recorder_of(test), data->pointer, data->size, lasting_region, false) &&
                         data_of(data->pointer, data->size, 0).form == DATA_LINEAR;
    if ((is_loop || call->id == CALL_clEnqueueFillBuffer) && buffer && buffer->size_formula &&
        call->arguments[parameter_named(call->id, "size")].number == buffer->size)
        recorder_formula(test, buffer->size, buffer->size_formula, NULL);
}

struct recorded_call recorder_call(struct test *test, const struct call *call)
{
    struct recorder *recorder = recorder_of(test);
    if (!recorder || test->shares_event)
        return (struct recorded_call){0};
    const struct call_row *row = &call_rows[call->id];
    struct operand operands[MOST_PARAMETERS + 1] = {0};
    struct formula *formulas = recorder->formulas;
    follow_buffer_size(test, call);
    for (size_t i = 0; i < row->count; i++)
        operands[i] = operand_of(test, call, &row->parameters[i], &call->arguments[i]);
    recorder->formulas = formulas;
    struct entry entry = {ENTRY_CALL, call->id,
                          test->probing && test->probe_mode == PROBE_ONCE ? ENTRY_MAY_FAIL : 0,
                          .operands = operands, .count = row->count};
    entry.flags |= call->joins ? ENTRY_JOINS : 0;
    if ((row->returns != OBJECT_CODE && row->returns != OBJECT_NOTHING) ||
        operands[parameter_of_type(call->id, PARAMETER_OBJECTS_OUT)].number)
        entry.made = recorder->node_count;
    recorder->node_count += entry_made_count(&entry);
    if (call_is_command(call->id) &&
        operands[parameter_of_type(call->id, PARAMETER_EVENT_OUT)].number != EVENT_NONE)
        entry.event = recorder->node_count++;
    const struct recorded_call recorded = {entry, recorder->entry_count, recorder->file_size};
    recorder_append(recorder, &entry);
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
    if (call->object) {
        const struct operand size = recorded_number(recorder, call->object->size);
        call->object->node = entry->made;
        call->object->size_formula = size.formula_node ? NULL : size.formula;
    }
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
