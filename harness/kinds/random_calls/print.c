#include "kinds/random_calls/print.h"

#include <string.h>

enum {
    SHORTEST_FORMULA = 12 /* bytes; fewer are listed */
};

static void add_number(struct strbuf *text, const struct call_parameter *parameter, uint64_t number)
{
    const size_t start = text->length;
    if (parameter->type == PARAMETER_BLOCKING)
        strbuf_add(text, number ? "true" : "false");
    if (parameter->type == PARAMETER_ENUM && constant_name(parameter->set, (int64_t)number))
        strbuf_add(text, constant_name(parameter->set, (int64_t)number));
    for (uint64_t bit = 1; parameter->type == PARAMETER_FLAGS && bit <= number; bit <<= 1)
        if (number & bit)
            strbuf_printf(text, "%s%s", text->length > start ? "|" : "",
                          constant_name(parameter->set, (int64_t)bit));
    if (text->length == start)
        strbuf_printf(text, "%" PRIu64, number);
}

static void add_bytes(struct strbuf *text, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        strbuf_printf(text, "%s%d", i ? ", " : "[", bytes[i]);
    strbuf_add_char(text, ']');
}

static void add_scalar(struct strbuf *text, const struct call_parameter *parameter, const struct term *term)
{
    if (term->type == TERM_NUMBER) {
        add_number(text, parameter, term->number);
    } else if (term->type == TERM_NAME) {
        strbuf_add(text, term->name->text);
        if (term->number)
            strbuf_printf(text, "+%" PRIu64, term->number);
    } else if (term->type == TERM_TEXT) {
        strbuf_add(text, term->data);
    } else if (term->type == TERM_BYTES) {
        strbuf_add(text, "{uchar: ");
        add_bytes(text, term->data, term->count);
        strbuf_add_char(text, '}');
    } else {
        for (size_t i = 0; i < term->count; i++)
            strbuf_printf(text, "%s%" PRIu32, i ? ", " : "{uint: [", ((const uint32_t *)term->data)[i]);
        strbuf_add(text, "]}");
    }
}

static void add_key(struct strbuf *text, const char *key)
{
    strbuf_printf(text, "%s%s: ", text->data[text->length - 1] == '{' ? "" : ", ", key);
}

static void add_argument(struct strbuf *text, const struct call_parameter *parameter, const struct term *term)
{
    const bool is_default = term->type == TERM_NAME && term->name->type <= NAME_SHARED_PROGRAM;
    if (term->type == TERM_ABSENT || is_default)
        return;
    add_key(text, parameter_label(parameter));
    if (term->type != TERM_LIST) {
        add_scalar(text, parameter, term);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        strbuf_add(text, i ? ", " : "[");
        add_scalar(text, parameter->fields ? &parameter->fields[i] : parameter,
                   (const struct term *)term->data + i);
    }
    strbuf_add_char(text, ']');
}

static void add_call(struct strbuf *text, const struct line *line)
{
    const struct call_row *row = &call_rows[line->call];
    strbuf_printf(text, "%s: {", row->name);
    if (line->name)
        strbuf_printf(text, "name: %s", line->name->text);
    for (size_t i = 0; i < row->count; i++)
        add_argument(text, &row->parameters[i], &line->terms[i]);
    if (line->event || line->passes_no_event) {
        add_key(text, "event");
        strbuf_add(text, line->event ? line->event->text : "null");
    }
    strbuf_add(text, "}\n");
}

static uint32_t step_at(const uint8_t *bytes)
{
    return (uint32_t)(bytes[1] + DATA_MODULUS - bytes[0]) % DATA_MODULUS;
}

/* How many bytes from here on differ from the one before by the same amount. */
static size_t run_length(const uint8_t *bytes, size_t size)
{
    size_t length = min_u64(size, 2);
    while (length < size && step_at(bytes + length - 1) == step_at(bytes))
        length++;
    return length;
}

/* For such a run, whose first byte has the index `first`. */
static void add_formula(struct strbuf *text, const uint8_t *bytes, size_t size, size_t first)
{
    const uint64_t step = size > 1 ? step_at(bytes) : 0;
    if (step)
        strbuf_printf(text, "(%" PRIu64 "*i+%" PRIu64 ")%%%d", step,
                      (bytes[0] + (DATA_MODULUS - step) * first) % DATA_MODULUS, DATA_MODULUS);
    else
        strbuf_printf(text, "%d", bytes[0]);
}

