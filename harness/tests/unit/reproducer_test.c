/* Reading a recording, choosing its calls, printing them, and trimming a program's source. */
#include "base/file.h"
#include "device/call.h"
#include "repro/choice.h"
#include "repro/print.h"
#include "repro/trim.h"
#include "testlib/pattern_data.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct strbuf file;
static uint32_t next_node = FIRST_NODE;
static uint32_t context;
static uint32_t queue;

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#define OPERANDS(...)                                                                                        \
    (struct operand[MOST_PARAMETERS + 1])                                                                    \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }

static uint32_t call(enum call_id id, struct operand *operands)
{
    struct entry entry = {ENTRY_CALL, id, ENTRY_RETURNED, .operands = operands, .count = call_rows[id].count};
    entry.made = call_rows[id].returns != OBJECT_CODE ? next_node++ : 0;
    entry.event = call_is_command(id) ? next_node++ : 0;
    entry_encode(&entry, &file);
    return entry.made;
}

static void start(void)
{
    context = call(CALL_clCreateContext,
                   OPERANDS([1] = {1}, {.items = &(struct operand){.node = NODE_DEVICE}, .count = 1}));
    queue = call(CALL_clCreateCommandQueue, OPERANDS({.node = context}, {.node = NODE_DEVICE}));
}

static uint32_t buffer(uint64_t size, const char *formula)
{
    return call(CALL_clCreateBuffer, OPERANDS({.node = context}, {CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY},
                                              {size, .formula = formula}));
}

static uint32_t host(uint64_t size)
{
    entry_encode(
        &(struct entry){ENTRY_HOST_MEMORY, .made = next_node, .operands = OPERANDS({size}), .count = 1},
        &file);
    return next_node++;
}

static struct operand filled(uint32_t node, uint64_t size, uint8_t byte)
{
    return (struct operand){0, size, node, .data = {DATA_LINEAR, size, .width = 1, .first = byte}};
}

static void write_bytes(uint32_t to, uint64_t offset, uint64_t size, uint8_t byte)
{
    const uint32_t from = host(size);
    entry_encode(&(struct entry){ENTRY_STORE, .operands = OPERANDS(filled(from, size, byte)), .count = 1},
                 &file);
    call(CALL_clEnqueueWriteBuffer,
         OPERANDS({.node = queue}, {.node = to}, {CL_TRUE}, {offset}, {size}, {0, size, from}));
}

static void read_and_check(uint32_t from, uint64_t size, bool blocking, uint64_t first_wrong)
{
    const uint32_t to = host(size);
    call(CALL_clEnqueueReadBuffer,
         OPERANDS({.node = queue}, {.node = from}, {blocking}, {0}, {size}, {0, size, to}));
    call(CALL_clFinish, OPERANDS({.node = queue}));
    entry_encode(&(struct entry){ENTRY_CHECK_BYTES,
                                 .operands = OPERANDS(filled(to, size, 0), {1}, {first_wrong}), .count = 3},
                 &file);
}

/* With no more entries than must be there. NULL where the recording is refused. */
static const char *least(enum symptom symptom)
{
    static struct strbuf code, data;
    struct recording recording;
    const int descriptor = memfd_create("recording", 0);
    cr_assert(file_write_all(descriptor, file.data, file.length));
    const bool *kept =
        recording_choose(&recording, descriptor, &(struct replay_choice){"0", symptom, true, true});
    strbuf_release(&code);
    strbuf_release(&data);
    if (kept)
        print_recording(&recording, kept, &code, &data);
    recording_release(&recording);
    close(descriptor);
    return code.data;
}

#define HAS(code, text) cr_expect_not_null(strstr(code, text), "no %s in %s", text, code)
#define LACKS(code, text) cr_expect_null(strstr(code, text), "%s in %s", text, code)

