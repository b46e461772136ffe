#include "cli/arguments.h"

#include "base/random.h"
#include "model/mistakes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum {
    DEFAULT_FUZZ_SECONDS = 300,
    MOST_SHARDS = 1000000,
    LEAST_MEMORY = 16 * 1024 * 1024
};

struct parser {
    struct arguments *arguments;
    struct text_list words;
    size_t next;
    struct arena *arena;
    const struct option_row **used; /* by word */
};

static void append(const struct parser *parser, struct text_list *list, const char *text)
{
    if (!list->items)
        list->items = arena_alloc(parser->arena, parser->words.count, sizeof *list->items);
    list->items[list->count++] = text;
}

static bool parse_count(const char *text, uint64_t *count, struct strbuf *cause)
{
    if (!parse_integer(text, count, cause))
        return false;
    if (!*count)
        strbuf_add(cause, "it must be at least 1");
    return *count > 0;
}

static bool parse_time(const char *text, bool may_be_zero, double *seconds, struct strbuf *cause)
{
    *seconds = 0;
    if (strcmp(text, "0") != 0 && !parse_duration(text, seconds, cause))
        return false;
    if (*seconds > 0 || may_be_zero)
        return true;
    strbuf_add(cause, "it must be more than 0");
    return false;
}

static bool parse_profile(const char *text, enum profile *profile, struct strbuf *cause)
{
    for (size_t i = 0; profile_names[i]; i++) {
        if (strcasecmp(text, profile_names[i]) == 0) {
            *profile = (enum profile)i;
            return true;
        }
    }
    strbuf_add(cause, "the profiles are quick, default and full");
    return false;
}

static bool parse_edition(const char *text, uint32_t *edition, struct strbuf *cause)
{
    uint64_t number = 0;
    if (!parse_integer(text, &number, cause))
        return false;
    if (number < FIRST_EDITION || number > NEWEST_EDITION) {
        strbuf_printf(cause, "this clconform has editions %d to %d", FIRST_EDITION, NEWEST_EDITION);
        return false;
    }
    *edition = (uint32_t)number;
    return true;
}

static bool parse_shard(const char *text, struct plan_request *request, struct strbuf *cause)
{
    char *slash = NULL;
    char *end = NULL;
    const uint64_t shard = strtoull(text, &slash, 10);
    const uint64_t shards = *slash == '/' ? strtoull(slash + 1, &end, 10) : 0;
    if (strspn(text, "0123456789/") != strlen(text) || !end || *end || shard < 1 || shard > shards ||
        shards > MOST_SHARDS) {
        strbuf_printf(cause, "expected K/N, such as 1/4, with K from 1 to N and N up to %d", MOST_SHARDS);
        return false;
    }
    request->shard = (uint32_t)shard;
    request->shards = (uint32_t)shards;
    return true;
}

static bool store(const struct parser *parser, const struct option_row *option, const char *text,
                  struct strbuf *cause)
{
    void *place = (char *)parser->arguments + option->offset;
    switch (option->type) {
    case VALUE_NONE:
        *(bool *)place = true;
        return true;
    case VALUE_TEXT:
        *(const char **)place = text;
        return true;
    case VALUE_TEXTS:
        append(parser, place, text);
        return true;
    case VALUE_NUMBER:
        return parse_integer(text, place, cause);
    case VALUE_COUNT:
        return parse_count(text, place, cause);
    case VALUE_TIME:
    case VALUE_TIME_OR_ZERO:
        return parse_time(text, option->type == VALUE_TIME_OR_ZERO, place, cause);
    case VALUE_PROFILE:
        return parse_profile(text, place, cause);
    case VALUE_EDITION:
        return parse_edition(text, place, cause);
    case VALUE_SHARD:
        return parse_shard(text, place, cause);
    }
    return false;
}

