#define has_extension(name) strstr(device_text(CL_DEVICE_EXTENSIONS), name)
