#define OK(call) ((err = (call)) ? END(2, "cannot run here: error %d in line %d", err, __LINE__) : (void)0)
