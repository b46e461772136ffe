/* Any bytes as the file of --skips, and as the @FILE of --filter. */
#include "memory_file.h"
#include "plan/id_patterns.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int descriptor = memory_file(data, size);
    struct arena arena = {0};
    struct strbuf error = {0};
    struct mistakes mistakes = {.text = &error};
    struct id_patterns patterns = {0};
    const char *argument = arena_printf(&arena, "@/proc/self/fd/%d", descriptor);
    const char *path = argument + 1;

    if (id_patterns_read(&patterns, (struct text_list){.items = &path, .count = 1}, &mistakes))
        id_patterns_find(&patterns, "scan/exclusive-add/type=uint/size=wg+1");
    else if (error.length == 0)
        __builtin_trap();
    list_expand((struct text_list){.items = &argument, .count = 1}, &arena, &mistakes);

    id_patterns_release(&patterns);
    strbuf_release(&error);
    arena_release(&arena);
    close(descriptor);
    return 0;
}
