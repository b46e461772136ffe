#include "device/recording.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
    SHORTEST_FORMULA = 32, /* bytes */
    CELL = sizeof(uint64_t),
    COMPARED_AT_ONCE = 4096
};

/* Its own inverse. */
static uint64_t fold(uint64_t cell)
{
    return cell ^ cell >> 32;
}

static uint64_t load(const char *bytes, size_t width)
{
    uint64_t value = 0;
    memcpy(&value, bytes, width);
    return value;
}

struct data data_part(struct data data, uint64_t from, uint64_t size)
{
    data.size = size;
    data.skip += from;
    data.bytes = data.bytes ? data.bytes + from : NULL;
    return data;
}

void data_fill(const struct data *data, void *out)
{
    if (data->form == DATA_BYTES)
        memcpy(out, data->bytes, data->size);
    if (data->form != DATA_LINEAR && data->form != DATA_FOLDED)
        return;
    uint64_t state = data->first + data->skip / data->width * data->step;
    for (uint64_t done = 0, skip = data->skip % data->width; done < data->size;
         skip = 0, state += data->step) {
        const uint64_t element = data->form == DATA_FOLDED ? fold(state) : state;
        const size_t length = min_u64(data->width - skip, data->size - done);
        memcpy((char *)out + done, (const char *)&element + skip, length);
        done += length;
    }
}

static bool gives(const struct data *formula, const char *bytes)
{
    char given[COMPARED_AT_ONCE];
    for (uint64_t done = 0, most = SHORTEST_FORMULA; done < formula->size;
         done += most, most = sizeof given) {
        const struct data part = data_part(*formula, done, min_u64(most, formula->size - done));
        data_fill(&part, given);
        if (memcmp(given, bytes + done, part.size) != 0)
            return false;
    }
    return true;
}

struct data data_of(const void *bytes, uint64_t size, uint64_t offset)
{
    const char *at = bytes;
    for (size_t width = 1; size >= SHORTEST_FORMULA && width <= CELL && (size | offset) % width == 0;
         width *= 2) {
        const uint64_t first = load(at, width);
        const uint64_t step = (load(at + width, width) - first) & UINT64_MAX >> (64 - 8 * width);
        const struct data linear = {DATA_LINEAR, size, NULL, width, first, step, 0};
        if (gives(&linear, at))
            return linear;
    }
    for (size_t head = 0; size >= SHORTEST_FORMULA && head < CELL; head++) {
        const uint64_t first = fold(load(at + head, CELL));
        const uint64_t step = fold(load(at + head + CELL, CELL)) - first;
        const struct data folded = {DATA_FOLDED,         size, NULL, CELL, head ? first - step : first, step,
                                    (CELL - head) % CELL};
        if (gives(&folded, at))
            return folded;
    }
    return (struct data){DATA_BYTES, size, at, .width = 1};
}

/* One program writes and reads the file, so it holds the structs as they are. What each pointer leads to
 * follows its struct. */
static void encode_operands(const struct operand *operands, size_t count,
                            struct strbuf *out) /* NOLINT(misc-no-recursion) */
{
    for (const struct operand *operand = operands; operand < operands + count; operand++) {
        strbuf_add_bytes(out, operand, sizeof *operand);
        if (operand->formula)
            strbuf_add_bytes(out, operand->formula, strlen(operand->formula) + 1);
        if (operand->data.form == DATA_BYTES) {
            strbuf_add_bytes(out, operand->data.bytes, operand->data.size);
            strbuf_add_bytes(out, "", 1);
        }
        if (operand->items)
            encode_operands(operand->items, operand->count, out);
    }
}

void entry_encode(const struct entry *entry, struct strbuf *out)
{
    strbuf_add_bytes(out, entry, sizeof *entry);
    if (entry->count)
        encode_operands(entry->operands, entry->count, out);
}

struct reader {
    struct recording *recording;
    const char *at;
    size_t left;
    bool damaged;
};

static const char *take(struct reader *reader, uint64_t size)
{
    reader->damaged |= size > reader->left;
    if (reader->damaged)
        return NULL;
    reader->left -= size;
    reader->at += size;
    return reader->at - size;
}

