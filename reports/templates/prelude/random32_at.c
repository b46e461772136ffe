static uint32_t random32_at(uint64_t stream, uint64_t index)
{
    uint32_t x = ((uint32_t)index + (uint32_t)stream) * 0x9E3779B1U + (uint32_t)(index >> 32);
    x = (x ^ x >> 16 ^ (uint32_t)(stream >> 32)) * 0x85EBCA6BU;
    return x ^ x >> 15;
}
