#include "plan/case_file.h"

#include "base/decode.h"
#include "base/random.h"
#include "kinds/registry.h"
#include "plan/test_id.h"

#include <string.h>
#include <strings.h>

const char *const profile_names[] = {"quick", "default", "full", NULL};

static const struct key mapping = {.type = KEY_TABLE};

const struct key file_keys[] = {
    {.name = "version",
     .type = KEY_INTEGER,
     .required = true,
     .min = 1,
     .max = 1,
     .help = "The format of the file."},
    {.name = "suite",
     .type = KEY_TEXT,
     .required = true,
     .help = "The first part of each test's id. Several files may share a suite."},
    {.name = "about",
     .type = KEY_TEXT,
     .help = "A line on what the suite checks, for `clconform list --suites`."},
    {.name = "edition",
     .type = KEY_INTEGER,
     .min = FIRST_EDITION,
     .max = NEWEST_EDITION,
     .help = "The edition that added these cases to the built-in suites. In a file of your own it has no "
             "effect."},
    {.name = "anchors", .type = KEY_TABLE, .help = "Ignored: a place to define YAML anchors."},
    {.name = "cases", .type = KEY_LIST, .item = &mapping, .required = true, .help = "The cases."},
    {0},
};

const struct key case_keys[] = {
    {.name = "name",
     .type = KEY_TEXT,
     .required = true,
     .help = "The second part of each test's id. In a row of `variants`, it shows as `variant=NAME`."},
    {.name = "kind",
     .type = KEY_TEXT,
     .required = true,
     .help = "What the case does, and so which other keys it has."},
    {.name = "about",
     .type = KEY_TEXT,
     .help = "A sentence on what the case guards against, for the reports."},
    {.name = "cause",
     .type = KEY_TEXT,
     .help = "What the driver is given, as in `a rectangle of no bytes`. Tests that agree on it and fail "
             "alike are one finding, whatever their case and call, and it goes into that finding's title."},
    {.name = "profile",
     .type = KEY_CHOICE,
     .names = profile_names,
     .help = "The smallest profile that includes the case or row. Without it, a case of your own is in every "
             "profile."},
    {.name = "edition",
     .type = KEY_INTEGER,
     .min = FIRST_EDITION,
     .max = NEWEST_EDITION,
     .help = "The edition that added the case or row to the built-in suites. In a file of your own it has no "
             "effect."},
    {.name = "variants",
     .type = KEY_LIST,
     .item = &mapping,
     .help = "Rows of keys, in place of a full product. A row's keys replace those of the case."},
    {0},
};

struct loader {
    struct reader reader;
    struct row_list *rows;
    const char *suite_about; /* of the present document */
    bool stopped;            /* by a limit */
};

static bool goes_on(const struct loader *loader)
{
    return !loader->stopped && !mistakes_are_full(loader->reader.mistakes);
}

static bool has_shape(struct loader *loader, const struct node *node, enum node_shape shape, const char *rule)
{
    if (node->shape == shape && (shape != NODE_LIST || node->count > 0))
        return true;
    return mistake(loader->reader.mistakes, node->where, "%s, not %s", rule,
                   node->shape == shape ? "an empty list" : node_describe(node));
}

static void unknown_key(struct loader *loader, const struct node *name, const struct key *keys,
                        const struct key *more_keys)
{
    struct suggestion suggestion = {.word = name->text};
    for (const struct key *key = keys; key->name; key++)
        suggestion_consider(&suggestion, key->name);
    for (const struct key *key = more_keys; key && key->name; key++)
        suggestion_consider(&suggestion, key->name);
    mistake_unknown(loader->reader.mistakes, name->where, "key", &suggestion);
}

static bool keys_are_known(struct loader *loader, const struct node *node, const struct key *keys,
                           const struct key *more_keys)
{
    bool known = true;
    for (size_t i = 0; i < node->count && goes_on(loader); i++) {
        const struct node *name = node_key(node, i);
        if (!keys_find(keys, name->text) && !keys_find(more_keys, name->text)) {
            unknown_key(loader, name, keys, more_keys);
            known = false;
        }
    }
    return known;
}

static const struct node *required(struct loader *loader, const struct node *node, const char *key)
{
    const struct node *value = node_find(node, key);
    if (!value)
        mistake(loader->reader.mistakes, node->where, "the key '%s' is missing", key);
    return value;
}

static const char *read_name(struct loader *loader, const struct node *node, const char *key)
{
    const struct node *value = required(loader, node, key);
    const char *name = value ? trimmed(loader->reader.arena, value->text, strlen(value->text)) : NULL;
    if (!value || is_id_name(name))
        return name;
    mistake(loader->reader.mistakes, value->where,
            "the %s '%.90s' is part of test ids, so it must be 1 to %d of A-Z a-z 0-9 _ . + ^ -", key, name,
            LONGEST_NAME);
    return NULL;
}

