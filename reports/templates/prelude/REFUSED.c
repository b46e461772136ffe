#define REFUSED(call) ((call) ? (void)0 : END(2, "cannot run here: line %d was not refused", __LINE__))