/* One step for each long run, and one for the bytes between two of them. */
static void add_checks(struct strbuf *text, const struct line *line, const char *indent)
{
    for (size_t first = 0, end = 0; first < line->size; first = end) {
        const uint8_t *bytes = line->bytes + first;
        const size_t run = run_length(bytes, line->size - first);
        end = first + (run >= SHORTEST_FORMULA ? run : 1);
        while (run < SHORTEST_FORMULA && end < line->size &&
               run_length(line->bytes + end, min_u64(line->size - end, SHORTEST_FORMULA)) < SHORTEST_FORMULA)
            end++;
        strbuf_printf(text, "%s- check: {buffer: %s, offset: %zu, count: %zu, equals: ", indent,
                      line->name->text, line->offset + first, end - first);
        if (run >= SHORTEST_FORMULA)
            add_formula(text, bytes, run, line->offset + first);
        else
            add_bytes(text, bytes, end - first);
        strbuf_add(text, "}\n");
    }
}

static void add_line(struct strbuf *text, const struct line *line)
{
    const char *name = line->name ? line->name->text : "";
    switch (line->type) {
    case LINE_CALL:
        add_call(text, line);
        return;
    case LINE_HOST:
        strbuf_printf(text, "host: {name: %s, count: %zu, fill: ", name, line->size);
        add_formula(text, line->bytes ? line->bytes : &(uint8_t){0}, line->bytes ? line->size : 1, 0);
        break;
    case LINE_STORE:
        strbuf_printf(text, "store: {to: %s, count: %zu, at: %zu+i, value: ", name, line->size, line->offset);
        add_formula(text, line->bytes, line->size, 0);
        break;
    case LINE_CHECK:
        strbuf_printf(text, "check: {buffer: %s, offset: %zu, count: %zu", name, line->offset, line->size);
        break;
    case LINE_COMPLETE:
    case LINE_PENDING:
        strbuf_printf(text,
                      "clGetEventInfo: {event: %s, param_name: CL_EVENT_COMMAND_EXECUTION_STATUS, type: int, "
                      "assert: value %s CL_COMPLETE",
                      name, line->type == LINE_COMPLETE ? "==" : ">");
        break;
    case LINE_CALLED:
    case LINE_NOT_CALLED:
        strbuf_printf(text, "callback: {name: %s, calls: %d", name, line->type == LINE_CALLED);
        break;
    }
    strbuf_add(text, "}\n");
}

void sequence_write_steps(struct strbuf *text, const struct sequence *sequence, const char *indent,
                          bool with_data)
{
    for (const struct line *line = sequence->lines; line; line = line->next) {
        if (line->type == LINE_CHECK && with_data) {
            add_checks(text, line, indent);
        } else {
            strbuf_printf(text, "%s- ", indent);
            add_line(text, line);
        }
    }
}

void sequence_write_cause(struct strbuf *text, const struct sequence *sequence)
{
    for (size_t feature = 0; feature < CALL_FEATURES; feature++)
        if (sequence->used >> feature & 1)
            strbuf_printf(text, "%s%s", text->length ? ", " : "", call_feature_names[feature]);
    if (!text->length)
        strbuf_add(text, "plain transfers");
}

static void add_needs(struct strbuf *text, const struct sequence *sequence)
{
    const bool images = sequence->used >> USE_IMAGES & 1;
    const bool out_of_order = sequence->used >> USE_OUT_OF_ORDER & 1;
    strbuf_printf(text, "    needs:\n      version: %" PRIu32 ".%" PRIu32 "\n", sequence->version / 100,
                  sequence->version / 10 % 10);
    if (images || out_of_order)
        strbuf_printf(text, "      features: [%s%s%s]\n", images ? "images" : "",
                      images && out_of_order ? ", " : "", out_of_order ? "out-of-order" : "");
}

void sequence_write_case(struct strbuf *text, const struct sequence *sequence, uint64_t seed)
{
    const bool has_svm = sequence->used >> USE_SVM & 1;
    struct strbuf cause = {0};
    sequence_write_cause(&cause, sequence);
    strbuf_printf(text,
                  "version: 1\nsuite: reduced\ncases:\n  - name: %scalls-%" PRIu64
                  "\n    about: A generated sequence of calls, reduced (%s).\n    kind: steps\n",
                  has_svm ? "svm-" : "", seed, strbuf_text(&cause));
    strbuf_release(&cause);
    add_needs(text, sequence);
    if (sequence->source)
        strbuf_add(text, "    source: |\n");
    for (const char *line = sequence->source; line && *line; line += strcspn(line, "\n") + 1)
        strbuf_printf(text, "%s%.*s\n", *line == '\n' ? "" : "      ", (int)strcspn(line, "\n"), line);
    strbuf_add(text, "    steps:\n");
    if (has_svm)
        strbuf_printf(text,
                      "      - require: device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_%s_GRAIN_BUFFER\n",
                      sequence->used >> USE_FINE_SVM & 1 ? "FINE" : "COARSE");
    if (sequence->origin_alignment)
        strbuf_printf(text, "      - require: %" PRIu64 " %% align == 0\n", sequence->origin_alignment);
    sequence_write_steps(text, sequence, "      ", true);
    /* A case must check something. */
    strbuf_add(text, "      - clFlush: {expect: CL_SUCCESS}\n");
}
