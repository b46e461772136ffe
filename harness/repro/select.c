#include "repro/select.h"

#include <string.h>

enum {
    MOST_KERNEL_ARGUMENTS = 4096
};

struct range {
    uint64_t first;
    uint64_t end;
};

struct node {
    size_t maker;    /* its entry */
    uint32_t root;   /* the node whose memory it is a part of; itself for most */
    uint64_t origin; /* within the root */
    bool is_tiled;   /* its bytes lie anywhere in the root, as those of an image do */
    bool is_shared;  /* the host may look at this root with no call */
    bool is_used;
    bool is_subject;     /* the check is about its state */
    bool is_lent;        /* host memory that a call other than a query was given, and may use later */
    bool is_looked_at;   /* host memory that a later entry names, before a store replaces all of it */
    struct range wanted; /* of a root: the bytes whose contents still matter */
    size_t *arguments;   /* of a kernel: the entries that set them, or 0 */
    size_t argument_count;
};

struct selection {
    const struct recording *recording;
    bool *kept;
    struct node *nodes;
    struct node *kernels; /* by entry: the kernel as it was launched */
    bool keeps_order;     /* commands may run in another order than they were made, so all are kept */
    bool has_grown;
    struct arena arena;
};

static const struct operand *named(const struct entry *entry, const char *name)
{
    return &entry->operands[parameter_named(entry->call, name)];
}

static bool is_same_value(const struct operand *a, const struct operand *b) /* NOLINT(misc-no-recursion) */
{
    return a->number == b->number && a->node == b->node && !a->size && !b->size && a->count == b->count &&
           a->count <= 1 && (!a->count || is_same_value(a->items, b->items)) &&
           a->data.size == b->data.size &&
           (!a->data.size ||
            (a->data.bytes && b->data.bytes && memcmp(a->data.bytes, b->data.bytes, a->data.size) == 0));
}

static void note_argument(struct selection *selection, size_t index)
{
    const struct operand *operands = selection->recording->entries[index].operands;
    struct node *kernel = &selection->nodes[operands[0].node];
    const size_t which = min_u64(operands[1].number, MOST_KERNEL_ARGUMENTS);
    const size_t earlier = which < kernel->argument_count ? kernel->arguments[which] : 0;
    const struct operand *before = selection->recording->entries[earlier].operands;
    if (earlier && is_same_value(&before[2], &operands[2]) && is_same_value(&before[3], &operands[3]))
        return;
    size_t *arguments =
        arena_alloc(&selection->arena, max_u64(kernel->argument_count, which + 1), sizeof *arguments);
    for (size_t i = 0; i < kernel->argument_count; i++)
        arguments[i] = kernel->arguments[i];
    arguments[which] = index;
    kernel->arguments = arguments;
    kernel->argument_count = max_u64(kernel->argument_count, which + 1);
}

static void place_node(struct selection *selection, const struct entry *entry)
{
    struct node *node = &selection->nodes[entry->made];
    const struct operand *description = named(entry, "image_desc");
    const struct operand *region = named(entry, "buffer_create_info");
    struct operand whole = {0};
    if (named(entry, "flags")->number & CL_MEM_USE_HOST_PTR && named(entry, "host_ptr")->node)
        whole = *named(entry, "host_ptr");
    else if (region->count)
        whole = (struct operand){region->items[0].number, .node = entry->operands[0].node};
    else if (description->count)
        whole.node = description->items[description->count - 1].node;
    else if (call_rows[entry->call].returns == OBJECT_MAPPING)
        whole = (struct operand){named(entry, "offset")->number, .node = entry->operands[1].node};
    const struct node *parent = &selection->nodes[whole.node];
    node->root = whole.node ? parent->root : entry->made;
    node->origin = parent->origin + whole.number;
    node->is_tiled = parent->is_tiled || named(entry, "image_format")->items;
    selection->nodes[node->root].is_shared |= whole.node && named(entry, "host_ptr")->node;
}

