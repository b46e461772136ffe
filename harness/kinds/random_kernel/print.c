/* Prints statements, functions and the types that they use. */
#include "kinds/random_kernel/print.h"

#include "base/text_table.h"
#include "kinds/random_kernel/needs.h"

struct printer {
    struct strbuf *out;
    struct ast_program *program;
    struct text_table stems; /* how many variables of the function have each */
    uint32_t depth;
};

static void indent(const struct printer *printer)
{
    strbuf_printf(printer->out, "%*s", (int)(4 * printer->depth), "");
}

static void print_declarator(struct strbuf *out, const struct ast_type *type, const char *name)
{
    print_type(out, type);
    strbuf_printf(out, " %s%s", type->shape == SHAPE_POINTER ? "*" : "", name);
    if (type->shape == SHAPE_ARRAY)
        strbuf_printf(out, "[%" PRIu32 "]", type->count);
}

/* Letters count from 0, as in v0, and a word gets a number only when it comes again. */
static const char *new_name(struct printer *printer, const char *stem)
{
    const uint64_t number = (*text_table_number(&printer->stems, stem))++;
    return stem[1] && number == 0 ? stem : arena_printf(printer->program->arena, "%s%" PRIu64, stem, number);
}

static void declare(struct printer *printer, struct ast_variable *variable)
{
    variable->name = new_name(printer, variable->stem);
    strbuf_add(printer->out, variable->is_volatile ? "volatile " : "");
    print_declarator(printer->out, variable->type, variable->name);
}

static uint32_t helper_number(const struct ast_program *program, const struct ast_function *function)
{
    uint32_t number = 0;
    while (program->helpers[number] != function)
        number++;
    return number;
}

static void print_call(const struct printer *printer, const struct ast *node)
{
    struct strbuf *out = printer->out;
    const char *separator = "";
    strbuf_printf(out, "helper%" PRIu32 "(", helper_number(printer->program, node->callee));
    for (const struct ast *argument = node->kids[0]; argument; argument = argument->next, separator = ", ") {
        const struct ast *value = argument->kids[0];
        strbuf_add(out, separator);
        if (value->kind == AST_LIST && value->type->shape != SHAPE_VALUE) {
            strbuf_add_char(out, '(');
            print_type(out, value->type);
            strbuf_add_char(out, ')');
        }
        print_expression(out, value);
    }
    for (enum ast_global global = 0; global < GLOBAL_COUNT; global++) {
        if (ast_uses(node->callee, global)) {
            strbuf_printf(out, "%s%s", separator, printer->program->globals[global].name);
            separator = ", ";
        }
    }
    strbuf_add_char(out, ')');
}

static void print_atomic(struct printer *printer, const struct ast *node)
{
    struct strbuf *out = printer->out;
    const char *name = ast_atomics[node->op].name;
    const char *partial = node->value ? new_name(printer, "partial") : NULL;
    if (partial) {
        strbuf_printf(out, "uint %s = sub_group_reduce_%s(", partial, name);
        print_expression(out, node->kids[1]);
        strbuf_add(out, ");\n");
        indent(printer);
        strbuf_add(out, "if (get_sub_group_local_id() == 0) ");
    }
    strbuf_printf(out, "atomic_%s(&", name);
    print_expression(out, node->kids[0]);
    strbuf_printf(out, ", %s", partial ? partial : "");
    if (!partial)
        print_expression(out, node->kids[1]);
    strbuf_add_char(out, ')');
}

static void print_work_group_function(const struct printer *printer, const struct ast *node)
{
    struct strbuf *out = printer->out;
    const struct ast_collective *collective = &ast_collectives[node->op];
    strbuf_printf(out, "work_group_%s(", collective->name);
    print_expression(out, node->kids[0]);
    for (uint32_t d = 0; collective->form >= COLLECTIVE_FIRST && d < printer->program->range.dimensions; d++)
        strbuf_printf(out, collective->form == COLLECTIVE_LAST ? ", get_local_size(%" PRIu32 ") - 1" : ", 0",
                      d);
    strbuf_add(out, collective->form == COLLECTIVE_VOTE && node->variable ? ") != 0" : ")");
}

