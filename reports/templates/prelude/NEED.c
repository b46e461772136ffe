#define NEED(holds) ((holds) ? (void)0 : END(2, "cannot run here: needs %s", #holds))