static void report_missing_kind(struct loader *loader, const struct node *node)
{
    for (size_t i = 0; i < node->count; i++) {
        struct suggestion suggestion = {.word = node_key(node, i)->text};
        suggestion_consider(&suggestion, "kind");
        if (suggestion.distance <= 1) {
            mistake_unknown(loader->reader.mistakes, node_key(node, i)->where, "key", &suggestion);
            return;
        }
        strbuf_release(&suggestion.known);
    }
    required(loader, node, "kind");
}

static const struct kind *read_kind(struct loader *loader, const struct node *node)
{
    const struct node *value = node_find(node, "kind");
    if (!value)
        report_missing_kind(loader, node);
    if (!value || !has_shape(loader, value, NODE_SCALAR, "kind takes a single value"))
        return NULL;
    struct suggestion suggestion = {.word = trimmed(loader->reader.arena, value->text, strlen(value->text))};
    for (const struct kind *const *kind = kinds; *kind; kind++)
        if (strcasecmp(suggestion.word, (*kind)->name) == 0)
            return *kind;
    for (const struct kind *const *kind = kinds; *kind; kind++)
        suggestion_consider(&suggestion, (*kind)->name);
    mistake_unknown(loader->reader.mistakes, value->where, "kind", &suggestion);
    return NULL;
}

static const struct value *read_optional(struct loader *loader, const struct node *node, const char *key)
{
    const struct node *value = node_find(node, key);
    return value ? read_value(&loader->reader, keys_find(case_keys, key), value) : NULL;
}

static void read_description(struct loader *loader, const struct node *node, struct row *row)
{
    const struct value *about = read_optional(loader, node, "about");
    const struct value *cause = read_optional(loader, node, "cause");
    const struct value *profile = read_optional(loader, node, "profile");
    row->where = node->where;
    row->spec.edition = read_edition(&loader->reader, node, row->spec.edition);
    if (about)
        row->spec.about = trimmed(loader->reader.arena, about->text, strlen(about->text));
    if (cause)
        row->spec.cause = trimmed(loader->reader.arena, cause->text, strlen(cause->text));
    if (profile)
        row->profile = (enum profile)profile->number;
}

/* The pairs that belong to the kind: the variant's, and those of the case that it does not replace. */
static struct node kind_pairs(struct arena *arena, const struct node *whole_case, const struct node *variant)
{
    const struct node *sources[] = {whole_case, variant};
    const size_t most = whole_case->count + (variant ? variant->count : 0);
    const struct node **items = arena_alloc(arena, 2 * most, sizeof(const struct node *));
    size_t count = 0;
    for (size_t s = 0; s < COUNT_OF(sources) && sources[s]; s++) {
        for (size_t i = 0; i < sources[s]->count; i++) {
            const struct node *key = node_key(sources[s], i);
            if (keys_find(case_keys, key->text) || (s == 0 && node_find(variant, key->text)))
                continue;
            items[2 * count] = key;
            items[2 * count++ + 1] = node_value(sources[s], i);
        }
    }
    const struct location where = (variant ? variant : whole_case)->where;
    return (struct node){.shape = NODE_MAPPING, .where = where, .text = "", .count = count, .items = items};
}

static void add_row(struct loader *loader, const struct row *draft, const struct node *whole_case,
                    const struct node *variant)
{
    struct reader *reader = &loader->reader;
    struct row_list *rows = loader->rows;
    struct row *row = arena_alloc(reader->arena, 1, sizeof *row);
    *row = *draft;
    if (!reader->case_file && !row->spec.about[0])
        mistake(reader->mistakes, row->where, "a built-in case must say in `about` what it guards against");

    const struct node keys = kind_pairs(reader->arena, whole_case, variant);
    if (row_read(reader, row, &keys, node_find(variant, "name") ? NULL : variant)) {
        rows->rows = grow(rows->rows, rows->count, &rows->capacity, sizeof(const struct row *));
        rows->rows[rows->count++] = row;
        rows->test_count = capped_sum(rows->test_count, row->test_count);
    }
    if (rows->test_count > MOST_TESTS)
        loader->stopped = !mistake(reader->mistakes, row->where,
                                   "with this case there are more than the limit of %d tests", MOST_TESTS);
    else if (reader->values_read > MOST_NODES)
        loader->stopped = !mistake(reader->mistakes, row->where,
                                   "more than the limit of %d values, with variants expanded", MOST_NODES);
}

static void read_variant(struct loader *loader, struct row row, const struct node *whole_case,
                         const struct node *variant)
{
    struct reader *reader = &loader->reader;
    if (!has_shape(loader, variant, NODE_MAPPING, "a row of variants is a mapping of keys") ||
        !keys_are_known(loader, variant, case_keys, kind_table(reader, row.spec.kind)->keys))
        return;
    if (node_find(variant, "kind") || node_find(variant, "variants")) {
        mistake(reader->mistakes, variant->where, "a row of variants cannot set `kind` or `variants`");
        return;
    }
    if (node_find(variant, "name")) {
        const char *name = read_name(loader, variant, "name");
        if (!name)
            return;
        row.spec.id = arena_printf(reader->arena, "%s/variant=%s", row.spec.id, name);
    }
    read_description(loader, variant, &row);
    add_row(loader, &row, whole_case, variant);
}

