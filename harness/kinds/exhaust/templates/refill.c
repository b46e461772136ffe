static void reproduce(void)
{
    set_aside();
    if (!fill_and_check())
        return;
    const size_t first_count = count;
    for (int round = 0; round < REFILLS; round++) {
        release_all();
        fill_and_check();
    }
    EXPECT(event_failed || (count > 0 && count + 1 >= first_count),
           "%zu buffers fitted at first, and %zu in the end", first_count, count);
}