static const struct option_row *find_option(const char *word, size_t length, struct strbuf *error)
{
    const struct option_row *nearest = NULL;
    size_t longest_shared = 2;
    const char *name = word + strspn(word, "-");
    const size_t name_length = length - (size_t)(name - word);
    for (const struct option_row *option = option_rows; option->name; option++) {
        size_t shared = 0;
        while (shared < name_length && option->name[shared] == name[shared])
            shared++;
        if (name == word + 2 && shared == name_length && !option->name[shared])
            return option;
        if (shared > longest_shared) {
            longest_shared = shared;
            nearest = option;
        }
    }
    strbuf_printf(error, "unknown option %.*s", (int)length, word);
    if (nearest)
        strbuf_printf(error, " (did you mean --%s?)", nearest->name);
    return NULL;
}

static const char *long_form(const struct parser *parser, const char *word)
{
    if (strcmp(word, "-h") == 0)
        return "--help";
    if (strncmp(word, "-j", 2) == 0 && strspn(word + 2, "0123456789") == strlen(word + 2))
        return arena_printf(parser->arena, "--jobs%s%s", word[2] ? "=" : "", word + 2);
    return word;
}

static bool parse_option(struct parser *parser, const char *word, struct strbuf *error)
{
    const size_t length = strcspn(word, "=");
    const struct option_row *option = find_option(word, length, error);
    if (!option)
        return false;
    parser->used[parser->next - 1] = option;
    const char *text = word[length] ? word + length + 1 : NULL;
    if (option->type == VALUE_NONE && text) {
        strbuf_printf(error, "--%s takes no value", option->name);
        return false;
    }
    if (option->type != VALUE_NONE && !text && parser->next < parser->words.count &&
        strncmp(parser->words.items[parser->next], "--", 2) != 0)
        text = parser->words.items[parser->next++];
    if (option->type != VALUE_NONE && (!text || !text[0])) {
        strbuf_printf(error, "--%s needs a value: --%s %s", option->name, option->name, option->placeholder);
        return false;
    }
    struct strbuf cause = {0};
    const bool stored = store(parser, option, text, &cause);
    if (!stored)
        strbuf_printf(error, "--%s %s: %.*s", option->name, text, (int)strcspn(strbuf_text(&cause), "\n"),
                      strbuf_text(&cause));
    strbuf_release(&cause);
    return stored;
}

static bool take_command(struct arguments *arguments, const char *word)
{
    if (arguments->command_given || arguments->request.plan.paths.count)
        return false;
    if (strcmp(word, "help") == 0) {
        arguments->help = true;
        return true;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(word, command_rows[i].name) == 0) {
            arguments->command = (enum command)i;
            arguments->command_given = true;
        }
    }
    return arguments->command_given;
}

static bool fits_command(const struct parser *parser, struct strbuf *error)
{
    const struct arguments *arguments = parser->arguments;
    const struct command_row *command = &command_rows[arguments->command];
    for (size_t i = 0; i < parser->words.count; i++) {
        if (parser->used[i] && !(parser->used[i]->commands & 1U << arguments->command)) {
            strbuf_printf(error, "--%s is not an option of `%s`", parser->used[i]->name, command->name);
            return false;
        }
    }
    const size_t operands = arguments->request.plan.paths.count;
    if (operands >= command->least_operands && operands <= command->most_operands)
        return true;
    strbuf_printf(error, "`%s` takes %s", command->name,
                  command->operands[0] ? command->operands : "only options");
    return false;
}

static bool names_another_report(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return strcmp(name, "results.jsonl") == 0 || strcmp(name, "report.html") == 0;
}

