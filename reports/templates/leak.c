#include <dirent.h>
#include <malloc.h>

/* Repeats the operation PER. Each round delivers one word, which is checked. After a warm-up, the process's
 * memory, descriptors and threads are sampled: one that grows in seven of eight intervals leaks. */
#define IS(operation) (strcmp(PER, operation) == 0)

static cl_program program;
static cl_kernel kernel;
static cl_mem from, to;
static cl_uint word, got;

static void launch_note(cl_kernel note)
{
    cl_uint slot = 0;
    ARG(note, 0, to);
    ARG(note, 1, slot);
    ARG(note, 2, word);
    launch(note, 1, 1);
}

static void use_new_object(void)
{
    cl_int code;
    if (IS("buffer")) {
        cl_mem buffer = buffer_of(4096);
        CHECK(clEnqueueCopyBuffer(queue, from, buffer, 0, 0, 4, 0, NULL, NULL));
        CHECK(clEnqueueCopyBuffer(queue, buffer, to, 0, 0, 4, 0, NULL, NULL));
        CHECK(clReleaseMemObject(buffer));
    } else if (IS("kernel")) {
        cl_kernel fresh = kernel_of(program, "note");
        launch_note(fresh);
        CHECK(clReleaseKernel(fresh));
    } else if (IS("event")) {
        cl_event gate = clCreateUserEvent(context, &code);
        CHECK(code);
        CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, 0, 4, &word, 1, &gate, NULL));
        CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
        CHECK(clReleaseEvent(gate));
    } else if (IS("queue")) {
        cl_command_queue fresh = clCreateCommandQueue(context, device, 0, &code);
        CHECK(code);
        CHECK(clEnqueueWriteBuffer(fresh, to, CL_TRUE, 0, 4, &word, 0, NULL, NULL));
        CHECK(clFinish(fresh));
        CHECK(clReleaseCommandQueue(fresh));
    } else {
        cl_context fresh = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
        CHECK(code);
        cl_command_queue its_queue = clCreateCommandQueue(fresh, device, 0, &code);
        CHECK(code);
        cl_mem its_buffer = clCreateBuffer(fresh, CL_MEM_READ_WRITE, 4096, NULL, &code);
        CHECK(code);
        CHECK(clReleaseMemObject(its_buffer));
        CHECK(clReleaseCommandQueue(its_queue));
        CHECK(clReleaseContext(fresh));
        CHECK(clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, 4, &word, 0, NULL, NULL));
    }
}

static void deliver(void)
{
    cl_event event = NULL;
    cl_int code;
    if (IS("launch")) {
        launch_note(kernel);
    } else if (IS("write")) {
        CHECK(clEnqueueWriteBuffer(queue, to, CL_FALSE, 0, 4, &word, 0, NULL, &event));
    } else if (IS("read")) {
        CHECK(clEnqueueReadBuffer(queue, from, CL_FALSE, 0, 4, &got, 0, NULL, &event));
    } else if (IS("copy")) {
        CHECK(clEnqueueCopyBuffer(queue, from, to, 0, 0, 4, 0, NULL, &event));
    } else if (IS("fill")) {
        CHECK(clEnqueueFillBuffer(queue, to, &word, 4, 0, 4, 0, NULL, &event));
    } else if (IS("map")) {
        void *mapped = clEnqueueMapBuffer(queue, to, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, NULL, NULL, &code);
        CHECK(code);
        CHECK(clEnqueueUnmapMemObject(queue, to, memcpy(mapped, &word, 4), 0, NULL, &event));
    } else {
        use_new_object();
    }
    if (event)
        CHECK(clReleaseEvent(event));
}

static void run_rounds(uint64_t rounds)
{
    while (rounds-- > 0) {
        word++;
        got = 0;
        CHECK(clEnqueueWriteBuffer(queue, from, CL_TRUE, 0, 4, &word, 0, NULL, NULL));
        CHECK(clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, 4, &got, 0, NULL, NULL));
        CHECK(clFinish(queue));
        deliver();
        if (!IS("read"))
            CHECK(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, 4, &got, 0, NULL, NULL));
        CHECK(clFinish(queue));
        if (got != word)
            FAIL("round %u delivered %u in place of its own number", word, got);
    }
}

static double count_entries(const char *path)
{
    DIR *folder = opendir(path);
    double count = 0;
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

static void sample(double amounts[4])
{
    unsigned long resident = 0, file_backed = 0;
    FILE *statm = fopen("/proc/self/statm", "r");
    if (!statm || fscanf(statm, "%*u %lu %lu", &resident, &file_backed) != 2)
        cannot_run("/proc/self/statm cannot be read");
    fclose(statm);
    amounts[0] = mallinfo2().uordblks + mallinfo2().hblkhd;
    amounts[1] = (resident - file_backed) * sysconf(_SC_PAGESIZE);
    amounts[2] = count_entries("/proc/self/fd");
    amounts[3] = count_entries("/proc/self/task");
}

static void reproduce(void)
{
    const uint64_t interval = (ROUNDS + 7) / 8 * 2;
    const char *names[] = {"bytes of heap", "bytes of resident memory", "descriptors", "threads"};
    const double least[] = {max_of(1024, 16 * interval), max_of(65536, 256 * interval), 1, 1};
    const double ceiling[] = {256 << 20, 256 << 20, 512, 512};
    double amounts[9][4];
    int growing[4] = {0};
    from = buffer_of(4);
    to = buffer_of(4);
    if (IS("launch") || IS("kernel")) {
        program = build(source, "");
        kernel = kernel_of(program, "note");
    }
    run_rounds(min_of(ROUNDS, 256));
    sample(amounts[0]);
    for (int k = 1; k <= 8; k++) {
        run_rounds(interval);
        sample(amounts[k]);
        for (int what = 0; what < 4; what++) {
            double grown = amounts[k][what] - amounts[0][what];
            growing[what] += amounts[k][what] - amounts[k - 1][what] >= least[what];
            if (growing[what] >= 7 || grown >= ceiling[what])
                FAIL("each %s leaks %.2f %s", PER, grown / (k * interval), names[what]);
        }
    }
}
