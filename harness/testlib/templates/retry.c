/* A driver may refuse any call for a lack of resources, so a refused call is repeated, as in the test. */
#define RETRY(call)                                                                                          \
    for (int attempt = 1; (BEFORE(#call), err = (call)) != CL_SUCCESS; attempt++)                            \
    attempt < 7 && is_resource_error(err)                                                                    \
        ? (void)TRY(clFinish(queue))                                                                         \
        : END(is_resource_error(err) ? REFUSAL_STATUS : 1, "%s from %s", error_name(err), #call)
#define CREATE(object, function, ...) RETRY((object = function(__VA_ARGS__, &err), err))
