/* Any bytes as what a child sends, through the framing, the parser and all that reads a message. */
#include "model/info.h"
#include "model/result.h"
#include "supervisor/discovery/labels.h"
#include "supervisor/process/process.h"
#include "supervisor/triage/signature.h"
#include "worker/message.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_survey(const json_t *survey)
{
    const json_t *platform = json_array_get(json_object_get(survey, "platforms"), 0);
    struct arena arena = {0};
    struct device device = {0};
    device_info_from_json(json_array_get(json_object_get(platform, "devices"), 0), &arena, &device.info);
    label_devices(&device, 1, &arena);
    /* A label becomes a file name. */
    if (strspn(device.label, "abcdefghijklmnopqrstuvwxyz0123456789-") != strlen(device.label))
        __builtin_trap();
    arena_release(&arena);
}

static void read_message(json_t *message)
{
    if (message_is(message, "survey"))
        read_survey(message);
    if (message_is(message, "result")) {
        result_add_detail(message, "%s", field_text(message, "message"));
        free(signature_of(message, NULL));
    }
    /* It must be fit for the journal, and no control character but tab and newline may be left. */
    char *line = json_dumps(message, JSON_COMPACT);
    json_t *again = line ? json_loads(line, 0, NULL) : NULL;
    if (!again || strpbrk(field_text(message, "message"), "\x1b\r\a\b"))
        __builtin_trap();
    json_decref(again);
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct process process = {0};
    /* In two pieces, as a socket may deliver it. */
    const size_t ends[] = {0, size / 2, size};
    for (size_t i = 0; i < 2; i++) {
        strbuf_add_bytes(&process.received, data + ends[i], ends[i + 1] - ends[i]);
        for (json_t *message = NULL; (message = process_receive(&process));) {
            read_message(message);
            json_decref(message);
        }
    }
    strbuf_release(&process.received);
    return 0;
}
