/* The lines of a baseline, as deqp-runner writes them and as editors and spreadsheets save them. */
#include "journal/baseline.h"

#include "base/decode.h"
#include "base/text_table.h"
#include "model/mistakes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_REASON = 2000
};

static const char separators[] = ",;\t";

static const struct {
    const char *name;
    enum verdict verdict;
} statuses[] = {
    {"Fail", VERDICT_FAIL},     {"Crash", VERDICT_CRASH},         {"Timeout", VERDICT_TIMEOUT},
    {"Flake", VERDICT_FLAKY},   {"Warn", VERDICT_WARN},           {"Skip", VERDICT_SKIP},
    {"Pass", VERDICT_PASS},     {"ExpectedFail", VERDICT_FAIL},   {"KnownFlake", VERDICT_FLAKY},
    {"Flaky", VERDICT_FLAKY},   {"UnexpectedPass", VERDICT_PASS}, {"UnexpectedImprovement", VERDICT_PASS},
    {"Missing", VERDICT_CRASH}, /* deqp-runner's word for a test that ended with no result */
};

struct baseline_store {
    struct arena arena;
    struct text_table by_id;
    struct baseline_entry *entries;
    size_t capacity;
};

struct span {
    const char *start;
    size_t length;
};

struct parser {
    struct baseline *baseline;
    struct mistakes mistakes;
    const char *file;
    const char *line;
    uint32_t line_number;
    struct strbuf comment; /* being gathered */
    bool ended_in_comma;   /* which is padding, unless the comment goes on */
    const char *reason;
};

static bool has_prefix(struct span span, const char *prefix)
{
    return span.length >= strlen(prefix) && strncasecmp(span.start, prefix, strlen(prefix)) == 0;
}

static bool is_word(struct span span, const char *word)
{
    return span.length == strlen(word) && has_prefix(span, word);
}

static struct span after(struct span span, size_t skipped)
{
    return (struct span){span.start + skipped, span.length - skipped};
}

/* No id or status holds a space or a quote, so any at either end can go, paired or not. */
static struct span stripped(struct span span, bool of_quotes)
{
    static const char *const padding[] = {" ", "\t",     "\u00A0", "\u200B", "\x1A",  "\"",
                                          "'", "\u201C", "\u201D", "\u2018", "\u2019"};
    const size_t kinds_of_space = 5;
    for (size_t before = SIZE_MAX; span.length < before;) {
        before = span.length;
        for (size_t i = 0; i < (of_quotes ? COUNT_OF(padding) : kinds_of_space); i++) {
            const size_t length = strlen(padding[i]);
            if (has_prefix(span, padding[i]))
                span = after(span, length);
            if (span.length >= length && has_prefix(after(span, span.length - length), padding[i]))
                span.length -= length;
        }
    }
    return span;
}

static struct location place_of(const struct parser *parser, struct span span)
{
    struct location where = location_in_text(parser->file, parser->line, (size_t)(span.start - parser->line));
    where.line = parser->line_number;
    return where;
}

/* Skips empty fields, and stops at a comment. */
static struct span next_field(const char **at)
{
    struct span field = {*at, 0};
    while (field.length == 0 && **at && **at != '#') {
        const size_t length = strcspn(*at, ",;\t#");
        field = stripped((struct span){*at, length}, true);
        *at += length;
        *at += **at && **at != '#';
    }
    return field;
}

/* A spreadsheet pads a comment with separators, and quotes one that has a comma. */
static struct span comment_text(const char *line, const char *hash)
{
    struct span text = {hash + strspn(hash, "#"), 0};
    text.length = strlen(text.start);
    while (text.length > 0 && strchr(separators, text.start[text.length - 1]))
        text.length--;
    return stripped(text, hash > line && hash[-1] == '"');
}

