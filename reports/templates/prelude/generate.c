/* Data in which no 8 bytes are like any others. */
static void generate(void *out, size_t size, uint64_t first, uint64_t step, size_t skip)
{
    for (size_t i = 0; i < size; i++) {
        const uint64_t cell = first + (skip + i) / 8 * step;
        ((char *)out)[i] = (char)((cell ^ cell >> 32) >> (skip + i) % 8 * 8);
    }
}
