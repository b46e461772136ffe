#define TRY(call) (BEFORE(#call), (call))
