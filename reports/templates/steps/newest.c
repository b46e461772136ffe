/* The event of the latest command that has one. */
static cl_event newest;
