/* Shared virtual memory that goes wrong in one place, and devices with less of it. */
#include "faulty.h"

static struct faulty_family self;

enum {
    MOST_BLOCKS = 64
};

/* The latest blocks, for the modes that lose an offset. */
static struct {
    char *start;
    size_t size;
} blocks[MOST_BLOCKS];
static atomic_size_t block_count;

static void *note_block(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    char *start = self.next.clSVMAlloc(context, flags, size, alignment);
    const size_t slot = block_count++ % MOST_BLOCKS;
    blocks[slot].start = start;
    blocks[slot].size = start ? size : 0;
    return start;
}

static void *block_of(const void *pointer)
{
    for (size_t age = 1; age <= MOST_BLOCKS; age++) {
        const size_t slot = (block_count - age) % MOST_BLOCKS;
        if ((uintptr_t)pointer - (uintptr_t)blocks[slot].start < blocks[slot].size)
            return blocks[slot].start;
    }
    return (void *)pointer;
}

static cl_int pass_block_start(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return self.next.clSetKernelArgSVMPointer(kernel, index, block_of(pointer));
}

static cl_int fill_from_block_start(cl_command_queue queue, void *pointer, const void *pattern,
                                    size_t pattern_size, size_t size, cl_uint wait_count,
                                    const cl_event *waits, cl_event *event)
{
    return self.next.clEnqueueSVMMemFill(queue, pattern_size >= self.number ? block_of(pointer) : pointer,
                                         pattern, pattern_size, size, wait_count, waits, event);
}

static cl_int refuse_copy_within_block(cl_command_queue queue, cl_bool blocking, void *to, const void *from,
                                       size_t size, cl_uint wait_count, const cl_event *waits,
                                       cl_event *event)
{
    if (block_of(to) == block_of(from))
        return CL_MEM_COPY_OVERLAP;
    return self.next.clEnqueueSVMMemcpy(queue, blocking, to, from, size, wait_count, waits, event);
}

static void *cut_size(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    return self.next.clSVMAlloc(context, flags, size >> 32 && (uint32_t)size ? (uint32_t)size : size,
                                alignment);
}

/* Only blocks of one byte are moved, so an odd address tells them from the others. */
static void *misalign_single_bytes(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    char *start = self.next.clSVMAlloc(context, flags, size + (size == 1), alignment < 128 ? 128 : alignment);
    return start && size == 1 ? start + 1 : start;
}

static void free_misaligned(cl_context context, void *pointer)
{
    self.next.clSVMFree(context, (char *)pointer - (uintptr_t)pointer % 2);
}

static cl_int map_without_waiting(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer,
                                  size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    (void)wait_count, (void)waits;
    return self.next.clEnqueueSVMMap(queue, blocking, flags, pointer, size, 0, NULL, event);
}

static cl_int discard_on_write_map(cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
                                   void *pointer, size_t size, cl_uint wait_count, const cl_event *waits,
                                   cl_event *event)
{
    if (flags == CL_MAP_WRITE)
        self.next.clEnqueueSVMMemFill(queue, pointer, &(uint8_t){FAULTY_GARBAGE}, 1, size, wait_count, waits,
                                      NULL);
    return self.next.clEnqueueSVMMap(queue, blocking, flags, pointer, size, wait_count, waits, event);
}

typedef void CL_CALLBACK free_callback(cl_command_queue queue, cl_uint count, void **pointers, void *data);

static cl_int call_back_at_once(cl_command_queue queue, cl_uint count, void **pointers,
                                free_callback *callback, void *data, cl_uint wait_count,
                                const cl_event *waits, cl_event *event)
{
    if (!callback)
        return self.next.clEnqueueSVMFree(queue, count, pointers, NULL, data, wait_count, waits, event);
    callback(queue, count, pointers, data);
    return faulty_driver.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
}

static cl_int forget_queued_free(cl_command_queue queue, cl_uint count, void **pointers,
                                 free_callback *callback, void *data, cl_uint wait_count,
                                 const cl_event *waits, cl_event *event)
{
    if (callback)
        return self.next.clEnqueueSVMFree(queue, count, pointers, callback, data, wait_count, waits, event);
    return faulty_driver.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
}

static cl_int refuse_inner_pointers(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                                    const void *value)
{
    void *const *pointers = value;
    for (size_t i = 0; name == CL_KERNEL_EXEC_INFO_SVM_PTRS && value && i < size / sizeof *pointers; i++)
        if (block_of(pointers[i]) != pointers[i])
            return CL_INVALID_VALUE;
    return self.next.clSetKernelExecInfo(kernel, name, size, value);
}

static void report_capabilities(void)
{
    faulty_report(CL_DEVICE_SVM_CAPABILITIES, (uint64_t)self.variant);
}

static void *allocate_coarse_at_most(cl_context context, cl_svm_mem_flags flags, size_t size,
                                     cl_uint alignment)
{
    if (!self.variant || flags & CL_MEM_SVM_FINE_GRAIN_BUFFER)
        return NULL;
    return self.next.clSVMAlloc(context, flags, size, alignment);
}

static const struct faulty_mode modes[] = {
    {"svm-argument-offset-lost", FAULTY_DEFECT, "A kernel gets the start of the block that a pointer is in.",
     .hooks.clSVMAlloc = note_block, .hooks.clSetKernelArgSVMPointer = pass_block_start},
    {"svm-fill-offset-lost", FAULTY_DEFECT,
     "An SVM fill with a pattern of N bytes or more starts where its block does.", .number = 32,
     .hooks.clSVMAlloc = note_block, .hooks.clEnqueueSVMMemFill = fill_from_block_start},
    {"svm-copy-within-block-refused", FAULTY_DEFECT, "Any copy within one SVM block counts as overlapping.",
     .hooks.clSVMAlloc = note_block, .hooks.clEnqueueSVMMemcpy = refuse_copy_within_block},
    {"svm-inner-pointer-refused", FAULTY_DEFECT, "clSetKernelExecInfo takes only the start of a block.",
     .hooks.clSVMAlloc = note_block, .hooks.clSetKernelExecInfo = refuse_inner_pointers},
    {"svm-size-cut", FAULTY_DEFECT, "The size of an SVM block is cut to 32 bits.",
     .hooks.clSVMAlloc = cut_size},
    {"svm-misaligned", FAULTY_DEFECT, "An SVM block of one byte has an odd address.",
     .hooks.clSVMAlloc = misalign_single_bytes, .hooks.clSVMFree = free_misaligned},
    {"svm-map-ignores-waits", FAULTY_DEFECT, "An SVM map ignores its wait list.",
     .hooks.clEnqueueSVMMap = map_without_waiting},
    {"svm-write-map-discards", FAULTY_DEFECT, "An SVM map with just CL_MAP_WRITE discards the region.",
     .hooks.clEnqueueSVMMap = discard_on_write_map},
    {"svm-free-calls-back-early", FAULTY_DEFECT, "A queued free calls its callback at once.",
     .hooks.clEnqueueSVMFree = call_back_at_once},
    {"svm-queued-free-leaks", FAULTY_DEFECT, "A queued free with no callback frees nothing.",
     .hooks.clEnqueueSVMFree = forget_queued_free},
    {"no-svm", FAULTY_LAWFUL, "The device has no SVM.", .install = report_capabilities,
     .hooks.clSVMAlloc = allocate_coarse_at_most},
    {"coarse-svm-only", FAULTY_LAWFUL, "The device has only coarse-grain SVM.",
     .variant = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, .install = report_capabilities,
     .hooks.clSVMAlloc = allocate_coarse_at_most},
};

FAULTY_FAMILY(self, modes)
