/* The steps for queues. */
#include "kinds/steps/family.h"

static void read_queue(struct reader *reader, struct step *step)
{
    step->made = reader_define(reader, step, param_at(step->keys, "name"), VARIABLE_QUEUE);
    if (as_flag(param_at(step->keys, "out_of_order")))
        step->made->flags |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if (as_flag(param_at(step->keys, "profiling")))
        step->made->flags |= CL_QUEUE_PROFILING_ENABLE;
    reader->script->has_queues = true;
}

static void run_queue(struct interpreter *interpreter, const struct step *step)
{
    if ((step->made->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) && !step->may_be_invalid &&
        !test_device(interpreter->test)->out_of_order_queues)
        test_skip(interpreter->test, "the device has no out-of-order queues");
    run_handle(interpreter, step->made)->queue = queue_create(interpreter->test, 0, step->made->flags);
}

static void run_flush(struct interpreter *interpreter, const struct step *step)
{
    queue_flush(interpreter->test, queue_of(interpreter, step));
}

static void read_finish(struct reader *reader, struct step *step)
{
    read_queue_name(reader, step);
    order_finish(reader, step);
}

static void run_finish(struct interpreter *interpreter, const struct step *step)
{
    queue_finish(interpreter->test, queue_of(interpreter, step));
}

static void read_marker(struct reader *reader, struct step *step)
{
    step->joins = true;
    read_order(reader, step);
}

static void read_barrier(struct reader *reader, struct step *step)
{
    step->fences = true;
    read_marker(reader, step);
}

static void run_mark(struct interpreter *interpreter, const struct step *step)
{
    struct order order = run_order(interpreter, step);
    queue_mark(interpreter->test, step->fences, &order);
}

/* clang-format off */
const struct key queue_steps[] = {
    STEP("queue", DOES(read_queue, run_queue),
        "Creates a queue.",
        NAME("name", "Its name."), FLAG("out_of_order", "Lets commands run in any order."),
        FLAG("profiling", "Turns profiling on.")),
    STEP("flush", DOES(read_queue_name, run_flush),
        "Calls clFlush.", QUEUE),
    STEP("finish", DOES(read_finish, run_finish),
        "Calls clFinish.", QUEUE),
    STEP("marker", DOES(read_marker, run_mark),
        "Enqueues a marker.", ORDER),
    STEP("barrier", DOES(read_barrier, run_mark),
        "Enqueues a barrier.", ORDER),
    {0},
};
/* clang-format on */
