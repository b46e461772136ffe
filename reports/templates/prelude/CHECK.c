#define CHECK(call)                                                                                          \
    (BEFORE(#call),                                                                                          \
     (err = (call)) ? END(is_resource_error(err) ? 2 : 1, "%s from %s", error_name(err), #call) : (void)0)
