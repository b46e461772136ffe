/* Every buffer starts as poison, and has a guard zone of it after its end. */
enum {
    POISON = 0xA5,
    GUARD = 256
};

static struct {
    cl_mem buffer;
    uint64_t size;
} guards[128];
static size_t guard_count;

static unsigned char *poisoned(uint64_t size)
{
    unsigned char *bytes = malloc(size + GUARD);
    if (!bytes)
        cannot_run("there is not enough host memory");
    return memset(bytes, POISON, size + GUARD);
}

/* Takes bytes from poisoned(), and frees them. */
static cl_mem upload(unsigned char *bytes, uint64_t size)
{
    if (size + GUARD > max_alloc)
        cannot_run("the device allows no buffer of this size");
    cl_mem buffer = buffer_of(size + GUARD);
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size + GUARD, bytes, 0, NULL, NULL));
    free(bytes);
    guards[guard_count].buffer = buffer;
    guards[guard_count++].size = size;
    return buffer;
}

static cl_mem poisoned_buffer(uint64_t size)
{
    return upload(poisoned(size), size);
}

static unsigned char *download(cl_mem buffer, uint64_t size)
{
    unsigned char *bytes = poisoned(size);
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size + GUARD, bytes, 0, NULL, NULL));
    return bytes;
}

static void check_guards(void)
{
    for (size_t i = 0; i < guard_count; i++) {
        unsigned char guard[GUARD];
        CHECK(clEnqueueReadBuffer(queue, guards[i].buffer, CL_TRUE, guards[i].size, GUARD, guard, 0, NULL,
                                  NULL));
        for (int at = 0; at < GUARD; at++)
            if (guard[at] != POISON)
                FAIL("byte %d after a buffer of %llu bytes was overwritten", at,
                     (unsigned long long)guards[i].size);
    }
}

/* A span is the elements that share a total: a work-group's where it has local memory, or else a work-item's.
 */
#define SPAN_ITEMS (LOCAL_BYTES ? GROUP : 1)
#define SPAN ((uint64_t)ITEMS * SPAN_ITEMS)

static cl_kernel reduce_kernel, scan_kernel;

static cl_kernel kernel_for_group(cl_program program, const char *name)
{
    size_t most = 0;
    cl_kernel kernel = kernel_of(program, name);
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    if (GROUP > most || GROUP > local_mem / max_of(LOCAL_BYTES, 1))
        cannot_run("the kernels cannot have a work-group of GROUP here");
    return kernel;
}

static void build_scan(void)
{
    cl_program program = build(scan_source, scan_options);
    reduce_kernel = kernel_for_group(program, "reduce");
    scan_kernel = kernel_for_group(program, "scan");
}

static void launch_at_least(cl_kernel kernel, uint64_t items)
{
    uint64_t group = GROUP;
    launch(kernel, group ? (max_of(items, 1) + group - 1) / group * group : items | 1, group);
}

/* Both kernels begin and end with the same arguments. */
static void launch_spans(cl_kernel kernel, cl_mem in, cl_mem heads, INDEX count, cl_uint last, uint64_t spans)
{
    cl_uint run = ITEMS;
    ARG(kernel, 0, in);
    ARG(kernel, 1, heads);
    ARG(kernel, 2, count);
    if (LOCAL_BYTES)
        CHECK(clSetKernelArg(kernel, last, (size_t)GROUP * LOCAL_BYTES, NULL));
    else
        ARG(kernel, last, run);
    launch_at_least(kernel, spans * SPAN_ITEMS);
}

/* Reduces each span, scans the totals in the same way, then scans each span from its carry.
 * Returns the buffer that gets the grand total. */
static cl_mem enqueue_scan(cl_mem in, cl_mem heads, uint64_t count, cl_mem out, const void *initial,
                           const void *neutral, cl_uint inclusive)
{
    uint64_t spans = max_of((count + SPAN - 1) / SPAN, 1);
    cl_mem totals = poisoned_buffer(spans * SCAN_ELEMENT_SIZE);
    cl_mem total_heads = poisoned_buffer(SEGMENTED ? spans : 0);
    ARG(reduce_kernel, 3, totals);
    ARG(reduce_kernel, 4, total_heads);
    launch_spans(reduce_kernel, in, heads, (INDEX)count, 5, spans);

    cl_mem grand_total = totals;
    if (spans > 1)
        grand_total = enqueue_scan(totals, total_heads, spans, totals, neutral, neutral, 1);

    ARG(scan_kernel, 3, totals);
    ARG(scan_kernel, 4, out);
    CHECK(clSetKernelArg(scan_kernel, 5, SCAN_ELEMENT_SIZE, initial));
    ARG(scan_kernel, 6, inclusive);
    launch_spans(scan_kernel, in, heads, (INDEX)count, 7, spans);
    return grand_total;
}
