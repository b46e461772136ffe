#include "kinds/steps/load.h"

#include "device/recorder.h"

void read_load(struct reader *reader, struct step *step)
{
    const struct param load = param_at(step->keys, "load");
    if (!param_present(load))
        return;
    if (param_present(param_find(step->keys, "fill")))
        reader_fail(reader, load, "give `fill` or `load`, not both");
    struct data_file *file = arena_alloc(reader->arena, 1, sizeof *file);
    struct strbuf cause = {0};
    if (data_file_describe(file, as_path(load), as_text(load), &cause)) {
        step->file = file;
        use_host_memory(reader, data_reader_memory(file));
    } else {
        reader_fail(reader, load, "%.200s %s", as_path(load), strbuf_text(&cause));
    }
    strbuf_release(&cause);
}

const struct element *loaded_type(const struct step *step)
{
    const struct param type = param_at(step->keys, "type");
    if (!step->file || param_given(type))
        return data_type_named(as_text(type));
    const struct npy *npy = &step->file->npy;
    if (!npy->is_complex)
        return npy->element;
    return data_type_named(npy->element->size == sizeof(double)  ? "double2"
                           : npy->element->size == sizeof(float) ? "float2"
                                                                 : "half2");
}

/* A raw file has the bytes of a buffer, and so the padding of a vector of 3. An array has none. */
static size_t stored_size(const struct data_file *file, const struct element *element)
{
    return file->is_raw ? element->size : element->lanes * element_lane(element)->size;
}

uint64_t loaded_count(const struct data_file *file, const struct element *element)
{
    return data_file_bytes(file) / stored_size(file, element);
}

uint64_t read_loaded_count(struct reader *reader, const struct step *step, const struct element *element,
                           uint64_t count)
{
    const struct param load = param_at(step->keys, "load");
    const struct data_file *file = step->file;
    const struct npy *npy = &file->npy;
    const uint64_t held = loaded_count(file, element);
    const bool splits_rows = element->lanes == 3 && npy->dimensions && npy->shape[npy->dimensions - 1] % 3;
    if (!file->is_raw && npy->element != element_lane(element))
        reader_fail(
            reader, load, "%.200s holds %s, and this step needs %s: convert it with astype('%s')", file->path,
            npy_type_name(npy->element, npy->is_complex).text, element->name,
            npy_type_name(element_lane(element), npy->is_complex && element->class == ELEMENT_FLOAT).text);
    else if (data_file_bytes(file) % stored_size(file, element) || (splits_rows && !file->is_raw))
        reader_fail(reader, load, "%.200s has %" PRIu64 " %s, which do not divide into elements of %s",
                    file->path, splits_rows ? npy->shape[npy->dimensions - 1] : npy->items,
                    file->is_raw  ? "bytes"
                    : splits_rows ? "values in its last dimension"
                                  : "values",
                    element->name);
    else if (count != UNKNOWN_SIZE && count != held)
        reader_fail(reader, load, "%.200s has %" PRIu64 " elements of %s, and this step needs %" PRIu64,
                    file->path, held, element->name, count);
    return held;
}

uint64_t reader_known_number(const struct reader *reader, struct param number)
{
    if (!param_present(number) || reader->device)
        return param_present(number) ? as_u64(number) : UNKNOWN_SIZE;
    static const enum symbol own[] = {SYMBOL_GROUP, SYMBOL_SIZE};
    struct symbols symbols = {0};
    uint32_t unknown = expr_symbols(as_expr(number));
    for (size_t k = 0; k < COUNT_OF(own); k++) {
        const struct param key = param_at(reader->keys, symbol_names[own[k]]);
        if (!param_is_constant(key))
            continue;
        symbols.values[own[k]] = as_u64(key);
        unknown &= ~(1U << own[k]);
    }
    int128_t value = 0;
    struct expr_error unused;
    const bool is_known = !unknown && expr_evaluate(as_expr(number), &symbols, &value, &unused);
    return is_known && value >= 0 && value < UNKNOWN_SIZE ? (uint64_t)value : UNKNOWN_SIZE;
}

struct loaded loaded_open(struct interpreter *interpreter, const struct step *step,
                          const struct element *element)
{
    return (struct loaded){interpreter, step, element, {.file = step->file}};
}

void loaded_fill(void *loaded, uint64_t first, size_t count, void *out)
{
    struct loaded *from = loaded;
    const struct data_file *file = from->step->file;
    const size_t size = stored_size(file, from->element);
    const char *cause = data_reader_get(&from->reader, first * size, count * size, out);
    if (cause)
        run_mistake(from->interpreter, param_at(from->step->keys, "load"), "%.200s %s", file->path, cause);
    else if (!file->is_raw)
        element_pad(from->element, count, out);
    test_progress(from->interpreter->test);
}

void run_load(struct interpreter *interpreter, const struct step *step, const struct element *element,
              void *out)
{
    struct loaded loaded = loaded_open(interpreter, step, element);
    const uint64_t count = loaded_count(step->file, element);
    const uint64_t slice = MIB / element->size;
    for (uint64_t done = 0; done < count && test_ok(interpreter->test); done += slice)
        loaded_fill(&loaded, done, min_u64(slice, count - done), (char *)out + done * element->size);
    data_reader_close(&loaded.reader);
    recorder_store(interpreter->test, out, count * element->size);
}