static bool read_status(struct parser *parser, struct span status, enum verdict *verdict)
{
    static const char improvement[] = "UnexpectedImprovement(";
    if (has_prefix(status, improvement) && status.start[status.length - 1] == ')') {
        status = after(status, strlen(improvement));
        status.length--;
    }
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (is_word(status, statuses[i].name)) {
            *verdict = statuses[i].verdict;
            return true;
        }
    }
    const struct location where = place_of(parser, status);
    if (is_word(status, "Error"))
        return mistake(&parser->mistakes, where, "an error is not the driver's fault, and cannot be listed");
    struct suggestion suggestion = {
        .word = arena_strndup(&parser->baseline->store->arena, status.start, status.length)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        suggestion_consider(&suggestion, statuses[i].name);
    return mistake_unknown(&parser->mistakes, where, "status", &suggestion);
}

static void store_entry(struct baseline *baseline, struct baseline_entry entry)
{
    struct baseline_store *store = baseline->store;
    struct baseline_entry *copy = arena_alloc(&store->arena, 1, sizeof *copy);
    *copy = entry;
    text_table_put(&store->by_id, entry.id, copy);
    store->entries = grow(store->entries, baseline->count, &store->capacity, sizeof entry);
    store->entries[baseline->count++] = entry;
    baseline->entries = store->entries;
}

static void add_entry(struct parser *parser, struct span id, struct span status, enum verdict verdict,
                      const char *reason)
{
    struct baseline *baseline = parser->baseline;
    const size_t status_start = (size_t)(status.start - parser->line);
    const struct baseline_entry entry = {.id = arena_strndup(&baseline->store->arena, id.start, id.length),
                                         .verdict = verdict,
                                         .reason = reason,
                                         .line = parser->line_number,
                                         .file = parser->file,
                                         .status_start = status_start,
                                         .status_end = status_start + status.length};
    const struct baseline_entry *earlier = baseline_find(baseline, entry.id);
    if (earlier && earlier->verdict != verdict)
        mistake(&parser->mistakes, place_of(parser, id),
                "%.400s is listed as %s here and as %s on line %" PRIu32 "%s%s", entry.id,
                baseline_status(verdict), baseline_status(earlier->verdict), earlier->line,
                earlier->file == parser->file ? "" : " of ",
                earlier->file == parser->file ? "" : earlier->file);
    if (!earlier)
        store_entry(baseline, entry);
}

static bool read_edition(struct baseline *baseline, struct span comment)
{
    if (!has_prefix(comment, BASELINE_EDITION_WORDS))
        return false;
    const struct span number = after(comment, strlen(BASELINE_EDITION_WORDS));
    if (strspn(number.start, "0123456789") != number.length)
        return false;
    baseline->edition = max_u64(baseline->edition, strtoull(number.start, NULL, 10));
    return true;
}

static void read_comment_or_gap(struct parser *parser, const char *hash)
{
    parser->reason = "";
    if (!hash) {
        strbuf_truncate(&parser->comment, 0);
        return;
    }
    const struct span text = comment_text(parser->line, hash);
    if (text.length == 0 || read_edition(parser->baseline, text) || parser->comment.length > LONGEST_REASON)
        return;
    if (parser->comment.length > 0)
        strbuf_add(&parser->comment, parser->ended_in_comma ? ", " : " ");
    strbuf_add_bytes(&parser->comment, text.start, text.length);
    parser->ended_in_comma = strcmp(text.start + text.length, ",") == 0;
}

static bool is_id(struct span field)
{
    return memchr(field.start, '/', field.length) != NULL;
}

static bool is_heading(const struct parser *parser, struct span id, struct span status)
{
    return parser->baseline->count == 0 && !is_id(id) && !is_id(status) &&
           (is_word(status, "status") || is_word(status, "result") || is_word(id, "status") ||
            is_word(id, "sep="));
}

