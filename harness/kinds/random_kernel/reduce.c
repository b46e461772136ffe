#include "kinds/random_kernel/reduce.h"

#include "base/random.h"
#include "kinds/random_kernel/cause.h"
#include "kinds/random_kernel/edits.h"
#include "kinds/random_kernel/loaded_program.h"

#include <string.h>

enum {
    MOST_CANDIDATES = 400,
    MOST_KEPT_OPERANDS = 3, /* that are tried in the place of one expression */
    MOST_ATTEMPTS = UINT8_MAX
};

struct reducer {
    size_t known_cause; /* the next to test */
    bool testing_cause;
    size_t pass;
    uint32_t step;    /* within a pass over the range */
    uint32_t chunk;   /* how many nodes the next candidate edits */
    uint32_t offered; /* and the last one did */
    uint32_t last_id; /* of the last of those */
    uint32_t ids;
    uint8_t *attempts; /* by id: the edits of this pass that the node has had */
    uint64_t seen[MOST_CANDIDATES];
    size_t seen_count;
};

/* One call of reduce_next(). */
struct search {
    struct reducer *reducer;
    struct shrink *shrink;
    const struct recipe *recipe;
    const struct loaded_program *smallest;
    struct strbuf edits;
};

static void restart(struct search *search)
{
    strbuf_truncate(&search->edits, 0);
    strbuf_add(&search->edits, search->smallest->edits);
}

static void add_edit(struct search *search, char action, uint32_t id, uint64_t value)
{
    strbuf_printf(&search->edits, action == 'd' ? "%s%c%" PRIu32 : "%s%c%" PRIu32 "=%" PRIu64,
                  search->edits.length ? "," : "", action, id, value);
}

static uint64_t fingerprint(const struct loaded_program *loaded)
{
    const struct ast_program *program = loaded->program;
    const uint64_t hash = hash_bytes(hash_text(0, loaded->source), &program->range, sizeof program->range);
    return hash_bytes(hash, program->arguments, program->launches * sizeof program->arguments[0]);
}

/* The search's edits in their short form, or NULL where the program is invalid or was tried before. */
static const char *check(const struct search *search, bool offer)
{
    struct reducer *reducer = search->reducer;
    struct loaded_program candidate;
    const char *edits = NULL;
    if (!load_program(&candidate, search->recipe, strbuf_text(&search->edits))) {
        const uint64_t hash = fingerprint(&candidate);
        bool is_new = hash != fingerprint(search->smallest);
        for (size_t i = 0; i < reducer->seen_count && offer; i++)
            is_new &= reducer->seen[i] != hash;
        edits = !offer ? "" : is_new ? arena_strdup(search->shrink->arena, candidate.edits) : NULL;
        if (offer && is_new)
            reducer->seen[reducer->seen_count++] = hash;
    }
    loaded_program_release(&candidate);
    return edits;
}

/* Passes over the range. Each adds the edits of one step, or returns false past its last. */

static void flatten(struct search *search)
{
    const struct ast_range *range = &search->smallest->program->range;
    for (uint32_t d = 0; d < 3; d++)
        add_edit(search, 's', d, d == 0 ? ast_volume(range->local) : 1);
}

static bool one_launch(struct search *search, uint32_t step)
{
    add_edit(search, 'l', 0, step);
    return search->smallest->program->launches > 1 && step < AST_MOST_LAUNCHES;
}

static bool plain_range(struct search *search, uint32_t step)
{
    if (step == 0 || step == 1)
        flatten(search);
    for (uint32_t d = 0; d < 3; d++) {
        if (step == 0 || step == 2)
            add_edit(search, 'g', d, 1);
        if (step == 0 || step == 3)
            add_edit(search, 'o', d, 0);
    }
    return step < 4;
}

/* A group that becomes thin might meet another defect. */
static bool smaller_group(struct search *search, uint32_t step)
{
    static const uint8_t sizes[] = {1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 64};
    const uint32_t *local = search->smallest->program->range.local;
    const uint32_t d = 2 - step / COUNT_OF(sizes);
    const uint32_t size = sizes[step % COUNT_OF(sizes)];
    if (d > 2)
        return false;
    if (size < local[d] && (d > 0 || size > 1 || ast_volume(local) == local[0]))
        add_edit(search, 's', d, size);
    return true;
}

/* Passes over the nodes. Each adds a node's edit number `attempt`, or returns false where it has no more. */