static const char *take_text(struct reader *reader, uint64_t length)
{
    const char *text = take(reader, capped_sum(length, 1));
    reader->damaged |= text && text[length];
    return text;
}

static struct operand *take_operands(struct reader *reader, size_t count,
                                     bool are_items) /* NOLINT(misc-no-recursion) */
{
    reader->damaged |= count > reader->left / sizeof(struct operand);
    struct operand *operands =
        arena_alloc(&reader->recording->arena,
                    reader->damaged ? 1 : max_u64(count, MOST_PARAMETERS * !are_items) + 1, sizeof *operands);
    for (struct operand *operand = operands; !reader->damaged && operand < operands + count; operand++) {
        const char *bytes = take(reader, sizeof *operand);
        if (!bytes)
            break;
        memcpy(operand, bytes, sizeof *operand);
        const struct data *data = &operand->data;
        reader->damaged |= max_u64(operand->node, operand->formula_node) >= reader->recording->node_count ||
                           data->form > DATA_MISSING ||
                           (data->form != DATA_NONE && data->width - 1 >= CELL) ||
                           (are_items && operand->items);
        operand->data.width = data->form == DATA_NONE ? 1 : data->width;
        operand->formula = operand->formula ? take_text(reader, strnlen(reader->at, reader->left)) : NULL;
        operand->data.bytes = data->form == DATA_BYTES ? take_text(reader, data->size) : NULL;
        operand->items = operand->items ? take_operands(reader, operand->count, true) : NULL;
        operand->count = operand->items ? operand->count : 0;
    }
    return operands;
}

size_t entry_made_count(const struct entry *entry)
{
    const size_t room = entry->type == ENTRY_CALL
                            ? entry->operands[parameter_of_type(entry->call, PARAMETER_OBJECTS_OUT)].number
                            : 0;
    return entry->made ? max_u64(room, 1) : 0;
}

static bool is_well_formed(const struct entry *entry)
{
    const struct operand *operands = entry->operands;
    const uint64_t size = operands[0].size;
    switch (entry->type) {
    case ENTRY_CALL:
        return entry->call < CALL_COUNT && entry->count == call_rows[entry->call].count;
    case ENTRY_STORE:
        return entry->count > 0;
    case ENTRY_NEED:
    case ENTRY_CHECK_THAT:
        return operands[0].data.bytes;
    case ENTRY_CHECK_CODES:
        return entry->count > 2;
    case ENTRY_CHECK_BYTES:
        return operands[1].number - 1 < CELL && operands[2].number < size && operands[0].data.size == size;
    case ENTRY_CHECK_RANGE:
        return size - 1 < CELL && operands[2].data.bytes && operands[2].data.size == 2 * sizeof(long double);
    default:
        return entry->type < ENTRY_TYPE_COUNT;
    }
}

/* Nodes are numbered in the order in which they are made, so none can be used before it is there. */
static bool take_entry(struct reader *reader, struct entry *entry)
{
    uint32_t *node_count = &reader->recording->node_count;
    const char *bytes = take(reader, sizeof *entry);
    if (!bytes)
        return false;
    memcpy(entry, bytes, sizeof *entry);
    entry->flags &= ~(uint32_t)ENTRY_JUDGED; /* only a check can say so */
    entry->operands = take_operands(reader, entry->count, false);
    if (reader->damaged || !is_well_formed(entry) || (entry->made && entry->made != *node_count) ||
        entry_made_count(entry) > MOST_NODES)
        return false;
    *node_count += entry_made_count(entry);
    return *node_count < MOST_NODES && (!entry->event || entry->event == (*node_count)++);
}

static bool goes_with(const struct entry *entry, enum symptom symptom)
{
    if (symptom == SYMPTOM_CRASH || symptom == SYMPTOM_HANG || entry->type < ENTRY_CHECK_CODES)
        return false;
    const bool is_of_data = symptom == SYMPTOM_WRONG_DATA || symptom == SYMPTOM_WRONG_VALUE;
    return entry->type == ENTRY_CHECK_THAT || is_of_data == (entry->type != ENTRY_CHECK_CODES);
}

