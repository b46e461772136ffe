#include "plan/node.h"

#include "base/text_table.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* libyaml's own loader has no limit on depth or aliases, so the tree is built here from its events. */
struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    struct arena *arena;
    struct mistakes *mistakes;
    const char *file;
    const char *text;
    size_t length;
    struct text_table anchors;
    uint64_t size;
};

struct node_list {
    const struct node **items;
    size_t count;
    size_t capacity;
};

static void list_add(struct node_list *list, const struct node *node)
{
    list->items = grow(list->items, list->count, &list->capacity, sizeof(const struct node *));
    list->items[list->count++] = node;
}

static struct location location_of(const struct parser *parser, yaml_mark_t mark)
{
    return (struct location){parser->file, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* What stands first on a line, after its indentation and dashes. */
static const char *line_content(const struct parser *parser, size_t line)
{
    const char *start = parser->text;
    for (size_t i = 0; i < line && strchr(start, '\n'); i++)
        start = strchr(start, '\n') + 1;
    return start + strspn(start, " -");
}

static bool report_syntax(const struct parser *parser)
{
    const yaml_parser_t *yaml = &parser->yaml;
    if (yaml->error == YAML_MEMORY_ERROR)
        die_without_memory();
    if (yaml->error == YAML_READER_ERROR) {
        const size_t offset = min_u64(yaml->problem_offset, parser->length);
        return mistake(parser->mistakes, location_in_text(parser->file, parser->text, offset),
                       "%s (character %d); is this a text file?", yaml->problem, yaml->problem_value);
    }
    /* libyaml has several messages for these two, and most do not name the character. */
    const char *content = line_content(parser, yaml->problem_mark.line);
    const struct location start =
        location_in_text(parser->file, parser->text, (size_t)(content - parser->text));
    if (*content == '\t')
        return mistake(parser->mistakes, start, "a tab in the indentation: YAML indents with spaces");
    if (*content == '`')
        return mistake(parser->mistakes, start,
                       "a Markdown fence is no part of YAML: remove the lines of ```");

    const struct location where = location_of(parser, yaml->problem_mark);
    if (!yaml->context)
        return mistake(parser->mistakes, where, "bad YAML: %s", yaml->problem);
    return mistake(parser->mistakes, where, "bad YAML: %s %s that starts on line %zu", yaml->problem,
                   yaml->context, yaml->context_mark.line + 1);
}

static bool advance(struct parser *parser)
{
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || report_syntax(parser);
}

static bool count_nodes(struct parser *parser, uint32_t size, uint32_t depth)
{
    const struct location where = location_of(parser, parser->event.start_mark);
    parser->size += size;
    if (depth > DEEPEST_NESTING)
        return mistake(parser->mistakes, where, "nested deeper than the limit of %d levels", DEEPEST_NESTING);
    if (parser->size > MOST_NODES)
        return mistake(parser->mistakes, where, "more than the limit of %d values, with aliases expanded",
                       MOST_NODES);
    return true;
}

static const struct node *parse_alias(struct parser *parser, uint32_t depth)
{
    const char *name = (const char *)parser->event.data.alias.anchor;
    const struct node *node = text_table_get(&parser->anchors, name);
    if (!node) {
        mistake(parser->mistakes, location_of(parser, parser->event.start_mark),
                "the alias *%.80s names no anchor that is complete before it", name);
        return NULL;
    }
    return count_nodes(parser, node->size, depth + node->height) ? node : NULL;
}

static bool parse_scalar(struct parser *parser, struct node *node)
{
    const char *text = (const char *)parser->event.data.scalar.value;
    if (strlen(text) != parser->event.data.scalar.length)
        return mistake(parser->mistakes, node->where, "a value cannot hold a NUL character");
    node->text = arena_strdup(parser->arena, text);
    node->size += (uint32_t)(parser->event.data.scalar.length / BYTES_PER_NODE);
    node->quoted = parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return true;
}

static void merge_mapping(struct parser *parser, const struct node *from, struct text_table *seen,
                          struct node_list *pairs)
{
    if (from->shape != NODE_MAPPING) {
        mistake(parser->mistakes, from->where, "<< takes a mapping or a list of mappings");
        return;
    }
    for (size_t i = 0; i < from->count; i++) {
        if (!text_table_put(seen, node_key(from, i)->text, from)) {
            list_add(pairs, node_key(from, i));
            list_add(pairs, node_value(from, i));
        }
    }
}

/* Checks a mapping's keys, and replaces `<<` by the pairs that the mapping does not have itself. */
static void resolve_pairs(struct parser *parser, struct node_list *pairs)
{
    struct text_table seen = {0};
    const struct node *merged = NULL;
    size_t kept = 0;
    for (size_t i = 0; i + 1 < pairs->count; i += 2) {
        const struct node *key = pairs->items[i];
        const struct node *first = text_table_put(&seen, key->text, key);
        if (key->shape != NODE_SCALAR) {
            mistake(parser->mistakes, key->where, "a key must be a name, not %s", node_describe(key));
        } else if (first) {
            mistake(parser->mistakes, key->where, "duplicate key '%.80s'; it is also on line %" PRIu32,
                    key->text, first->where.line);
        } else if (strcmp(key->text, "<<") == 0) {
            merged = pairs->items[i + 1];
        } else {
            pairs->items[kept++] = key;
            pairs->items[kept++] = pairs->items[i + 1];
        }
    }
    pairs->count = kept;
    if (merged && merged->shape != NODE_LIST)
        merge_mapping(parser, merged, &seen, pairs);
    for (size_t i = 0; merged && merged->shape == NODE_LIST && i < merged->count; i++)
        merge_mapping(parser, merged->items[i], &seen, pairs);
    text_table_release(&seen);
}

static void adopt(struct parser *parser, struct node *node, struct node_list *children)
{
    const struct node **items = arena_alloc(parser->arena, children->count, sizeof(const struct node *));
    for (size_t i = 0; i < children->count; i++) {
        items[i] = children->items[i];
        node->size += items[i]->size;
        node->height = (uint32_t)max_u64(node->height, items[i]->height + 1);
    }
    node->items = items;
    node->count = node->shape == NODE_MAPPING ? children->count / 2 : children->count;
    free(children->items);
}

static const struct node *parse_node(struct parser *parser, uint32_t depth);

static bool parse_children(struct parser *parser, struct node *node, uint32_t depth)
{
    const yaml_event_type_t end = node->shape == NODE_LIST ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT;
    struct node_list children = {0};
    bool good = advance(parser);
    while (good && parser->event.type != end) {
        const struct node *child = parse_node(parser, depth + 1);
        good = child && advance(parser);
        if (good)
            list_add(&children, child);
    }
    if (good && node->shape == NODE_MAPPING)
        resolve_pairs(parser, &children);
    adopt(parser, node, &children);
    return good && !mistakes_are_full(parser->mistakes);
}

static bool check_tag(struct parser *parser, const char *tag, struct location where)
{
    static const char standard[] = "tag:yaml.org,2002:";
    if (!tag || strcmp(tag, "!") == 0 || strncmp(tag, standard, sizeof standard - 1) == 0)
        return true;
    return mistake(parser->mistakes, where, "the tag %.80s means nothing in a case file", tag);
}

/* Starts at the node's first event and stops at its last. */
static const struct node *parse_node(struct parser *parser, uint32_t depth)
{
    const yaml_event_t *event = &parser->event;
    if (event->type == YAML_ALIAS_EVENT)
        return parse_alias(parser, depth);

    struct node *node = arena_alloc(parser->arena, 1, sizeof *node);
    *node = (struct node){.where = location_of(parser, event->start_mark), .text = "", .size = 1};
    const yaml_char_t *anchor = event->data.scalar.anchor;
    const yaml_char_t *tag = event->data.scalar.tag;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->shape = NODE_LIST;
        anchor = event->data.sequence_start.anchor;
        tag = event->data.sequence_start.tag;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        node->shape = NODE_MAPPING;
        anchor = event->data.mapping_start.anchor;
        tag = event->data.mapping_start.tag;
    }
    const char *name = anchor ? arena_strdup(parser->arena, (const char *)anchor) : NULL;
    if (!count_nodes(parser, 1, depth) || !check_tag(parser, (const char *)tag, node->where))
        return NULL;
    if (node->shape == NODE_SCALAR ? !parse_scalar(parser, node) : !parse_children(parser, node, depth))
        return NULL;
    if (name)
        text_table_put(&parser->anchors, name, node);
    return node;
}

static bool parse_documents(struct parser *parser, struct node_list *documents)
{
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const struct node *document = advance(parser) ? parse_node(parser, 0) : NULL;
        if (!document)
            return false;
        if (!node_is_blank(document))
            list_add(documents, document);
    }
    return false;
}

