#define FAIL(...) END(1, "FAIL: " __VA_ARGS__)
