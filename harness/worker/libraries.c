#include "worker/libraries.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_LIBRARIES = 4096
};

struct gathering {
    struct arena *arena;
    struct library *libraries;
    size_t count;
};

static void add_build_id(struct strbuf *build, const uint8_t *notes, size_t size, size_t alignment)
{
    ElfW(Nhdr) header;
    for (size_t at = 0; at + sizeof header <= size;) {
        memcpy(&header, notes + at, sizeof header);
        const size_t content = round_up(at + sizeof header + header.n_namesz, alignment);
        if (content + header.n_descsz > size)
            return;
        if (header.n_type == NT_GNU_BUILD_ID && header.n_namesz == sizeof "GNU" &&
            memcmp(notes + at + sizeof header, "GNU", sizeof "GNU") == 0)
            for (size_t i = 0; i < header.n_descsz; i++)
                strbuf_printf(build, "%02x", notes[content + i]);
        at = round_up(content + header.n_descsz, alignment);
    }
}

static int add_library(struct dl_phdr_info *library, size_t size, void *state)
{
    (void)size;
    struct gathering *gathering = state;
    struct stat file;
    /* The program itself and the kernel's vDSO have no path. */
    if (stat(library->dlpi_name, &file) != 0)
        return 0;
    struct strbuf build = {0};
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const uint8_t *bytes = (const uint8_t *)(library->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            add_build_id(&build, bytes, segment->p_memsz, segment->p_align == 8 ? 8 : 4);
    }
    if (!build.length)
        strbuf_printf(&build, "%jd bytes at %jd.%09ld", (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec,
                      file.st_mtim.tv_nsec);
    char *path = realpath(library->dlpi_name, NULL);
    gathering->libraries[gathering->count++] =
        (struct library){arena_strdup(gathering->arena, path ? path : ""),
                         arena_strdup(gathering->arena, strbuf_text(&build))};
    free(path);
    strbuf_release(&build);
    return gathering->count == MOST_LIBRARIES;
}

struct library_list loaded_libraries(struct arena *arena)
{
    struct gathering gathering = {arena, arena_alloc(arena, MOST_LIBRARIES, sizeof(struct library)), 0};
    dl_iterate_phdr(add_library, &gathering);
    return (struct library_list){gathering.libraries, gathering.count};
}

struct code_search {
    const char *name;
    struct code_range range;
};

static int find_code(struct dl_phdr_info *library, size_t size, void *state)
{
    (void)size;
    struct code_search *search = state;
    for (size_t i = 0; i < library->dlpi_phnum && strstr(library->dlpi_name, search->name); i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        const uint64_t begin = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X))
            search->range = (struct code_range){begin, begin + segment->p_memsz};
    }
    return 0;
}

struct code_range library_code(const char *name)
{
    struct code_search search = {.name = name};
    dl_iterate_phdr(find_code, &search);
    return search.range;
}
