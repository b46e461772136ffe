#include "supervisor/discovery/labels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 16
};

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (size_t i = 0; text[i]; i++)
        count += text[i] != ' ' && (i == 0 || text[i - 1] == ' ');
    return count;
}

/* In lower case, and without a version that is stuck to its end. */
static const char *first_word(const char *text, const char *fallback, struct arena *arena)
{
    while (*text && !isalpha((unsigned char)*text))
        text++;
    char *word = arena_alloc(arena, LONGEST_WORD + 1, 1);
    size_t length = 0;
    for (; length < LONGEST_WORD && isalnum((unsigned char)text[length]); length++)
        word[length] = (char)tolower((unsigned char)text[length]);
    while (length && isdigit((unsigned char)word[length - 1]))
        word[--length] = '\0';
    return length ? word : fallback;
}

/* A short platform name starts with the product's name. A long one spells out what the ICD suffix
 * abbreviates. The suffix alone will not do: several drivers of one project share it. */
static const char *base_label(const struct device_info *info, struct arena *arena)
{
    const char *by_name = first_word(info->platform_name, NULL, arena);
    const char *by_suffix = first_word(info->icd_suffix, by_name ? by_name : "opencl", arena);
    return arena_printf(arena, "%s-%s",
                        by_name && count_words(info->platform_name) <= 2 ? by_name : by_suffix,
                        first_word(info->type, "device", arena));
}

static const char *numbered(const char *base, size_t number, struct arena *arena)
{
    return number == 1 ? base : arena_printf(arena, "%s-%zu", base, number);
}

void label_devices(struct device *devices, size_t count, struct arena *arena)
{
    const char **bases = arena_alloc(arena, count, sizeof *bases);
    for (size_t i = 0; i < count; i++) {
        bases[i] = base_label(&devices[i].info, arena);
        size_t of_all = 1;
        size_t of_driver = 1;
        for (size_t earlier = 0; earlier < i; earlier++) {
            const bool same = strcmp(bases[earlier], bases[i]) == 0;
            of_all += same;
            of_driver += same && devices[earlier].driver == devices[i].driver;
        }
        devices[i].label = numbered(bases[i], of_all, arena);
        devices[i].lone_label = numbered(bases[i], of_driver, arena);
    }
}

static bool matches_exactly(const struct device *device, const char *selector)
{
    char index[24];
    snprintf(index, sizeof index, "%zu", device->index);
    return strcasecmp(device->label, selector) == 0 || strcmp(index, selector) == 0 ||
           strcasecmp(device->info.type, selector) == 0;
}

static bool matches_in_part(const struct device *device, const char *selector)
{
    /* Neither "--device 1" nor "--device gpu" may find a CPU by a piece of its name. */
    const bool is_index = strlen(selector) <= 2 && strspn(selector, "0123456789") == strlen(selector);
    if (is_index || strcasecmp(selector, "cpu") == 0 || strcasecmp(selector, "gpu") == 0)
        return false;
    return strcasestr(device->label, selector) || strcasestr(device->info.name, selector) ||
           strcasestr(device->info.platform_name, selector);
}

static bool mark(const struct inventory *inventory, const char *selector,
                 bool (*matches)(const struct device *, const char *), bool *chosen)
{
    bool any = false;
    for (size_t i = 0; i < inventory->device_count; i++)
        if (matches(&inventory->devices[i], selector))
            chosen[i] = any = true;
    return any;
}

void explain_no_device(const struct inventory *inventory, struct strbuf *out)
{
    strbuf_add(out, inventory->driver_count ? "no OpenCL device was found" : "no OpenCL driver was found");
    for (size_t i = 0; i < inventory->driver_count; i++) {
        const struct driver *driver = &inventory->drivers[i];
        strbuf_printf(out, "\n  %s: %s", driver->icd.name,
                      driver->failure ? driver->failure->message : "shows no device");
    }
    if (inventory->driver_count)
        strbuf_add(
            out,
            "\nA driver may hide its devices where it cannot write its kernel cache, usually below $HOME.");
    strbuf_add(out,
               "\nInstall your GPU's OpenCL driver, or PoCL for the CPU (apt-get install pocl-opencl-icd), "
               "or name a driver with --icd.");
}

bool select_devices(struct inventory *inventory, struct text_list selectors, bool all,
                    struct selection *selection, struct strbuf *error)
{
    const size_t count = inventory->device_count;
    *selection = (struct selection){.devices = arena_alloc(&inventory->arena, count, sizeof(void *))};
    if (!count) {
        explain_no_device(inventory, error);
        return false;
    }
    bool *chosen = arena_alloc(&inventory->arena, count, sizeof *chosen);
    for (size_t i = 0; i < selectors.count; i++) {
        const char *selector = selectors.items[i];
        if (mark(inventory, selector, matches_exactly, chosen) ||
            mark(inventory, selector, matches_in_part, chosen))
            continue;
        strbuf_printf(error, "--device %s matches no device; there %s", selector, count == 1 ? "is" : "are");
        for (size_t k = 0; k < count; k++)
            strbuf_printf(error, "%s %s", k ? "," : "", inventory->devices[k].label);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (chosen[i] || (!selectors.count && (all || i == 0)))
            selection->devices[selection->count++] = &inventory->devices[i];
    return true;
}
