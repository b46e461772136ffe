static _Thread_local cl_int err;
