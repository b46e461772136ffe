#include "kinds/exhaust/params.h"

#include "testlib/memory_flags.h"
#include "testlib/overcommit.h"

#include <string.h>

enum {
    LIMIT_ADDRESS_SPACE = 1,
    /* A driver may serve a few buffers from address space that it already has. */
    BUFFERS_PAST_CAP = 4
};

static const char *const flag_names[] = {MEMORY_FLAG_NAMES, NULL};

static const cl_mem_flags flag_bits[] = {MEMORY_FLAG_BITS};

const struct key exhaust_keys[] = {
    {.name = "limit",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "device",
     .names = NAMES("device", "address-space"),
     .help = "What runs out. `device` fills up to 125% of global memory, and on a GPU up to one buffer past "
             "it. `address-space` caps the worker at what it has plus half a buffer, on a device that uses "
             "host memory."},
    {.name = "check",
     .type = KEY_CHOICE,
     .axis = true,
     .required = true,
     .names = NAMES("integrity", "refusal", "recovery", "scan", "sort", "capacity"),
     .help =
         "`integrity`: every buffer is intact. `refusal`: also, the refusal is a resource error. The others "
         "add to that. `recovery`: allocation works after a release. `scan` and `sort`: work that is refused "
         "succeeds on retry. `capacity`: as much fits in each round. All but `integrity` are skipped where "
         "the driver never refuses."},
    {.name = "flags",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "CL_MEM_READ_WRITE",
     .names = flag_names,
     .help = "The flag of clCreateBuffer. With `limit: device`, only plain buffers are allowed."},
    {.name = "first_use",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "write",
     .names = NAMES("write", "fill", "copy", "map", "kernel"),
     .help = "The first command on each buffer, at which a lazy driver allocates it."},
    {.name = "count",
     .type = KEY_INTEGER,
     .fallback = "1",
     .min = 1,
     .max = 1000,
     .help = "With `limit: address-space`, the buffers that are filled before the cap is set."},
    {.name = "elements",
     .type = KEY_INTEGER,
     .fallback = "1Mi",
     .min = 1024,
     .max = 1 << 28,
     .help = "Of the scan or sort."},
    {.name = "rounds",
     .type = KEY_INTEGER,
     .fallback = "4",
     .min = 3,
     .max = 1000,
     .help = "How often `capacity` fills the device."},
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "min(max_alloc, global_mem/32, 2GiB)",
     .min = 4096,
     .help = "Of each buffer, in bytes."},
    {0}};

static cl_mem_flags flags_of(struct param keys)
{
    return flag_bits[as_choice(param_at(keys, "flags"))];
}

static bool is_capped(struct param keys)
{
    return as_choice(param_at(keys, "limit")) == LIMIT_ADDRESS_SPACE;
}

static cl_mem_flags flags_that_forbid(enum first_use use)
{
    if (use == USE_WRITE || use == USE_MAP)
        return CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
    return use == USE_KERNEL ? CL_MEM_READ_ONLY : 0;
}

bool exhaust_validate(struct param keys, struct param *where, struct strbuf *error)
{
    const struct param use = param_at(keys, "first_use");
    *where = param_at(keys, "flags");
    if (!is_capped(keys) && flags_of(keys) != CL_MEM_READ_WRITE)
        strbuf_add(error,
                   "a device is filled with plain buffers only: other flags need `limit: address-space`");
    else if (flags_of(keys) & flags_that_forbid((enum first_use)as_choice(use)))
        strbuf_printf(error, "%s forbids `first_use: %s`", as_text(*where), as_text(use));
    else
        return true;
    return false;
}

/* Only kernels get through a discrete device's memory in seconds, or put every core to work on all of a
 * CPU's. */
static void choose_paths(struct exhaust_params *params, const struct device_info *device)
{
    const bool host_is_barred = params->flags & HOST_ACCESS_FLAGS;
    const enum pattern_path by_host = host_is_barred ? PATTERN_BY_COPY : PATTERN_BY_TRANSFER;
    const bool fills_everything = params->check == CHECK_INTEGRITY && !params->capped;
    const bool by_kernel = (!device->host_memory || fills_everything) && device->int64;
    params->write_path = by_kernel || params->first_use == USE_KERNEL ? PATTERN_BY_KERNEL : by_host;
    params->read_path = by_kernel ? PATTERN_BY_KERNEL : by_host;
}

struct exhaust_params exhaust_params_of(struct param keys, const struct device_info *device)
{
    struct exhaust_params params = {
        .check = (enum exhaust_check)as_choice(param_at(keys, "check")),
        .first_use = (enum first_use)as_choice(param_at(keys, "first_use")),
        .capped = is_capped(keys),
        .flags = flags_of(keys),
        .size = as_u64(param_at(keys, "size")),
        .elements = as_u64(param_at(keys, "elements")),
        .rounds = as_u64(param_at(keys, "rounds")),
        .stream = keys.symbols->stream,
    };
    params.before_cap = params.capped ? as_u64(param_at(keys, "count")) : 0;
    params.most = params.capped ? params.before_cap + BUFFERS_PAST_CAP
                                : buffers_past_global_memory(device, params.size);
    choose_paths(&params, device);
    return params;
}
