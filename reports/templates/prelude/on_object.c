static void on_object(void *object, void *log)
{
    log_callback(log, 0);
}
