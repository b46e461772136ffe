/* The steps that make buffers, and move and check their data, as C. */
#include "kinds/steps/translate.h"

static const char *c_flags(struct translator *to, struct param list)
{
    struct strbuf text = {0};
    for (size_t k = 0; k < param_count(list); k++)
        strbuf_printf(&text, "%s%s", k ? " | " : "", as_text(param_item(list, k)));
    strbuf_add(&text, text.length ? "" : "0");
    return c_keep(to, &text);
}

static const char *c_blocking(const struct step *step)
{
    return step->blocking ? "CL_TRUE" : "CL_FALSE";
}

/* Defines `first` and `count`, in elements. */
static void emit_range(struct translator *to, const struct step *step, const char *offset_key)
{
    const char *rest = arena_printf(&to->arena, "count__%s - first", step->subject->name);
    emit(to, "size_t first = %s, count = %s;", c_number(to, param_at(step->keys, offset_key), "0"),
         c_number(to, param_at(step->keys, "count"), rest));
}

/* A number of elements, in bytes. */
static const char *c_bytes(struct translator *to, const struct element *element, const char *count)
{
    return element->size == 1 ? count : arena_printf(&to->arena, "%s * sizeof(%s)", count, element->c_name);
}

/* The offset and the size that emit_range() has defined, in bytes. */
static const char *c_range(struct translator *to, const struct step *step)
{
    return arena_printf(&to->arena, "%s, %s", c_bytes(to, step->subject->element, "first"),
                        c_bytes(to, step->subject->element, "count"));
}

/* Defines the array `name`, of `count` elements. */
static void emit_array(struct translator *to, const char *name, const struct element *element,
                       const char *count)
{
    emit(to, "%s *%s = zeroed(%s);", element->c_name, name, c_bytes(to, element, count));
}

void translate_buffer(struct translator *to, const struct step *step)
{
    const struct variable *made = step->made;
    struct param fill = param_at(step->keys, "fill");
    const char *size = c_bytes(to, made->element, "count");
    bool has_pointer = made->flags & HOST_POINTER_FLAGS;
    bool writes = step_gives_content(step) && param_present(fill);
    emit(to, "size_t count = count__%s = %s;", made->name, c_number(to, param_at(step->keys, "count"), "0"));
    if (has_pointer || writes) {
        emit_array(to, "data", made->element, "count");
        emit_values(to, "data", fill, made->element, "0", "count");
    }
    emit(to, "%s = clCreateBuffer(context, %s, %s, %s, &outcome);", c_name(to, made),
         c_flags(to, param_at(step->keys, "flags")), size, has_pointer ? "data" : "NULL");
    emit_outcome(to, step);
    if (writes)
        emit_call(to, step, "clEnqueueWriteBuffer(queue, %s, CL_TRUE, 0, %s, data, 0, NULL, NULL)",
                  c_name(to, made), size);
    else if (step_gives_content(step))
        emit_call(to, step, "spoil(%s, %s)", c_name(to, made), size);
    if (step_gives_content(step) && step_awaits_content(to->script, step))
        emit_call(to, step, "clFinish(queue)");
    if (writes || (has_pointer && !(made->flags & CL_MEM_USE_HOST_PTR)))
        emit(to, "free(data);");
}

void translate_sub_buffer(struct translator *to, const struct step *step)
{
    emit_range(to, step, "offset");
    emit(to, "cl_buffer_region region = {%s};", c_range(to, step));
    emit(to, "count__%s = count;", step->made->name);
    emit(to, "%s = clCreateSubBuffer(%s, %s, CL_BUFFER_CREATE_TYPE_REGION, &region, &outcome);",
         c_name(to, step->made), c_name(to, step->subject), c_flags(to, param_at(step->keys, "flags")));
    emit_outcome(to, step);
}

/* Defines `data`, with `count` elements unless the transfer must be refused and could be of any size. */
static void emit_host_side(struct translator *to, const struct step *step, bool writes, const char *first)
{
    const struct element *element = step->subject->element;
    const char *count =
        step->may_succeed ? "count" : arena_printf(&to->arena, "%" PRIu64, step->host_size / element->size);
    if (as_flag(param_at(step->keys, "null_pointer"))) {
        emit(to, "void *data = NULL;");
        return;
    }
    emit_array(to, "data", element, count);
    if (writes)
        emit_values(to, "data", param_at(step->keys, "fill"), element, first, count);
    if (step->made)
        emit(to, "%s = data, count__%s = count;", c_name(to, step->made), step->made->name);
}

