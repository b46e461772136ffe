#include <libgen.h>
/* DATA_FILE lies beside this file, or else in the current folder. */
static void load(void *out, size_t size, long offset)
{
    FILE *data = fopen(formatted("%s/%s", dirname((char[]){__FILE__}), DATA_FILE), "rb");
    data = data ? data : fopen(DATA_FILE, "rb");
    if (!data || fseek(data, offset, SEEK_SET) != 0 || fread(out, 1, size, data) != size)
        END(2, "cannot run here: %s is missing from the current folder, or is cut off", DATA_FILE);
    fclose(data);
}
