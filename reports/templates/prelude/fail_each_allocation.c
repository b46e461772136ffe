#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
static long nth;
static volatile int *has_warmed_up; /* shared with the child */
enum {
    NOT_REACHED = 77
};

/* Returns only in a child, which is to fail the Nth allocation. First comes the one that was seen, and then
 * those around it, since their numbers differ from build to build. For a debugger, set NTH: then nothing
 * forks. */
static void fail_each_allocation(void)
{
    has_warmed_up = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    nth = getenv("NTH") ? atol(getenv("NTH")) : NTH_SEEN;
    for (long next = NTH_SEEN > 32 ? NTH_SEEN - 32 : 1; !getenv("NTH") && fork() != 0; nth = next++) {
        int status = 0;
        NEED(wait(&status) > 0);
        NEED(*has_warmed_up || WIFSIGNALED(status) || WEXITSTATUS(status) == 1);
        const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        if (!*has_warmed_up)
            FAIL("even with no allocation failing");
        if (code == -SIGALRM)
            FAIL("a call hung with NTH=%ld", nth);
        if (code == 1 || (code == 2 && ERROR_COUNTS))
            FAIL("the above happened with NTH=%ld", nth);
        if (code != 0 && code != 2 && code != NOT_REACHED && CRASH_COUNTS)
            FAIL("the process died with NTH=%ld", nth);
        if ((code == NOT_REACHED && nth != NTH_SEEN) || next > NTH_SEEN + 32)
            END(0, "PASS");
        *has_warmed_up = 0;
    }
}
