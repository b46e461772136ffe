/* The files through which a test and the supervisor pass data that is too large for a message. The supervisor
 * owns them. A text that is not there is NULL or empty. */
#pragma once

#include "base/base.h"

struct data_exchange {
    const char *reference_file; /* the results of the reference device */
    const char *reference_label;
    const char *no_reference; /* why there is no such file, where --reference was given */
    bool is_on_reference;     /* this run is there, and so has no error injected */
    bool stores_results;      /* it writes that file, in place of comparing with it */
    const char *failure_file; /* takes the data of a failed check, as .npy */

    bool differs_from_reference; /* set by the test: that is what it failed for */
};
