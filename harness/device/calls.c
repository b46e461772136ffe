#include "device/calls.h"

#include <string.h>

/* clang-format off */
const struct object_class object_classes[OBJECT_TYPE_COUNT] = {
    [OBJECT_PLATFORM] = {"platform", "cl_platform_id ", CALL_COUNT, CALL_COUNT},
    [OBJECT_DEVICE] = {"device", "cl_device_id ", CALL_clRetainDevice, CALL_clReleaseDevice},
    [OBJECT_CONTEXT] = {"context", "cl_context ", CALL_clRetainContext, CALL_clReleaseContext},
    [OBJECT_QUEUE] = {"queue", "cl_command_queue ", CALL_clRetainCommandQueue, CALL_clReleaseCommandQueue},
    [OBJECT_MEMORY] = {"buffer", "cl_mem ", CALL_clRetainMemObject, CALL_clReleaseMemObject},
    [OBJECT_SAMPLER] = {"sampler", "cl_sampler ", CALL_clRetainSampler, CALL_clReleaseSampler},
    [OBJECT_PROGRAM] = {"program", "cl_program ", CALL_clRetainProgram, CALL_clReleaseProgram},
    [OBJECT_KERNEL] = {"kernel", "cl_kernel ", CALL_clRetainKernel, CALL_clReleaseKernel},
    [OBJECT_EVENT] = {"event", "cl_event ", CALL_clRetainEvent, CALL_clReleaseEvent},
    [OBJECT_SVM] = {"svm", "char *", CALL_COUNT, CALL_clSVMFree},
    [OBJECT_MAPPING] = {"mapped", "char *", CALL_COUNT, CALL_COUNT},
    [OBJECT_ADDRESS] = {"address", "void *", CALL_COUNT, CALL_COUNT},
};

