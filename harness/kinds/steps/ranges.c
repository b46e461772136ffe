/* What the steps that move data have in common. A step that expects no error must be valid. */
#include "kinds/steps/reader.h"

enum {
    /* The host memory beyond the buffer's size for a transfer that must be refused. */
    REFUSED_SLACK = 64 * 1024,
};

struct variable *find_buffer(struct reader *reader, const struct step *step, const char *key)
{
    return reader_find(reader, param_at(step->keys, key), TYPE_BIT(VARIABLE_BUFFER));
}

void use_host_memory(struct reader *reader, uint64_t size)
{
    reader->script->host_bytes = capped_sum(reader->script->host_bytes, size);
}

void need_bounds(struct reader *reader, const struct step *step, const struct variable *variable,
                 uint64_t offset, uint64_t size)
{
    uint64_t unit = variable->element->size;
    /* Versions disagree on whether a transfer of nothing is an error. */
    const bool may_be_empty = step->may_be_invalid && !step->makes_buffer;
    if (size == 0 && !may_be_empty)
        reader_fail(reader, step->keys, "this step covers no element of `%s`", variable->name);
    if (capped_sum(offset, size) > variable->size)
        reader_fail(reader, step->keys,
                    "%" PRIu64 " elements from %" PRIu64 " on do not fit in `%s`, which has %" PRIu64,
                    divide_up(size, unit), offset / unit, variable->name, variable->size / unit);
}

void need_host_access(struct reader *reader, const struct step *step, const struct variable *buffer,
                      bool writes)
{
    cl_mem_flags against = CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
    if ((buffer->flags & against) && step_must_be_possible(step))
        reader_fail(reader, step->keys, "the flags of `%s` do not let the host %s it", buffer->name,
                    writes ? "write" : "read");
}

void read_range(struct reader *reader, struct step *step, const char *offset_key)
{
    const struct variable *subject = step->subject;
    struct param count = param_at(step->keys, "count");
    step->offset = reader_bytes(reader, param_at(step->keys, offset_key), subject->element);
    step->size = param_present(count) ? reader_bytes(reader, count, subject->element)
                                      : subject->size - min_u64(step->offset, subject->size);
    if (!param_present(count))
        reader_note_amount(reader, subject->count, param_at(step->keys, offset_key), subject->element->size);
    if (subject->size == UNKNOWN_SIZE && !param_present(count))
        step->size = UNKNOWN_SIZE;
    else if (reader_is_strict(reader, step) || (subject->type != VARIABLE_BUFFER && reader->device))
        need_bounds(reader, step, subject, step->offset, step->size);
}

void read_buffer_range(struct reader *reader, struct step *step, const char *offset_key)
{
    read_range(reader, step, offset_key);
    if (step->size == UNKNOWN_SIZE && step->subject->size == UNKNOWN_SIZE)
        reader_fail(reader, step->keys, "a call makes `%s`, so this step needs a `count`",
                    step->subject->name);
}

void read_host_side(struct reader *reader, struct step *step, uint64_t size, bool writes)
{
    const struct element *element = step->subject->element;
    step->host_size =
        step->may_succeed ? size : min_u64(size, capped_sum(step->subject->size, REFUSED_SLACK));
    step->blocking = as_flag(param_at(step->keys, "blocking"));
    use_host_memory(reader, step->host_size);
    need_host_access(reader, step, step->subject, writes);
    if (as_flag(param_at(step->keys, "null_pointer")) && step->may_succeed)
        reader_fail(reader, step->keys, "a null pointer is an error, so this step must `expect` one");

    if (writes) {
        reader_values(reader, param_at(step->keys, "fill"), element, size / element->size);
    } else if (param_present(param_at(step->keys, "into"))) {
        step->made = reader_define(reader, step, param_at(step->keys, "into"), VARIABLE_ARRAY);
        step->made->element = element;
        step->made->size = size;
    }
    read_order(reader, step);
}

/* For a step that reaches into a host array or a mapping, with no OpenCL call. */
void need_host_data(struct reader *reader, const struct step *step)
{
    if (!reader_state(reader, step->subject)->ready)
        reader_fail(reader, step->keys, "`%s` may not have arrived yet: wait for its event first",
                    step->subject->name);
    if (param_present(param_find(step->keys, "queue")) || param_present(param_find(step->keys, "wait")) ||
        step->code_count > 0 || param_present(param_find(step->keys, "event")))
        reader_fail(reader, step->keys, "`%s` is host memory, so this step has no queue, events or errors",
                    step->subject->name);
}
