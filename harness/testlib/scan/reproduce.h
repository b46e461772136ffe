/* A scan in a reproducer. The templates are in reports/templates/scan/. */
#pragma once

#include "repro/repro.h"
#include "testlib/scan/experiment.h"

/* The table `fields`, and the functions that work on their values. */
void scan_reproduce_type(struct repro *repro, const struct scan_type *type);
/* SIZE, GROUP, and enqueue_scan(), which makes the same launches as a scanner. */
void scan_reproduce_scanner(struct repro *repro, const struct scan_problem *problem,
                            const struct scan_method *method);
void scan_reproduce(struct repro *repro, const struct scan_experiment *experiment);
