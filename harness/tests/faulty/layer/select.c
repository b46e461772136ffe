/* Finds the modes that FAULTY_MODE names and chains their hooks. */
#include "layer.h"

#include <ctype.h>
#include <errno.h>

static struct faulty_family *families;
static const struct faulty_selection *selected;

void faulty_register(struct faulty_family *family, const struct faulty_mode *modes, size_t count)
{
    struct faulty_family **end = &families;

    while (*end)
        end = &(*end)->later;
    family->modes = modes;
    family->mode_count = count;
    *end = family;
}

struct faulty_family *faulty_families(void)
{
    return families;
}

const struct faulty_selection *faulty_selected(void)
{
    return selected;
}

static bool has_entry(const cl_icd_dispatch *table, size_t offset)
{
    void *entry = NULL;

    memcpy(&entry, (const char *)table + offset, sizeof entry);
    return entry != NULL;
}

static void copy_entry(cl_icd_dispatch *to, const cl_icd_dispatch *from, size_t offset)
{
    memcpy((char *)to + offset, (const char *)from + offset, sizeof(void *));
}

/* A family has one `next` entry for each call, one number and one variant. */
static bool modes_collide(const struct faulty_mode *a, const struct faulty_mode *b)
{
    for (size_t offset = 0; offset < sizeof a->hooks; offset += sizeof(void *))
        if (has_entry(&a->hooks, offset) && has_entry(&b->hooks, offset))
            return true;
    return (a->command && b->command) || (a->number && b->number) || (a->variant && b->variant);
}

static void install(struct faulty_family *family, const struct faulty_mode *mode, uint64_t number,
                    cl_icd_dispatch *table)
{
    bool first_of_family = true;

    for (const struct faulty_selection *other = selected; other; other = other->earlier) {
        if (other->family != family)
            continue;
        if (modes_collide(mode, other->mode))
            faulty_abort("'%s' cannot be combined with '%s'", mode->name, other->mode->name);
        first_of_family = false;
    }
    if (first_of_family)
        family->next = *table;
    for (size_t offset = 0; offset < sizeof *table; offset += sizeof(void *)) {
        if (has_entry(&mode->hooks, offset)) {
            copy_entry(&family->next, table, offset);
            copy_entry(table, &mode->hooks, offset);
        }
    }
    if (mode->command)
        family->submit = faulty_hook_commands(mode->command);
    if (mode->number)
        family->number = number;
    if (mode->variant)
        family->variant = mode->variant;

    struct faulty_selection *selection = faulty_resize(NULL, sizeof *selection);
    *selection = (struct faulty_selection){mode, family, number, selected};
    selected = selection;
    if (mode->install)
        mode->install();
}

static uint64_t number_for(const struct faulty_mode *mode, const char *text)
{
    if (!text)
        return mode->number;
    if (!mode->number)
        faulty_abort("'%s' takes no number", mode->name);

    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number == 0)
        faulty_abort("'%s' needs a positive number, not '%s'", mode->name, text);
    return number;
}

static void select_one(const char *name, const char *number, cl_icd_dispatch *table)
{
    for (struct faulty_family *family = families; family; family = family->later) {
        for (size_t i = 0; i < family->mode_count; i++) {
            const struct faulty_mode *mode = &family->modes[i];
            if (strcmp(mode->name, name) != 0)
                continue;
            if (mode->includes)
                faulty_select(mode->includes, table);
            install(family, mode, number_for(mode, number), table);
            return;
        }
    }
    faulty_abort("unknown mode '%s' in FAULTY_MODE; faulty-modes lists them all", name);
}

void faulty_select(const char *list, cl_icd_dispatch *table)
{
    size_t size = strlen(list) + 1;
    char *copy = memcpy(faulty_resize(NULL, size), list, size);

    for (char *rest = copy; rest && *rest;) {
        char *number = strsep(&rest, ",");
        const char *name = strsep(&number, ":");
        select_one(name, number, table);
    }
    free(copy);
}
