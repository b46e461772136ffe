#define has_extension(name) (strstr(strcat(device_text(CL_DEVICE_EXTENSIONS), " "), name " ") != NULL)
