#include "repro/print.h"

#include "repro/printer.h"

#include <string.h>

/* What one pass through the entries has to remember. */
struct progress {
    const bool *kept;
    bool *is_released; /* by node: an event that needs a variable of its own */
    bool *is_named;    /* by node: a later entry refers to it */
    size_t counts[OBJECT_TYPE_COUNT + 1];
    size_t event_count;
    size_t thread_count;
    struct strbuf variables;
    struct strbuf threads;
    bool has_threads; /* their functions share the variables, which are therefore global */
    bool has_judged;
};

static const char *new_name(struct printer *printer, struct progress *progress, enum object_type type,
                            const char *word)
{
    return TEXT("%s%zu", word, ++progress->counts[type]);
}

/* The left side of the assignment that gives a variable its first value. */
static const char *declare(struct printer *printer, struct progress *progress, const char *type,
                           const char *name)
{
    if (!progress->has_threads)
        return TEXT("%s%s", type, name);
    strbuf_printf(&progress->variables, "static %s%s;\n", type, name);
    return name;
}

static void declare_zeroed(struct printer *printer, struct progress *progress, const char *type,
                           const char *name, const char *zero)
{
    const char *left = declare(printer, progress, type, name);
    if (!progress->has_threads)
        print_line(printer, "%s = %s;", left, zero);
}

/* open_device() makes the same. */
static const char *name_from_main(const struct printer *printer, const struct progress *progress,
                                  const struct entry *entry)
{
    const struct operand *operands = entry->operands;
    if (entry->code || (entry->flags & (ENTRY_RETURNED | ENTRY_JUDGED)) != ENTRY_RETURNED)
        return NULL;
    if (entry->call == CALL_clCreateContext && !progress->counts[OBJECT_CONTEXT] && operands[2].count == 1 &&
        operands[2].items[0].node == NODE_DEVICE && !operands[3].number)
        return "context";
    const char *context = printer->names[operands[0].node];
    const bool is_plain_queue =
        entry->call == CALL_clCreateCommandQueue && operands[1].node == NODE_DEVICE && !operands[2].number;
    return is_plain_queue && !progress->counts[OBJECT_QUEUE] && context && strcmp(context, "context") == 0
               ? "queue"
               : NULL;
}

static const char *spell_event(struct printer *printer, struct progress *progress, const struct entry *entry)
{
    if (!entry->event)
        return "NULL";
    const char **name = &printer->names[entry->event];
    *name = progress->is_released[entry->event] ? new_name(printer, progress, OBJECT_EVENT, "event")
                                                : TEXT("events[%zu]", progress->event_count++);
    if (progress->is_released[entry->event])
        declare_zeroed(printer, progress, "cl_event ", *name, "NULL");
    return TEXT("&%s", *name);
}

static const char *spell_room(struct printer *printer, struct progress *progress, const struct entry *entry,
                              enum object_type type)
{
    if (!entry->made)
        return "NULL";
    const char *list = new_name(printer, progress, type, TEXT("%ss", object_classes[type].name));
    declare_zeroed(printer, progress, object_classes[type].c_type,
                   TEXT("%s[%zu]", list, entry_made_count(entry)), "{0}");
    for (size_t i = 0; i < entry_made_count(entry); i++)
        printer->names[entry->made + i] = TEXT("%s[%zu]", list, i);
    return list;
}

static const char *spell_call(struct printer *printer, struct progress *progress, const struct entry *entry)
{
    if (reloaded_program(entry))
        return TEXT("reload(%s, %s)", spell_place(printer, &entry->operands[0]),
                    printer->names[reloaded_program(entry)]);
    const char *arguments = "";
    for (size_t i = 0; i < entry->count; i++) {
        const struct call_parameter *parameter = &call_rows[entry->call].parameters[i];
        const char *text = parameter->type == PARAMETER_EVENT_OUT ? spell_event(printer, progress, entry)
                           : parameter->type == PARAMETER_OBJECTS_OUT
                               ? spell_room(printer, progress, entry, parameter->object)
                               : spell_operand(printer, parameter, &entry->operands[i]);
        arguments = TEXT("%s%s%s", arguments, i ? ", " : "", text);
    }
    return TEXT("%s(%s)", call_rows[entry->call].name, arguments);
}

