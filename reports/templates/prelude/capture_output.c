static int terminal, captured;
static int capture_output(void)
{
    FILE *file = tmpfile();
    return file && (terminal = dup(1)) >= 0 && dup2(captured = fileno(file), 1) == 1;
}
