/* Any bytes as what a child sends, through the framing, the parser and all that reads a message. */
#include "supervisor/discovery/labels.h"
#include "supervisor/process/process.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_device(const struct device_info *info)
{
    struct arena arena = {0};
    struct device device = {.info = *info};
    label_devices(&device, 1, &arena);
    /* A label becomes a file name. */
    if (strspn(device.label, "abcdefghijklmnopqrstuvwxyz0123456789-") != strlen(device.label))
        __builtin_trap();
    arena_release(&arena);
}

static void read_message(struct record *message)
{
    const struct survey *survey = &message->survey;
    if (message->type == RECORD_SURVEY && survey->platforms.count && survey->platforms.items[0].devices.count)
        read_device(&survey->platforms.items[0].devices.items[0]);
    if (message->result) {
        result_add_detail(message->result, "%s", message->result->message);
        free(signature_of(message->result, NULL, "a/b"));
    }
    /* It must be fit for the journal, and no control character but tab and newline may be left. */
    json_t *json = record_to_json(message);
    char *line = json_dumps(json, JSON_COMPACT);
    json_t *again = line ? json_loads(line, 0, NULL) : NULL;
    if (!again || (message->result && strpbrk(message->result->message, "\x1b\r\a\b")))
        __builtin_trap();
    json_decref(again);
    json_decref(json);
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct process process = {0};
    /* In two pieces, as a socket may deliver it. */
    const size_t ends[] = {0, size / 2, size};
    for (size_t i = 0; i < 2; i++) {
        strbuf_add_bytes(&process.received, data + ends[i], ends[i + 1] - ends[i]);
        for (struct record *message = NULL; (message = process_receive(&process));) {
            read_message(message);
            record_release(message);
        }
    }
    strbuf_release(&process.received);
    return 0;
}
