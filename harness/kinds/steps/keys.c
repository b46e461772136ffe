/* The language of the `steps` kind. */
#include "kinds/steps/script.h"

const char *const status_names[] = {"pending", "complete", "failed", NULL};

static const struct key an_error = {.name = "error", .type = KEY_ERROR};
static const struct key a_name = {.name = "name", .type = KEY_TEXT};
static const struct key a_formula = {.name = "formula", .type = KEY_FORMULA};
static const struct key a_number = {.name = "number", .type = KEY_INTEGER};
static const struct key a_group_size = {
    .name = "number", .type = KEY_INTEGER, .names = NAMES("max", "past-max")};

static const struct key a_memory_flag = {
    .name = "flag", .type = KEY_CHOICE, .names = NAMES(MEMORY_FLAG_NAMES)};
static const cl_bitfield memory_flags[] = {MEMORY_FLAG_BITS};

static const struct key a_map_flag = {
    .name = "flag",
    .type = KEY_CHOICE,
    .names = NAMES("CL_MAP_READ", "CL_MAP_WRITE", "CL_MAP_WRITE_INVALIDATE_REGION")};
static const cl_bitfield map_flags[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};

static cl_bitfield bits_of(struct param list, const cl_bitfield *bits)
{
    cl_bitfield all = 0;
    for (size_t k = 0; k < param_count(list); k++)
        all |= bits[as_choice(param_item(list, k))];
    return all;
}

cl_mem_flags memory_flags_of(struct param list)
{
    return bits_of(list, memory_flags);
}

cl_map_flags map_flags_of(struct param list)
{
    return bits_of(list, map_flags);
}

/* clang-format off */
#define NAME(key, text) {key, KEY_TEXT, text, .required = true}
#define LIST(key, of, text) {key, KEY_LIST, text, .item = &(of)}
#define NEEDED_LIST(key, of, text) {key, KEY_LIST, text, .required = true, .item = &(of)}
#define NUMBER(key, text) {key, KEY_INTEGER, .help = (text)}
#define FLAG(key, text) {key, KEY_FLAG, text, .fallback = "false"}
#define TABLE(name, text, ...) {name, KEY_TABLE, text, .keys = (const struct key[]){__VA_ARGS__, {0}}}
#define SIDE(key, text) {key, KEY_TABLE, text, .fallback = "{}", .keys = side_keys}
#define STEP(key, text, ...) TABLE(key, text, __VA_ARGS__, EXPECT)

#define EXPECT LIST("expect", an_error, "The error that the step must end in, or several of which any is right. " \
    "With CL_SUCCESS among them, an error skips the rest of the list that the step is in.")
#define QUEUE {"queue", KEY_TEXT, .help = "A queue other than the test's own."}
#define WAIT LIST("wait", a_name, "The events that the command waits for.")
#define ORDER QUEUE, WAIT, {"event", KEY_TEXT, .help = "A name for the command's event."}
#define BLOCKING {"blocking", KEY_FLAG, "Whether the call waits for the command.", .fallback = "true"}
#define NULL_POINTER FLAG("null_pointer", "Passes NULL in place of host memory.")
#define TRANSFER NULL_POINTER, BLOCKING, ORDER
#define RANGE NUMBER("offset", "The first element; 0 if absent."), \
    NUMBER("count", "How many elements; all from `offset` on if absent.")
#define REGION NEEDED_LIST("region", a_number, "Elements, rows and slices; 1 where left out.")
#define TYPE {"type", KEY_CHOICE, "The elements' type.", .fallback = "uchar", .names = element_names}
#define FILL LIST("fill", a_formula, "A formula over the index `i`, or a list with one value for each element.")
#define INTO {"into", KEY_TEXT, .help = "A name for the host array that receives the data, for `check`."}
#define PROGRAM {"source", KEY_TEXT, .help = "OpenCL C source."}, \
    {"file", KEY_FILE, .help = "A file of OpenCL C beside the case, in place of `source`."}, \
    {"options", KEY_TEXT, .help = "Build options."}, \
    {"defines", KEY_MAP, "Macros for the build, each an integer expression.", .item = &a_number}
#define KERNEL NAME("kernel", "The kernel's name."), \
    {"program", KEY_TEXT, "The program that has it.", .fallback = DEFAULT_PROGRAM}, \
    LIST("args", an_argument, "Its arguments: a buffer's name, `null`, or a mapping such as {uint: 7}.")
#define VALUE(type) LIST(type, a_formula, "A value of this type, or a list for a vector.")

