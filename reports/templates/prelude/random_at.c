static uint64_t random_at(uint64_t stream, uint64_t index)
{
    return random_mix(stream + index * 0x9E3779B97F4A7C15);
}
