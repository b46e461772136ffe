/* Answers clGetDeviceInfo with the values that the selected modes asked for. */
#include "layer.h"

enum change_type {
    SET_NUMBER,
    SET_TEXT,
    HIDE_FEATURE,
    ADD_EXTENSION
};

struct change {
    enum change_type type;
    cl_device_info name;
    uint64_t number;
    const char *text;
};

enum {
    MAX_CHANGES = 64,
    MAX_DEVICES = 64,
    MAX_ANSWER = 16384
};

struct answer {
    size_t size;
    char bytes[MAX_ANSWER];
};

static struct change changes[MAX_CHANGES];
static size_t change_count;

static void add_change(struct change change)
{
    if (change_count == MAX_CHANGES)
        faulty_abort("too many changed device queries");
    changes[change_count++] = change;
}

void faulty_report(cl_device_info name, uint64_t value)
{
    add_change((struct change){.type = SET_NUMBER, .name = name, .number = value});
}

void faulty_report_text(cl_device_info name, const char *text)
{
    add_change((struct change){.type = SET_TEXT, .name = name, .text = text});
}

void faulty_hide_feature(const char *extension_or_feature)
{
    static const cl_device_info lists[] = {CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION,
                                           CL_DEVICE_OPENCL_C_FEATURES};

    for (size_t i = 0; i < FAULTY_COUNT(lists); i++)
        add_change((struct change){.type = HIDE_FEATURE, .name = lists[i], .text = extension_or_feature});
}

void faulty_add_extension(const char *extension)
{
    add_change((struct change){.type = ADD_EXTENSION, .name = CL_DEVICE_EXTENSIONS, .text = extension});
}

cl_int faulty_answer(const void *answer, size_t answer_size, size_t size, void *value, size_t *size_ret)
{
    if (value && size < answer_size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, answer_size);
    if (size_ret)
        *size_ret = answer_size;
    return CL_SUCCESS;
}

static void set_number(struct answer *answer, uint64_t number)
{
    cl_uint narrow = (cl_uint)number;

    if (answer->size == sizeof narrow)
        memcpy(answer->bytes, &narrow, sizeof narrow);
    for (size_t at = 0; at + sizeof number <= answer->size; at += sizeof number)
        memcpy(answer->bytes + at, &number, sizeof number);
}

static void put_text(struct answer *answer, size_t at, const char *separator, const char *text)
{
    snprintf(answer->bytes + at, sizeof answer->bytes - at, "%s%s", separator, text);
    answer->size = strlen(answer->bytes) + 1;
}

static void hide_word(struct answer *answer, const char *word)
{
    size_t length = strlen(word);

    for (char *at = strstr(answer->bytes, word); at; at = strstr(at + length, word))
        if (at[length] == ' ' || at[length] == '\0')
            memset(at, ' ', length);
}

static void hide_entry(struct answer *answer, const char *name)
{
    const size_t step = sizeof(cl_name_version);
    size_t kept = 0;

    for (size_t at = 0; at + step <= answer->size; at += step) {
        if (strcmp(answer->bytes + at + offsetof(cl_name_version, name), name) != 0) {
            memmove(answer->bytes + kept, answer->bytes + at, step);
            kept += step;
        }
    }
    answer->size = kept;
}

static void apply(const struct change *change, struct answer *answer)
{
    if (change->type == SET_NUMBER)
        set_number(answer, change->number);
    else if (change->type == SET_TEXT)
        put_text(answer, 0, "", change->text);
    else if (change->type == ADD_EXTENSION)
        put_text(answer, strlen(answer->bytes), " ", change->text);
    else if (change->name == CL_DEVICE_EXTENSIONS)
        hide_word(answer, change->text);
    else
        hide_entry(answer, change->text);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                              size_t *size_ret)
{
    struct answer answer;
    cl_int status =
        faulty_driver.clGetDeviceInfo(device, name, sizeof answer.bytes, answer.bytes, &answer.size);

    if (status != CL_SUCCESS)
        return status;
    for (size_t i = 0; i < change_count; i++)
        if (changes[i].name == name)
            apply(&changes[i], &answer);
    return faulty_answer(answer.bytes, answer.size, size, value, size_ret);
}

static uint64_t device_limit(cl_device_id device, cl_device_info name)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } limit = {.wide = 0};
    size_t size = 0;

    get_device_info(device, name, sizeof limit, &limit, &size);
    return size == sizeof limit.narrow ? limit.narrow : limit.wide;
}

uint64_t faulty_context_limit(cl_context context, cl_device_info name)
{
    cl_device_id devices[MAX_DEVICES] = {NULL};

    faulty_driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    return device_limit(devices[0], name);
}

uint64_t faulty_queue_limit(cl_command_queue queue, cl_device_info name)
{
    cl_device_id device = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    return device_limit(device, name);
}

void faulty_install_queries(cl_icd_dispatch *table)
{
    table->clGetDeviceInfo = get_device_info;
}