static const struct key side_keys[] = {
    LIST("origin", a_number, "The first element, row and slice; 0 where left out."),
    NUMBER("row_pitch", "Elements from one row to the next; 0, the default, leaves it to the driver."),
    NUMBER("slice_pitch", "Elements from one slice to the next; likewise."),
    {0},
};

static const struct key value_keys[] = {
    NUMBER("local", "Bytes of local memory."),
    NUMBER("local_per_item", "Bytes of local memory for each work-item of a group."),
    TABLE("struct", "A struct that holds one array, by value.",
          TYPE, {"count", KEY_INTEGER, "How many elements.", .required = true, .max = LARGEST_ARGUMENT}, FILL),
    VALUE("char"), VALUE("uchar"), VALUE("short"), VALUE("ushort"), VALUE("int"), VALUE("uint"),
    VALUE("long"), VALUE("ulong"), VALUE("float"), VALUE("double"),
    {0},
};

static const struct key an_argument = {"argument", KEY_EITHER, .keys = (const struct key[]){
    {"buffer", KEY_TEXT, .help = "A buffer's name, or `null`."},
    {"value", KEY_ONE_OF, "A value, or local memory.", .keys = value_keys},
    {0},
}};

static const struct key a_step = {"step", KEY_ONE_OF, .keys = step_keys};

