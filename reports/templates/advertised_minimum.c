static int device_says(cl_device_info name, const char *words)
{
    static char text[1 << 16];
    CHECK(clGetDeviceInfo(device, name, sizeof text, text, NULL));
    return strstr(text, words) != NULL;
}

static void reproduce(void)
{
    /* Before OpenCL 2.0 and from then on, for the full and then the embedded profile. */
    static const uint64_t minimums[] = MINIMUMS;
    int from_2_0 = !device_says(CL_DEVICE_VERSION, "OpenCL 1.");
    uint64_t least = minimums[2 * device_says(CL_DEVICE_PROFILE, "EMBEDDED") + from_2_0];

    if (QUERY == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        least = max_of(least,
                       min_of(device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 4, from_2_0 ? 1 << 30 : UINT64_MAX));
    if (QUERY == CL_DEVICE_MEM_BASE_ADDR_ALIGN && device_says(CL_DEVICE_EXTENSIONS, "cles_khr_int64"))
        least = minimums[0];
    if (device_number(QUERY) < least)
        FAIL("%s is %llu, below the minimum of %llu", QUERY_NAME, (unsigned long long)device_number(QUERY),
             (unsigned long long)least);
}
