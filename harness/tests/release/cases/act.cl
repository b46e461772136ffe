/* Writes 7 everywhere, unless `how` asks for a wrong value (1), a crash (2) or a hang (3). */
kernel void act(global volatile uint *out, uint how, ulong address)
{
    if (how == 2)
        *(global volatile uint *)address = 1;
    while (how == 3 && out[0] != 99) {
    }
    out[get_global_id(0)] = how == 1 ? 6 : 7;
}
