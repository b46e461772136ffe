uint64_t address_space(void)
{
    uint64_t bits = device_number(CL_DEVICE_ADDRESS_BITS);
    return bits < 64 ? 1ULL << bits : UINT64_MAX;
}

uint64_t lowest_bit(uint64_t value)
{
    return value & -value;
}

static void reproduce(void)
{
    unsigned long long amount = AMOUNT, bound = BOUND;
    if (amount > bound)
        FAIL("%s: %llu against %llu", complaint, amount, bound);
}
