#include "supervisor/process/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void signals_open(struct signals *signals)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGCHLD);
    if (!is_ignored(SIGHUP)) /* nohup */
        sigaddset(&set, SIGHUP);
    /* Where it is inherited as ignored, the kernel discards a child's exit status. */
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_BLOCK, &set, NULL);
    *signals = (struct signals){.descriptor = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC)};
    if (signals->descriptor < 0)
        die("cannot watch for signals: %s", strerror(errno));
}

void signals_close(struct signals *signals)
{
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(signals->descriptor);
    signals->descriptor = -1;
}

void signals_wait(struct signals *signals, struct pollfd *entries, size_t count, double seconds)
{
    entries[count] = (struct pollfd){.fd = signals->descriptor, .events = POLLIN};
    if (poll(entries, count + 1, (int)(seconds * 1e3)) > 0 && entries[count].revents)
        signals_check(signals);
}

void signals_check(struct signals *signals)
{
    struct signalfd_siginfo arrived;
    while (read(signals->descriptor, &arrived, sizeof arrived) == sizeof arrived)
        if (arrived.ssi_signo != SIGCHLD && !signals->stop)
            signals->stop = (int)arrived.ssi_signo;
}

int signals_pending(void)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (sigismember(&pending, stops[i]))
            return stops[i];
    return 0;
}

struct shown show_signal(int number)
{
    static const char *const names[] = {
        [SIGHUP] = "SIGHUP",   [SIGINT] = "SIGINT",   [SIGQUIT] = "SIGQUIT", [SIGILL] = "SIGILL",
        [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGKILL] = "SIGKILL", [SIGUSR1] = "SIGUSR1", [SIGSEGV] = "SIGSEGV", [SIGUSR2] = "SIGUSR2",
        [SIGPIPE] = "SIGPIPE", [SIGALRM] = "SIGALRM", [SIGTERM] = "SIGTERM", [SIGXCPU] = "SIGXCPU",
        [SIGXFSZ] = "SIGXFSZ", [SIGSYS] = "SIGSYS"};
    struct shown shown;
    if (number > 0 && (size_t)number < COUNT_OF(names) && names[number])
        snprintf(shown.text, sizeof shown.text, "%s", names[number]);
    else
        snprintf(shown.text, sizeof shown.text, "signal %d", number);
    return shown;
}