Test(reproducer, keeps_just_the_writes_that_reach_the_wrong_bytes, .init = start)
{
    const uint32_t from = buffer(4096, NULL), to = buffer(4097, NULL), other = buffer(4098, NULL);
    write_bytes(from, 0, 4096, 0x11);
    write_bytes(from, 0, 2048, 0x22);
    write_bytes(from, 2048, 2048, 0x33);
    write_bytes(other, 0, 4096, 0x44);
    call(CALL_clEnqueueCopyBuffer,
         OPERANDS({.node = queue}, {.node = from}, {.node = to}, {2048}, {0}, {2048}));
    read_and_check(to, 2048, true, 100);

    const char *code = least(SYMPTOM_WRONG_DATA);
    HAS(code, "memset(host1, 0x33, 2048)");
    HAS(code, "clEnqueueCopyBuffer(queue, buffer1, buffer2, 2048, 0, 2048");
    HAS(code, "CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY");
    for (const char *const *dropped = (const char *const[]){"0x11", "0x22", "0x44", "4098", "clFinish", NULL};
         *dropped; dropped++)
        LACKS(code, *dropped);
}

Test(reproducer, waits_for_a_read_that_does_not_block, .init = start)
{
    read_and_check(buffer(64, NULL), 64, false, 0);
    HAS(least(SYMPTOM_WRONG_DATA), "clFinish(queue)");
}

Test(reproducer, a_launch_keeps_its_arguments_and_what_was_written_to_them, .init = start)
{
    const uint32_t indices = buffer(64, NULL), other = buffer(65, NULL);
    const uint32_t kernel = call(CALL_clCreateKernel, OPERANDS({0}));
    write_bytes(indices, 0, 64, 0x11);
    write_bytes(other, 0, 64, 0x22);
    for (const uint32_t *node = (const uint32_t[]){other, indices, 0}; *node; node++)
        call(CALL_clSetKernelArg, OPERANDS({.node = kernel}, {0}, {sizeof(cl_mem)},
                                           {.items = &(struct operand){.node = *node}, .count = 1}));
    call(CALL_clEnqueueNDRangeKernel, OPERANDS({.node = queue}, {.node = kernel}, {1}));

    const char *code = least(SYMPTOM_HANG);
    HAS(code, "0x11");
    HAS(code, "ARG(kernel1, 0, buffer1)");
    HAS(code, "WATCH(\"clFinish\")");
    LACKS(code, "0x22");
}

Test(reproducer, a_store_that_nothing_can_see_is_dropped, .init = start)
{
    call(CALL_clCreateUserEvent, OPERANDS({.node = context})); /* so that stores are kept for their order */
    const uint32_t unused = host(8), lent = host(64), checked = host(16);
    call(CALL_clEnqueueReadBuffer,
         OPERANDS({.node = queue}, {.node = buffer(64, NULL)}, {CL_FALSE}, {0}, {64}, {0, 64, lent}));
    const struct operand stores[] = {filled(unused, 8, 0x11), filled(lent, 64, 0x22),
                                     filled(checked, 16, 0x33), filled(checked, 16, 0x44),
                                     filled(checked, 4, 0x55)};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        entry_encode(&(struct entry){ENTRY_STORE, .operands = OPERANDS(stores[i]), .count = 1}, &file);
    entry_encode(&(struct entry){ENTRY_CHECK_BYTES, .operands = OPERANDS(filled(checked, 16, 0), {1}, {0}),
                                 .count = 3},
                 &file);

    const char *code = least(SYMPTOM_WRONG_DATA);
    LACKS(code, "host_memory(8)");
    LACKS(code, "0x11");
    HAS(code, "0x22");
    LACKS(code, "0x33");
    HAS(code, "0x44");
    HAS(code, "0x55");
}

Test(reproducer, a_limit_stays_a_formula_unless_data_is_checked, .init = start)
{
    const uint32_t largest = buffer(4096, "max_alloc");
    entry_encode(&(struct entry){ENTRY_CHECK_CODES,
                                 .operands = OPERANDS({2}, {2}, {(uint64_t)CL_INVALID_BUFFER_SIZE}),
                                 .count = 3},
                 &file);
    read_and_check(largest, 64, true, 0);

    const char *code = least(SYMPTOM_WRONG_CODE);
    HAS(code, " max_alloc, NULL,");
    HAS(code, "EXPECT(err == CL_INVALID_BUFFER_SIZE");
    HAS(code, "NEED(!is_resource_error(err))");
    code = least(SYMPTOM_WRONG_DATA);
    HAS(code, "NEED(max_alloc >= 4096)");
    HAS(code, " 4096, NULL,");
}

