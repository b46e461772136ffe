#include "supervisor/discovery/loader.h"

#include "base/file.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* Loaders are a few hundred KiB. */
static const size_t largest_loader = 16 * MIB;

const char *loader_path(struct arena *arena)
{
    Dl_info place = {0};
    const void *function = dlsym(RTLD_NEXT, "clGetPlatformIDs");
    char *path = function && dladdr(function, &place) ? realpath(place.dli_fname, NULL) : NULL;
    const char *copy = arena_strdup(arena, path ? path : "");
    free(path);
    return copy;
}

static bool mentions(const struct strbuf *bytes, const char *word)
{
    return memmem(strbuf_text(bytes), bytes->length, word, strlen(word)) != NULL;
}

/* No call tells a loader's folder. It is the string in its file that is a path and ends in "vendors". */
static const char *built_in_folder(const struct strbuf *bytes)
{
    const char *start = strbuf_text(bytes);
    for (const char *text = start; text < start + bytes->length; text += strlen(text) + 1) {
        const char *last = text[0] == '/' ? strstr(text, "/vendors") : NULL;
        if (last && (strcmp(last, "/vendors") == 0 || strcmp(last, "/vendors/") == 0))
            return text;
    }
    return NULL;
}

struct loader loader_inspect(struct arena *arena)
{
    struct loader loader = {.path = loader_path(arena)};
    struct strbuf bytes = {0};
    file_read(loader.path, largest_loader, &bytes);
    const char *folder = built_in_folder(&bytes);
    const char *chosen = getenv("OPENCL_VENDOR_PATH");
    loader.is_driver = loader.path[0] && !folder && !mentions(&bytes, "OCL_ICD_VENDORS");
    if (chosen && chosen[0] && mentions(&bytes, "OPENCL_VENDOR_PATH"))
        folder = chosen;
    loader.folder = arena_strdup(arena, folder ? folder : "/etc/OpenCL/vendors");
    strbuf_release(&bytes);
    return loader;
}
