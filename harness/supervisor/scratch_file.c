#include "supervisor/scratch_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool scratch_file_reset(struct scratch_file *scratch)
{
    if (scratch->file)
        return ftruncate(fileno(scratch->file), 0) == 0;
    scratch->file = tmpfile();
    if (!scratch->file)
        return false;
    snprintf(scratch->path, sizeof scratch->path, "/proc/%d/fd/%d", getpid(), fileno(scratch->file));
    return fcntl(fileno(scratch->file), F_SETFD, FD_CLOEXEC) == 0;
}

uint64_t scratch_file_size(const struct scratch_file *scratch)
{
    struct stat status;
    return scratch->file && fstat(fileno(scratch->file), &status) == 0 ? (uint64_t)status.st_size : 0;
}

void scratch_file_release(struct scratch_file *scratch)
{
    if (scratch->file)
        (void)fclose(scratch->file);
    *scratch = (struct scratch_file){0};
}
