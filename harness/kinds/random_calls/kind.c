/* Generates a sequence of valid calls, makes them, and compares what the host sees with a model. */
#include "model/kind.h"
#include "base/random.h"
#include "kinds/random_calls/execute.h"
#include "kinds/random_calls/print.h"
#include "kinds/random_calls/reduce.h"

static const struct key a_feature = {.name = "feature", .type = KEY_CHOICE, .names = call_feature_names};

static const struct key random_calls_keys[] = {
    {"with", KEY_LIST,
     "Features that every sequence may use. The seed switches each of the others on or off, except that "
     "out-of-order and those after it stay off. A device that lacks what a sequence uses skips it.",
     .item = &a_feature},
    {"without", KEY_LIST, "Features that are taken out of each sequence, even if they are under `with`.",
     .item = &a_feature},
    {"actions", KEY_TEXT,
     .help = "The only actions to keep, such as `0-3+17`, as a finding's rerun line gives them."},
    {"seed", KEY_INTEGER,
     "The sequence's number. It names the same sequence on every device, whatever `--seed` is.",
     .required = true, .axis = true},
    {"size", KEY_INTEGER, "How many actions it has, each of a few calls, before all memory is read back.",
     "30", .axis = true, .min = 1, .max = MOST_SIZE},
    {0},
};

static const struct rule order_rule = {
    .type = RULE_REQUIRED,
    .text = "A command sees the results of all commands that a queue, an event or the host has ordered "
            "before it.",
    .link = "execution-model-sync",
};

static struct sequence_recipe recipe_of(struct param keys)
{
    struct sequence_recipe recipe = {.seed = as_u64(param_at(keys, "seed")),
                                     .size = (uint32_t)as_u64(param_at(keys, "size")),
                                     .with = as_choice_bits(param_at(keys, "with")),
                                     .without = as_choice_bits(param_at(keys, "without"))};
    if (param_present(param_at(keys, "actions")))
        actions_parse(as_text(param_at(keys, "actions")), &recipe);
    return recipe;
}

static bool validate(struct param keys, struct param *where, struct strbuf *error)
{
    struct sequence_recipe recipe;
    *where = param_at(keys, "actions");
    if (param_present(*where) && !actions_parse(as_text(*where), &recipe)) {
        strbuf_printf(error, "actions are numbers below %d, or ranges of them, joined by +, such as 0-3+17",
                      MOST_ACTIONS);
        return false;
    }
    *where = param_at(keys, "with");
    const uint32_t with = as_choice_bits(*where);
    if (with >> USE_FINE_SVM & 1 && !(with >> USE_SVM & 1)) {
        strbuf_add(error, "'fine-svm' needs 'svm' too");
        return false;
    }
    return true;
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    (void)device;
    const struct sequence_recipe recipe = recipe_of(keys);
    return (struct demand){.device_bytes = (recipe.size + MEMORY_SLOTS) * 128 * KIB,
                           .program = hash_text(recipe.with >> USE_IMAGES & 1, "random-calls"),
                           .seconds = 2e-4 * recipe.size + (recipe.with >> USE_PROGRAMS & 1 ? 0.1 : 0)};
}

static void run(struct test *test, struct param keys)
{
    const struct sequence_recipe recipe = recipe_of(keys);
    struct sequence sequence;
    sequence_generate(&sequence, &recipe);
    sequence_execute(test, &sequence);
    sequence_release(&sequence);
}

static bool shrink(struct shrink *shrink, struct param keys)
{
    const struct sequence_recipe recipe = recipe_of(keys);
    return sequence_reduce(shrink, &recipe);
}

static void describe(struct description *description, struct param keys, const struct device_info *device)
{
    (void)device;
    const struct sequence_recipe recipe = recipe_of(keys);
    struct sequence sequence;
    sequence_generate(&sequence, &recipe);
    sequence_write_steps(&description->program, &sequence, "", false);
    sequence_write_case(&description->case_file, &sequence, recipe.seed);
    sequence_write_cause(&description->cause, &sequence);
    sequence_release(&sequence);
}

const struct kind random_calls_kind = {
    .name = "random-calls",
    .help =
        "A generated sequence of valid calls on several queues, with no race, whose data and events a model "
        "on the host predicts. A failure is reduced to a few calls.",
    .keys = random_calls_keys,
    .rule = &order_rule,
    .cause_keys = NAMES("seed"),
    .validate = validate,
    .shrink = shrink,
    .describe = describe,
    .demand = demand,
    .run = run,
};
