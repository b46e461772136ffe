static uint64_t max_of(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}
