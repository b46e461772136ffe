/* The exit statuses of docs/running.md. */
#pragma once

enum exit_status {
    EXIT_AS_EXPECTED = 0,
    EXIT_UNEXPECTED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_INCOMPLETE = 3
};
