#include "plan/first_fingerprint.h"

#include "base/arena.h"
#include "base/embedded.h"
#include "base/random.h"

static const char *const paths[] = {"advertised.cl",
                                    "blocks/arguments.cl",
                                    "blocks/atomics.cl",
                                    "blocks/barriers.cl",
                                    "blocks/group_copy.cl",
                                    "blocks/launches.cl",
                                    "blocks/vector_loads.cl",
                                    "blocks/wide.cl",
                                    "events/gather.cl",
                                    "events/order.cl",
                                    "image.cl",
                                    "limits/launch.cl",
                                    "limits/local.cl",
                                    "limits/parameter.cl",
                                    "limits/private.cl",
                                    "pattern.cl",
                                    "scan/blelloch.cl",
                                    "scan/element.cl",
                                    "scan/hillis_steele.cl",
                                    "scan/pairs.cl",
                                    "scan/runs.cl",
                                    "scan/staged.cl",
                                    "scan/sub_group.cl",
                                    "scan/work_group.cl",
                                    "select/select.cl",
                                    "sort/bitonic.cl",
                                    "sort/common.cl",
                                    "sort/histogram.cl",
                                    "sort/merge.cl",
                                    "sort/offsets.cl",
                                    "sort/radix_cpu.cl",
                                    "sort/radix_gpu.cl",
                                    "sort/split.cl",
                                    "state.cl",
                                    "stress.cl"};

uint64_t hash_first_kernels(uint64_t seed)
{
    struct arena arena = {0};
    uint64_t hash = seed;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const struct embedded_file *file =
            embedded_find(arena_printf(&arena, "kernels/version-1.0.0/%s", paths[i]));
        if (!file)
            file = embedded_find(arena_printf(&arena, "kernels/%s", paths[i]));
        if (file)
            hash = hash_bytes(hash, file->text, file->length);
    }
    arena_release(&arena);
    return hash;
}