/* A clFinish might never return while a user event is unset, or after one has been failed. */
static void add_finishes(struct recording *recording, bool are_wanted, uint32_t flags)
{
    const size_t count = recording->count;
    bool *is_busy = arena_alloc(&recording->arena, recording->node_count, sizeof *is_busy);
    int64_t unset = 0;
    for (const struct entry *entry = recording->entries; entry < recording->entries + count; entry++) {
        const bool sets = is_call(entry, CALL_clSetUserEventStatus) && !entry->code;
        unset += (is_call(entry, CALL_clCreateUserEvent) && !entry->code) - sets;
        recording->has_failed_user_event |= sets && (cl_int)entry->operands[1].number < 0;
        if (is_command(entry) || is_call(entry, CALL_clFinish) || is_call(entry, CALL_clReleaseCommandQueue))
            is_busy[entry->operands[0].node] = is_command(entry);
    }
    for (uint32_t node = FIRST_NODE; are_wanted && node < recording->node_count; node++) {
        if (!is_busy[node] || unset || recording->has_failed_user_event)
            continue;
        struct operand *queue = arena_alloc(&recording->arena, MOST_PARAMETERS + 1, sizeof *queue);
        queue->node = node;
        recording->entries[recording->count++] =
            (struct entry){ENTRY_CALL, CALL_clFinish, flags, .operands = queue, .count = 1};
    }
}

static void end_at_check(struct recording *recording, struct entry check)
{
    const bool in_event = check.flags & ENTRY_IN_EVENT;
    for (size_t i = check.operands[0].number;
         check.type == ENTRY_CHECK_CODES && i < recording->count && i <= check.operands[1].number; i++)
        recording->entries[i].flags |= recording->entries[i].type == ENTRY_CALL ? ENTRY_JUDGED : 0;
    const size_t count = recording->count;
    if (check.type == ENTRY_CHECK_CODES && !in_event)
        recording->count = min_u64(count, capped_sum(check.operands[1].number, 1));
    for (size_t i = recording->count; i < count; i++)
        if (recording->entries[i].type == ENTRY_NEED && recording->entries[i].count == 1)
            recording->entries[recording->count++] = recording->entries[i];
    add_finishes(recording, in_event, ENTRY_JUDGED);
    recording->entries[recording->count] = check;
    recording->check = &recording->entries[recording->count++];
}

bool recording_read(struct recording *recording, int descriptor, enum symptom symptom)
{
    *recording = (struct recording){.symptom = symptom, .node_count = FIRST_NODE};
    struct stat status;
    void *file = fstat(descriptor, &status) == 0
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                     : MAP_FAILED;
    if (file == MAP_FAILED)
        return false;
    recording->file = file;
    recording->file_size = (size_t)status.st_size;

    struct reader reader = {recording, file, recording->file_size, false};
    size_t capacity = 0;
    size_t check = SIZE_MAX;
    for (struct entry entry; recording->count < MOST_ENTRIES && take_entry(&reader, &entry);) {
        check = goes_with(&entry, symptom) ? recording->count : check;
        recording->entries = grow(recording->entries, recording->count, &capacity, sizeof entry);
        recording->entries[recording->count++] = entry;
    }
    /* A kill may have cut the last entry short, which does no harm. */
    if (!recording->count || recording->count == MOST_ENTRIES || (reader.left && !reader.damaged))
        return false;
    recording->entries = xrealloc(recording->entries, 2 * recording->count + 1, sizeof *recording->entries);
    if (check == SIZE_MAX) {
        if (symptom == SYMPTOM_CRASH || symptom == SYMPTOM_HANG)
            recording_fold_rounds(recording);
        add_finishes(recording, true, recording->entries[recording->count - 1].flags & ENTRY_MAY_FAIL);
    } else {
        recording->count = check;
        end_at_check(recording, recording->entries[check]);
    }
    return true;
}

void recording_release(struct recording *recording)
{
    if (recording->file)
        munmap(recording->file, recording->file_size);
    free(recording->entries);
    arena_release(&recording->arena);
    *recording = (struct recording){0};
}

bool check_allows(const struct entry *check, cl_int code)
{
    for (size_t i = 2; i < check->count; i++)
        if ((cl_int)check->operands[i].number == code)
            return true;
    return false;
}
