/* Formulas as C. */
#include "kinds/steps/formula.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct writer {
    bool real;
    const char *index;
    struct strbuf *out;
};

static void write_real(double value, struct strbuf *out)
{
    char text[32];
    snprintf(text, sizeof text, "%.17g", value);
    if (isfinite(value))
        strbuf_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
    else
        strbuf_add(out, isnan(value) ? "(0.0 / 0.0)" : "(1.0 / 0.0)");
}

static void write_integer(int128_t value, struct strbuf *out)
{
    if (value >= 0 && value <= INT64_MAX)
        strbuf_printf(out, "%" PRId64, (int64_t)value);
    else
        strbuf_printf(out, "WIDE(%#" PRIx64 "u, %#" PRIx64 "u)", (uint64_t)(value >> 64), (uint64_t)value);
}

static void write_leaf(const struct writer *writer, const struct expr *leaf)
{
    if (leaf->op == EXPR_INDEX)
        strbuf_printf(writer->out, "%s%s", writer->real ? "(double)" : "", writer->index);
    else if (leaf->op == EXPR_SYMBOL)
        strbuf_printf(writer->out, "(%s)%s", writer->real ? "double" : "wide", symbol_names[leaf->symbol]);
    else if (writer->real)
        write_real(leaf->op == EXPR_REAL ? leaf->real : (double)leaf->integer, writer->out);
    else
        write_integer(leaf->integer, writer->out);
}

static bool is_literal(const struct expr *node)
{
    return node->op == EXPR_INTEGER || (node->op == EXPR_NEGATE && is_literal(node->left));
}

static const char *function_for(enum expr_op op, bool real)
{
    switch (op) {
    case EXPR_POWER:
        return real ? "real_power" : "wide_power";
    case EXPR_MIN:
        return real ? "real_min" : "wide_min";
    case EXPR_MAX:
        return real ? "real_max" : "wide_max";
    default:
        return real && op == EXPR_REMAINDER ? "real_remainder" : NULL;
    }
}

static void write_node(const struct writer *writer, const struct expr *node, bool bracketed)
{
    static const char *const operators[] = {[EXPR_ADD] = " + ",
                                            [EXPR_SUBTRACT] = " - ",
                                            [EXPR_MULTIPLY] = " * ",
                                            [EXPR_DIVIDE] = " / ",
                                            [EXPR_REMAINDER] = " % "};
    if (!node->left) {
        write_leaf(writer, node);
        return;
    }
    const char *function = function_for(node->op, writer->real);
    strbuf_printf(writer->out, "%s%s", function ? function : "", function || bracketed ? "(" : "");
    if (node->op == EXPR_NEGATE)
        strbuf_add(writer->out, "-");
    else if (!function && !writer->real && is_literal(node->left) && is_literal(node->right))
        strbuf_add(writer->out, "(wide)");
    write_node(writer, node->left, !function);
    if (node->op != EXPR_NEGATE) {
        strbuf_add(writer->out, function ? ", " : operators[node->op]);
        write_node(writer, node->right, !function);
    }
    strbuf_add(writer->out, function || bracketed ? ")" : "");
}

void formula_write_c(const struct expr *formula, const struct element *element, const char *index,
                     struct strbuf *out)
{
    struct writer writer = {element->class == ELEMENT_FLOAT, index, out};
    write_node(&writer, formula, false);
}