static bool delete_statement(struct search *search, uint32_t index, uint32_t attempt)
{
    const struct ast *node = search->smallest->program->nodes[index];
    if (attempt > 0 || !ast_is_statement(node) || node->kind == AST_DECLARE)
        return false;
    add_edit(search, 'd', node->id, 0);
    return true;
}

static bool unwrap_statement(struct search *search, uint32_t index, uint32_t attempt)
{
    const struct ast *node = search->smallest->program->nodes[index];
    if (node->kind == AST_SWITCH) {
        const struct ast *label = node->kids[1];
        for (uint32_t i = 0; label && i < attempt; i++)
            label = label->next;
        if (label)
            add_edit(search, 'k', node->id, label->id);
        return label != NULL;
    }
    const bool wraps = node->kind == AST_IF || node->kind == AST_LOOP || node->kind == AST_CALL;
    if (!wraps || attempt > (node->kids[2] != NULL))
        return false;
    add_edit(search, 'u', node->id, 1 + attempt);
    return true;
}

/* The value that it first had changes least about what the program does. */
static bool use_constant(struct search *search, uint32_t index, uint32_t attempt)
{
    const struct ast *node = search->smallest->program->nodes[index];
    const bool is_argument = node->kind == AST_VARIABLE && node->variable->global != GLOBAL_NONE;
    if (attempt > 0 || !node->type || node->type->shape != SHAPE_VALUE || node->is_place ||
        node->kind == AST_CONSTANT || is_argument)
        return false;
    add_edit(search, 'v', node->id, node->reached ? node->first_value : 0);
    return true;
}

/* Leaves come first, since they take most away. */
static bool keep_operand(struct search *search, uint32_t index, uint32_t attempt)
{
    struct ast *const *nodes = search->smallest->program->nodes;
    const struct ast *node = nodes[index];
    uint32_t found = 0;
    for (int leaves = 1; leaves >= 0 && node->type && attempt < MOST_KEPT_OPERANDS; leaves--) {
        for (uint32_t i = index + 1; i < node->end; i++) {
            const struct ast *kid = nodes[i];
            const bool is_leaf = kid->kind == AST_VARIABLE || kid->kind == AST_QUERY;
            const bool is_smaller = kid->type == node->type || node->end - index > kid->end - i + 1;
            if (is_leaf == leaves && kid->id && kid->kind != AST_CONSTANT && is_smaller &&
                edits_can_keep(node, kid) && found++ == attempt) {
                add_edit(search, 'k', node->id, kid->id);
                return true;
            }
        }
    }
    return false;
}

static bool inline_variable(struct search *search, uint32_t index, uint32_t attempt)
{
    const struct ast *node = search->smallest->program->nodes[index];
    if (attempt > 0 || !edits_can_inline(node))
        return false;
    add_edit(search, 'u', node->id, 0);
    return true;
}

static const struct pass {
    bool (*edit_range)(struct search *search, uint32_t step);
    bool (*edit_node)(struct search *search, uint32_t index, uint32_t attempt);
    uint32_t first_chunk;
    bool outline_is_known; /* from here on, the constructs that are left seldom change */
} passes[] = {
    {.edit_range = one_launch},
    {.edit_range = plain_range},
    {.edit_node = delete_statement, .first_chunk = 8},
    {.edit_node = unwrap_statement, .first_chunk = 1},
    {.edit_node = use_constant, .first_chunk = 2, .outline_is_known = true},
    {.edit_node = delete_statement, .first_chunk = 1, .outline_is_known = true},
    {.edit_node = unwrap_statement, .first_chunk = 1, .outline_is_known = true},
    {.edit_range = smaller_group, .outline_is_known = true},
    {.edit_node = keep_operand, .first_chunk = 2, .outline_is_known = true},
    {.edit_node = delete_statement, .first_chunk = 1, .outline_is_known = true},
    {.edit_node = inline_variable, .first_chunk = 16, .outline_is_known = true},
};

static const char *next_of_range(struct search *search, const struct pass *pass)
{
    for (restart(search); pass->edit_range(search, search->reducer->step++); restart(search)) {
        const char *edits = check(search, true);
        if (edits)
            return edits;
    }
    return NULL;
}

/* Adds edits for up to a chunk of nodes, none of them within another, and leaves out the invalid ones. */
static void gather_chunk(struct search *search, const struct pass *pass)
{
    struct reducer *reducer = search->reducer;
    const struct ast_program *program = search->smallest->program;
    restart(search);
    reducer->offered = 0;
    for (uint32_t i = 0; i < program->node_count && reducer->offered < reducer->chunk;) {
        const struct ast *node = program->nodes[i];
        uint8_t *attempts = &reducer->attempts[node->id];
        const size_t length = search->edits.length;
        if (!node->id || *attempts == MOST_ATTEMPTS || !pass->edit_node(search, i, *attempts)) {
            i++;
        } else if (check(search, false)) {
            reducer->offered++;
            reducer->last_id = node->id;
            i = node->end;
        } else {
            strbuf_truncate(&search->edits, length);
            if (reducer->offered)
                i++;
            else
                ++*attempts;
        }
    }
}

