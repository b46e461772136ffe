#define EXPECT(holds, ...) ((holds) ? (void)0 : (printf("FAIL: expected %s: ", #holds), END(1, __VA_ARGS__)))
