#include "testlib/scan/workload.h"

#include "base/random.h"
#include "testlib/scan/experiment.h"

void scan_workload(struct test *test, uint64_t size)
{
    struct scan_problem problem = {.type = scan_type_named("uint"),
                                   .op = SCAN_ADD,
                                   .size = size,
                                   .stream = hash_text(0, "scan workload")};
    scan_experiment_run(test, &(struct scan_experiment){.problem = problem});
}
