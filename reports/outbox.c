#include "reports/outbox.h"

#include "base/file.h"
#include "base/random.h"
#include "reports/console.h"
#include "reports/wording.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char manifest_name[] = ".clconform-files";

struct outbox outbox_open(const char *folder)
{
    struct outbox outbox = {.folder = folder, .written = json_object()};
    if (!file_make_folder(folder))
        outbox_fail(&outbox, folder);
    return outbox;
}

void outbox_fail(struct outbox *outbox, const char *path)
{
    const char *cause = strerror(errno);
    const struct console console = console_on(stderr);
    if (!outbox->failed)
        console_print(&console, TINT_NONE, "clconform: cannot write %s: %s\n", path, cause);
    outbox->failed = true;
}

static char *path_of(const struct outbox *outbox, const char *name)
{
    struct strbuf path = {0};
    strbuf_printf(&path, "%s/%s", outbox->folder, name);
    return strbuf_take(&path);
}

void outbox_write_elsewhere(struct outbox *outbox, const char *path, const struct strbuf *content)
{
    char *above = xstrdup(path);
    char *slash = strrchr(above, '/');
    if (slash) {
        *slash = '\0';
        file_make_folder(above);
    }
    free(above);
    if (file_replace(path, strbuf_text(content), content->length))
        return;
    outbox_fail(outbox, path);
    /* An earlier run's report must not pass for this one's. */
    if (file_is_regular(path))
        unlink(path);
}

static json_t *hash_of(const struct strbuf *content)
{
    return json_sprintf("%016" PRIx64, hash_bytes(0, strbuf_text(content), content->length));
}

void outbox_write(struct outbox *outbox, const char *name, const struct strbuf *content)
{
    char *path = path_of(outbox, name);
    outbox_write_elsewhere(outbox, path, content);
    json_object_set_new(outbox->written, name, hash_of(content));
    free(path);
}

/* The manifest may have come with a downloaded folder, so it is trusted with nothing outside that. */
static void remove_if_unchanged(const struct outbox *outbox, const char *name, const json_t *written_hash)
{
    char *path = path_of(outbox, name);
    struct strbuf content = {0};
    if (file_is_regular(path) && file_is_within(path, outbox->folder) && file_read(path, GIB, &content)) {
        json_t *hash = hash_of(&content);
        if (json_equal(hash, written_hash))
            unlink(path);
        json_decref(hash);
    }
    strbuf_release(&content);
    free(path);
}

bool outbox_close(struct outbox *outbox)
{
    char *path = path_of(outbox, manifest_name);
    json_t *earlier = file_is_regular(path) ? json_load_file(path, 0, NULL) : NULL;
    const char *name = NULL;
    json_t *hash = NULL;
    json_object_foreach(earlier, name, hash) {
        if (outbox->kept && strncmp(name, outbox->kept, strlen(outbox->kept)) == 0)
            json_object_set(outbox->written, name, hash);
        else if (!json_object_get(outbox->written, name))
            remove_if_unchanged(outbox, name, hash);
    }
    json_decref(earlier);

    struct strbuf manifest = {0};
    word_json(&manifest, outbox->written);
    outbox_write_elsewhere(outbox, path, &manifest);
    strbuf_release(&manifest);
    free(path);
    json_decref(outbox->written);
    return !outbox->failed;
}
