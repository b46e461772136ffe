/* The sort's part of a standalone reproducer: its layout and launches as data, for a template to run. */
#pragma once

#include "repro/repro.h"

void sort_reproduce(struct repro *repro, struct param keys);
