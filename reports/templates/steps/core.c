#include <poll.h>
#include <string.h>

static cl_int outcome;
#define TRY(call) (outcome = outcome == CL_SUCCESS ? (call) : outcome)

/* Integer formulas are exact, and then wrap into their type. */
typedef __int128 wide;

static inline void *zeroed(size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, 4096, bytes + 1) != 0)
        cannot_run("not enough host memory");
    return memset(memory, 0, bytes);
}