const struct node *node_parse(struct arena *arena, const char *file, const char *text, size_t length,
                              struct mistakes *mistakes)
{
    struct parser parser = {
        .arena = arena, .mistakes = mistakes, .file = file, .text = text, .length = length};
    if (!yaml_parser_initialize(&parser.yaml))
        die_without_memory();
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, length);

    const size_t before = mistakes->count;
    struct node_list documents = {0};
    const bool parsed = parse_documents(&parser, &documents);
    struct node *list = arena_alloc(arena, 1, sizeof *list);
    *list = (struct node){.shape = NODE_LIST, .where = {file, 1, 1}, .text = ""};
    adopt(&parser, list, &documents);

    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    text_table_release(&parser.anchors);
    return parsed && mistakes->count == before ? list : NULL;
}

const struct node *node_find(const struct node *node, const char *key)
{
    for (size_t i = 0; node && node->shape == NODE_MAPPING && i < node->count; i++)
        if (strcmp(node_key(node, i)->text, key) == 0)
            return node_value(node, i);
    return NULL;
}

bool node_is_blank(const struct node *node)
{
    return node->shape == NODE_SCALAR && !node->quoted && !node->text[0];
}

const char *node_describe(const struct node *node)
{
    if (node->shape == NODE_SCALAR)
        return node_is_blank(node) ? "nothing" : "a single value";
    return node->shape == NODE_LIST ? "a list" : "a mapping";
}
