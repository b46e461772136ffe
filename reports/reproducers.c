#include "reports/writers.h"

static void write_beside(struct output *output, const struct report_finding *finding, const char *extension,
                         struct strbuf *content)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "repro/%s.%s", finding->repro_name, extension);
    if (content->length)
        output_write(output, strbuf_text(&name), content);
    strbuf_release(&name);
    strbuf_release(content);
}

void write_reproducers(const struct report *report, struct output *output)
{
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct report_finding *finding = report->findings[i];
        for (size_t n = 0; n < finding->kept_count; n++)
            output_copy(output, arena_printf(&output->arena, "repro/%s", finding->files[n]),
                        finding->file_sources[n]);
        if (!finding->repro_name)
            continue;
        struct strbuf content = {0};
        strbuf_add(&content, finding->triage->reproducer);
        write_beside(output, finding, "c", &content);
        strbuf_add(&content, finding->triage->case_file);
        write_beside(output, finding, "yaml", &content);
        word_bug_report(&content, finding);
        write_beside(output, finding, "md", &content);
    }
}
