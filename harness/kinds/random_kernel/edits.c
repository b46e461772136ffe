#include "kinds/random_kernel/edits.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct edit {
    char action; /* 0 for none */
    bool used;
    uint64_t value;
};

/* Inlining comes last, when it is known what is used only once. */
enum stage {
    STAGE_REMOVE,
    STAGE_INLINE_CALLS,
    STAGE_INLINE_VARIABLES,
    STAGE_COUNT
};

struct editor {
    struct ast_program *program;
    struct edit *by_id;
    uint32_t ids;
    struct edit range[3][3]; /* by the letters of range_actions, and by dimension */
    struct edit launch;
    enum stage stage;
    bool failed;
};

static const char range_actions[] = "sgo";

static bool read_number(const char **text, uint64_t *number)
{
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0;
}

static bool read_edit(struct editor *editor, const char **text)
{
    struct edit edit = {.action = *(*text)++};
    uint64_t id = 0;
    if (!read_number(text, &id) ||
        (edit.action != 'd' && (*(*text)++ != '=' || !read_number(text, &edit.value))))
        return false;
    const char *of_range = strchr(range_actions, edit.action);
    if (of_range && id < 3)
        editor->range[of_range - range_actions][id] = edit;
    else if (edit.action == 'l' && id == 0)
        editor->launch = edit;
    else if (strchr("dkuv", edit.action) && id > 0 && id < editor->ids)
        editor->by_id[id] = edit;
    else
        return false;
    return **text == '\0' || *(*text)++ == ',';
}

static void edit_range(struct editor *editor)
{
    struct ast_program *program = editor->program;
    struct ast_range *range = &program->range;
    uint32_t *const numbers[] = {range->local, range->groups, range->offset};
    for (uint32_t d = 0; d < 3; d++) {
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            struct edit *edit = &editor->range[i][d];
            editor->failed |= edit->value > AST_MOST_ITEMS;
            edit->used = edit->action && edit->value != numbers[i][d];
            if (edit->used) {
                numbers[i][d] = (uint32_t)edit->value;
                range->dimensions = 0;
            }
        }
    }
    for (uint32_t d = 3; d > 0 && !range->dimensions; d--)
        if (d == 1 || range->local[d - 1] > 1 || range->groups[d - 1] > 1 || range->offset[d - 1])
            range->dimensions = d;
    editor->failed |= ast_volume(range->local) - 1 >= AST_MOST_ITEMS ||
                      ast_volume(range->groups) - 1 >= AST_MOST_GROUPS ||
                      editor->launch.value >= AST_MOST_LAUNCHES;
    editor->launch.used = editor->launch.action && !editor->failed;
    if (editor->launch.used) {
        memmove(program->arguments[0], program->arguments[editor->launch.value],
                sizeof program->arguments[0]);
        program->launches = 1;
    }
}

static struct ast *find(struct ast *node, uint64_t id)
{
    for (size_t k = 0; k < AST_KIDS; k++) {
        for (struct ast *kid = node->kids[k]; kid; kid = kid->next) {
            struct ast *found = kid->id == id ? kid : find(kid, id);
            if (found)
                return found;
        }
    }
    return NULL;
}

static bool is_value(const struct ast *node)
{
    return node->type && node->type->shape == SHAPE_VALUE;
}

bool edits_can_keep(const struct ast *expression, const struct ast *descendant)
{
    /* Any other pointer below it might not live as long. */
    if (expression->kind == AST_CONDITIONAL && expression->type->shape == SHAPE_POINTER)
        return descendant == expression->kids[1] || descendant == expression->kids[2];
    return is_value(expression) && !expression->is_place && is_value(descendant) &&
           (descendant->type == expression->type || descendant->type->lanes == 1);
}

bool edits_can_inline(const struct ast *declaration)
{
    const struct ast *value = declaration->kids[0];
    return declaration->kind == AST_DECLARE && value && is_value(value) &&
           (declaration->variable->references == 1 || !value->kids[0]);
}

/* NULL where the edit does not fit. A node that is made here takes the id, so that it can be edited again. */
static struct ast *edit_expression(struct ast_program *program, struct ast *node, const struct edit *edit)
{
    const struct ast_type *type = node->type;
    struct ast *kept = edit->action == 'k' ? find(node, edit->value) : NULL;
    struct ast *made = NULL;
    if (edit->action == 'v' && is_value(node) && !node->is_place) {
        made = ast_constant(program, type, edit->value);
    } else if (!kept || !edits_can_keep(node, kept)) {
        return NULL;
    } else {
        kept->next = NULL;
        kept->is_place = false;
        if (!is_value(kept) || kept->type == type)
            return kept;
        made = kept;
        if (kept->type->scalar != type->scalar)
            made = ast_unary(program, AST_CAST, ast_value_type(program, type->scalar, 1), made);
        if (type->lanes > 1)
            made = ast_unary(program, AST_LIST, type, made);
    }
    made->id = node->id;
    return made;
}

static struct ast *joined(struct ast *first, struct ast *second)
{
    struct ast **tail = &first;
    while (*tail)
        tail = &(*tail)->next;
    *tail = second;
    return first;
}

