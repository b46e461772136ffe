/* The same for the same lines in any order. */
static uint64_t sum_of_lines(const char *text)
{
    uint64_t sum = 0, line = 1;
    for (; *text; text++)
        line = *text == '\n' ? (sum += line * line, 1) : (line ^ *text) * 0x100000001B3;
    return sum + line;
}

/* Whether that is what kernels have printed, from byte `start` on. */
static int printed(off_t start, const char *wanted, int in_any_order)
{
    static char text[1 << 24];
    fflush(stdout);
    NEED(dup2(terminal, 1) == 1 && pread(captured, text, sizeof text - 1, start) >= 0);
    printf("printed:\n%s\n", text);
    return in_any_order ? sum_of_lines(text) == sum_of_lines(wanted) : strcmp(text, wanted) == 0;
}
