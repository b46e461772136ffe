#define BEFORE(call) (void)0
