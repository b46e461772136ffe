/* Invalid arguments, other than bounds, that are accepted or get the wrong error. */
#include "faulty.h"

static struct faulty_family self;

static cl_int ignore_null_wait_list(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_FILL_BUFFER && !command->waits)
        command->wait_count = 0;
    return self.submit(command);
}

static cl_int accept_foreign_object(struct faulty_command *command)
{
    const cl_int status = self.submit(command);

    return status == CL_INVALID_CONTEXT && command->type == CL_COMMAND_COPY_BUFFER ? faulty_drop(command)
                                                                                   : status;
}

static cl_int answer_anything(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value,
                              size_t *size_ret)
{
    if (name < CL_QUEUE_CONTEXT)
        return faulty_answer(&(cl_uint){0}, sizeof(cl_uint), size, value, size_ret);
    return self.next.clGetCommandQueueInfo(queue, name, size, value, size_ret);
}

static cl_kernel confuse_errors(cl_program program, const char *name, cl_int *error)
{
    cl_kernel kernel = self.next.clCreateKernel(program, name, error);

    if (error && *error == CL_INVALID_PROGRAM_EXECUTABLE)
        *error = CL_INVALID_PROGRAM;
    return kernel;
}

static const struct faulty_mode modes[] = {
    {"null-wait-list-accepted", FAULTY_DEFECT, "A fill may wait for events without a list of them.",
     .command = ignore_null_wait_list},
    {"foreign-buffer-accepted", FAULTY_DEFECT, "A copy may use a buffer of another context.",
     .command = accept_foreign_object},
    {"unknown-query-answered", FAULTY_DEFECT, "A queue answers a query that does not exist.",
     .hooks.clGetCommandQueueInfo = answer_anything},
    {"unbuilt-program-wrong-error", FAULTY_DEFECT, "A kernel of an unbuilt program gets CL_INVALID_PROGRAM.",
     .hooks.clCreateKernel = confuse_errors},
};

FAULTY_FAMILY(self, modes)