/* For ARG(): a buffer, or an integer of 4 or 8 bytes. NULL for any other argument. */
static const char *spell_plain_argument(struct printer *printer, const struct entry *entry)
{
    const struct operand *value = &entry->operands[3];
    const uint64_t size = entry->operands[2].number;
    if (value->count == 1 && size == sizeof(cl_mem))
        return value->items[0].node ? spell_place(printer, value->items) : "(cl_mem)NULL";
    if (!value->data.bytes || value->data.size != size || (size != 4 && size != 8))
        return NULL;
    const char *number =
        value->formula ? spell_number(printer, value) : spell_elements(printer, &value->data, size);
    return TEXT(strchr(number, ' ') ? "(%s)(%s)" : "(%s)%s", unsigned_type(size), number);
}

/* A call that was valid on the device that failed need not be so on another. */
static void print_limits(struct printer *printer, const struct entry *entry)
{
    const struct operand *operands = entry->operands;
    const struct operand *list = &operands[entry->call == CALL_clCreateSubBuffer ? 3 : 5];
    uint64_t product = 1;
    bool is_literal = true;
    for (size_t i = 0; i < list->count; i++) {
        product = capped_product(product, list->items[i].number);
        is_literal &= printer->has_fixed_numbers || !list->items[i].formula;
    }
    if (entry->call == CALL_clCreateBuffer && !operands[2].formula)
        print_line(printer, "NEED(max_alloc >= %s);", spell_number(printer, &operands[2]));
    if (entry->call == CALL_clCreateSubBuffer && list->count &&
        (printer->has_fixed_numbers || !list->items[0].formula))
        print_line(printer, "NEED(%" PRIu64 "U %% align == 0);", list->items[0].number);
    if (entry->call == CALL_clEnqueueNDRangeKernel && list->count && is_literal && product > 1)
        print_line(printer, "NEED(kernel_limit(%s) >= %" PRIu64 "U);", spell_place(printer, &operands[1]),
                   product);
    if (entry->call == CALL_clCreateProgramWithBinary && !reloaded_program(entry))
        print_line(printer, "NEED(strstr(device_text(CL_DEVICE_NAME), faulty_device));");
    if ((entry->call == CALL_clBuildProgram || entry->call == CALL_clCompileProgram) &&
        strstr(strbuf_text(printer->globals), "double"))
        print_line(printer, "NEED(has_extension(\"cl_khr_fp64\"));");
}

/* The macro that takes the code of a call which is not judged. */
static const char *macro_for(const struct printer *printer, const struct entry *entry)
{
    const enum symptom symptom = printer->recording->symptom;
    if (entry->code)
        return "REFUSED";
    return entry->flags & ENTRY_MAY_FAIL && (symptom == SYMPTOM_CRASH || symptom == SYMPTOM_HANG) ? "MAY_FAIL"
                                                                                                  : "OK";
}

static void print_creation(struct printer *printer, struct progress *progress, const struct entry *entry,
                           const char *call)
{
    const struct call_row *row = &call_rows[entry->call];
    const struct object_class *class = &object_classes[row->returns];
    const char *name =
        new_name(printer, progress, row->returns,
                 parameter_named(entry->call, "image_format") < MOST_PARAMETERS ? "image" : class->name);
    const bool is_judged = entry->flags & ENTRY_JUDGED;
    const bool has_no_code = row->returns == OBJECT_SVM ||
                             entry->operands[parameter_of_type(entry->call, PARAMETER_ERRCODE)].number;
    const bool follows_judged = is_judged && progress->has_judged;
    if (progress->is_named[entry->made] || has_no_code || row->returns == OBJECT_KERNEL)
        print_line(printer, "%s = %s%s;", declare(printer, progress, class->c_type, name),
                   follows_judged ? "err ? NULL : " : "", call);
    else
        print_line(printer, "%s%s;", follows_judged ? "if (!err) " : "", call);
    printer->names[entry->made] = name;
    if (has_no_code)
        print_line(printer, "err = %s ? CL_SUCCESS : CL_OUT_OF_RESOURCES;", name);
    if (!is_judged && row->returns != OBJECT_ADDRESS)
        print_line(printer, "%s(err);", macro_for(printer, entry));
}

