/* Text that tries to break out of a report. A family of its own, so that it combines with any fault. */
#include "faulty.h"

static struct faulty_family self;

static const char hostile_text[] =
    "../../evil \x01\x1b[31m\xff\xc3( \xef\xbf\xbe <script>alert(1)</script> ]]> &amp; */ "
    "\"double\" 'single' `tick` $(word) %s%n \\\r\nsecond line\\";

static void report_hostile_text(void)
{
    faulty_report_text(CL_DEVICE_NAME, hostile_text);
    faulty_report_text(CL_DEVICE_VENDOR, hostile_text);
    faulty_report_text(CL_DRIVER_VERSION, hostile_text);
}

static cl_int print_hostile_text(struct faulty_command *command)
{
    /* With its terminating zero, which is one more byte that a report must survive. */
    fwrite(hostile_text, 1, sizeof hostile_text, stderr);
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"hostile-text", FAULTY_HARNESS,
     "The device's name, vendor and driver version, and the output of every command, hold control "
     "characters, invalid UTF-8, markup, quotes and a path.",
     .install = report_hostile_text, .command = print_hostile_text},
};

FAULTY_FAMILY(self, modes)
