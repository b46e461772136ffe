#define END(status, ...) (printf(__VA_ARGS__), puts(""), fflush(stdout), _exit(status))
