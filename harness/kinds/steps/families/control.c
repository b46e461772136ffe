/* The steps that choose which others run, how often, and when. */
#include "kinds/steps/family.h"

#include "base/clock.h"
#include "kinds/steps/record.h"

static void read_pause(struct reader *reader, struct step *step)
{
    if (as_seconds(step->keys) > 60)
        reader_fail(reader, step->keys, "a pause may last at most a minute");
}

static void run_pause(struct interpreter *interpreter, const struct step *step)
{
    double seconds = as_seconds(step->keys);
    recorder_pause(interpreter->test, seconds);
    uint32_t slices = 1 + (uint32_t)(10 * seconds);
    for (uint32_t k = 0; k < slices; k++) {
        clock_sleep(seconds / slices);
        test_progress(interpreter->test);
    }
}

static void need_round_to_end_its_objects(struct reader *reader, const struct step *step, size_t first)
{
    for (size_t k = first; k < reader->script->variable_count; k++) {
        const struct variable *variable = reader->script->variables[k];
        const struct state *state = reader_state(reader, variable);
        bool must_end = variable->type == VARIABLE_BUFFER || variable->type == VARIABLE_MAPPING ||
                        variable->type == VARIABLE_QUEUE;
        if (must_end && !state->gone)
            reader_fail(reader, step->keys, "each round makes `%s` again, so it must %s it too",
                        variable->name, variable->type == VARIABLE_MAPPING ? "unmap" : "release");
        if (state->gate & reader->unset)
            reader_fail(reader, step->keys, "each round makes `%s` again, so it must signal it too",
                        variable->name);
    }
}

static void read_repeat(struct reader *reader, struct step *step)
{
    size_t outer_start = reader->round_start;
    uint64_t outer_rounds = reader->rounds;
    reader->round_start = reader->script->variable_count;
    reader->rounds = capped_product(outer_rounds, reader_number(reader, param_at(step->keys, "times")));
    if (param_present(param_at(step->keys, "index")))
        step->made = reader_define_value(reader, step, param_at(step->keys, "index"));
    step->body = read_list(reader, param_at(step->keys, "steps"));
    need_round_to_end_its_objects(reader, step, reader->round_start);
    reader->round_start = outer_start;
    reader->rounds = outer_rounds;
}

/* A round that a permitted error cut short has not ended what it made. Newer objects go first. */
static void end_leftovers(struct interpreter *interpreter, const struct step *step)
{
    if (!step)
        return;
    end_leftovers(interpreter, step->next);
    const enum variable_type type = step->made ? step->made->type : VARIABLE_EVENT;
    if (type == VARIABLE_BUFFER || type == VARIABLE_MAPPING || type == VARIABLE_QUEUE)
        run_end(interpreter, step->made);
}

static void run_repeat(struct interpreter *interpreter, const struct step *step)
{
    uint64_t times = as_u64(param_at(step->keys, "times"));
    const bool is_inner = interpreter->is_repeating;
    interpreter->is_repeating = true;
    for (uint64_t round = 1; round <= times && test_ok(interpreter->test) && !interpreter->stopped; round++) {
        if (!is_inner)
            recorder_round(interpreter->test, times);
        if (step->made)
            *run_handle(interpreter, step->made) =
                (struct handle){.number = {.integer = round - 1}, .has_number = true};
        run_list(interpreter, step->body);
        if (!test_ok(interpreter->test))
            test_detail(interpreter->test, "in round %" PRIu64 " of %" PRIu64, round, times);
        else if (!interpreter->stopped)
            end_leftovers(interpreter, step->body);
    }
    interpreter->is_repeating = is_inner;
    if (!is_inner)
        recorder_round(interpreter->test, 0);
}

static void read_require(struct reader *reader, struct step *step)
{
    reader_scalar(reader, step->keys, as_expr(step->keys));
}

static void run_require(struct interpreter *interpreter, const struct step *step)
{
    if (run_holds(interpreter, step->keys, 0))
        record_branch(interpreter, as_expr(step->keys), true);
    else
        test_skip(interpreter->test, "needs %s", as_text(step->keys));
}

static void read_if(struct reader *reader, struct step *step)
{
    struct param condition = param_at(step->keys, "when");
    reader_scalar(reader, condition, as_expr(condition));
    step->body = read_list(reader, param_at(step->keys, "steps"));
    reader_forget_from(reader, step, "runs otherwise");
    step->otherwise = read_list(reader, param_at(step->keys, "else"));
    reader_forget_from(reader, step, "runs otherwise");
}

static void run_if(struct interpreter *interpreter, const struct step *step)
{
    struct param condition = param_at(step->keys, "when");
    const bool holds = run_holds(interpreter, condition, 0);
    record_branch(interpreter, as_expr(condition), holds);
    run_list(interpreter, holds ? step->body : step->otherwise);
}

/* clang-format off */
const struct key control_steps[] = {
    {"pause", KEY_DURATION, "Sleeps, so that a command that is not held back has time to run.",
        .meaning = DOES(read_pause, run_pause)},
    PLAIN_STEP("repeat", DOES(read_repeat, run_repeat),
        "Runs steps again and again. Buffers, mappings and queues that a round makes must end in it.",
        {"times", KEY_INTEGER, "How many rounds.", .required = true, .min = 1},
        {"index", KEY_TEXT, .help = "A name for the round's number, from 0, for formulas."},
        NEEDED_ITEMS("steps", a_step, "The steps of one round.")),
    {"require", KEY_FORMULA, "Skips the test unless the formula holds.", .meaning = DOES(read_require, run_require)},
    PLAIN_STEP("if", DOES(read_if, run_if), "Runs steps on a condition. The names that they make end with them.",
        FORMULA("when", "The condition."), NEEDED_ITEMS("steps", a_step, "The steps where it holds."),
        ITEMS("else", a_step, "The steps where it does not.")),
    {0},
};
/* clang-format on */
