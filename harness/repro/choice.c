#include "repro/choice.h"

#include "repro/trim.h"

enum {
    NARROW_BYTES = 64
};

/* Only a program that is built once, and whose kernels are asked for by name. */
static void trim_program(struct recording *recording, const struct entry *creation, bool is_builtin,
                         const bool *kept)
{
    struct strbuf kernels = {0};
    const struct operand *options = NULL;
    size_t other_uses = creation->operands[2].count != 1 || !creation->operands[2].items[0].data.bytes ||
                        creation->operands[3].items;
    for (const struct entry *entry = creation + 1; entry < recording->entries + recording->count; entry++) {
        if (!kept[entry - recording->entries] || entry->operands[0].node != creation->made ||
            name_starts(entry, "clRe"))
            continue;
        if (is_call(entry, CALL_clCreateKernel) && entry->operands[1].data.bytes)
            strbuf_printf(&kernels, "%s ", entry->operands[1].data.bytes);
        else if (is_call(entry, CALL_clBuildProgram) && !options)
            options = &entry->operands[3];
        else
            other_uses++;
    }
    if (options && kernels.length && !other_uses) {
        struct data *text = &creation->operands[2].items[0].data;
        text->bytes =
            trim_source(&recording->arena, text->bytes, options->data.bytes ? options->data.bytes : "",
                        kernels.data, is_builtin && !options->formula);
        text->size = strlen(text->bytes);
    }
    strbuf_release(&kernels);
}

static void narrow(struct operand *place, uint64_t first_wrong)
{
    const uint64_t size = min_u64(place->size, NARROW_BYTES);
    const uint64_t from = min_u64(first_wrong, place->size - size);
    place->number += from;
    place->size = size;
    place->data = data_part(place->data, from, size);
}

const bool *recording_choose(struct recording *recording, int descriptor, const struct replay_choice *choice)
{
    if (!recording_read(recording, descriptor, (enum symptom)choice->symptom))
        return NULL;
    const struct entry *check = recording->check;
    /* Generated data takes no room, and a wide check still holds where the wrong bytes move between runs. */
    if (choice->is_shortened && check && check->type == ENTRY_CHECK_BYTES &&
        check->operands[0].data.form == DATA_BYTES)
        narrow(&check->operands[0], check->operands[2].number);
    bool *kept = arena_alloc(&recording->arena, recording->count, sizeof *kept);
    for (size_t i = 0; i < recording->count && (!choice->entries || choice->entries[i]); i++)
        kept[i] = recording->entries[i].type != ENTRY_HOST_MEMORY &&
                  (recording->loop.times || !is_query(&recording->entries[i])) &&
                  (!choice->entries || choice->entries[i] == '1');
    select_entries(recording, kept);
    /* A source that has been cut may fail to build for that very reason. */
    for (size_t i = 0; choice->is_shortened && recording->symptom != SYMPTOM_BUILD && i < recording->count;
         i++)
        if (kept[i] && is_call(&recording->entries[i], CALL_clCreateProgramWithSource))
            trim_program(recording, &recording->entries[i], choice->is_builtin, kept);
    return kept;
}
