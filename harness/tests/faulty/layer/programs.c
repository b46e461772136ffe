/* Passes kernel source through the selected modes' rewrites and preludes, as a faulty compiler would. */
#include "layer.h"

#include <inttypes.h>

struct text {
    FILE *out;
    char *bytes;
    size_t size;
};

static void begin(struct text *text)
{
    text->out = open_memstream(&text->bytes, &text->size);
    if (!text->out)
        faulty_abort("no memory for a program's text");
}

static char *finish(struct text *text)
{
    if (fclose(text->out) != 0)
        faulty_abort("no memory for a program's text");
    return text->bytes;
}

static char *join(cl_uint count, const char **strings, const size_t *lengths)
{
    struct text text;

    begin(&text);
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), text.out);
    return finish(&text);
}

static char *transform(const struct faulty_selection *selection, const char *source, cl_context context)
{
    const struct faulty_mode *mode = selection->mode;
    struct text text;

    begin(&text);
    if (mode->prelude)
        fprintf(text.out, "#undef FAULTY_N\n#define FAULTY_N %" PRIu64 "UL\n%s\n#line 1\n", selection->number,
                mode->prelude);
    if (mode->rewrite)
        mode->rewrite(text.out, source, context);
    else
        fputs(source, text.out);
    return finish(&text);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    if (count == 0 || !strings)
        return faulty_refuse(error, CL_INVALID_VALUE);

    char *source = join(count, strings, lengths);
    for (const struct faulty_selection *selection = faulty_selected(); selection;
         selection = selection->earlier) {
        char *transformed = transform(selection, source, context);
        free(source);
        source = transformed;
    }
    cl_program program =
        faulty_driver.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, error);
    free(source);
    return faulty_track(program, FAULTY_PROGRAM);
}

static bool argument_info_needed(void)
{
    for (const struct faulty_selection *selection = faulty_selected(); selection;
         selection = selection->earlier)
        if (selection->mode->needs_argument_info)
            return true;
    return false;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    if (!argument_info_needed())
        return faulty_driver.clBuildProgram(program, count, devices, options, notify, data);

    const char *parts[] = {options ? options : "", " -cl-kernel-arg-info"};
    char *extended = join(FAULTY_COUNT(parts), parts, NULL);
    cl_int status = faulty_driver.clBuildProgram(program, count, devices, extended, notify, data);
    free(extended);
    return status;
}

void faulty_install_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
}