static void read_case(struct loader *loader, const char *suite, uint32_t edition, const struct node *node)
{
    struct reader *reader = &loader->reader;
    if (!has_shape(loader, node, NODE_MAPPING, "a case is a mapping of keys"))
        return;
    struct row row = {
        .spec = {.suite = suite,
                 .about = "",
                 .cause = "",
                 .file = reader->case_file,
                 .kind = read_kind(loader, node),
                 .edition = edition},
        .suite_about = loader->suite_about,
        .profile = reader->case_file ? PROFILE_QUICK : PROFILE_DEFAULT,
    };
    if (!row.spec.kind || !keys_are_known(loader, node, case_keys, kind_table(reader, row.spec.kind)->keys))
        return;
    row.spec.name = read_name(loader, node, "name");
    if (!row.spec.name)
        return;
    row.spec.id = arena_printf(reader->arena, "%s/%s", suite, row.spec.name);
    read_description(loader, node, &row);

    const struct node *variants = node_find(node, "variants");
    if (!variants)
        add_row(loader, &row, node, NULL);
    else if (has_shape(loader, variants, NODE_LIST, "variants takes a list of rows"))
        for (size_t i = 0; i < variants->count && goes_on(loader); i++)
            read_variant(loader, row, node, variants->items[i]);
}

static bool is_format_1(struct loader *loader, const struct node *version)
{
    static const struct key any_version = {.name = "version", .type = KEY_INTEGER, .min = 1};
    const struct value *value = read_value(&loader->reader, &any_version, version);
    uint64_t number = 0;
    if (!value || !value_evaluate(value, NULL, &number, loader->reader.mistakes))
        return false;
    return number == 1 ||
           mistake(loader->reader.mistakes, version->where,
                   "this file has format version %" PRIu64 ", and this clconform reads version 1", number);
}

/* The version comes first: nothing else can be said about a later format. */
static void read_document(struct loader *loader, const struct node *document)
{
    const struct node *version = node_find(document, "version");
    if (!has_shape(loader, document, NODE_MAPPING, "a case file is a mapping of version, suite and cases") ||
        (version && !is_format_1(loader, version)) || !keys_are_known(loader, document, file_keys, NULL))
        return;
    if (!version)
        mistake(loader->reader.mistakes, document->where, "the key 'version' is missing: add `version: 1`");
    const char *suite = read_name(loader, document, "suite");
    const uint32_t edition = read_edition(&loader->reader, document, FIRST_EDITION);
    const struct value *about = read_optional(loader, document, "about");
    loader->suite_about = about ? trimmed(loader->reader.arena, about->text, strlen(about->text)) : "";
    const struct node *cases = required(loader, document, "cases");
    if (suite && cases && has_shape(loader, cases, NODE_LIST, "cases takes a list of cases"))
        for (size_t i = 0; i < cases->count && goes_on(loader); i++)
            read_case(loader, suite, edition, cases->items[i]);
}

/* Text that was pasted from a web page has these in place of spaces, and they cause mistakes that look
 * impossible. */
static void note_no_break_space(const char *file, const char *text, struct mistakes *mistakes)
{
    for (const char *at = strstr(text, "\u00A0"); at; at = strstr(at + 1, "\u00A0")) {
        if (at == text || strchr("\n :-,", at[-1])) {
            mistake(mistakes, location_in_text(file, text, (size_t)(at - text)),
                    "note: this is a no-break space (U+00A0), which YAML does not take for a space");
            return;
        }
    }
}

void case_file_read(const struct case_file *file, struct arena *arena, struct row_list *rows,
                    struct mistakes *mistakes)
{
    const struct location start = {file->name, 1, 1};
    if (file->length > LARGEST_FILE) {
        mistake(mistakes, start, "the file is larger than the limit of %d MiB", (int)(LARGEST_FILE / MIB));
        return;
    }
    const size_t earlier_mistakes = mistakes->count;
    struct strbuf text = {0};
    decode_text(file->bytes, file->length, &text);
    rows->hash = hash_text(rows->hash, strbuf_text(&text));
    const struct node *documents = node_parse(arena, file->name, strbuf_text(&text), text.length, mistakes);
    if (documents && documents->count == 0)
        mistake(mistakes, start, "the file is empty: it needs version, suite and cases");

    struct loader loader = {
        .reader = {.arena = arena, .mistakes = mistakes, .case_file = file->built_in ? NULL : file->name},
        .rows = rows,
        .stopped = rows->test_count > MOST_TESTS,
    };
    for (size_t i = 0; documents && i < documents->count && goes_on(&loader); i++)
        read_document(&loader, documents->items[i]);
    rows->hash = random_at(rows->hash, loader.reader.files_hash);
    if (mistakes->count > earlier_mistakes)
        note_no_break_space(file->name, strbuf_text(&text), mistakes);
    reader_release(&loader.reader);
    strbuf_release(&text);
}
