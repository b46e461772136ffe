/* Prints every mode on a line: name, class, default number and description, separated by tabs. */
#include "faulty.h"

#include <inttypes.h>

int main(void)
{
    static const char *const class_names[] = {
        [FAULTY_DEFECT] = "defect", [FAULTY_LAWFUL] = "lawful", [FAULTY_HARNESS] = "harness"};

    for (const struct faulty_family *family = faulty_families(); family; family = family->later) {
        for (size_t i = 0; i < family->mode_count; i++) {
            const struct faulty_mode *mode = &family->modes[i];
            printf("%s\t%s\t%" PRIu64 "\t%s\n", mode->name, class_names[mode->class], mode->number,
                   mode->about);
        }
    }
    return 0;
}
