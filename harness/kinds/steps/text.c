#include "kinds/steps/text.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN = 100, /* bytes of a text in a message */
    LONGEST_PATTERN = 1000
};

/* regcomp() copies what a count applies to, so that counts within counts take gigabytes. */
static uint64_t copies_in(const char *pattern)
{
    uint64_t copies = 1;
    for (const char *at = strchr(pattern, '{'); at; at = strchr(at + 1, '{')) {
        uint64_t most = 1;
        for (const char *digit = at + 1; *digit && strchr("0123456789,", *digit); digit++)
            most = max_u64(most, strtoull(digit, NULL, 10));
        copies = capped_product(copies, most);
    }
    return copies;
}

void read_matches(struct reader *reader, const struct step *step)
{
    struct param pattern = param_find(step->keys, "matches");
    if (!param_present(pattern))
        return;
    if (strlen(as_text(pattern)) > LONGEST_PATTERN || copies_in(as_text(pattern)) > 1000) {
        reader_fail(reader, pattern,
                    "a regular expression has at most %d bytes, and its counts multiply to at most 1000",
                    LONGEST_PATTERN);
        return;
    }
    regex_t compiled;
    char cause[128];
    const int code = regcomp(&compiled, as_text(pattern), REG_EXTENDED | REG_NOSUB);
    if (code == 0) {
        regfree(&compiled);
        return;
    }
    regerror(code, &compiled, cause, sizeof cause);
    reader_fail(reader, pattern, "this is no regular expression: %s", cause);
}

static bool matches(const char *pattern, const char *text)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        die("the regular expression '%s' no longer compiles", pattern);
    const bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static const char *excerpt(struct test *test, const char *text, size_t start)
{
    struct strbuf shown = {0};
    strbuf_add(&shown, start ? "...\"" : "\"");
    size_t end = start;
    for (; text[end] && end < start + SHOWN; end++)
        strbuf_add_bytes(&shown, text[end] == '\n' ? "\\n" : &text[end], text[end] == '\n' ? 2 : 1);
    strbuf_add(&shown, text[end] ? "\"..." : "\"");
    const char *kept = arena_strdup(test_arena(test), strbuf_text(&shown));
    strbuf_release(&shown);
    return kept;
}

void run_text_check(struct interpreter *interpreter, const struct step *step, const char *subject,
                    const char *text, const char *wanted, enum symptom symptom)
{
    struct test *test = interpreter->test;
    const char *pattern = as_text(param_find(step->keys, "matches"));
    if (wanted && strcmp(text, wanted) != 0) {
        size_t same = 0;
        while (text[same] == wanted[same])
            same++;
        const size_t start = same - min_u64(same, SHOWN / 2);
        test_observe(test, symptom, test_case_rule(test), "%s is %s, expected %s", subject,
                     excerpt(test, text, start), excerpt(test, wanted, start));
    } else if (pattern && !matches(pattern, text)) {
        test_observe(test, symptom, test_case_rule(test), "%s is %s, expected a match of %s", subject,
                     excerpt(test, text, 0), excerpt(test, pattern, 0));
    } else if (wanted || pattern) {
        test_checked_fact(test);
    }
}