static bool is_consistent(enum command command, const struct run_request *request, struct strbuf *error)
{
    if (request->all_devices && request->devices.count)
        strbuf_add(error, "give --all-devices or --device, not both");
    else if (request->update_baseline && !request->baselines.count)
        strbuf_add(error, "--update-baseline needs --baseline, which names the file or folder to update");
    else if (command == COMMAND_REPORT && request->baselines.count && !request->update_baseline)
        strbuf_add(error,
                   "`report` does not judge results again, and takes --baseline only with --update-baseline");
    else if (request->jobs > MOST_JOBS)
        strbuf_printf(error, "--jobs can be at most %d", MOST_JOBS);
    else if (request->max_memory && request->max_memory < LEAST_MEMORY)
        strbuf_printf(error, "--max-memory is %s, which no driver fits in; give a unit, as in 4GiB",
                      show_bytes(request->max_memory).text);
    else if (request->junit && names_another_report(request->junit))
        strbuf_printf(error, "--junit %s has the name of another report, and could replace it",
                      request->junit);
    else if (request->in_process && (request->wrapper || request->resume || request->repeat ||
                                     request->duration > 0 || request->time_limit > 0))
        strbuf_add(error, "--in-process runs one test once, with no worker: it takes no --wrapper, --resume, "
                          "--repeat, --duration or --time-limit");
    else
        return !request->wrapper || wrapper_is_valid(request->wrapper, error);
    return false;
}

/* A first operand that is no file may be meant as a command, or as built-in tests. */
static bool names_files(const struct parser *parser, struct strbuf *error)
{
    const struct arguments *arguments = parser->arguments;
    const struct text_list paths = arguments->request.plan.paths;
    const bool takes_cases = arguments->command == COMMAND_RUN || arguments->command == COMMAND_FUZZ ||
                             arguments->command == COMMAND_LIST;
    if (!takes_cases || !paths.count || access(paths.items[0], F_OK) == 0)
        return true;
    const char *word = paths.items[0];
    struct suggestion command = {.word = word};
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        suggestion_consider(&command, command_rows[i].name);
    strbuf_release(&command.known);

    struct strbuf ignored = {0};
    struct plan *tests =
        *word && *word != '@'
            ? plan_load(&(struct plan_request){.profile = PROFILE_FULL, .filters = {&word, 1}}, &ignored)
            : NULL;
    const bool is_command = !arguments->command_given && command.distance <= 1 + strlen(word) / 6;
    if (tests)
        strbuf_printf(error, "there is no file '%s'; for the built-in tests of that name, give --filter '%s'",
                      word, word);
    else if (is_command)
        strbuf_printf(error, "'%s' is neither a command nor a file; did you mean `clconform %s`?", word,
                      command.nearest);
    const bool is_mistyped = tests || is_command;
    plan_free(tests);
    strbuf_release(&ignored);
    return !is_mistyped;
}

static bool was_given(const struct parser *parser, const char *option)
{
    for (size_t i = 0; i < parser->words.count; i++)
        if (parser->used[i] && strcmp(parser->used[i]->name, option) == 0)
            return true;
    return false;
}

static void add_fuzz_defaults(const struct parser *parser)
{
    struct run_request *request = &parser->arguments->request;
    request->plan.fuzz = true;
    if (request->duration <= 0 && !request->repeat)
        request->duration = DEFAULT_FUZZ_SECONDS;
    if (!was_given(parser, "seed"))
        request->seed = random_at((uint64_t)time(NULL), (uint64_t)getpid()) % 1000000000;
}

bool arguments_parse(struct arguments *arguments, struct text_list words, struct arena *arena,
                     struct strbuf *error)
{
    *arguments = (struct arguments){.request = {.command = words,
                                                .plan.profile = PROFILE_DEFAULT,
                                                .seed = DEFAULT_SEED,
                                                .shrink_time = DEFAULT_SHRINK_TIME}};
    struct parser parser = {arguments, words, 1, arena, arena_alloc(arena, words.count, sizeof(void *))};
    bool options_ended = false;
    while (parser.next < words.count) {
        const char *word = words.items[parser.next++];
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-' && word[1]) {
            if (!parse_option(&parser, long_form(&parser, word), error))
                return false;
        } else if (options_ended || !take_command(arguments, word)) {
            append(&parser, &arguments->request.plan.paths, word);
        }
    }
    arguments->request.out = arguments->out ? arguments->out : "clconform-out";
    if (arguments->command == COMMAND_FUZZ)
        add_fuzz_defaults(&parser);
    return arguments->help || arguments->version ||
           (names_files(&parser, error) && fits_command(&parser, error) &&
            is_consistent(arguments->command, &arguments->request, error));
}
