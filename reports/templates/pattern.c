/* Data that says where it was written. pattern_write() and pattern_check() return the first OpenCL error,
 * and pattern_check() fails the program on wrong data. Call pattern_open() first. */
enum pattern_path {
    BY_TRANSFER,
    BY_KERNEL,
    BY_MAP,
    BY_COPY
};

#define PATTERN_REPORT_ROWS 4096
#define PATTERN_STEP 0x9E3779B97F4A7C15ULL
#define PATTERN_INVERSE_STEP 0xF1DE83E19937733DULL
#define PATTERN_TAG_STRIDE ((1ULL << 40) + 0x3779B1)

static struct {
    cl_kernel write, check;
    cl_mem report, staging;
    size_t write_piece, read_piece, group;
    cl_uint run, stride;
    uint64_t stream;
    cl_event event;
    unsigned char *host;
} pattern;

uint64_t pattern_origin(unsigned tag)
{
    return pattern.stream + tag * PATTERN_TAG_STRIDE * PATTERN_STEP;
}

/* Moves on to other data, for writing the same buffers again. */
void pattern_renew(void)
{
    pattern.stream += 0xD1B54A32D192ED03ULL;
}

void pattern_generate(unsigned tag, uint64_t offset, size_t size, unsigned char *out)
{
    for (size_t done = 0; done < size;) {
        uint64_t cell = pattern_origin(tag) + (offset + done) / 8 * PATTERN_STEP;
        size_t skip = (offset + done) % 8, length = min_of(8 - skip, size - done);
        cell ^= cell >> 32;
        memcpy(out + done, (unsigned char *)&cell + skip, length);
        done += length;
    }
}

/* Names the first wrong byte, and where the data around it belongs if that can be told. */
void pattern_compare(unsigned tag, uint64_t offset, size_t size, const unsigned char *got)
{
    unsigned char wanted[4096];
    size_t at = 0;
    for (; at < size; at += sizeof wanted) {
        pattern_generate(tag, offset + at, min_of(sizeof wanted, size - at), wanted);
        if (memcmp(wanted, got + at, min_of(sizeof wanted, size - at)) != 0)
            break;
    }
    if (at >= size)
        return;
    while (wanted[at % sizeof wanted] == got[at])
        at++;
    for (size_t skip = 0; skip < 8 && at + skip + 16 <= size; skip++) {
        uint64_t cells[2];
        memcpy(cells, got + at + skip, sizeof cells);
        for (int k = 0; k < 2; k++)
            cells[k] = ((cells[k] ^ cells[k] >> 32) - pattern.stream) * PATTERN_INVERSE_STEP;
        if (cells[1] == cells[0] + 1)
            FAIL("byte %llu of buffer %u holds what was written at byte %llu of buffer %llu",
                 (unsigned long long)(offset + at), tag, cells[0] % PATTERN_TAG_STRIDE * 8 - skip,
                 cells[0] / PATTERN_TAG_STRIDE);
    }
    FAIL("byte %llu of buffer %u is 0x%02x, not 0x%02x", (unsigned long long)(offset + at), tag, got[at],
         wanted[at % sizeof wanted]);
}

/* A command can be accepted and then fail, which only its event tells. */
cl_int pattern_await(cl_int code)
{
    if (code != CL_SUCCESS)
        return code;
    clWaitForEvents(1, &pattern.event);
    CHECK(clGetEventInfo(pattern.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof code, &code, NULL));
    CHECK(clReleaseEvent(pattern.event));
    return code;
}

/* Runs `kernel` over the whole buffer, 32 MiB at a time. */
cl_int pattern_launch(cl_kernel kernel, cl_mem buffer, cl_ulong size, unsigned tag)
{
    /* From the third on: each work-item's blocks visited and wrong, and the first and last wrong one. */
    static cl_uint4 report[PATTERN_REPORT_ROWS];
    cl_ulong origin = pattern_origin(tag), blocks = (size + 31) / 32;
    cl_int code = CL_SUCCESS;
    for (cl_ulong first = 0, end; first < blocks && code == CL_SUCCESS; first = end) {
        end = min_of(first + (1 << 20), blocks);
        size_t items = ((end - first - 1) / (pattern.group * pattern.run) + 1) * pattern.group;
        size_t report_size = (2 + items) * sizeof report[0], visited = 0;
        ARG(kernel, 0, buffer);
        ARG(kernel, 1, size);
        ARG(kernel, 2, origin);
        ARG(kernel, 3, first);
        ARG(kernel, 4, end);
        ARG(kernel, 5, pattern.run);
        ARG(kernel, 6, pattern.stride);
        memset(report, 0, report_size);
        CHECK(clEnqueueWriteBuffer(queue, pattern.report, CL_TRUE, 0, report_size, report, 0, NULL, NULL));
        code = pattern_await(
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &pattern.group, 0, NULL, &pattern.event));
        if (code != CL_SUCCESS || kernel != pattern.check)
            continue;
        CHECK(clEnqueueReadBuffer(queue, pattern.report, CL_TRUE, 0, report_size, report, 0, NULL, NULL));
        for (size_t row = 2; row < 2 + items; visited += report[row++].s[0])
            if (report[row].s[1] > 0)
                FAIL("a kernel sees wrong data in the 32 bytes at byte %llu of buffer %u",
                     (unsigned long long)(first + report[row].s[2]) * 32, tag);
        if (visited != end - first)
            FAIL("the checking kernel counted %zu of %zu blocks", visited, (size_t)(end - first));
    }
    return code;
}

