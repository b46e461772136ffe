#define CHECK(call)                                                                                          \
    ((err = (call)) ? END(is_resource_error(err) ? 2 : 1, "error %d in line %d: %s", err, __LINE__, #call)   \
                    : (void)0)
