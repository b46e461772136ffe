static void on_error(const char *text, const void *info, size_t size, void *log)
{
    log_callback(log, 0);
}
