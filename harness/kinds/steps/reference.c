#include "kinds/steps/reference.h"

#include "base/random.h"

#include <errno.h>
#include <string.h>

void reference_note(struct interpreter *interpreter, const void *bytes, size_t size)
{
    if (interpreter->script->uses_reference)
        interpreter->digest = hash_bytes(interpreter->digest, bytes, size);
}

static void note_numbers(struct interpreter *interpreter, struct param value) /* NOLINT(misc-no-recursion) */
{
    const struct key *key = param_key(value);
    if (key && key->type == KEY_INTEGER)
        reference_note(interpreter, &(uint64_t){as_u64(value)}, sizeof(uint64_t));
    if (key && key->type == KEY_TABLE)
        for (const struct key *member = key->keys; member && member->name; member++)
            note_numbers(interpreter, param_at(value, member->name));
    if (key && (key->type == KEY_LIST || key->type == KEY_MAP || key->type == KEY_ONE_OF))
        for (size_t k = 0; k < param_count(value); k++)
            note_numbers(interpreter, param_item(value, k));
}

void reference_begin(struct interpreter *interpreter)
{
    const struct data_exchange *exchange = test_exchange(interpreter->test);
    if (!interpreter->script->uses_reference)
        return;
    if (!exchange->reference_file || !*exchange->reference_file) {
        test_skip(interpreter->test, "%s",
                  exchange->no_reference && *exchange->no_reference
                      ? exchange->no_reference
                      : "it compares with another device: name one with --reference");
        return;
    }
    note_numbers(interpreter, param_at(interpreter->script->keys, "defines"));
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        note_numbers(interpreter, param_at(interpreter->script->keys, script_part_names[part]));
    interpreter->reference = fopen(exchange->reference_file, exchange->stores_results ? "we" : "re");
    if (!interpreter->reference)
        test_mistake(interpreter->test, "cannot open the file of the reference's results: %s",
                     strerror(errno));
}

void reference_end(struct interpreter *interpreter)
{
    if (interpreter->reference)
        (void)fclose(interpreter->reference);
}

void reference_write(struct interpreter *interpreter, const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, interpreter->reference) != size || fflush(interpreter->reference) != 0)
        test_mistake(interpreter->test, "cannot keep the results in a temporary file: %s", strerror(errno));
}

void reference_read(struct interpreter *interpreter, void *out, size_t size)
{
    if (fread(out, 1, size, interpreter->reference) != size)
        test_skip(interpreter->test, "the reference device %s did not get through this check",
                  test_exchange(interpreter->test)->reference_label);
}

void reference_begin_check(struct interpreter *interpreter, uint64_t size)
{
    const struct data_exchange *exchange = test_exchange(interpreter->test);
    const uint64_t own[] = {interpreter->digest, size};
    uint64_t stored[COUNT_OF(own)] = {0};
    if (exchange->stores_results) {
        reference_write(interpreter, own, sizeof own);
        return;
    }
    reference_read(interpreter, stored, sizeof stored);
    if (memcmp(own, stored, sizeof own) != 0)
        test_skip(interpreter->test,
                  "the case depends on its device, and has other sizes, data or steps on the reference %s",
                  exchange->reference_label);
}