static void print_call(struct printer *printer, struct progress *progress, const struct entry *entry)
{
    const struct call_row *row = &call_rows[entry->call];
    const bool is_judged = entry->flags & ENTRY_JUDGED;
    const char *from_main = name_from_main(printer, progress, entry);
    if (from_main) {
        printer->names[entry->made] = from_main;
        progress->counts[row->returns]++;
        return;
    }
    if (is_judged && check_allows(printer->recording->check, CL_SUCCESS) &&
        printer->recording->check->count == 3)
        print_limits(printer, entry);
    if (printer->recording->symptom == SYMPTOM_HANG &&
        (!(entry->flags & ENTRY_RETURNED) || is_command(entry) || is_call(entry, CALL_clFinish) ||
         is_call(entry, CALL_clWaitForEvents) || is_call(entry, CALL_clBuildProgram)))
        print_line(printer, "WATCH(\"%s\");", row->name);
    const bool is_plain = !is_judged && strcmp(macro_for(printer, entry), "OK") == 0;
    const char *value =
        is_plain && entry->call == CALL_clSetKernelArg ? spell_plain_argument(printer, entry) : NULL;
    if (value) {
        print_argument(printer, TEXT("ARG(%s, %" PRIu64 ", %s);", spell_place(printer, &entry->operands[0]),
                                     entry->operands[1].number, value));
        return;
    }
    const char *call = spell_call(printer, progress, entry);
    if (row->returns == OBJECT_NOTHING)
        print_line(printer, "%s;", call);
    else if (row->returns != OBJECT_CODE)
        print_creation(printer, progress, entry, call);
    else if (is_judged)
        print_line(printer, "err = %s%s;", progress->has_judged ? "err ? err : " : "", call);
    else
        print_line(printer, "%s(%s);", macro_for(printer, entry), call);
    progress->has_judged |= is_judged;
}

