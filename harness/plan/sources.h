/* Finds the case files of a request, and reads them. */
#pragma once

#include "plan/case_file.h"

/* Reads the named files, and every *.yaml and *.yml in and below the named folders, each once. With no paths
 * it reads the built-in suites: all in and below cases/, but for the benchmarks. */
void sources_read(const struct text_list *paths, struct arena *arena, struct row_list *rows,
                  struct mistakes *mistakes);