#define FIELD(holder, field, ...) \
    {#field, __VA_ARGS__, .size = sizeof(__typeof__(((holder *)0)->field)), .offset = offsetof(holder, field)}

static const struct call_parameter cl_buffer_region_fields[] = {
    FIELD(cl_buffer_region, origin, PARAMETER_NUMBER),
    FIELD(cl_buffer_region, size, PARAMETER_NUMBER),
    {0}};
static const struct call_parameter cl_image_format_fields[] = {
    FIELD(cl_image_format, image_channel_order, PARAMETER_ENUM, .set = SET_CHANNEL_ORDER),
    FIELD(cl_image_format, image_channel_data_type, PARAMETER_ENUM, .set = SET_CHANNEL_TYPE),
    {0}};
static const struct call_parameter cl_image_desc_fields[] = {
    FIELD(cl_image_desc, image_type, PARAMETER_ENUM, .set = SET_MEM_OBJECT_TYPE),
    FIELD(cl_image_desc, image_width, PARAMETER_NUMBER),
    FIELD(cl_image_desc, image_height, PARAMETER_NUMBER),
    FIELD(cl_image_desc, image_depth, PARAMETER_NUMBER),
    FIELD(cl_image_desc, image_array_size, PARAMETER_NUMBER),
    FIELD(cl_image_desc, image_row_pitch, PARAMETER_NUMBER),
    FIELD(cl_image_desc, image_slice_pitch, PARAMETER_NUMBER),
    FIELD(cl_image_desc, num_mip_levels, PARAMETER_NUMBER),
    FIELD(cl_image_desc, num_samples, PARAMETER_NUMBER),
    FIELD(cl_image_desc, buffer, PARAMETER_OBJECT, .object = OBJECT_MEMORY),
    {0}};

/* The words of calls.def. Each gives (the member of `union word`, the initialisers of its parameter). */
#define NUMBER(n)             (number, .name = #n, .type = PARAMETER_NUMBER)
#define COUNT(n)              (number, .name = #n, .type = PARAMETER_COUNT)
#define ENUM(s, n)            (number, .name = #n, .type = PARAMETER_ENUM, .set = SET_##s)
#define FLAGS(s, n)           (number, .name = #n, .type = PARAMETER_FLAGS, .set = SET_##s)
#define BLOCKING(n)           (number, .name = #n, .type = PARAMETER_BLOCKING, .set = SET_BOOL)
#define THE(o, n)             (pointer, .name = #n, .type = PARAMETER_OBJECT, .object = OBJECT_##o)
#define SOURCE(n)             (pointer, .name = #n, .type = PARAMETER_OBJECT, .object = OBJECT_MEMORY, .is_read = true)
#define DESTINATION(n)        (pointer, .name = #n, .type = PARAMETER_OBJECT, .object = OBJECT_MEMORY, .is_written = true)
#define OBJECTS(o, n)         (pointer, .name = #n, .type = PARAMETER_OBJECTS, .object = OBJECT_##o)
#define OBJECTS_OUT(o, n)     (pointer, .name = #n, .type = PARAMETER_OBJECTS_OUT, .object = OBJECT_##o)
#define SIZES(n)              (pointer, .name = #n, .type = PARAMETER_SIZES, OF(size_t))
#define PROPERTIES(s, n)      (pointer, .name = #n, .type = PARAMETER_PROPERTIES, .set = SET_##s, OF(intptr_t))
#define WIDE_PROPERTIES(s, n) (pointer, .name = #n, .type = PARAMETER_PROPERTIES, .set = SET_##s, OF(cl_ulong))
#define STRUCT(t, n)          (pointer, .name = #n, .type = PARAMETER_STRUCT, .fields = t##_fields, OF(t))
#define TEXT(n)               (pointer, .name = #n, .type = PARAMETER_TEXT)
#define TEXTS(n)              (pointer, .name = #n, .type = PARAMETER_TEXTS)
#define INPUT(n)              (pointer, .name = #n, .type = PARAMETER_INPUT)
#define OUTPUT(n)             (pointer, .name = #n, .type = PARAMETER_OUTPUT)
#define VALUE(n)              (pointer, .name = #n, .type = PARAMETER_VALUE)
#define POINTER(n)            (pointer, .name = #n, .type = PARAMETER_POINTER)
#define POINTERS(n)           (pointer, .name = #n, .type = PARAMETER_POINTERS)
#define HOST_PTR              (pointer, .name = "host_ptr", .type = PARAMETER_HOST_PTR)
#define ERRCODE               (pointer, .name = "errcode_ret", .type = PARAMETER_ERRCODE)
#define CALLBACK(c, n)        (pointer, .name = #n, .type = PARAMETER_CALLBACK, .callback = CALLBACK_##c), \
                              (pointer, .name = "user_data", .type = PARAMETER_USER_DATA)
#define EVENTS                COUNT(num_events_in_wait_list), OBJECTS(EVENT, event_wait_list), \
                              (pointer, .name = "event", .type = PARAMETER_EVENT_OUT, .object = OBJECT_EVENT)
#define IN_CONTEXT            THE(CONTEXT, context)
#define IN_QUEUE              THE(QUEUE, command_queue)
#define DEVICE_LIST           COUNT(num_devices), OBJECTS(DEVICE, device_list)
#define ANSWER                NUMBER(param_value_size), OUTPUT(param_value), OUTPUT(param_value_size_ret)
#define INFO(s)               ENUM(s, param_name), ANSWER
#define HOST_RECTANGLE        SIZES(buffer_origin), SIZES(host_origin), SIZES(region), NUMBER(buffer_row_pitch), \
                              NUMBER(buffer_slice_pitch), NUMBER(host_row_pitch), NUMBER(host_slice_pitch)
#define OF(t)                 .c_type = #t, .size = sizeof(t)

/* EACH(f, a, b) is f(0, a), f(0 + 1, b). */
#define EACH(f, ...) PICK(__VA_ARGS__, E14, E13, E12, E11, E10, E9, E8, E7, E6, E5, E4, E3, E2, E1, 0)(f, 0, __VA_ARGS__)
#define PICK(a, b, c, d, e, f, g, h, i, j, k, l, m, n, chosen, ...) chosen
#define E1(f, i, a) f(i, a)
#define E2(f, i, a, ...) f(i, a), E1(f, (i) + 1, __VA_ARGS__)
#define E3(f, i, a, ...) f(i, a), E2(f, (i) + 1, __VA_ARGS__)
#define E4(f, i, a, ...) f(i, a), E3(f, (i) + 1, __VA_ARGS__)
#define E5(f, i, a, ...) f(i, a), E4(f, (i) + 1, __VA_ARGS__)
#define E6(f, i, a, ...) f(i, a), E5(f, (i) + 1, __VA_ARGS__)
#define E7(f, i, a, ...) f(i, a), E6(f, (i) + 1, __VA_ARGS__)
#define E8(f, i, a, ...) f(i, a), E7(f, (i) + 1, __VA_ARGS__)
#define E9(f, i, a, ...) f(i, a), E8(f, (i) + 1, __VA_ARGS__)
#define E10(f, i, a, ...) f(i, a), E9(f, (i) + 1, __VA_ARGS__)
#define E11(f, i, a, ...) f(i, a), E10(f, (i) + 1, __VA_ARGS__)
#define E12(f, i, a, ...) f(i, a), E11(f, (i) + 1, __VA_ARGS__)
#define E13(f, i, a, ...) f(i, a), E12(f, (i) + 1, __VA_ARGS__)
#define E14(f, i, a, ...) f(i, a), E13(f, (i) + 1, __VA_ARGS__)
#define MEMBER(member, ...) member
#define INITIALISERS(member, ...) {__VA_ARGS__}
#define AS_WORD(i, parameter) words[i].MEMBER parameter
#define AS_PARAMETER(i, parameter) INITIALISERS parameter

/* The one row that returns nothing gets a result all the same. */
#define RESULT(call) __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(call), void), ((call), 0), (call))
#define AS_RESULT(result) _Generic((result), cl_int: of_code, default: of_pointer)(result)

static union word of_code(cl_int code) { return (union word){.number = (uint64_t)code}; }
static union word of_pointer(void *pointer) { return (union word){.pointer = pointer}; }

/* Naming a function's type does not link to it, so a loader may lack any of these. */
#define CALL(name, since, returns, ...) \
    static const struct call_parameter name##_parameters[] = {EACH(AS_PARAMETER, __VA_ARGS__)}; \
    static union word invoke_##name(void *function, const union word *words) \
    { \
        return AS_RESULT(RESULT(((__typeof__(name) *)function)(EACH(AS_WORD, __VA_ARGS__)))); \
    }
#include "device/calls.def"
#undef CALL

const struct call_row call_rows[CALL_COUNT] = {
#define CALL(name, since, returns, ...) \
    {#name, since, OBJECT_##returns, name##_parameters, COUNT_OF(name##_parameters), invoke_##name},
#include "device/calls.def"
#undef CALL
};

const char *const call_names[] = {"any",
#define CALL(name, ...) #name,
#include "device/calls.def" /* NOLINT(readability-duplicate-include) */
    NULL};
/* clang-format on */

enum call_id call_named(const char *name)
{
    enum call_id id = 0;
    while (id < CALL_COUNT && strcmp(call_rows[id].name, name) != 0)
        id++;
    return id;
}

size_t parameter_of_type(enum call_id id, enum parameter_type type)
{
    for (size_t i = 0; i < call_rows[id].count; i++)
        if (call_rows[id].parameters[i].type == type)
            return i;
    return MOST_PARAMETERS;
}

size_t parameter_named(enum call_id id, const char *name)
{
    for (size_t i = 0; i < call_rows[id].count; i++)
        if (strcmp(call_rows[id].parameters[i].name, name) == 0)
            return i;
    return MOST_PARAMETERS;
}

const char *parameter_label(const struct call_parameter *parameter)
{
    if (parameter->type == PARAMETER_BLOCKING)
        return "blocking";
    if (strcmp(parameter->name, "command_queue") == 0)
        return "queue";
    return strcmp(parameter->name, "event_wait_list") == 0 ? "wait" : parameter->name;
}
