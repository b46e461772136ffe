#include "cli/help.h"

#include "cli/output.h"

#include <stdio.h>

static const char closing[] =
    "\nSizes and times take units: 512MiB, 4GiB, 500ms, 30s, 2m, 1h.\n"
    "\nExamples:\n"
    "  clconform --all-devices                  the built-in suites on every device\n"
    "  clconform --device gpu --profile quick   a first look at the GPUs\n"
    "  clconform --icd build/libmydriver.so --filter 'scan/*'\n"
    "                                           one suite on a driver that is not installed\n"
    "  clconform bug.yaml --set size=1000       your own cases, at another size\n"
    "  clconform --baseline known/ --shard 1/4  one CI job of four, green on known failures\n"
    "  clconform --filter 'sort/*' --duration 1h\n"
    "                                           stress, with new seeds each round\n"
    "  clconform fuzz --duration 10m            hunt for miscompiles with generated kernels\n"
    "\nExit status:\n"
    "  0      all as expected\n"
    "  1      an unexpected result\n"
    "  2      bad arguments or case files\n"
    "  3      the run is incomplete: no device, nothing checked, an error, the time limit\n"
    "  128+N  stopped by signal N; the reports were written\n";

static void add_commands(struct strbuf *text)
{
    strbuf_add(text,
               "clconform finds OpenCL drivers that miscompile kernels, lose data, misstate their limits,\n"
               "or break when resources run out, and writes a reproducer for each failure.\n"
               "\nUsage: clconform [COMMAND] [options]\n\nCommands (the default is run):\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        char usage[48];
        snprintf(usage, sizeof usage, "%s %s", command_rows[i].name, command_rows[i].operands);
        strbuf_printf(text, "  %-21s %s\n", usage, command_rows[i].help);
    }
}

static void add_options(struct strbuf *text, uint32_t commands)
{
    strbuf_add(text, "\nOptions:\n");
    for (const struct option_row *option = option_rows; option->name; option++) {
        char usage[48];
        snprintf(usage, sizeof usage, "--%s %s", option->name, option->placeholder);
        if (option->commands & commands)
            strbuf_printf(text, "  %-21s %s\n", usage, option->help);
    }
}

int help_command(const struct arguments *arguments)
{
    const struct command_row *command = &command_rows[arguments->command];
    struct strbuf text = {0};
    if (arguments->command_given)
        strbuf_printf(&text, "Usage: clconform %s %s%s[options]\n\n%s.\n", command->name, command->operands,
                      command->operands[0] ? " " : "", command->help);
    else
        add_commands(&text);
    add_options(&text, arguments->command_given ? 1U << arguments->command : UINT32_MAX);
    if (arguments->command == COMMAND_RUN || arguments->command == COMMAND_FUZZ)
        strbuf_add(&text, closing);
    return print_and_finish(&text);
}

int version_command(void)
{
    struct strbuf text = {0};
    strbuf_add(&text, "clconform " CLCONFORM_VERSION "\n");
    return print_and_finish(&text);
}
