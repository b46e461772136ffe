#define cannot_run(why) END(2, "cannot run here: %s", why)
