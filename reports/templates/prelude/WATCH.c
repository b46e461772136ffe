#include <signal.h>
#ifndef SECONDS
#define SECONDS 30 /* that a call may take */
#endif
static char hang[256];
static void on_alarm(int number)
{
    _exit(write(STDOUT_FILENO, hang, strlen(hang)) ? 1 : number);
}
#define WATCH(call)                                                                                          \
    (snprintf(hang, sizeof hang, "FAIL: hung for %d s at line %d: %.150s\n", SECONDS, __LINE__, call),       \
     signal(SIGALRM, on_alarm), alarm(SECONDS))