static void emit_free(struct translator *to, const struct step *step)
{
    if (step->blocking && !step->made && !step->code_count)
        emit(to, "free(data);");
}

void translate_transfer(struct translator *to, const struct step *step)
{
    const struct variable *subject = step->subject;
    emit_range(to, step, "offset");
    if (subject->type == VARIABLE_MAPPING) {
        emit(to, "%s *data = memset(%s + first, 0, count * sizeof *data);", subject->element->c_name,
             c_name(to, subject));
        emit_values(to, "data", param_at(step->keys, "fill"), subject->element, "first", "count");
        return;
    }
    emit_host_side(to, step, step_is(step, "write"), "first");
    emit_call(to, step, "clEnqueue%sBuffer(%s, %s, %s, %s, data, %s)",
              step_is(step, "write") ? "Write" : "Read", c_name(to, step->queue), c_name(to, subject),
              c_blocking(step), c_range(to, step), c_order(to, step));
    emit_free(to, step);
}

void translate_copy(struct translator *to, const struct step *step)
{
    const struct element *element = step->subject->element;
    emit_range(to, step, "from_offset");
    emit(to, "size_t place = %s;", c_number(to, param_at(step->keys, "to_offset"), "0"));
    emit_call(to, step, "clEnqueueCopyBuffer(%s, %s, %s, %s, %s, %s, %s)", c_name(to, step->queue),
              c_name(to, step->subject), c_name(to, step->target), c_bytes(to, element, "first"),
              c_bytes(to, element, "place"), c_bytes(to, element, "count"), c_order(to, step));
}

void translate_fill(struct translator *to, const struct step *step)
{
    const struct element *element = step->subject->element;
    const char *length = arena_printf(&to->arena, "%" PRIu64, step->host_size / element->size);
    emit_range(to, step, "offset");
    emit(to, "static %s pattern[%" PRIu64 "];", element->c_name, max_u64(step->host_size / element->size, 1));
    emit_values(to, "pattern", param_at(step->keys, "pattern"), element, "0", length);
    emit_call(to, step, "clEnqueueFillBuffer(%s, %s, %s, %s, %s, %s)", c_name(to, step->queue),
              c_name(to, step->subject), as_flag(param_at(step->keys, "null_pointer")) ? "NULL" : "pattern",
              c_bytes(to, element, length), c_range(to, step), c_order(to, step));
    emit(to, "memset(pattern, 0xEE, sizeof pattern);");
}

void translate_map(struct translator *to, const struct step *step)
{
    emit_range(to, step, "offset");
    emit(to, "count__%s = count;", step->made->name);
    emit(to, "%s = clEnqueueMapBuffer(%s, %s, %s, %s, %s, %s, &outcome);", c_name(to, step->made),
         c_name(to, step->queue), c_name(to, step->subject), c_blocking(step),
         c_flags(to, param_at(step->keys, "flags")), c_range(to, step), c_order(to, step));
    emit_outcome(to, step);
}

void translate_unmap(struct translator *to, const struct step *step)
{
    emit_call(to, step, "clEnqueueUnmapMemObject(%s, %s, %s, %s)", c_name(to, step->queue),
              c_name(to, step->subject->parent), c_name(to, step->subject), c_order(to, step));
}

static const char *c_triple(struct translator *to, struct param list, const struct element *element,
                            const char *absent)
{
    return arena_printf(&to->arena, "{%s, %s, %s}",
                        c_bytes(to, element, c_number(to, param_item(list, 0), absent)),
                        c_number(to, param_item(list, 1), absent), c_number(to, param_item(list, 2), absent));
}

