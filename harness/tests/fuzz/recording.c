/* Any bytes as a worker's recording, which a driver may have written over: read, reduced and printed. */
#include "memory_file.h"
#include "repro/choice.h"
#include "repro/print.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void print_choice(int descriptor, const struct replay_choice *choice)
{
    struct recording recording;
    struct strbuf code = {0};
    struct strbuf data = {0};
    const bool *kept = recording_choose(&recording, descriptor, choice);
    if (kept)
        print_recording(&recording, kept, &code, &data);
    strbuf_release(&code);
    strbuf_release(&data);
    recording_release(&recording);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const enum symptom symptoms[] = {SYMPTOM_WRONG_DATA, SYMPTOM_WRONG_CODE, SYMPTOM_CRASH};
    const int descriptor = memory_file(data, size);
    for (size_t i = 0; i < COUNT_OF(symptoms); i++) {
        print_choice(descriptor, &(struct replay_choice){.symptom = symptoms[i]});
        print_choice(descriptor, &(struct replay_choice){"0", symptoms[i], true, true});
    }
    close(descriptor);
    return 0;
}
