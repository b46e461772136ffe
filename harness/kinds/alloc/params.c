#include "kinds/alloc/params.h"

#include "base/random.h"
#include "testlib/rounds.h"

enum {
    WRITE_CHOICE_FILL = PATTERN_BY_COPY + 1,
    MOST_BUFFERS = 1000000
};

static const char *const flag_names[] = {MEMORY_FLAG_NAMES, "none", "undefined", NULL};

#define UNDEFINED_FLAG (UINT64_C(1) << 63)

static const cl_mem_flags flag_bits[] = {MEMORY_FLAG_BITS, 0, UNDEFINED_FLAG};

const struct key alloc_keys[] = {
    {.name = "flags",
     .type = KEY_LIST,
     .axis = true,
     .fallback = "CL_MEM_READ_WRITE",
     .item = &(const struct key){.name = "flag", .type = KEY_CHOICE, .names = flag_names},
     .help = "The flags of clCreateBuffer, as in `CL_MEM_READ_ONLY|CL_MEM_COPY_HOST_PTR`. `none` is 0, and "
             "`undefined` a bit that OpenCL "
             "does not define."},
    {.name = "host_pointer",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "auto",
     .names = NAMES("auto", "none", "aligned", "unaligned"),
     .help = "The host pointer. `auto` passes a page-aligned one where the flags ask for one. Kernels do not "
             "touch an unaligned one."},
    {.name = "write",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("transfer", "kernel", "map", "copy", "fill"),
     .help = "How the buffers are written. Without `write` and `read`, a kernel writes and the host reads, "
             "and then the other way round, as far as the flags allow. `fill` is one call for each buffer."},
    {.name = "read",
     .type = KEY_CHOICE,
     .axis = true,
     .names = pattern_path_names,
     .help = "How the buffers are read. By default a kernel reads what the host wrote, and the host what a "
             "kernel wrote."},
    {.name = "piece",
     .type = KEY_INTEGER,
     .min = 1,
     .help = "The bytes that one transfer, map or copy moves: about 1 MiB by default, and the whole buffer "
             "with `size`."},
    {.name = "count",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "1",
     .min = 1,
     .max = MOST_BUFFERS,
     .help = "How many buffers of this size live together."},
    {.name = "fragment",
     .type = KEY_FLAG,
     .fallback = "false",
     .help = "Releases every other buffer, and asks for their memory back in ever larger buffers."},
    {.name = "expect",
     .type = KEY_LIST,
     .item = &expected_code_key,
     .help = "What clCreateBuffer must return, or a list of what it may. The test then touches no memory."},
    BENCH_KEY,
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .required = true,
     .help = "Of each buffer, in bytes."},
    {0}};

static cl_mem_flags flags_of(struct param keys)
{
    struct param list = param_at(keys, "flags");
    cl_mem_flags flags = 0;

    for (size_t k = 0; k < param_count(list); k++)
        flags |= flag_bits[as_choice(param_item(list, k))];
    return flags;
}

static enum host_pointer host_pointer_of(struct param keys)
{
    enum host_pointer choice = as_choice(param_at(keys, "host_pointer"));

    if (choice != HOST_POINTER_AUTO)
        return choice;
    return flags_of(keys) & HOST_POINTER_FLAGS ? HOST_POINTER_ALIGNED : HOST_POINTER_NONE;
}

/* The specification asks for a host pointer that is aligned for the types by which kernels reach it. */
static bool kernels_may_touch(const struct alloc_params *params)
{
    return !(params->flags & CL_MEM_USE_HOST_PTR) || params->host_pointer != HOST_POINTER_UNALIGNED;
}

static bool may_write(const struct alloc_params *params, enum pattern_path path)
{
    if (path == PATTERN_BY_KERNEL)
        return kernels_may_touch(params) && !(params->flags & CL_MEM_READ_ONLY);
    return path == PATTERN_BY_COPY || !(params->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
}

static bool may_read(const struct alloc_params *params, enum pattern_path path)
{
    if (path == PATTERN_BY_KERNEL)
        return kernels_may_touch(params) && !(params->flags & CL_MEM_WRITE_ONLY);
    return path == PATTERN_BY_COPY || !(params->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS));
}

static struct pass chosen_pass(struct param keys, struct pass to_host, struct pass to_kernel)
{
    struct param write = param_at(keys, "write");
    struct param read = param_at(keys, "read");

    if (!param_present(write)) {
        struct pass pass = as_choice(read) == PATTERN_BY_KERNEL ? to_kernel : to_host;
        pass.read = as_choice(read);
        return pass;
    }
    struct pass pass = as_choice(write) == PATTERN_BY_KERNEL ? to_host : to_kernel;
    if (as_choice(write) == WRITE_CHOICE_FILL)
        pass = (struct pass){.writer = WRITTEN_BY_FILL, .read = PATTERN_BY_TRANSFER};
    else
        pass.write = as_choice(write);
    if (param_present(read))
        pass.read = as_choice(read);
    return pass;
}

