#define BEFORE(call) WATCH(call)