static void read_line(struct parser *parser)
{
    struct arena *arena = &parser->baseline->store->arena;
    const char *hash = strchr(parser->line, '#');
    const char *at = parser->line;
    const struct span first = next_field(&at);
    const struct span second = next_field(&at);
    const bool is_swapped = is_id(second) && !is_id(first);
    const struct span id = is_swapped ? second : first;
    const struct span status = is_swapped ? first : second;
    if (id.length == 0) {
        read_comment_or_gap(parser, hash);
        return;
    }
    if (parser->comment.length > 0)
        parser->reason = arena_strdup(arena, strbuf_text(&parser->comment));
    strbuf_truncate(&parser->comment, 0);
    if (is_heading(parser, id, status))
        return;

    const struct span remark = hash ? comment_text(parser->line, hash) : (struct span){0};
    enum verdict verdict = VERDICT_FAIL;
    if (status.length == 0)
        mistake(&parser->mistakes, place_of(parser, id),
                "expected id,Status as in scan/add/size=1,Fail, or # before a comment, not '%.*s'",
                (int)min_u64(id.length, 200), id.start);
    else if (read_status(parser, status, &verdict))
        add_entry(parser, id, status, verdict,
                  remark.length > 0 ? arena_strndup(arena, remark.start, remark.length) : parser->reason);
}

static void read_lines(struct parser *parser, struct strbuf *text)
{
    const size_t first_nul = strlen(strbuf_text(text));
    if (first_nul < text->length) {
        mistake(&parser->mistakes, location_in_text(parser->file, strbuf_text(text), first_nul),
                "a NUL character; is this a text file?");
        return;
    }
    for (char *rest = text->data; rest && !mistakes_are_full(&parser->mistakes);) {
        parser->line = strsep(&rest, "\n");
        parser->line_number++;
        read_line(parser);
    }
}

bool baseline_parse(struct baseline *baseline, const char *name, const char *text, size_t length,
                    struct strbuf *error)
{
    if (!baseline->store)
        baseline->store = xcalloc(1, sizeof *baseline->store);
    struct arena *arena = &baseline->store->arena;
    const char *file = arena_strdup(arena, name);
    baseline->file = baseline->file ? arena_printf(arena, "%s, %s", baseline->file, file) : file;
    if (!memchr(text, 0, length))
        baseline->file_to_extend = file;
    struct parser parser = {.baseline = baseline, .file = file, .mistakes = {.text = error}, .reason = ""};
    struct strbuf decoded = {0};
    decode_text(text, length, &decoded);
    read_lines(&parser, &decoded);
    strbuf_release(&decoded);
    strbuf_release(&parser.comment);
    if (parser.mistakes.count > 0)
        baseline_release(baseline);
    return parser.mistakes.count == 0;
}

void baseline_release(struct baseline *baseline)
{
    struct baseline_store *store = baseline->store;
    if (store) {
        free(store->entries);
        text_table_release(&store->by_id);
        arena_release(&store->arena);
    }
    free(store);
    *baseline = (struct baseline){0};
}

void baseline_excuse_corrected(struct baseline *baseline)
{
    static const char *const corrected[] = {
        "bounds/sub-buffer/variant=empty", /* CL_INVALID_VALUE is permitted too */
    };
    for (size_t i = 0; i < COUNT_OF(corrected); i++) {
        struct baseline_entry *entry = (struct baseline_entry *)baseline_find(baseline, corrected[i]);
        if (entry)
            entry->may_pass = true;
    }
}

void baseline_add_flake(struct baseline *baseline, struct baseline_entry flake)
{
    if (!baseline->store)
        baseline->store = xcalloc(1, sizeof *baseline->store);
    flake.verdict = VERDICT_FLAKY;
    flake.is_from_flakes = true;
    struct baseline_entry *entry = (struct baseline_entry *)baseline_find(baseline, flake.id);
    if (!entry)
        store_entry(baseline, flake);
    else if (verdict_severity(entry->verdict) < verdict_severity(VERDICT_FLAKY))
        *entry = flake;
    else
        entry->may_pass = true;
}

const struct baseline_entry *baseline_find(const struct baseline *baseline, const char *id)
{
    return baseline->store ? text_table_get(&baseline->store->by_id, id) : NULL;
}
