#include "testlib/sort/params.h"

#include "testlib/rounds.h"

const struct key sort_keys[] = {
    {.name = "algorithm",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("radix", "split", "bitonic", "merge"),
     .fallback = "radix",
     .help = "The kernels: the tuned radix sort, a radix sort by one-bit splits, a bitonic network, or a "
             "merge sort."},
    {.name = "shape",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("auto", "cpu", "buckets", "gpu"),
     .fallback = "auto",
     .help =
         "Which tuning of `radix` runs: long serial spans for `cpu`, the same with all passes but the first "
         "kept in the cache for `buckets`, or tiles in local memory for `gpu`. Each runs on any device, and "
         "`auto` goes by the device's type and the size."},
    {.name = "type",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("int", "uint", "long", "ulong", "float", "double"),
     .fallback = "uint",
     .help = "The keys' type. Floating keys are ordered by their bits, as in IEEE 754's totalOrder: "
             "-NaN, -infinity, negative numbers, -0, +0, positive numbers, +infinity, +NaN."},
    {.name = "order",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("ascending", "descending"),
     .fallback = "ascending",
     .help = "The direction. Equal keys keep their order in both."},
    {.name = "values",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("none", "index"),
     .fallback = "none",
     .help = "With `index` each key carries its position in the input along, and stability is checked."},
    {.name = "input",
     .type = KEY_CHOICE,
     .axis = true,
     .names = NAMES("random", "sorted", "reversed", "all-equal", "few-distinct", "extremes"),
     .fallback = "random",
     .help =
         "The keys. `sorted` rises over the type's whole range, `few-distinct` draws from seven keys, and "
         "`extremes` from the type's limits, zeros, infinities, NaNs and denormals."},
    {.name = "begin_bit",
     .type = KEY_INTEGER,
     .axis = true,
     .max = 63,
     .fallback = "0",
     .help = "The lowest bit to sort by. Bits are those of the key's rank within its type, which for an "
             "unsigned key is the key itself."},
    {.name = "end_bit",
     .type = KEY_INTEGER,
     .axis = true,
     .min = 1,
     .max = 64,
     .help = "One past the highest bit to sort by. Without it, the width of the type."},
    {.name = "wide",
     .type = KEY_FLAG,
     .axis = true,
     .fallback = "false",
     .help = "Uses 64-bit positions and values even where the size does not need them."},
    GROUP_KEY,
    BENCH_KEY,
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .required = true,
     .max = UINT64_C(1) << 48,
     .help = "The number of keys. The symbol `tile` is the number that one work-group takes at a time."},
    {0},
};

static bool is_choice(struct param keys, const char *name, int32_t choice)
{
    return as_choice(param_at(keys, name)) == choice;
}

struct sort_params sort_params_unsized(struct param keys)
{
    return (struct sort_params){
        .algorithm = (enum sort_algorithm)as_choice(param_at(keys, "algorithm")),
        .shape = (enum sort_shape)as_choice(param_at(keys, "shape")),
        .key = element_named(as_text(param_at(keys, "type"))),
        .input = (enum sort_input)as_choice(param_at(keys, "input")),
        .descending = is_choice(keys, "order", 1),
        .pairs = is_choice(keys, "values", 1),
        .wide = as_flag(param_at(keys, "wide")),
        .group = param_at(keys, "group"),
    };
}

static void read_bits(struct param keys, struct sort_params *params)
{
    struct param end = param_at(keys, "end_bit");
    params->begin_bit = (uint32_t)as_u64(param_at(keys, "begin_bit"));
    params->end_bit = param_present(end) ? (uint32_t)as_u64(end) : sort_key_bits(params);
}

struct sort_params sort_params_of(struct param keys)
{
    struct sort_params params = sort_params_unsized(keys);
    read_bits(keys, &params);
    params.size = as_u64(param_at(keys, "size"));
    params.bench = as_u64(param_at(keys, "bench"));
    params.stream = keys.symbols->stream;
    return params;
}

bool sort_bits_are_valid(const struct sort_params *params, struct strbuf *error)
{
    if (params->end_bit > sort_key_bits(params)) {
        strbuf_printf(error, "end_bit is %u, but %s has %u bits", params->end_bit, params->key->name,
                      sort_key_bits(params));
        return false;
    }
    if (params->begin_bit >= params->end_bit) {
        strbuf_printf(error, "begin_bit is %u, which leaves no bit to sort by below bit %u",
                      params->begin_bit, params->end_bit);
        return false;
    }
    return true;
}

bool sort_validate(struct param keys, struct param *where, struct strbuf *error)
{
    struct param begin = param_at(keys, "begin_bit");
    struct param end = param_at(keys, "end_bit");
    if (!param_is_constant(begin) || (param_present(end) && !param_is_constant(end)))
        return true;
    struct sort_params params = sort_params_unsized(keys);
    read_bits(keys, &params);
    if (sort_bits_are_valid(&params, error))
        return true;
    *where = params.end_bit > sort_key_bits(&params) ? end : begin;
    return false;
}