/* Defines `region`, and a struct box with the name of each side's key. */
static void emit_rects(struct translator *to, const struct step *step, const char *first, const char *second)
{
    const struct element *element = step->subject->element;
    const char *const sides[] = {first, second};
    emit(to, "size_t region[3] = %s;", c_triple(to, param_at(step->keys, "region"), element, "1"));
    for (size_t k = 0; k < COUNT_OF(sides); k++) {
        struct param side = param_at(step->keys, sides[k]);
        emit(to, "struct box %s = {%s, %s, %s};", sides[k],
             c_triple(to, param_at(side, "origin"), element, "0"),
             c_bytes(to, element, c_number(to, param_at(side, "row_pitch"), "0")),
             c_bytes(to, element, c_number(to, param_at(side, "slice_pitch"), "0")));
    }
}

void translate_host_rect(struct translator *to, const struct step *step)
{
    bool writes = step_is(step, "write_rect");
    emit_rects(to, step, "in_buffer", "on_host");
    if (step->may_succeed || step->made)
        emit(to, "size_t count = box_end(&on_host, region) / %zu;", step->subject->element->size);
    emit_host_side(to, step, writes, "0");
    emit_call(to, step,
              "clEnqueue%sBufferRect(%s, %s, %s, in_buffer.origin, on_host.origin, region,\n%*s"
              "in_buffer.row_pitch, in_buffer.slice_pitch, on_host.row_pitch, on_host.slice_pitch, data, %s)",
              writes ? "Write" : "Read", c_name(to, step->queue), c_name(to, step->subject), c_blocking(step),
              4 * to->depth + 4, "", c_order(to, step));
    emit_free(to, step);
}

void translate_copy_rect(struct translator *to, const struct step *step)
{
    emit_rects(to, step, "in_from", "in_to");
    emit_call(to, step,
              "clEnqueueCopyBufferRect(%s, %s, %s, in_from.origin, in_to.origin, region,\n%*s"
              "in_from.row_pitch, in_from.slice_pitch, in_to.row_pitch, in_to.slice_pitch, %s)",
              c_name(to, step->queue), c_name(to, step->subject), c_name(to, step->target), 4 * to->depth + 4,
              "", c_order(to, step));
}

static void emit_comparison(struct translator *to, const struct step *step)
{
    const struct element *element = step->subject->element;
    struct param tolerance = param_at(step->keys, "tolerance");
    const char *name = step->subject->name;
    emit(to, "for (size_t k = 0; k < count && outcome == CL_SUCCESS; k++)");
    if (element->class == ELEMENT_FLOAT) {
        emit(to, "    if (!is_close(wanted[k], got[k], %s))",
             param_present(tolerance) ? c_formula(to, tolerance, element, "0") : "0");
        emit(to, "        FAIL(\"%s[%%zu] is %%.17g, not %%.17g\", first + k, got[k], wanted[k]);", name);
        return;
    }
    const char *format = element->class == ELEMENT_SIGNED ? "%lld" : "%llu";
    const char *type = element->class == ELEMENT_SIGNED ? "long long" : "unsigned long long";
    emit(to, "    if (got[k] != wanted[k])");
    emit(to, "        FAIL(\"%s[%%zu] is %s, not %s\", first + k, (%s)got[k], (%s)wanted[k]);", name, format,
         format, type, type);
}

void translate_check(struct translator *to, const struct step *step)
{
    const struct variable *subject = step->subject;
    emit_range(to, step, "offset");
    emit_array(to, "wanted", subject->element, "count");
    emit_values(to, "wanted", param_at(step->keys, "equals"), subject->element, "first", "count");
    if (subject->type == VARIABLE_BUFFER) {
        emit(to, "%s *got = memset(zeroed(count * sizeof *got), 0xA5, count * sizeof *got);",
             subject->element->c_name);
        if (step->drains)
            emit(to, "finish_all();");
        emit_call(to, step, "clEnqueueReadBuffer(%s, %s, CL_TRUE, %s, got, %s)", c_name(to, step->queue),
                  c_name(to, subject), c_range(to, step), c_order(to, step));
    } else {
        emit(to, "const %s *got = %s + first;", subject->element->c_name, c_name(to, subject));
    }
    emit_comparison(to, step);
    emit(to, "free(wanted);%s", subject->type == VARIABLE_BUFFER ? " free(got);" : "");
}
