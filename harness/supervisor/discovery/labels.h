/* Devices as people name them: labels, and the selectors of --device. */
#pragma once

#include "supervisor/discovery/inventory.h"

/* Sets each `label` and `lone_label`: the driver's short name and the type of device, as in "pocl-cpu", with
 * "-2" and so on for further ones. */
void label_devices(struct device *devices, size_t count, struct arena *arena);

struct selection {
    const struct device **devices; /* in the inventory's order */
    size_t count;
};

/* With no selector and without `all` it takes the first device. It returns false where there is no device or
 * a selector matches none, with the cause and the remedy appended to `error`. */
bool select_devices(struct inventory *inventory, struct text_list selectors, bool all,
                    struct selection *selection, struct strbuf *error);
/* Appends why each driver shows no device, and how to get one. */
void explain_no_device(const struct inventory *inventory, struct strbuf *out);
