/* The failures whose reruns or shrinking a kill cut off. --resume finds them in the journal and continues
 * their triage: a `pending` record without a result, or a result without its finding. */
#pragma once

#include "supervisor/schedule.h"
#include "supervisor/triage/job_sequence.h"

struct interrupted {
    struct pick pick;
    struct job_outcome outcome; /* its result `is_recorded` where only the finding is missing */
    bool twice; /* it was cut off after a --resume too, so running it may take the machine down */
};

/* To be given each record of the journal that is resumed, in order. */
void interrupted_note(struct run *run, struct record *record);
/* Hands over the next one. Returns false where none is left. */
bool interrupted_take(struct run *run, struct interrupted *interrupted);
/* `tests` may be NULL. */
void interrupted_free(struct interrupted_tests *tests);