static bool has_return(const struct ast *node)
{
    for (; node; node = node->next)
        if (node->kind == AST_RETURN || has_return(node->kids[1]) || has_return(node->kids[2]))
            return true;
    return false;
}

static struct ast *without_last_break(struct ast *first)
{
    struct ast **link = &first;
    while (*link && ((*link)->next || (*link)->kind != AST_BREAK))
        link = &(*link)->next;
    *link = NULL;
    return first;
}

/* The statements that take its place. A variable that it declared stays, as a zero. */
static struct ast *edit_statement(struct editor *editor, struct ast *node, const struct edit *edit)
{
    struct ast_program *program = editor->program;
    struct ast_variable *variable = node->kind == AST_DECLARE ? NULL : node->variable;
    struct ast *declaration =
        variable ? ast_declaration(program, variable, ast_constant(program, variable->type, 0)) : NULL;
    if (edit->action == 'd' && node->kind != AST_DECLARE)
        return declaration;
    if (edit->action == 'u' && (node->kind == AST_IF || node->kind == AST_LOOP) && edit->value - 1 < 2)
        return joined(declaration, node->kids[edit->value]);
    if (edit->action == 'u' && node->callee && node->callee->calls == 1 && !has_return(node->callee->body)) {
        if (declaration)
            declaration->kids[0] = node->callee->result;
        return joined(node->kids[0], joined(node->callee->body, declaration));
    }
    if (edit->action == 'u' && node->variable && edits_can_inline(node)) {
        node->variable->inlined = node->kids[0];
        node->next = NULL;
        return node;
    }
    for (struct ast *label = node->kids[1]; label && node->kind == AST_SWITCH; label = label->next)
        if (edit->action == 'k' && label->id == edit->value)
            return without_last_break(label->kids[1]);
    editor->failed = true;
    return NULL;
}

struct surroundings {
    bool loop;
    bool breakable;
    bool arguments;
};

static enum stage stage_of(const struct ast *node, const struct edit *edit)
{
    return edit->action != 'u'         ? STAGE_REMOVE
           : node->callee              ? STAGE_INLINE_CALLS
           : node->kind == AST_DECLARE ? STAGE_INLINE_VARIABLES
                                       : STAGE_REMOVE;
}

static void edit_chain(struct editor *editor, struct ast **link, struct surroundings around)
{
    while (*link && !editor->failed) {
        struct ast *node = *link;
        struct edit *edit = &editor->by_id[node->id];
        if (node->kind == AST_VARIABLE && node->variable->inlined && !node->is_place) {
            *link = ast_copy(editor->program, node->variable->inlined);
            (*link)->next = node->next;
            link = &(*link)->next;
            continue;
        }
        if (edit->action && !edit->used && stage_of(node, edit) <= editor->stage) {
            struct ast *rest = node->next;
            edit->used = true;
            *link = node->type ? edit_expression(editor->program, node, edit)
                               : edit_statement(editor, node, edit);
            editor->failed |= (node->type && !*link) || around.arguments;
            *link = joined(*link, rest);
            continue;
        }
        editor->failed |=
            (node->kind == AST_BREAK && !around.breakable) || (node->kind == AST_CONTINUE && !around.loop);
        const struct surroundings inside = {
            around.loop || node->kind == AST_LOOP,
            around.breakable || node->kind == AST_LOOP || node->kind == AST_SWITCH, node->kind == AST_CALL};
        for (size_t k = 0; k < AST_KIDS; k++)
            edit_chain(editor, &node->kids[k], inside);
        if (node->callee) {
            edit_chain(editor, &node->callee->body, (struct surroundings){0});
            edit_chain(editor, &node->callee->result, (struct surroundings){0});
        }
        link = &node->next;
    }
}

static void write_edit(struct strbuf *text, const struct edit *edit, uint32_t id)
{
    if (edit->used)
        strbuf_printf(text, edit->action == 'd' ? "%s%c%" PRIu32 : "%s%c%" PRIu32 "=%" PRIu64,
                      text->length ? "," : "", edit->action, id, edit->value);
}

static const char *used_edits(const struct editor *editor)
{
    struct strbuf text = {0};
    write_edit(&text, &editor->launch, 0);
    for (uint32_t i = 0; i < 9; i++)
        write_edit(&text, &editor->range[i / 3][i % 3], i % 3);
    for (uint32_t id = 1; id < editor->ids; id++)
        write_edit(&text, &editor->by_id[id], id);
    const char *copy = arena_strdup(editor->program->arena, strbuf_text(&text));
    strbuf_release(&text);
    return copy;
}

const char *edits_apply(struct ast_program *program, const char *edits)
{
    if (!*edits)
        return "";
    struct editor editor = {.program = program, .ids = program->node_count + 1};
    editor.by_id = arena_alloc(program->arena, editor.ids, sizeof *editor.by_id);
    while (*edits)
        if (!read_edit(&editor, &edits))
            return NULL;
    edit_range(&editor);
    for (; editor.stage < STAGE_COUNT; editor.stage++) {
        edit_chain(&editor, &program->kernel.body, (struct surroundings){0});
        if (editor.failed)
            return NULL;
        ast_settle(program);
    }
    return used_edits(&editor);
}
