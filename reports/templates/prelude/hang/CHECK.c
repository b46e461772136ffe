#define CHECK(call)                                                                                          \
    (WATCH(#call), (err = (call)) ? END(2, "error %d in line %d: %s", err, __LINE__, #call) : (void)0)
