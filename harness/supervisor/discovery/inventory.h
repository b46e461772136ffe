/* Every driver and device of the machine, learned from one short-lived process for each driver. */
#pragma once

#include "model/record.h"
#include "supervisor/discovery/icd.h"
#include "supervisor/discovery/loader.h"
#include "supervisor/process/command.h"
#include "supervisor/process/signals.h"

struct driver {
    struct icd icd;
    struct child_setting
        setting; /* its private folder shows a loader this driver alone; a linked one has none */
    const struct survey *survey; /* empty where it sent none */
    struct result *failure;      /* where it did not load, or would not in an application */
    bool was_probed;             /* false where a signal came first */
};

struct device {
    size_t index; /* in the inventory */
    const char *label;
    const char *lone_label; /* its label where its driver is the only one */
    const struct driver *driver;
    size_t platform; /* these two are the indices of session_open() */
    size_t position;
    struct device_info info;
};

struct inventory {
    struct arena arena;
    const char *folder; /* temporary; it holds the private folders */
    struct record_list surveys;
    struct driver *drivers;
    size_t driver_count;
    struct device *devices;
    size_t device_count;
};

struct inventory_request {
    struct text_list icds; /* as icd_find() takes them */
    double timeout;        /* for a driver to load */
    const char *wrapper;
    struct signals *signals;
};

/* Returns false for bad input, with the cause appended to `error`. A stop signal leaves it partly filled. */
bool inventory_take(struct inventory *inventory, const struct inventory_request *request,
                    struct strbuf *error);
/* No worker may start after either of these. */
void inventory_remove_folder(struct inventory *inventory);
void inventory_release(struct inventory *inventory);

size_t survey_device_count(const struct survey *survey);

/* Loads together all drivers that load one by one, as any application would, and returns a result that says
 * how that went. NULL where there are fewer than two. */
struct result *inventory_try_together(struct inventory *inventory, const struct inventory_request *request);