static bool upsets_order(const struct entry *entry, uint32_t *queue)
{
    if (is_command(entry) && !*queue)
        *queue = entry->operands[0].node;
    const bool is_out_of_order =
        name_starts(entry, "clCreateCommandQueue") &&
        (entry->operands[2].items || entry->operands[2].number & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    return (is_command(entry) && *queue != entry->operands[0].node) || is_out_of_order ||
           is_call(entry, CALL_clCreateUserEvent) || is_call(entry, CALL_clSVMAlloc) ||
           is_call(entry, CALL_clCloneKernel) ||
           entry->operands[parameter_of_type(entry->call, PARAMETER_CALLBACK)].number;
}

static void note_entries(struct selection *selection)
{
    uint32_t queue = NODE_NONE;
    for (size_t i = 0; i < selection->recording->count; i++) {
        const struct entry *entry = &selection->recording->entries[i];
        for (size_t made = 0; made < entry_made_count(entry); made++)
            selection->nodes[entry->made + made] = (struct node){i, .root = entry->made};
        selection->nodes[entry->event].maker = entry->event ? i : 0;
        if (entry->type != ENTRY_CALL)
            continue;
        if (entry->made)
            place_node(selection, entry);
        if (name_starts(entry, "clSetKernelArg") && !entry->code)
            note_argument(selection, i);
        if (entry->call == CALL_clEnqueueNDRangeKernel)
            selection->kernels[i] = selection->nodes[entry->operands[1].node];
        selection->keeps_order |= upsets_order(entry, &queue);
    }
}

static void keep(struct selection *selection, size_t index)
{
    selection->has_grown |= !selection->kept[index];
    selection->kept[index] = true;
}

static void use(struct selection *selection, const struct operand *operands,
                size_t count) /* NOLINT(misc-no-recursion) */
{
    for (const struct operand *operand = operands; operand < operands + count; operand++) {
        const uint32_t nodes[] = {operand->node, operand->formula_node};
        for (size_t i = 0; i < COUNT_OF(nodes); i++) {
            selection->nodes[nodes[i]].is_used = nodes[i] != NODE_NONE;
            if (nodes[i] >= FIRST_NODE)
                keep(selection, selection->nodes[nodes[i]].maker);
        }
        if (operand->items)
            use(selection, operand->items, operand->count);
    }
}

/* Some bytes of a root. */
struct access {
    struct node *root; /* NULL for none */
    struct range range;
    bool is_exact; /* all of them, in order */
};

static struct access access_to(const struct selection *selection, uint32_t node, uint64_t offset,
                               uint64_t size, bool is_exact)
{
    const struct node *part = &selection->nodes[node];
    const uint64_t first = capped_sum(part->origin, offset);
    struct access access = {
        node ? &selection->nodes[part->root] : NULL, {first, capped_sum(first, size)}, is_exact};
    if (part->is_tiled)
        access = (struct access){access.root, {0, UINT64_MAX}, false};
    return access;
}

/* What a call or a store reads, or what it writes. No call has more than one of each that can matter. */
static struct access access_of(const struct selection *selection, const struct entry *entry, bool writes)
{
    const struct operand *operands = entry->operands;
    if (entry->type != ENTRY_CALL)
        return writes && entry->type == ENTRY_STORE
                   ? access_to(selection, operands->node, operands->number, operands->size, true)
                   : (struct access){0};
    const bool is_linear = parameter_named(entry->call, "size") < MOST_PARAMETERS;
    if (writes && named(entry, "host_ptr")->node && named(entry, "flags")->number & CL_MEM_COPY_HOST_PTR)
        return access_to(selection, entry->made, 0, named(entry, "host_ptr")->size, is_linear);
    for (size_t i = 0; i < entry->count && call_rows[entry->call].returns != OBJECT_MAPPING; i++) {
        const struct call_parameter *parameter = &call_rows[entry->call].parameters[i];
        const uint64_t offset =
            named(entry, "offset")->number + named(entry, writes ? "dst_offset" : "src_offset")->number;
        if (writes ? parameter->is_written : parameter->is_read)
            return access_to(selection, operands[i].node, offset,
                             is_linear ? named(entry, "size")->number : UINT64_MAX, is_linear);
        const bool is_input = parameter->type == PARAMETER_INPUT || parameter->type == PARAMETER_HOST_PTR;
        if (operands[i].node && (writes ? parameter->type == PARAMETER_OUTPUT : is_input))
            return access_to(selection, operands[i].node, operands[i].number, operands[i].size, is_linear);
    }
    return (struct access){0};
}

static void want(struct access access)
{
    struct range *wanted = access.root ? &access.root->wanted : NULL;
    if (wanted && wanted->first >= wanted->end)
        *wanted = access.range;
    else if (wanted)
        *wanted = (struct range){min_u64(wanted->first, access.range.first),
                                 max_u64(wanted->end, access.range.end)};
}

/* Keeps an entry that writes wanted bytes, and then wants those that it takes them from. */
static void follow_data(struct selection *selection, size_t index)
{
    const struct entry *entry = &selection->recording->entries[index];
    const struct access written = access_of(selection, entry, true);
    if (!written.root || entry->code)
        return;
    struct range *wanted = &written.root->wanted;
    const struct range both = {max_u64(wanted->first, written.range.first),
                               min_u64(wanted->end, written.range.end)};
    if (both.first >= both.end)
        return;
    keep(selection, index);
    if (written.is_exact && both.first == wanted->first)
        wanted->first = both.end;
    else if (written.is_exact && both.end == wanted->end)
        wanted->end = both.first;
    struct access read = access_of(selection, entry, false);
    if (read.is_exact && written.is_exact)
        read.range = (struct range){read.range.first + both.first - written.range.first,
                                    read.range.first + both.end - written.range.first};
    want(read);
}

static struct access argument_memory(const struct selection *selection, size_t setter)
{
    const struct operand *value = &selection->recording->entries[setter].operands[3];
    return access_to(selection, setter && value->count ? value->items[0].node : NODE_NONE, 0, UINT64_MAX,
                     false);
}

/* A kernel may write any of its buffers, and any that holds junk may send it astray. */
static void follow_launch(struct selection *selection, size_t index)
{
    const struct node *kernel = &selection->kernels[index];
    for (size_t i = 0; i < kernel->argument_count && !selection->recording->entries[index].code; i++) {
        const struct node *root = argument_memory(selection, kernel->arguments[i]).root;
        if (root && root->wanted.first < root->wanted.end)
            keep(selection, index);
    }
    for (size_t i = 0; i < kernel->argument_count && selection->kept[index]; i++) {
        if (kernel->arguments[i])
            keep(selection, kernel->arguments[i]);
        want(argument_memory(selection, kernel->arguments[i]));
    }
}

/* Values that a call takes by address, such as a fill's pattern or a program's binary. */
static void want_values(struct selection *selection, const struct entry *entry)
{
    for (size_t i = 0; i < entry->count; i++) {
        const struct operand *operand = &entry->operands[i];
        const enum parameter_type type = call_rows[entry->call].parameters[i].type;
        if (type == PARAMETER_VALUE || (type == PARAMETER_INPUT && !is_command(entry)))
            want(access_to(selection, operand->node, operand->number, operand->size, false));
        for (size_t k = 0; type == PARAMETER_POINTERS && k < operand->count; k++)
            want(access_to(selection, operand->items[k].node, operand->items[k].number,
                           operand->items[k].size, false));
    }
}

static bool prepares_object(const struct entry *entry)
{
    return name_starts(entry, "clRetain") || name_starts(entry, "clBuild") ||
           name_starts(entry, "clCompile") || name_starts(entry, "clSetProgram") ||
           is_call(entry, CALL_clSetKernelExecInfo);
}

static bool gives_wanted_pitch(const struct selection *selection, const struct entry *entry)
{
    const struct operand *pitches[] = {named(entry, "image_row_pitch"), named(entry, "image_slice_pitch")};
    for (size_t i = 0; i < COUNT_OF(pitches) && is_call(entry, CALL_clEnqueueMapImage); i++) {
        const struct access pitch =
            access_to(selection, pitches[i]->node, pitches[i]->number, pitches[i]->size, true);
        if (pitch.root && pitch.range.first < pitch.root->wanted.end &&
            pitch.root->wanted.first < pitch.range.end)
            return true;
    }
    return false;
}

static void follow_call(struct selection *selection, size_t index)
{
    const struct entry *entry = &selection->recording->entries[index];
    const bool maps = call_rows[entry->call].returns == OBJECT_MAPPING;
    const struct node *object = &selection->nodes[entry->operands[maps].node];
    const bool changes_state = !entry->code && !is_query(entry) && (maps || !is_command(entry));
    if (changes_state && (object->is_subject || (object->is_used && prepares_object(entry))))
        keep(selection, index);
    if (selection->keeps_order && !is_query(entry) && !name_starts(entry, "clRelease") &&
        (!entry->made || maps || is_call(entry, CALL_clCreateUserEvent)))
        keep(selection, index);
    if (gives_wanted_pitch(selection, entry))
        keep(selection, index);
    if (entry->call == CALL_clEnqueueNDRangeKernel)
        follow_launch(selection, index);
    if (selection->kept[index])
        want_values(selection, entry);

    /* What a query answers, or whether a call is invalid, depends on all that was done to its objects. */
    const struct entry *check = selection->recording->check;
    const bool should_fail = entry->flags & ENTRY_JUDGED && !check_allows(check, CL_SUCCESS);
    const struct access answer = is_query(entry) ? access_of(selection, entry, true) : (struct access){0};
    const bool is_answer = answer.root && check && answer.root == &selection->nodes[check->operands[0].node];
    for (size_t i = is_command(entry); (should_fail || is_answer) && i < entry->count; i++) {
        const struct call_parameter *parameter = &call_rows[entry->call].parameters[i];
        const bool is_container = parameter->object == OBJECT_CONTEXT || parameter->object == OBJECT_QUEUE;
        if (parameter->type != PARAMETER_OBJECT || entry->operands[i].node < FIRST_NODE ||
            (is_container && !is_answer))
            continue;
        selection->nodes[entry->operands[i].node].is_subject = true;
        selection->has_grown |= parameter->object == OBJECT_EVENT && !selection->keeps_order;
        selection->keeps_order |= parameter->object == OBJECT_EVENT;
    }
}

/* What follows a map of an image is the need for its pitches, which goes with that map. */
static bool is_need_of_map(const struct recording *recording, size_t index, size_t *map)
{
    *map = index;
    while (*map > 0 && recording->entries[*map].type == ENTRY_NEED)
        --*map;
    return *map < index && is_call(&recording->entries[*map], CALL_clEnqueueMapImage);
}

static void look_back(struct selection *selection)
{
    const struct recording *recording = selection->recording;
    for (size_t node = 0; node < recording->node_count; node++)
        selection->nodes[node].wanted = (struct range){0};
    for (size_t i = recording->count; i-- > 0;) {
        const struct entry *entry = &recording->entries[i];
        follow_data(selection, i);
        if (entry->type == ENTRY_CALL)
            follow_call(selection, i);
        if (selection->keeps_order && (entry->type == ENTRY_STORE || entry->type == ENTRY_PAUSE))
            keep(selection, i);
        size_t map = 0;
        if (is_need_of_map(recording, i, &map) && selection->kept[map])
            keep(selection, i);
        const bool looks_at_memory = (entry->type == ENTRY_NEED && selection->kept[i]) ||
                                     (entry == recording->check && entry->type != ENTRY_CHECK_CODES);
        for (const struct operand *place = entry->operands;
             looks_at_memory && place < entry->operands + entry->count; place++)
            want(access_to(selection, place->node, place->number, place->size, true));
        if (selection->kept[i])
            use(selection, entry->operands, entry->count);
    }
}

static bool blocks(const struct entry *entry)
{
    return entry->operands[parameter_of_type(entry->call, PARAMETER_BLOCKING)].number;
}

/* Whether all earlier commands of the one queue have ended when it returns. */
static bool drains(const struct entry *entry)
{
    return !entry->code && entry->flags & ENTRY_RETURNED &&
           (is_call(entry, CALL_clFinish) ||
            (is_command(entry) && blocks(entry) && call_rows[entry->call].parameters[1].is_read));
}

/* Whether the command may still touch the host's memory after its call has returned. */
static bool lingers(const struct selection *selection, size_t index)
{
    const struct entry *entry = &selection->recording->entries[index];
    if (parameter_of_type(entry->call, PARAMETER_BLOCKING) < MOST_PARAMETERS && !blocks(entry))
        return true;
    bool is_shared = false;
    for (size_t i = 1; i < entry->count; i++)
        is_shared |= selection->nodes[selection->nodes[entry->operands[i].node].root].is_shared;
    for (size_t i = 0; i < selection->kernels[index].argument_count; i++) {
        const struct node *root = argument_memory(selection, selection->kernels[index].arguments[i]).root;
        is_shared |= root && root->is_shared;
    }
    return is_shared && !drains(entry);
}

/* What is mapped is unmapped, memory is given back, and the host waits for what it waited for. */
static void look_ahead(struct selection *selection)
{
    bool must_wait = false;
    for (size_t i = 0; i < selection->recording->count; i++) {
        const struct entry *entry = &selection->recording->entries[i];
        const bool unmaps = is_call(entry, CALL_clEnqueueUnmapMemObject);
        const uint32_t ended = entry->operands[unmaps ? 2 : 0].node;
        if ((unmaps || is_call(entry, CALL_clReleaseMemObject) || is_call(entry, CALL_clSVMFree)) &&
            !entry->code && ended >= FIRST_NODE && selection->kept[selection->nodes[ended].maker])
            keep(selection, i);
        if (must_wait &&
            (drains(entry) || is_call(entry, CALL_clWaitForEvents) || (is_command(entry) && blocks(entry))))
            keep(selection, i);
        must_wait = (must_wait && !drains(entry)) ||
                    (selection->kept[i] && is_command(entry) && lingers(selection, i));
    }
}

static bool has_died(const struct recording *recording)
{
    return recording->symptom == SYMPTOM_CRASH || recording->symptom == SYMPTOM_HANG;
}

bool recording_can_be_judged(const struct recording *recording)
{
    if (recording->loop.times)
        return false;
    return has_died(recording) || (recording->check && recording->check->type != ENTRY_CHECK_THAT);
}

/* A crash or a hang comes from the last call, or from a command that had not been seen to end. */
static void keep_suspects(struct selection *selection)
{
    const struct recording *recording = selection->recording;
    bool may_be_running = has_died(recording);
    for (size_t i = recording->count; i-- > 0;) {
        const struct entry *entry = &recording->entries[i];
        size_t map = 0;
        may_be_running &= !drains(entry);
        selection->kept[i] |= entry->flags & ENTRY_JUDGED ||
                              (entry->type >= ENTRY_NEED && !is_need_of_map(recording, i, &map)) ||
                              (entry->type == ENTRY_CALL && !(entry->flags & ENTRY_RETURNED)) ||
                              (may_be_running && is_command(entry));
        selection->kept[i] &= entry->type < ENTRY_CHECK_CODES || entry == recording->check;
    }
}

static void note_use(struct selection *selection, const struct operand *operands, size_t count,
                     bool lends) /* NOLINT(misc-no-recursion) */
{
    for (size_t i = 0; i < count; i++) {
        const struct operand *operand = &operands[i];
        struct node *node = &selection->nodes[operand->node];
        node->is_used = node->is_looked_at = true;
        node->is_lent |= lends;
        note_use(selection, operand->items, operand->count, lends);
    }
}

/* Drops the stores that nothing can see, such as the poison for a query that was dropped, and then the host
 * memory that nothing names. */
static void drop_dead_stores(struct selection *selection)
{
    const struct recording *recording = selection->recording;
    for (size_t i = 0; i < recording->count; i++) {
        const struct entry *entry = &recording->entries[i];
        if (selection->kept[i] && entry->type == ENTRY_CALL && !is_query(entry))
            note_use(selection, entry->operands, entry->count, true);
    }
    for (size_t node = 0; node < recording->node_count; node++)
        selection->nodes[node].is_used = selection->nodes[node].is_looked_at = false;
    for (size_t i = recording->count; i-- > 0;) {
        const struct entry *entry = &recording->entries[i];
        struct node *node = &selection->nodes[entry->operands->node];
        const struct entry *maker = &recording->entries[node->maker];
        const bool is_plain_store =
            entry->type == ENTRY_STORE && maker->type == ENTRY_HOST_MEMORY && !node->is_lent;
        if (is_plain_store)
            selection->kept[i] &= node->is_looked_at;
        else if (entry->type == ENTRY_HOST_MEMORY)
            selection->kept[i] &= selection->nodes[entry->made].is_used;
        if (selection->kept[i])
            note_use(selection, entry->operands, entry->count, false);
        if (is_plain_store && entry->operands->size == maker->operands->number)
            node->is_looked_at = false;
    }
}

void select_entries(const struct recording *recording, bool *kept)
{
    struct selection selection = {recording, kept, .has_grown = true};
    selection.nodes = arena_alloc(&selection.arena, recording->node_count, sizeof *selection.nodes);
    selection.kernels = arena_alloc(&selection.arena, recording->count, sizeof *selection.kernels);
    note_entries(&selection);
    keep_suspects(&selection);
    while (selection.has_grown) {
        selection.has_grown = false;
        look_back(&selection);
        look_ahead(&selection);
    }
    drop_dead_stores(&selection);
    arena_release(&selection.arena);
}
