/* A JSON Schema (draft 7) for case files, made from the tables of keys. It describes the usual spelling, for
 * editors; `clconform check` also evaluates expressions, and takes names in any letter case. */
#include "cli/case_commands.h"

#include "cli/output.h"
#include "kinds/registry.h"
#include "model/codes.h"
#include "model/value.h"
#include "plan/case_file.h"
#include "plan/test_id.h"
#include "testlib/common_keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each table of keys is written once under `definitions`, so that a table may contain itself. */
struct schema {
    json_t *definitions;
    struct arena arena;
    const struct key **tables;
    size_t count;
    size_t capacity;
};

static json_t *reference_to(const char *name)
{
    return json_pack("{s:o}", "$ref", json_sprintf("#/definitions/%s", name));
}

static json_t *any_of(json_t *first, json_t *second)
{
    return json_pack("{s:[o,o]}", "anyOf", first, second);
}

static json_t *list_of(json_t *item, bool may_be_empty)
{
    return json_pack("{s:s,s:o,s:i}", "type", "array", "items", item, "minItems", may_be_empty ? 0 : 1);
}

static json_t *text_matching(const char *pattern)
{
    return json_pack("{s:s,s:s}", "type", "string", "pattern", pattern);
}

static json_t *closed_object(json_t *properties, json_t *required)
{
    return json_pack("{s:s,s:o,s:o*,s:b}", "type", "object", "properties", properties, "required", required,
                     "additionalProperties", false);
}

/* Patterns in JSON Schema have no flag for letter case. */
static void add_in_any_case(struct strbuf *pattern, const char *name)
{
    for (; *name; name++) {
        if (isalpha((uint8_t)*name))
            strbuf_printf(pattern, "[%c%c]", toupper((uint8_t)*name), tolower((uint8_t)*name));
        else
            strbuf_printf(pattern, strchr(".+*^$()[]{}|?\\", *name) ? "\\%c" : "%c", *name);
    }
}

/* The `enum` is what an editor offers. With `joined`, several names may stand with | between them. */
static json_t *one_of_names(const char *const *names, bool joined)
{
    json_t *offered = json_array();
    struct strbuf pattern = {0};
    strbuf_add(&pattern, "^( *(");
    for (size_t i = 0; names[i]; i++) {
        json_array_append_new(offered, json_string(names[i]));
        if (!names[i][strspn(names[i], "0123456789")])
            json_array_append_new(offered, json_integer(strtoll(names[i], NULL, 10)));
        strbuf_add(&pattern, i > 0 ? "|" : "");
        add_in_any_case(&pattern, names[i]);
    }
    strbuf_add(&pattern, joined ? ") *(\\||$))+$" : ") *)$");
    json_t *schema = any_of(json_pack("{s:o}", "enum", offered), text_matching(strbuf_text(&pattern)));
    strbuf_release(&pattern);
    return schema;
}

