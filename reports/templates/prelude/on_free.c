static void on_free(cl_command_queue from, cl_uint count, void **pointers, void *log)
{
    log_callback(log, (cl_int)count);
}
