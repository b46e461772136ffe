/* What the parts of the layer need from each other. Modes use faulty.h alone. */
#ifndef FAULTY_LAYER_H
#define FAULTY_LAYER_H

#include "faulty.h"

struct faulty_selection {
    const struct faulty_mode *mode;
    const struct faulty_family *family;
    uint64_t number;
    const struct faulty_selection *earlier;
};

/* Installs the modes of a comma-separated list over `table`. Aborts on a name that it does not know. */
void faulty_select(const char *list, cl_icd_dispatch *table);

/* The mode installed last, or NULL. */
const struct faulty_selection *faulty_selected(void);

/* Each part overrides the entries that it looks after. */
void faulty_install_objects(cl_icd_dispatch *table);
void faulty_install_arguments(cl_icd_dispatch *table);
void faulty_install_events(cl_icd_dispatch *table);
void faulty_install_commands(cl_icd_dispatch *table);
void faulty_install_queries(cl_icd_dispatch *table);
void faulty_install_programs(cl_icd_dispatch *table);

/* Puts `hook` first in line for commands, and returns what it must pass them on to. */
faulty_submit *faulty_hook_commands(faulty_submit *hook);

/* The end of that line: hands a command to the real driver. */
cl_int faulty_execute(struct faulty_command *command);

/* Starts the record of a new object, and returns the handle. NULL passes through. */
void *faulty_track(void *handle, enum faulty_kind kind);

bool faulty_any_failed(cl_uint count, const cl_event *events);

#endif