static void print_sub_group_identity(struct strbuf *out, const struct ast *node)
{
    for (const char *text = ast_sub_group_identities[node->op]; *text; text++) {
        if (*text == '$')
            print_operand(out, node->kids[0]);
        else
            strbuf_add_char(out, *text);
    }
}

static void print_assignment(struct strbuf *out, const struct ast *node)
{
    print_expression(out, node->kids[0]);
    strbuf_printf(out, " %s= ", node->kind == AST_UPDATE ? operations[node->op].symbol : "");
    if (node->kind == AST_OBSERVE) {
        print_expression(out, node->kids[0]);
        strbuf_add(out, " * 31 + ");
        print_operand(out, node->kids[1]);
    } else {
        print_expression(out, node->kids[1]);
    }
}

static void print_simple(struct printer *printer, const struct ast *node)
{
    static const char *const fences[] = {"", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
    struct strbuf *out = printer->out;
    if (node->variable) {
        declare(printer, node->variable);
        strbuf_add(out, " = ");
    }
    switch (node->kind) {
    case AST_DECLARE:
        print_expression(out, node->kids[0]);
        break;
    case AST_VSTORE:
        print_vector_access(out, node);
        break;
    case AST_ATOMIC:
        print_atomic(printer, node);
        break;
    case AST_BARRIER:
        strbuf_printf(out, "%sbarrier(%s)", node->value ? "sub_group_" : "", fences[node->op]);
        break;
    case AST_WORK_GROUP:
        print_work_group_function(printer, node);
        break;
    case AST_SUB_GROUP:
        print_sub_group_identity(out, node);
        break;
    case AST_CALL:
        print_call(printer, node);
        break;
    case AST_BREAK:
    case AST_CONTINUE:
        strbuf_add(out, node->kind == AST_BREAK ? "break" : "continue");
        break;
    case AST_RETURN:
        strbuf_add(out, node->kids[0] ? "return " : "return");
        if (node->kids[0])
            print_expression(out, node->kids[0]);
        break;
    default:
        print_assignment(out, node);
    }
    strbuf_add_char(out, ';');
}

static void print_chain(struct printer *printer, const struct ast *first);

static void print_block(struct printer *printer, const struct ast *first)
{
    strbuf_add(printer->out, " {\n");
    printer->depth++;
    print_chain(printer, first);
    printer->depth--;
    indent(printer);
    strbuf_add_char(printer->out, '}');
}

static void print_loop(struct printer *printer, const struct ast *node)
{
    struct strbuf *out = printer->out;
    strbuf_add(out, node->op < LOOP_WHILE ? "for (" : "");
    declare(printer, node->variable);
    const char *name = node->variable->name;
    if (node->op == LOOP_UP) {
        strbuf_printf(out, " = 0; %s < ", name);
        print_operand(out, node->kids[0]);
        strbuf_printf(out, "; %s++)", name);
    } else if (node->op < LOOP_WHILE) {
        strbuf_add(out, " = ");
        print_expression(out, node->kids[0]);
        strbuf_printf(out, "; %s > 0; %s%s)", name, name, node->op == LOOP_DOWN ? "--" : " >>= 1");
    } else {
        strbuf_add(out, " = 0;\n");
        indent(printer);
        if (node->op == LOOP_DO) {
            strbuf_add(out, "do");
            print_block(printer, node->kids[1]);
        }
        strbuf_printf(out, node->op == LOOP_DO ? " while (++%s < " : "while (%s++ < ", name);
        print_operand(out, node->kids[0]);
        strbuf_add(out, node->op == LOOP_DO ? ");" : ")");
    }
    if (node->op != LOOP_DO)
        print_block(printer, node->kids[1]);
}

static void print_branch(struct printer *printer, const struct ast *node)
{
    struct strbuf *out = printer->out;
    if (node->kind == AST_CASE) {
        strbuf_printf(out, node->op ? "default:" : "case %" PRIu64 ":", node->value);
    } else {
        strbuf_add(out, node->kind == AST_IF ? "if (" : "switch (");
        print_expression(out, node->kids[0]);
        strbuf_add_char(out, ')');
    }
    print_block(printer, node->kids[1]);
    if (node->kids[2]) {
        strbuf_add(out, " else");
        print_block(printer, node->kids[2]);
    }
}

static void print_chain(struct printer *printer, const struct ast *first)
{
    for (const struct ast *node = first; node; node = node->next) {
        indent(printer);
        if (node->kind == AST_LOOP)
            print_loop(printer, node);
        else if (node->kind == AST_IF || node->kind == AST_SWITCH || node->kind == AST_CASE)
            print_branch(printer, node);
        else
            print_simple(printer, node);
        strbuf_add_char(printer->out, '\n');
    }
}

static void print_global_parameter(const struct printer *printer, enum ast_global global)
{
    const struct ast_variable *variable = &printer->program->globals[global];
    const char *input = printer->program->input_is_constant ? "constant " : "global const ";
    strbuf_add(printer->out, global < GLOBAL_IN    ? "global "
                             : global == GLOBAL_IN ? input
                             : global < GLOBAL_A   ? "local "
                                                   : "");
    print_type(printer->out, variable->type);
    strbuf_printf(printer->out, " %s%s", global < GLOBAL_A ? "*" : "", variable->name);
}

static void print_function(struct printer *printer, const struct ast_function *function)
{
    struct strbuf *out = printer->out;
    const struct ast_program *program = printer->program;
    const bool is_kernel = function == &program->kernel;
    if (function->result)
        print_type(out, function->result->type);
    else
        strbuf_add(out, is_kernel ? "kernel void " GENERATED_KERNEL "(" : "void");
    if (!is_kernel)
        strbuf_printf(out, " helper%" PRIu32 "(", helper_number(program, function));
    const char *separator = "";
    for (const struct ast *node = function->parameters; node; node = node->next, separator = ", ") {
        strbuf_add(out, separator);
        declare(printer, node->variable);
    }
    for (enum ast_global global = 0; global < GLOBAL_COUNT; global++) {
        if (is_kernel ? is_kernel_parameter(program, global) : ast_uses(function, global)) {
            strbuf_add(out, separator);
            print_global_parameter(printer, global);
            separator = ", ";
        }
    }
    strbuf_add(out, *separator ? ")\n{\n" : "void)\n{\n");
    if (is_kernel && ast_uses(function, GLOBAL_TILE)) {
        strbuf_add(out, "    local ");
        print_declarator(out, program->globals[GLOBAL_TILE].type, "tile");
        strbuf_add(out, ";\n");
    }
    print_chain(printer, function->body);
    if (function->result)
        print_chain(printer, &(struct ast){.kind = AST_RETURN, .kids = {function->result}});
    strbuf_add(out, is_kernel ? "}\n" : "}\n\n");
    text_table_release(&printer->stems);
}

static void print_record(struct strbuf *out, const struct ast_type *record)
{
    print_type(out, record);
    strbuf_add(out, " {");
    for (uint32_t i = 0; i < record->count; i++) {
        strbuf_add_char(out, ' ');
        print_declarator(out, record->members[i], (const char[]){'m', (char)('0' + i), '\0'});
        strbuf_add_char(out, ';');
    }
    strbuf_add(out, " };\n\n");
}

void print_program(struct strbuf *out, struct ast_program *program)
{
    const struct program_needs needs = program_needs(program);
    if (needs.doubles)
        strbuf_add(out, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (needs.sub_groups)
        strbuf_add(out,
                   "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n");
    if (needs.reals)
        strbuf_add(out, "#pragma OPENCL FP_CONTRACT OFF\n");
    for (uint32_t i = 0; i < program->record_count; i++)
        if (needs.records >> i & 1)
            print_record(out, program->records[i]);
    struct printer printer = {.out = out, .program = program, .depth = 1};
    for (uint32_t i = 0; i < program->helper_count; i++)
        print_function(&printer, program->helpers[i]);
    print_function(&printer, &program->kernel);
}