cl_int pattern_map(cl_mem buffer, unsigned tag, size_t offset, size_t size, cl_map_flags flags)
{
    cl_int code;
    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, 0, NULL, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    if (flags == CL_MAP_READ)
        pattern_compare(tag, offset, size, mapped);
    else
        pattern_generate(tag, offset, size, mapped);
    return pattern_await(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, &pattern.event));
}

cl_int pattern_copy(cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size)
{
    return pattern_await(
        clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, 0, NULL, &pattern.event));
}

cl_int pattern_write(cl_mem buffer, uint64_t size, unsigned tag, enum pattern_path path)
{
    if (path == BY_KERNEL)
        return pattern_launch(pattern.write, buffer, size, tag);
    cl_int code = CL_SUCCESS;
    for (uint64_t offset = 0; offset < size && code == CL_SUCCESS; offset += pattern.write_piece) {
        size_t length = min_of(pattern.write_piece, size - offset);
        if (path == BY_MAP) {
            code = pattern_map(buffer, tag, offset, length, CL_MAP_WRITE);
            continue;
        }
        pattern_generate(tag, offset, length, pattern.host);
        code = pattern_await(clEnqueueWriteBuffer(queue, path == BY_COPY ? pattern.staging : buffer, CL_TRUE,
                                                  path == BY_COPY ? 0 : offset, length, pattern.host, 0, NULL,
                                                  &pattern.event));
        if (code == CL_SUCCESS && path == BY_COPY)
            code = pattern_copy(pattern.staging, buffer, 0, offset, length);
    }
    return code;
}

cl_int pattern_check(cl_mem buffer, uint64_t size, unsigned tag, enum pattern_path path)
{
    cl_int code = CL_SUCCESS;
    if (path == BY_KERNEL) { /* the host looks too, since a kernel may be wrong both ways */
        code = pattern_launch(pattern.check, buffer, size, tag);
        path = pattern.staging ? BY_COPY : BY_TRANSFER;
    }
    for (uint64_t offset = 0; offset < size && code == CL_SUCCESS; offset += pattern.read_piece) {
        size_t length = min_of(pattern.read_piece, size - offset);
        if (path == BY_MAP) {
            code = pattern_map(buffer, tag, offset, length, CL_MAP_READ);
            continue;
        }
        memset(pattern.host, 0, length);
        if (path == BY_COPY)
            code = pattern_copy(buffer, pattern.staging, offset, 0, length);
        if (code == CL_SUCCESS)
            code = pattern_await(clEnqueueReadBuffer(queue, path == BY_COPY ? pattern.staging : buffer,
                                                     CL_TRUE, path == BY_COPY ? 0 : offset, length,
                                                     pattern.host, 0, NULL, &pattern.event));
        if (code == CL_SUCCESS)
            pattern_compare(tag, offset, length, pattern.host);
    }
    return code;
}

/* `piece` is the bytes moved by one call, or 0 for about 1 MiB. The flags say which paths will be used. */
void pattern_open(size_t piece, int kernels, int copies)
{
    pattern.stream = PATTERN_STREAM;
    pattern.write_piece = piece ? piece : 1 << 20;
    pattern.read_piece = piece ? piece : 1000003;
    pattern.host = malloc(pattern.write_piece);
    if (!pattern.host)
        cannot_run("out of host memory");
    if (copies)
        pattern.staging = buffer_of(pattern.write_piece);
    if (!kernels)
        return;

    cl_device_type type;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    pattern.group = type & CL_DEVICE_TYPE_CPU ? min_of(8, wg) : wg;
    pattern.stride = type & CL_DEVICE_TYPE_CPU ? 1 : wg;
    pattern.run = type & CL_DEVICE_TYPE_CPU ? 2048 : 512;
    cl_program program = build(pattern_source, "");
    pattern.write = kernel_of(program, "pattern_write");
    pattern.check = kernel_of(program, "pattern_check");
    pattern.report = buffer_of(PATTERN_REPORT_ROWS * sizeof(cl_uint4));
    ARG(pattern.check, 7, pattern.report);

    cl_mem first_use = buffer_of(32); /* some drivers compile at a kernel's first launch */
    CHECK(pattern_launch(pattern.write, first_use, 32, 0));
    CHECK(pattern_launch(pattern.check, first_use, 32, 0));
    CHECK(clReleaseMemObject(first_use));
}