const struct key step_keys[] = {
    [STEP_BUFFER] = STEP("buffer", "Creates a buffer.",
        NAME("name", "Its name."), TYPE, {"count", KEY_INTEGER, "How many elements.", .required = true},
        LIST("flags", a_memory_flag, "Memory flags. Where they need a host pointer, it holds `fill`, or zeros."), FILL),
    [STEP_SUB_BUFFER] = STEP("sub_buffer", "Creates a sub-buffer, of its parent's type.",
        NAME("name", "Its name."), NAME("buffer", "The parent."), RANGE,
        LIST("flags", a_memory_flag, "Memory flags.")),
    [STEP_WRITE] = STEP("write", "Writes to a buffer, or through a mapping.",
        NAME("buffer", "The buffer or mapping."), RANGE, FILL, TRANSFER),
    [STEP_READ] = STEP("read", "Reads from a buffer.", NAME("buffer", "The buffer."), RANGE, INTO, TRANSFER),
    [STEP_COPY] = STEP("copy", "Copies between buffers. Counts and offsets are in elements of `from`.",
        NAME("from", "The source."), NAME("to", "The destination."),
        NUMBER("from_offset", "The first element to read; 0 if absent."),
        NUMBER("to_offset", "The first element to write; 0 if absent."),
        NUMBER("count", "How many elements; all from `from_offset` on if absent."), ORDER),
    [STEP_FILL] = STEP("fill", "Fills a buffer with a pattern.",
        NAME("buffer", "The buffer."), RANGE,
        NEEDED_LIST("pattern", a_formula, "A formula over the index `i` in the pattern, or a list."),
        {"length", KEY_INTEGER, "The elements in the pattern; as many as it lists if absent.", .max = 4096},
        NULL_POINTER, ORDER),
    [STEP_MAP] = STEP("map", "Maps a buffer. `write` and `check` take the mapping's name.",
        NAME("name", "The mapping's name."), NAME("buffer", "The buffer."), RANGE,
        {"flags", KEY_LIST, "Map flags.", .fallback = "[CL_MAP_READ, CL_MAP_WRITE]", .item = &a_map_flag},
        BLOCKING, ORDER),
    [STEP_UNMAP] = STEP("unmap", "Ends a mapping.", NAME("name", "The mapping."), ORDER),
    [STEP_WRITE_RECT] = STEP("write_rect", "Writes a rectangle from a host array that `fill` gives.",
        NAME("buffer", "The buffer."), REGION, SIDE("in_buffer", "Its place in the buffer."),
        SIDE("on_host", "Its place in the host array."), FILL, TRANSFER),
    [STEP_READ_RECT] = STEP("read_rect", "Reads a rectangle into a host array of zeros, which ends where it does.",
        NAME("buffer", "The buffer."), REGION, SIDE("in_buffer", "Its place in the buffer."),
        SIDE("on_host", "Its place in the host array."), INTO, TRANSFER),
    [STEP_COPY_RECT] = STEP("copy_rect", "Copies a rectangle, measured in elements of `from`.",
        NAME("from", "The source."), NAME("to", "The destination."), REGION,
        SIDE("in_from", "Its place in the source."), SIDE("in_to", "Its place in the destination."), ORDER),
    [STEP_CHECK] = STEP("check", "Compares data. Without `queue` or `wait` it first lets all commands end.",
        NAME("buffer", "A buffer, a mapping, or the host array of a read."), RANGE,
        NEEDED_LIST("equals", a_formula, "A formula over the index `i`, or a list with one value for each element."),
        {"tolerance", KEY_FORMULA, .help = "For floats: the error allowed, relative for values above 1 and "
                                           "absolute below."},
        QUEUE, WAIT),
    [STEP_BUILD] = STEP("build", "Builds a program, from the case's source unless it has its own.",
        {"name", KEY_TEXT, "Its name.", .fallback = DEFAULT_PROGRAM}, PROGRAM),
    [STEP_LAUNCH] = STEP("launch", "Sets a kernel's arguments and enqueues it.",
        KERNEL, LIST("global", a_number, "Work-items in 1 to 3 dimensions."),
        LIST("groups", a_number, "Work-groups in each dimension, in place of `global`."),
        LIST("local", a_group_size, "The work-group size. `max` is the kernel's maximum, and `past-max` one more. "
                                    "Absent or 0, the driver chooses."),
        LIST("offset", a_number, "The global offset."),
        {"keep", KEY_TEXT, .help = "A name for the kernel object. Each step has one of its own, unless it has `reuse`."},
        {"reuse", KEY_TEXT, .help = "The kernel object that an earlier launch kept. Without `args`, its arguments stay."},
        ORDER),
    [STEP_KERNEL_INFO] = STEP("kernel_info", "Sets a kernel's arguments and checks what the driver says of it.",
        KERNEL, {"min_local_mem", KEY_INTEGER, "The least that CL_KERNEL_LOCAL_MEM_SIZE may be.", .required = true}),
    [STEP_QUEUE] = STEP("queue", "Creates a queue.",
        NAME("name", "Its name."), FLAG("out_of_order", "Lets commands run in any order."),
        FLAG("profiling", "Turns profiling on.")),
    [STEP_FLUSH] = STEP("flush", "Calls clFlush.", QUEUE),
    [STEP_FINISH] = STEP("finish", "Calls clFinish.", QUEUE),
    [STEP_MARKER] = STEP("marker", "Enqueues a marker.", ORDER),
    [STEP_BARRIER] = STEP("barrier", "Enqueues a barrier.", ORDER),
    [STEP_USER_EVENT] = STEP("user_event", "Creates a user event.", NAME("name", "Its name.")),
    [STEP_SIGNAL] = STEP("signal", "Sets a user event's status.", NAME("event", "The user event."),
        {"status", KEY_ERROR, "CL_SUCCESS completes it, and an error fails it.", .fallback = "CL_SUCCESS"}),
    [STEP_WAIT] = STEP("wait", "Calls clWaitForEvents.", NEEDED_LIST("events", a_name, "The events.")),
    [STEP_STATUS] = STEP("status", "Checks an event's status.", NAME("event", "The event."),
        {"is", KEY_CHOICE, "What it must be.", .required = true, .names = status_names}),
    [STEP_PAUSE] = {"pause", KEY_DURATION, .help = "Sleeps, so that a command that is not held back has time to run."},
    [STEP_RELEASE] = LIST("release", a_name, "Releases buffers, queues and events."),
    [STEP_REPEAT] = TABLE("repeat", "Runs steps again and again. Buffers, mappings and queues that a round makes "
                                    "must end in it.",
        {"times", KEY_INTEGER, "How many rounds.", .required = true, .min = 1},
        NEEDED_LIST("steps", a_step, "The steps of one round.")),
    [STEP_TYPE_COUNT] = {0},
};

static const struct key a_scaling_key = {"key", KEY_CHOICE, .names = NAMES("size", "group")};

const struct key steps_keys[] = {
    PROGRAM,
    LIST("before", a_step, "Steps that run first: a set-up that variants share."),
    NEEDED_LIST("steps", a_step, "The steps, in order. Offsets and counts are in elements."),
    LIST("after", a_step, "Steps that run last, even where a permitted error cut `steps` short."),
    LIST("scales", a_scaling_key, "Those of `size` and `group` for which the case holds at any smaller number, "
                                  "so that a failure can be shrunk."),
    {"group", KEY_INTEGER, "A number for the steps to use as the symbol `group`.", .axis = true},
    {"size", KEY_INTEGER, "A number for the steps to use as the symbol `size`.", .axis = true},
    {0},
};
/* clang-format on */