static void print_code_check(struct printer *printer, const struct progress *progress,
                             const struct entry *check)
{
    /* Other errors can come only from the call itself. */
    const bool may_be_in_event = check->flags & ENTRY_IN_EVENT || check_allows(check, CL_OUT_OF_RESOURCES) ||
                                 check_allows(check, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    for (const struct entry *entry = printer->recording->entries; may_be_in_event && entry < check; entry++)
        if (entry->flags & ENTRY_JUDGED && entry->event && (!entry->code || check->flags & ENTRY_IN_EVENT) &&
            progress->kept[entry - printer->recording->entries])
            print_line(printer, "err = err ? err : failure_among(&%s, 1);", printer->names[entry->event]);
    const char *holds = "";
    bool allows_refusal = true;
    for (size_t i = 2; i < check->count; i++) {
        const cl_int code = (cl_int)check->operands[i].number;
        const struct shown name = show_code(code);
        holds = TEXT("%s%serr == %s", holds, *holds ? " || " : "",
                     *name.text == 'C' ? name.text : TEXT("%" PRId32, code));
        allows_refusal &= is_resource_error(code);
    }
    if (!(check->flags & ENTRY_NO_REFUSAL))
        print_line(printer,
                   check->count == 3 && !allows_refusal ? "NEED(!is_resource_error(err));%.0s"
                                                        : "NEED(!is_resource_error(err) || %s);",
                   holds);
    print_line(printer, "EXPECT(%s, \"got %%d\", err);", holds);
}

static void print_entry(struct printer *printer, struct progress *progress, const struct entry *entry)
{
    const struct operand *operands = entry->operands;
    const bool checks_data = entry->type == ENTRY_CHECK_BYTES || entry->type == ENTRY_CHECK_RANGE;
    /* A command may fail for lack of resources although every call has succeeded. */
    if (checks_data && progress->event_count && !printer->recording->has_failed_user_event)
        print_line(printer, "OK(failure_among(events, %zu));", progress->event_count);
    switch (entry->type) {
    case ENTRY_CALL:
        print_call(printer, progress, entry);
        break;
    case ENTRY_HOST_MEMORY:
        if (printer->names[entry->made])
            break;
        printer->names[entry->made] = new_name(printer, progress, OBJECT_TYPE_COUNT, "host");
        print_line(printer, "%s = host_memory(%s);",
                   declare(printer, progress, "char *", printer->names[entry->made]),
                   spell_number(printer, operands));
        break;
    case ENTRY_STORE:
        if (progress->has_judged)
            print_line(printer, "if (!err) {");
        print_store(printer, spell_place(printer, operands), &operands->data,
                    spell_number(printer, &(struct operand){operands->size, .formula = operands->formula}));
        if (progress->has_judged)
            print_line(printer, "}");
        break;
    case ENTRY_PAUSE:
        print_line(printer, "usleep(%" PRIu64 ");", operands->number);
        break;
    case ENTRY_NEED:
        if (entry->count > 1)
            print_line(printer, "NEED(%s);",
                       spell_condition(printer, operands->data.bytes, operands + 1, entry->count - 1));
        break;
    case ENTRY_CHECK_THAT:
        print_line(printer, "EXPECT(%s, \"it is not so\");",
                   spell_condition(printer, operands->data.bytes, operands + 1, entry->count - 1));
        break;
    case ENTRY_CHECK_CODES:
        print_code_check(printer, progress, entry);
        break;
    case ENTRY_CHECK_BYTES:
        print_bytes_check(printer, entry);
        break;
    case ENTRY_CHECK_RANGE:
        print_range_check(printer, entry);
        break;
    default:
        break;
    }
}

/* The end of the calls that were made at the same moment as the entry, with what was prepared for them. */
static size_t end_of_meeting(const struct recording *recording, size_t first)
{
    size_t end = first + 1;
    for (size_t i = end; recording->entries[first].type == ENTRY_CALL && i < recording->count; i++) {
        if (recording->entries[i].flags & ENTRY_JOINS)
            end = i + 1;
        else if (recording->entries[i].type == ENTRY_CALL)
            break;
    }
    return end;
}

/* Prints a function that makes the call, and returns its name. */
static const char *print_thread(struct printer *printer, struct progress *progress, const struct entry *entry)
{
    const struct strbuf body = printer->body;
    const char *name = TEXT("thread%zu", ++progress->thread_count);
    printer->body = (struct strbuf){0};
    print_call(printer, progress, entry);
    strbuf_printf(&progress->threads, "\nstatic void %s(void)\n{\n%s}\n", name, strbuf_text(&printer->body));
    strbuf_release(&printer->body);
    printer->body = body;
    return name;
}

static size_t count_calls(const struct printer *printer, const struct progress *progress, size_t first,
                          size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        count += progress->kept[i] && printer->recording->entries[i].type == ENTRY_CALL;
    return count;
}

static void print_entries(struct printer *printer, struct progress *progress, size_t first, size_t end)
{
    const struct entry *entries = printer->recording->entries;
    for (size_t next; first < end; first = next) {
        next = end_of_meeting(printer->recording, first);
        const bool is_meeting = count_calls(printer, progress, first, next) > 1;
        for (size_t i = first; i < next; i++)
            if (progress->kept[i] && !(is_meeting && entries[i].type == ENTRY_CALL))
                print_entry(printer, progress, &entries[i]);
        const char *threads = "";
        for (size_t i = first; is_meeting && i < next; i++)
            if (progress->kept[i] && entries[i].type == ENTRY_CALL)
                threads = TEXT("%s%s%s", threads, *threads ? ", " : "",
                               print_thread(printer, progress, &entries[i]));
        if (is_meeting)
            print_line(printer, "TOGETHER(%s);", threads);
    }
}

/* Host memory is never given back, so it is taken once, before the loop. */
static void print_loop(struct printer *printer, struct progress *progress, const struct loop *loop)
{
    for (size_t i = loop->first; i < loop->end; i++)
        if (progress->kept[i] && printer->recording->entries[i].type == ENTRY_HOST_MEMORY)
            print_entry(printer, progress, &printer->recording->entries[i]);
    print_line(printer, "for (uint64_t round = 0; round < %" PRIu64 "U; round++) {", loop->times);
    const size_t start = printer->body.length;
    print_entries(printer, progress, loop->first, loop->end);
    char *rest = arena_strdup(&printer->arena, printer->body.data + start);
    strbuf_truncate(&printer->body, start);
    for (const char *line = strsep(&rest, "\n"); rest; line = strsep(&rest, "\n"))
        strbuf_printf(&printer->body, "    %s\n", line);
    print_line(printer, "}");
}

static void note_names(struct progress *progress, const struct operand *operands,
                       size_t count) /* NOLINT(misc-no-recursion) */
{
    for (size_t i = 0; i < count; i++) {
        progress->is_named[operands[i].node] = progress->is_named[operands[i].formula_node] = true;
        note_names(progress, operands[i].items, operands[i].count);
    }
}

/* Looks at all the entries before the first is printed. */
static void prepare(struct printer *printer, struct progress *progress)
{
    const struct recording *recording = printer->recording;
    uint32_t version = 0;
    for (const struct entry *entry = recording->entries; entry < recording->entries + recording->count;
         entry++) {
        if (!progress->kept[entry - recording->entries])
            continue;
        printer->has_fixed_numbers |= entry->type == ENTRY_FIX_NUMBERS ||
                                      (entry->type >= ENTRY_CHECK_BYTES && entry->type != ENTRY_CHECK_THAT);
        note_names(progress, entry->operands, entry->count);
        progress->has_threads |= (entry->flags & ENTRY_JOINS) != 0;
        progress->is_released[entry->operands[0].node] |= is_call(entry, CALL_clReleaseEvent);
        if (entry->type == ENTRY_NEED && entry->count == 1)
            print_need(printer, entry->operands->data.bytes);
        if (entry->type == ENTRY_CALL)
            version = (uint32_t)max_u64(version, call_rows[entry->call].since);
    }
    if (version > 110)
        print_need(printer, TEXT("version() >= %" PRIu32, version));
}

bool print_recording(const struct recording *recording, const bool *kept, struct strbuf *code,
                     struct strbuf *data_file)
{
    struct printer printer = {recording, .globals = code, .data_file = data_file};
    struct progress progress = {kept, .is_released =
                                          arena_alloc(&printer.arena, recording->node_count, sizeof(bool))};
    progress.is_named = arena_alloc(&printer.arena, recording->node_count, sizeof(bool));
    printer.names = arena_alloc(&printer.arena, recording->node_count, sizeof *printer.names);
    printer.names[NODE_PLATFORM] = "platform_of(device)";
    printer.names[NODE_DEVICE] = "device";
    prepare(&printer, &progress);
    print_entries(&printer, &progress, 0, recording->loop.first);
    if (recording->loop.times)
        print_loop(&printer, &progress, &recording->loop);
    print_entries(&printer, &progress, recording->loop.end, recording->count);
    if (!recording->check && recording->symptom != SYMPTOM_CRASH && recording->symptom != SYMPTOM_HANG)
        print_line(
            &printer,
            "END(2, \"these were the test's calls: compare what they did with the comment at the top\");");

    if (progress.event_count && progress.has_threads)
        strbuf_printf(&progress.variables, "static cl_event events[%zu];\n", progress.event_count);
    if (progress.has_threads)
        strbuf_printf(code, "\n%s%s", strbuf_text(&progress.variables), strbuf_text(&progress.threads));
    strbuf_add(code, "\nstatic void reproduce(void)\n{\n");
    if (progress.event_count && !progress.has_threads)
        strbuf_printf(code, "    cl_event events[%zu] = {0};\n", progress.event_count);
    strbuf_printf(code, "%s}\n", strbuf_text(&printer.body));
    strbuf_release(&printer.body);
    strbuf_release(&progress.variables);
    strbuf_release(&progress.threads);
    arena_release(&printer.arena);
    return !printer.lacks_data;
}