/* A driver may scribble over the worker's memory as it is written, and a kill may cut it anywhere. */
Test(reproducer, a_damaged_recording_is_read_or_refused, .init = start)
{
    const uint32_t to = buffer(64, "max_alloc");
    call(CALL_clFlush, OPERANDS({.node = queue}));
    read_and_check(to, 64, true, 0);
    size_t refused = 0;
    for (size_t at = 0; at < file.length; at++) {
        file.data[at] ^= (char)0x81;
        refused += !least(at % 2 ? SYMPTOM_WRONG_DATA : SYMPTOM_CRASH);
        file.data[at] ^= (char)0x81;
    }
    cr_expect_gt(refused, 0);
    file.length--;
    HAS(least(SYMPTOM_CRASH), "reproduce");
}

Test(reproducer, data_is_a_formula_where_one_gives_every_byte)
{
    char bytes[1000], again[sizeof bytes];
    for (uint64_t offset = 0; offset < 9; offset++) {
        pattern_generate(pattern_origin(7, 3), offset, sizeof bytes, bytes);
        const struct data data = data_of(bytes, sizeof bytes, 0);
        data_fill(&data, again);
        cr_expect(data.form == DATA_FOLDED && memcmp(bytes, again, sizeof bytes) == 0);
    }
    uint32_t numbers[100];
    for (uint32_t i = 0; i < 100; i++)
        numbers[i] = 5 - 3 * i;
    cr_expect_eq(data_of(numbers, sizeof numbers, 0).form, DATA_LINEAR);
    numbers[99]++;
    cr_expect_eq(data_of(numbers, sizeof numbers, 0).form, DATA_BYTES);
}

Test(reproducer, a_source_loses_what_its_kernels_do_not_use)
{
    struct arena arena = {0};
    const char *source =
        "/* A comment. */\n#define UNUSED 1\n#if defined A || B\n#define TWICE(x) \\\n    (2 * (x))\n#else\n"
        "#define TWICE(x) 0\n#endif\n#if defined C\nint c;\n#elif defined cl_khr_fp64\n#pragma x\n#endif\n"
        "typedef int unused_type;\nint helper(int x) // why\n{\n    return TWICE(x);\n}\n\n"
        "int other(void) { return UNUSED; }\nkernel void idle(void) { other(); }\n"
        "kernel __attribute__((x(1))) void k(global int *a) { printf(\"/* } */\"); *a = helper(*a); }\n";
    cr_expect_str_eq(
        trim_source(&arena, source, "-D B=1", "k", true),
        "#define TWICE(x) (2 * (x))\n#if defined cl_khr_fp64\n#pragma x\n#endif\n"
        "int helper(int x)\n{\n    return TWICE(x);\n}\n"
        "kernel __attribute__((x(1))) void k(global int *a) { printf(\"/* } */\"); *a = helper(*a); }\n");
    HAS(trim_source(&arena, source, "-D B=1", "k", false), "#else\n#define TWICE(x) 0\n");
    arena_release(&arena);
}

Test(calls, arguments_are_shown_with_their_names)
{
    const struct call sub = {CALL_clCreateSubBuffer, .arguments = {[1] = NUMBER(CL_MEM_READ_ONLY | 1U << 30),
                                                                   NUMBER(CL_BUFFER_CREATE_TYPE_REGION),
                                                                   LIST(NUMBER(-128), NUMBER(256))}};
    cr_expect_str_eq(show_arguments(&sub).text,
                     "buffer=NULL, flags=CL_MEM_READ_ONLY|1073741824, origin=2^64-128, size=256");
}
