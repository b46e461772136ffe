/* The reference page: a Markdown table for each table of keys. */
#include "cli/case_commands.h"

#include "cli/output.h"
#include "kinds/registry.h"
#include "plan/case_file.h"
#include "testlib/common_keys.h"

#include <stdlib.h>
#include <string.h>

/* A table of keys that has, or will have, a section. Each gets one, however many keys lead to it. */
struct section {
    const struct key *holder;
    const char *title;
    bool one_of;
    bool with_axes;
};

struct page {
    struct strbuf text;
    struct arena arena;
    struct section *sections;
    size_t count;
    size_t capacity;
    size_t written;
};

/* Help is Markdown with code spans. Outside those, * and < must not turn into emphasis or a tag. */
static void add_cell(struct strbuf *out, const char *text)
{
    bool in_code = false;
    for (; text && *text; text++) {
        in_code ^= *text == '`';
        if (*text == '|' || (!in_code && (*text == '*' || *text == '<')))
            strbuf_add_char(out, '\\');
        strbuf_add_char(out, (char)(*text == '\n' ? ' ' : *text));
    }
}

static void add_names(struct strbuf *out, const char *const *names)
{
    for (size_t i = 0; names[i]; i++)
        strbuf_printf(out, "%s`%s`", i > 0 ? ", " : "", names[i]);
}

static void add_link(struct page *page, const struct key *key, const char *title, bool with_axes)
{
    size_t index = 0;
    while (index < page->count && page->sections[index].holder->keys != key->keys)
        index++;
    if (index == page->count) {
        page->sections = grow(page->sections, page->count, &page->capacity, sizeof *page->sections);
        page->sections[page->count++] = (struct section){key, title, key->type == KEY_ONE_OF, with_axes};
    }
    strbuf_printf(&page->text, "[%s](#", page->sections[index].title);
    for (const char *at = page->sections[index].title; *at; at++)
        if (*at != '.')
            strbuf_add_char(&page->text, *at);
    strbuf_add_char(&page->text, ')');
}

static void add_integer(struct strbuf *out, const struct key *key)
{
    if (key->max > 0 && key->max == key->min) {
        strbuf_printf(out, "`%" PRIu64 "`", key->max);
        return;
    }
    strbuf_add(out, key->or_text ? "integer or text" : "integer");
    if (key->max > 0)
        strbuf_printf(out, " from %" PRIu64 " to %" PRIu64, key->min, key->max);
    else if (key->min > 0)
        strbuf_printf(out, " from %" PRIu64, key->min);
    if (key->names) {
        strbuf_add(out, ", or ");
        add_names(out, key->names);
    }
}

static void add_type(struct page *page, const struct key *key, const char *title, bool with_axes)
{
    static const char *const plain[] = {
        [KEY_FORMULA] = "formula",    [KEY_FLAG] = "`true`, `false`", [KEY_TEXT] = "text",
        [KEY_FILE] = "file name",     [KEY_DURATION] = "time",        [KEY_VERSION] = "OpenCL version",
        [KEY_ERROR] = "OpenCL error", [KEY_DATA] = "file name",
    };
    struct strbuf *out = &page->text;
    if (key->type == KEY_INTEGER) {
        add_integer(out, key);
    } else if (key->type == KEY_CHOICE) {
        add_names(out, key->names);
    } else if ((key->type == KEY_TABLE && keys_count(key->keys) == 0) ||
               (key->type == KEY_MAP && key->item->type == KEY_EITHER && key->meaning)) {
        strbuf_add(out, "mapping");
    } else if (key->type == KEY_TABLE || key->type == KEY_ONE_OF) {
        add_link(page, key, title, with_axes && key->type == KEY_TABLE);
    } else if (key->type == KEY_MAP || key->type == KEY_LIST) {
        strbuf_add(out, key->type == KEY_MAP ? "mapping from names to " : "list of ");
        /* Several lists can hold such items, so they go by their own name. */
        add_type(page, key->item, key->item->type == KEY_ONE_OF ? key->item->name : title, false);
    } else if (key->type == KEY_EITHER) {
        for (const struct key *option = key->keys; option->name; option++) {
            strbuf_add(out, option > key->keys ? "; or " : "");
            add_type(page, option, title, with_axes);
        }
    } else {
        strbuf_add(out, plain[key->type]);
    }
}

static void add_keys(struct page *page, const struct key *keys, const char *title, bool with_axes)
{
    struct strbuf *out = &page->text;
    strbuf_add(out, "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    for (const struct key *key = keys; key && key->name; key++) {
        const bool is_axis = with_axes && key->axis;
        strbuf_printf(out, "| `%s`", key->name);
        /* Keys that mean the same share a row. */
        while (key->meaning && key[1].meaning == key->meaning)
            strbuf_printf(out, ", `%s`", (++key)->name);
        strbuf_add(out, is_axis ? " (axis) | " : " | ");
        add_type(page, key, title ? arena_printf(&page->arena, "%s.%s", title, key->name) : key->name,
                 with_axes && !is_axis);
        strbuf_add(out, key->required ? " | required" : " | ");
        if (key->fallback && strcmp(key->fallback, "{}") != 0)
            add_cell(out, arena_printf(&page->arena, "`%s`", key->fallback));
        strbuf_add(out, " | ");
        add_cell(out, key->help);
        strbuf_add(out, " |\n");
    }
}

static void add_chapter(struct page *page, const char *heading, const char *help, const struct key *keys,
                        const char *title)
{
    strbuf_printf(&page->text, "\n## %s\n\n", heading);
    add_cell(&page->text, help);
    strbuf_add_char(&page->text, '\n');
    add_keys(page, keys, title, true);
    while (page->written < page->count) {
        const struct section section = page->sections[page->written++];
        strbuf_printf(&page->text, "\n### %s\n%s", section.title,
                      section.one_of ? "\nA mapping with exactly one of these keys.\n" : "");
        add_keys(page, options_joined(section.holder, &page->arena), section.title, section.with_axes);
    }
}

int reference_command(void)
{
    struct page page = {0};
    strbuf_add(&page.text,
               "# Case reference\n\n"
               "Every kind and key, as printed by `clconform reference`. [Writing cases](cases.md) "
               "explains integers, formulas\nand times. On a key marked as an axis, a list or a range "
               "gives a test for each value.\n\nKinds:");
    for (const struct kind *const *kind = kinds; *kind; kind++)
        strbuf_printf(&page.text, " [%s](#%s)%c", (*kind)->name, (*kind)->name, kind[1] ? ',' : '.');
    strbuf_add_char(&page.text, '\n');

    add_chapter(&page, "The file", "A file holds one or more YAML documents with these keys.", file_keys,
                NULL);
    add_chapter(&page, "A case", "These keys name and select a case's tests.", case_keys, NULL);
    add_chapter(&page, "Keys of every kind", "These keys control how a test is run and judged.", common_keys,
                NULL);
    for (const struct kind *const *kind = kinds; *kind; kind++)
        add_chapter(&page, (*kind)->name, (*kind)->help, (*kind)->keys, (*kind)->name);
    free(page.sections);
    arena_release(&page.arena);
    return print_and_finish(&page.text);
}