static void learn(struct reducer *reducer, bool still_fails)
{
    if (still_fails)
        reducer->chunk = 2 * reducer->offered;
    else if (reducer->offered > 1)
        reducer->chunk = reducer->offered / 2;
    else
        reducer->attempts[reducer->last_id]++;
    reducer->offered = 0;
}

static const char *next_of_nodes(struct search *search, const struct pass *pass)
{
    for (gather_chunk(search, pass); search->reducer->offered; gather_chunk(search, pass)) {
        const char *edits = check(search, true);
        if (edits)
            return edits;
        learn(search->reducer, false);
    }
    return NULL;
}

/* The program without the construct on which a known cause hinges. */
static const char *without_cause(struct search *search, const char *cause)
{
    const struct ast_program *program = search->smallest->program;
    if (!cause_is_possible(cause, program))
        return NULL;
    restart(search);
    if (strcmp(cause, THIN_GROUP) == 0)
        flatten(search);
    for (uint32_t i = 0; i < program->node_count; i++)
        if (program->nodes[i]->id && cause_hinges_on(cause, program->nodes[i]) &&
            !delete_statement(search, i, 0))
            use_constant(search, i, 0);
    return check(search, true);
}

static const char *known_cause_of(const struct search *search)
{
    struct strbuf cause = {0};
    const char *known = NULL;
    cause_write(&cause, search->smallest->program);
    for (size_t i = 0; i < search->shrink->known_count; i++)
        if (strcmp(search->shrink->known_causes[i], strbuf_text(&cause)) == 0)
            known = search->shrink->known_causes[i];
    strbuf_release(&cause);
    return known;
}

static const char *next_candidate(struct search *search)
{
    struct reducer *reducer = search->reducer;
    struct shrink *shrink = search->shrink;
    if (reducer->testing_cause && shrink->last == SHRINK_PASSES) {
        shrink->same_cause = shrink->known_causes[reducer->known_cause - 1];
        return NULL;
    }
    if (reducer->offered)
        learn(reducer, shrink->last == SHRINK_FAILS);
    while (reducer->known_cause < shrink->known_count) {
        const char *edits = without_cause(search, shrink->known_causes[reducer->known_cause++]);
        reducer->testing_cause = edits != NULL;
        if (edits)
            return edits;
    }
    reducer->testing_cause = false;
    for (; reducer->pass < COUNT_OF(passes); reducer->pass++) {
        const struct pass *pass = &passes[reducer->pass];
        shrink->cause_is_clear = pass->outline_is_known;
        shrink->same_cause = pass->outline_is_known ? known_cause_of(search) : NULL;
        if (shrink->same_cause)
            return NULL;
        reducer->chunk = reducer->chunk ? reducer->chunk : pass->first_chunk;
        const char *edits = pass->edit_range ? next_of_range(search, pass) : next_of_nodes(search, pass);
        if (edits)
            return edits;
        reducer->step = reducer->chunk = 0;
        memset(reducer->attempts, 0, reducer->ids);
    }
    return NULL;
}

static struct reducer *new_reducer(const struct recipe *recipe, struct arena *arena)
{
    struct arena scratch = {0};
    struct reducer *reducer = arena_alloc(arena, 1, sizeof *reducer);
    reducer->ids = generate_program(recipe, &scratch)->node_count + 1;
    reducer->attempts = arena_alloc(arena, reducer->ids, 1);
    arena_release(&scratch);
    return reducer;
}

const char *reduce_next(struct shrink *shrink, const struct recipe *recipe, const char *edits)
{
    if (!shrink->state)
        shrink->state = new_reducer(recipe, shrink->arena);
    struct loaded_program smallest;
    struct search search = {
        .reducer = shrink->state, .shrink = shrink, .recipe = recipe, .smallest = &smallest};
    const bool can_go_on =
        !load_program(&smallest, recipe, edits) && search.reducer->seen_count < MOST_CANDIDATES;
    const char *candidate = can_go_on ? next_candidate(&search) : NULL;
    strbuf_release(&search.edits);
    loaded_program_release(&smallest);
    return candidate;
}