static json_t *error_names(bool joined)
{
    size_t count = 0;
    while (error_codes[count].name)
        count++;
    const char **names = xcalloc(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = error_codes[i].name;
    json_t *schema = one_of_names(names, joined);
    free(names);
    return schema;
}

static json_t *integer_schema(const struct key *key)
{
    json_t *number =
        json_pack("{s:s,s:I}", "type", "integer", "minimum", (json_int_t)min_u64(key->min, INT64_MAX));
    if (key->max > 0 && key->max <= INT64_MAX)
        json_object_set_new(number, "maximum", json_integer((json_int_t)key->max));
    json_t *schema = any_of(number, reference_to("expression"));
    return key->names ? any_of(one_of_names(key->names, false), schema) : schema;
}

static json_t *value_schema(struct schema *schema, const struct key *key);
static json_t *member_schema(struct schema *schema, const struct key *key, bool with_axes);

static json_t *members(struct schema *schema, const struct key *keys, bool with_axes)
{
    json_t *properties = json_object();
    for (const struct key *key = keys; key && key->name; key++)
        json_object_set_new(properties, key->name, member_schema(schema, key, with_axes));
    return properties;
}

/* NULL where there are none. */
static json_t *required_names(const struct key *keys)
{
    json_t *names = NULL;
    for (const struct key *key = keys; key && key->name; key++) {
        if (key->required) {
            names = names ? names : json_array();
            json_array_append_new(names, json_string(key->name));
        }
    }
    return names;
}

static json_t *one_is_required(const struct key *key)
{
    json_t *options = json_pack("[{s:[s]}]", "required", key->name);
    for (const char *const *name = key->or_else; *name; name++)
        json_array_append_new(options, json_pack("{s:[s]}", "required", *name));
    return options;
}

static json_t *table_schema(struct schema *schema, const struct key *key, bool with_axes)
{
    json_t *required = required_names(key->keys);
    const bool may_be_blank = !required;
    json_t *table = closed_object(members(schema, key->keys, with_axes), required);
    for (const struct key *member = key->keys; member && member->name; member++)
        if (member->or_else)
            json_object_set_new(table, "anyOf", one_is_required(member));
    if (may_be_blank)
        json_object_set_new(table, "type", json_pack("[s,s]", "object", "null"));
    return table;
}

static json_t *one_of_schema(struct schema *schema, const struct key *key)
{
    const struct key *options = options_joined(key, &schema->arena);
    json_t *entry = closed_object(members(schema, options, false), NULL);
    json_object_set_new(entry, "minProperties", json_integer(1));
    json_object_set_new(entry, "maxProperties", json_integer(1));
    json_t *lone_names = json_array();
    for (const struct key *option = options; option->name; option++) {
        json_t *required = required_names(option->keys);
        if (option->type == KEY_TABLE && !required)
            json_array_append_new(lone_names, json_string(option->name));
        json_decref(required);
    }
    if (json_array_size(lone_names) > 0)
        return any_of(entry, json_pack("{s:o}", "enum", lone_names));
    json_decref(lone_names);
    return entry;
}

static json_t *shared_table(struct schema *schema, const struct key *key)
{
    size_t index = 0;
    while (index < schema->count &&
           (schema->tables[index]->keys != key->keys || schema->tables[index]->type != key->type))
        index++;
    struct strbuf name = {0};
    strbuf_printf(&name, "table-%zu", index + 1);
    if (index == schema->count) {
        schema->tables = grow(schema->tables, schema->count, &schema->capacity, sizeof(const struct key *));
        schema->tables[schema->count++] = key;
        json_t *table =
            key->type == KEY_TABLE ? table_schema(schema, key, false) : one_of_schema(schema, key);
        json_object_set_new(schema->definitions, strbuf_text(&name), table);
    }
    json_t *reference = reference_to(strbuf_text(&name));
    strbuf_release(&name);
    return reference;
}

static json_t *list_schema(struct schema *schema, const struct key *key)
{
    json_t *lone = NULL;
    if (key->item->type == KEY_CHOICE)
        lone = one_of_names(key->item->names, true);
    else
        lone = key->item->type == KEY_ERROR ? reference_to("errors") : value_schema(schema, key->item);
    return any_of(list_of(value_schema(schema, key->item), true), lone);
}

static json_t *either_schema(struct schema *schema, const struct key *key)
{
    json_t *options = json_array();
    for (const struct key *option = key->keys; option->name; option++)
        json_array_append_new(options, value_schema(schema, option));
    return json_pack("{s:o}", "anyOf", options);
}

static json_t *value_schema(struct schema *schema, const struct key *key)
{
    switch (key->type) {
    case KEY_INTEGER:
        if (key->or_text)
            return json_pack("{s:[s,s,s]}", "type", "string", "number", "boolean");
        return integer_schema(key);
    case KEY_CHOICE:
        return one_of_names(key->names, false);
    case KEY_FLAG:
        return any_of(json_pack("{s:s}", "type", "boolean"),
                      one_of_names(NAMES("true", "false", "yes", "no", "on", "off", "1", "0"), false));
    case KEY_FORMULA:
        return any_of(json_pack("{s:s}", "type", "number"),
                      text_matching("^[][A-Za-z0-9_.,()*/%^+<>=!&|~?:\\s-]+$"));
    case KEY_DURATION:
        return any_of(json_pack("{s:s,s:i}", "type", "number", "minimum", 0),
                      text_matching("^ *[0-9.]+ *([A-Za-z]+ *([0-9.]+ *[A-Za-z]+ *)*)?$"));
    case KEY_VERSION:
        return any_of(json_pack("{s:s,s:i}", "type", "number", "minimum", 1),
                      text_matching("^[1-9](\\.[0-9])?$"));
    case KEY_ERROR:
        return reference_to("error");
    case KEY_TABLE:
    case KEY_ONE_OF:
        return shared_table(schema, key);
    case KEY_MAP:
        return json_pack("{s:s,s:o,s:o}", "type", "object", "propertyNames",
                         text_matching("^[A-Za-z_][A-Za-z0-9_]*$"), "additionalProperties",
                         value_schema(schema, key->item));
    case KEY_LIST:
        return list_schema(schema, key);
    case KEY_EITHER:
        return either_schema(schema, key);
    case KEY_TEXT:
    case KEY_FILE:
    case KEY_DATA:
        break;
    }
    return json_pack("{s:[s,s,s,s]}", "type", "string", "number", "boolean", "null");
}

static json_t *axis_schema(struct schema *schema, const struct key *key)
{
    json_t *plain = value_schema(schema, key);
    json_t *labelled = closed_object(json_pack("{s:o,s:O}", "name", reference_to("name"), "value", plain),
                                     json_pack("[s,s]", "name", "value"));
    json_t *member = any_of(plain, labelled);
    const struct key *scalar = key_for_shape(key, NODE_SCALAR);
    if (scalar && scalar->type == KEY_INTEGER)
        json_array_append_new(json_object_get(member, "anyOf"), reference_to("random"));
    json_t *added =
        closed_object(json_pack("{s:o,s:O}", "edition", value_schema(schema, keys_find(case_keys, "edition")),
                                "value", member),
                      json_pack("[s,s]", "edition", "value"));
    member = any_of(member, added);
    return any_of(json_incref(member), list_of(member, key->type == KEY_LIST));
}

static json_t *member_schema(struct schema *schema, const struct key *key, bool with_axes)
{
    json_t *member = NULL;
    if (with_axes && key->axis)
        member = axis_schema(schema, key);
    else if (with_axes && key->type == KEY_TABLE)
        member = table_schema(schema, key, true);
    else
        member = value_schema(schema, key);
    /* Whatever stands beside a $ref is ignored. */
    if (json_object_get(member, "$ref"))
        member = json_pack("{s:[o]}", "allOf", member);
    json_object_set_new(member, "description", json_text(key->help));
    return member;
}

static json_t *with_help(json_t *member, const struct key *keys, const char *name)
{
    return json_pack("{s:[o],s:s}", "allOf", member, "description", keys_find(keys, name)->help);
}

/* A key that the kind requires may be left to the rows of `variants`. */
static json_t *kind_schema(struct schema *schema, const struct kind *kind)
{
    json_t *row_keys = members(schema, common_keys, true);
    json_object_update_new(row_keys, members(schema, kind->keys, true));
    json_object_set_new(row_keys, "name", with_help(reference_to("name"), case_keys, "name"));
    json_object_set_new(row_keys, "about", member_schema(schema, keys_find(case_keys, "about"), false));
    json_object_set_new(row_keys, "cause", member_schema(schema, keys_find(case_keys, "cause"), false));
    json_object_set_new(row_keys, "profile", member_schema(schema, keys_find(case_keys, "profile"), false));
    json_object_set_new(row_keys, "edition", member_schema(schema, keys_find(case_keys, "edition"), false));

    json_t *own_keys = json_pack("{s:{s:s}}", "kind", "description", kind->help);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(row_keys, name, member)
        json_object_set_new(
            own_keys, name,
            json_pack("{s:o}", "$ref", json_sprintf("#/definitions/%s-row/properties/%s", kind->name, name)));
    struct strbuf row = {0};
    strbuf_printf(&row, "%s-row", kind->name);
    json_object_set_new(schema->definitions, strbuf_text(&row), closed_object(row_keys, NULL));
    json_object_set_new(own_keys, "variants",
                        with_help(list_of(reference_to(strbuf_text(&row)), false), case_keys, "variants"));
    strbuf_release(&row);

    json_t *whole_case = closed_object(own_keys, NULL);
    json_t *required = required_names(kind->keys);
    if (required)
        json_object_set_new(whole_case, "anyOf",
                            json_pack("[{s:o},{s:[s]}]", "required", required, "required", "variants"));
    return json_pack("{s:{s:{s:o},s:[s]},s:o}", "if", "properties", "kind",
                     one_of_names(NAMES(kind->name), false), "required", "kind", "then", whole_case);
}

static json_t *case_schema(struct schema *schema)
{
    json_t *by_kind = json_array();
    json_t *names = json_array();
    for (const struct kind *const *kind = kinds; *kind; kind++) {
        json_array_append_new(by_kind, kind_schema(schema, *kind));
        json_array_append_new(names, one_of_names(NAMES((*kind)->name), false));
    }
    return json_pack("{s:s,s:o,s:{s:o},s:o}", "type", "object", "required", required_names(case_keys),
                     "properties", "kind", with_help(json_pack("{s:o}", "anyOf", names), case_keys, "kind"),
                     "allOf", by_kind);
}

static json_t *basic_definitions(void)
{
    json_t *bound =
        any_of(json_pack("{s:s,s:i}", "type", "integer", "minimum", 0), reference_to("expression"));
    json_t *random = closed_object(json_pack("{s:O,s:O,s:o}", "random", bound, "from", bound, "to", bound),
                                   json_pack("[s,s,s]", "random", "from", "to"));
    json_t *name = json_pack("{s:[s,s],s:s,s:i}", "type", "string", "number", "pattern",
                             "^[A-Za-z0-9_.+^-]+$", "maxLength", LONGEST_NAME);
    return json_pack("{s:o,s:o,s:o,s:o,s:o}", "expression", text_matching("^[A-Za-z0-9_.,()*/%^+\\s-]+$"),
                     "name", name, "random", random, "error", error_names(false), "errors",
                     error_names(true));
}

int schema_command(void)
{
    struct schema schema = {.definitions = basic_definitions()};
    json_t *properties = json_pack("{s:o,s:o,s:o,s:o}", "version",
                                   with_help(json_pack("{s:[i,s]}", "enum", 1, "1"), file_keys, "version"),
                                   "suite", with_help(reference_to("name"), file_keys, "suite"), "anchors",
                                   with_help(json_object(), file_keys, "anchors"), "cases",
                                   with_help(list_of(case_schema(&schema), false), file_keys, "cases"));
    json_object_set_new(properties, "about", member_schema(&schema, keys_find(file_keys, "about"), false));
    json_object_set_new(properties, "edition",
                        member_schema(&schema, keys_find(file_keys, "edition"), false));
    json_t *root = json_pack("{s:s,s:s}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                             "clconform case file, format 1");
    json_object_update_new(root, closed_object(properties, required_names(file_keys)));
    json_object_set_new(root, "definitions", schema.definitions);

    free(schema.tables);
    arena_release(&schema.arena);

    struct strbuf text = {0};
    add_json(&text, root);
    return print_and_finish(&text);
}
