/* Takes over the process's standard output, which is where a kernel's printf goes. */
#pragma once

#include "device/test.h"

struct capture;

/* NULL, with a mistake observed, where the host will not allow it. */
struct capture *capture_begin(struct test *test);
/* What has been printed since the last call, in the test's arena. A NUL in it reads as the two signs \0. */
char *capture_take(struct test *test, struct capture *capture);
/* How many bytes have been taken. */
uint64_t capture_position(const struct capture *capture);
/* Does nothing for NULL. */
void capture_end(struct capture *capture);
