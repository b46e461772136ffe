#define FAIL(...) (printf("FAIL: " __VA_ARGS__), puts(""), fflush(stdout), _exit(1))
