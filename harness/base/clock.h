/* Time, in seconds. */
#pragma once

/* Monotonic, and comparable between processes on one machine. */
double clock_now(void);
void clock_sleep(double seconds);