/* Reads nothing that depends on the device. */
static struct alloc_params plan_passes(struct param keys)
{
    struct alloc_params params = {.flags = flags_of(keys), .host_pointer = host_pointer_of(keys)};
    struct pass on_host = {
        .write = may_write(&params, PATTERN_BY_TRANSFER) ? PATTERN_BY_TRANSFER : PATTERN_BY_COPY,
        .read = may_read(&params, PATTERN_BY_TRANSFER) ? PATTERN_BY_TRANSFER : PATTERN_BY_COPY};
    struct pass to_host = on_host;
    struct pass to_kernel = on_host;

    if (may_write(&params, PATTERN_BY_KERNEL))
        to_host.write = PATTERN_BY_KERNEL;
    if (may_read(&params, PATTERN_BY_KERNEL))
        to_kernel.read = PATTERN_BY_KERNEL;
    if (params.flags & HOST_POINTER_FLAGS)
        params.passes[params.pass_count++] =
            (struct pass){.writer = WRITTEN_AT_CREATION, .read = to_kernel.read};
    if (param_present(param_at(keys, "write")) || param_present(param_at(keys, "read"))) {
        params.passes[params.pass_count++] = chosen_pass(keys, to_host, to_kernel);
    } else {
        params.passes[params.pass_count++] = to_kernel;
        params.passes[params.pass_count++] = to_host;
    }
    return params;
}

struct alloc_params alloc_params_of(struct param keys)
{
    struct alloc_params params = plan_passes(keys);

    params.size = as_u64(param_at(keys, "size"));
    params.count = as_u64(param_at(keys, "count"));
    params.piece = min_u64(as_u64(param_at(keys, "piece")), params.size);
    params.bench = as_u64(param_at(keys, "bench"));
    params.fragment = as_flag(param_at(keys, "fragment"));

    /* The tests of a case follow each other in the same memory, so each needs data of its own. */
    const struct pass *last = &params.passes[params.pass_count - 1];
    uint64_t identity[] = {params.size,  params.count, params.flags, params.host_pointer,
                           last->writer, last->write,  last->read};
    params.stream = hash_bytes(keys.symbols->stream, identity, sizeof identity);
    return params;
}

bool alloc_uses_path(const struct alloc_params *params, enum pattern_path path)
{
    for (size_t k = 0; k < params->pass_count; k++) {
        const struct pass *pass = &params->passes[k];
        if (pass->read == path || (pass->writer == WRITTEN_BY_PATH && pass->write == path))
            return true;
    }
    return false;
}

bool alloc_needs_staging(const struct alloc_params *params)
{
    return alloc_uses_path(params, PATTERN_BY_COPY) || !may_read(params, PATTERN_BY_TRANSFER);
}

static bool refuse(struct param key, struct param *where, struct strbuf *error, const char *cause)
{
    *where = key;
    strbuf_add(error, cause);
    return false;
}

static bool validate_expectation(struct param keys, struct param *where, struct strbuf *error)
{
    static const char *const unused[] = {"write", "read", "piece", "bench"};

    for (size_t k = 0; k < COUNT_OF(unused); k++)
        if (param_present(param_at(keys, unused[k])))
            return refuse(param_at(keys, unused[k]), where, error,
                          "this key has no effect beside `expect`, which only creates a buffer");
    return true;
}

bool alloc_validate(struct param keys, struct param *where, struct strbuf *error)
{
    if (has_expectation(keys))
        return validate_expectation(keys, where, error);

    struct alloc_params params = plan_passes(keys);
    const struct pass *pass = &params.passes[params.pass_count - 1];

    if ((params.flags & UNDEFINED_FLAG) || memory_flags_conflict(params.flags))
        return refuse(
            param_at(keys, "flags"), where, error,
            "OpenCL forbids these flags: add `expect: CL_INVALID_VALUE` to test that it refuses them");
    if ((params.host_pointer != HOST_POINTER_NONE) != ((params.flags & HOST_POINTER_FLAGS) != 0))
        return refuse(param_at(keys, "host_pointer"), where, error,
                      "the host pointer disagrees with the flags: add `expect: CL_INVALID_HOST_PTR` to test "
                      "that it is refused");
    if (pass->writer == WRITTEN_BY_PATH && !may_write(&params, pass->write))
        return refuse(param_at(keys, "write"), where, error,
                      "the flags or the host pointer forbid writing the buffer this way");
    if (pass->writer == WRITTEN_BY_FILL &&
        (pass->read != PATTERN_BY_TRANSFER || !may_read(&params, pass->read)))
        return refuse(param_at(keys, "write"), where, error, "a fill can only be read back by transfer");
    if (!may_read(&params, pass->read))
        return refuse(param_at(keys, "read"), where, error,
                      "the flags or the host pointer forbid reading the buffer this way");
    return true;
}
