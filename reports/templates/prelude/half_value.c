static double half_value(cl_half bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction ? 0.0 : 1.0) / 0.0
                        : exponent     ? (1024 + fraction) * 0x1p-25 * (1 << exponent)
                                       : fraction * 0x1p-24;
    return bits >> 15 ? -size : size;
}
