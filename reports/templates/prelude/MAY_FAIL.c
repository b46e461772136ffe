#define MAY_FAIL(call) ((err = (call)) ? END(0, "PASS: refused with error %d, as it may be", err) : (void)0)
