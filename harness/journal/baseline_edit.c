#include "journal/baseline_edit.h"

#include "base/decode.h"

#include <string.h>

struct editor {
    const struct baseline_edit *edit;
    const char *line_end;
    bool has_edition;
    struct strbuf *out;
};

static void edit_line(struct editor *editor, const char *line)
{
    struct baseline parsed = {0};
    struct strbuf ignored = {0};
    baseline_parse(&parsed, "", line, strlen(line), &ignored);
    strbuf_release(&ignored);
    const struct baseline_entry *entry = parsed.count ? parsed.entries : NULL;
    struct baseline_change *change =
        entry ? (struct baseline_change *)text_table_get(&editor->edit->by_id, entry->id) : NULL;
    if (change)
        change->before = entry->verdict;
    editor->has_edition |= parsed.edition > 0;

    if (parsed.edition > 0 && parsed.edition < editor->edit->edition)
        strbuf_printf(editor->out, "# " BASELINE_EDITION_WORDS "%" PRIu64 "%s", editor->edit->edition,
                      editor->line_end);
    else if (!change || change->verdict == entry->verdict)
        strbuf_printf(editor->out, "%s%s", line, editor->line_end);
    else if (change->verdict != VERDICT_PASS)
        strbuf_printf(editor->out, "%.*s%s%s%s", (int)entry->status_start, line,
                      baseline_status(change->verdict), line + entry->status_end, editor->line_end);
    baseline_release(&parsed);
}

static void add_lines(const struct editor *editor)
{
    const char *end = editor->line_end;
    const char *last_reason = NULL;
    if (!editor->has_edition && editor->edit->edition > 0)
        strbuf_printf(editor->out, "%s# " BASELINE_EDITION_WORDS "%" PRIu64 "%s",
                      editor->out->length ? end : "", editor->edit->edition, end);
    for (size_t i = 0; i < editor->edit->count; i++) {
        const struct baseline_change *change = editor->edit->changes[i];
        if (!change->reason || change->before != VERDICT_PASS || change->verdict == VERDICT_PASS)
            continue;
        if (!last_reason || strcmp(change->reason, last_reason) != 0)
            strbuf_printf(editor->out, "%s# %s%s", editor->out->length ? end : "", change->reason, end);
        last_reason = change->reason;
        strbuf_printf(editor->out, "%s,%s%s", change->id, baseline_status(change->verdict), end);
    }
}

void baseline_edit_text(const struct baseline_edit *edit, const struct strbuf *bytes, struct strbuf *out)
{
    static const char byte_order_mark[] = "\uFEFF";
    struct editor editor = {edit, strstr(strbuf_text(bytes), "\r\n") ? "\r\n" : "\n", false, out};
    if (strncmp(strbuf_text(bytes), byte_order_mark, strlen(byte_order_mark)) == 0)
        strbuf_add(out, byte_order_mark);
    struct strbuf text = {0};
    decode_text(strbuf_text(bytes), bytes->length, &text);
    for (char *rest = text.data; rest && *rest;)
        edit_line(&editor, strsep(&rest, "\n"));
    strbuf_release(&text);
    add_lines(&editor);
}
