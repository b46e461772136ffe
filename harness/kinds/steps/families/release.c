/* The step `release`. */
#include "kinds/steps/family.h"

static void read_release(struct reader *reader, struct step *step)
{
    step->list_count = param_count(step->keys);
    step->list = arena_alloc(reader->arena, step->list_count, sizeof(struct variable *));
    for (size_t k = 0; k < step->list_count; k++) {
        struct param name = param_item(step->keys, k);
        step->list[k] = reader_find(reader, name,
                                    TYPE_BIT(VARIABLE_BUFFER) | TYPE_BIT(VARIABLE_QUEUE) |
                                        TYPE_BIT(VARIABLE_EVENT) | TYPE_BIT(VARIABLE_PROGRAM) |
                                        TYPE_BIT(VARIABLE_KERNEL) | TYPE_BIT(VARIABLE_IMAGE) |
                                        TYPE_BIT(VARIABLE_SAMPLER) | TYPE_BIT(VARIABLE_CONTEXT));
        if (step->list[k]->type == VARIABLE_PROGRAM && !step->list[k]->by_call)
            reader_fail(reader, name,
                        "tests share the program `%s`; one from clCreateProgramWithSource can be released",
                        step->list[k]->name);
        order_release(reader, step->list[k], name);
    }
}

static void run_release(struct interpreter *interpreter, const struct step *step)
{
    for (size_t k = 0; k < step->list_count; k++)
        run_end(interpreter, step->list[k]);
}

const struct key release_steps[] = {
    {"release", KEY_LIST, "Releases objects, with every reference that the case holds.", .item = &a_name,
     .meaning = DOES(read_release, run_release)},
    {0},
};
