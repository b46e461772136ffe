#include "device/state.h"

#include <CL/cl_ext.h>
#include <stdlib.h>

enum {
    MOST_PLATFORMS = 64
};

struct platform_list {
    cl_platform_id ids[MOST_PLATFORMS];
    cl_uint count;
    cl_int code;
};

static struct platform_list list_platforms(struct trace *trace)
{
    struct platform_list list = {0};
    struct trace_call *call = trace_begin(trace, "clGetPlatformIDs", "");
    list.code = clGetPlatformIDs(MOST_PLATFORMS, list.ids, &list.count);
    trace_end(trace, call, list.code);
    list.count = list.code == CL_SUCCESS ? (cl_uint)min_u64(list.count, MOST_PLATFORMS) : 0;
    return list;
}

struct device_list {
    cl_device_id ids[256];
    cl_uint count;
    cl_int code;
};

static struct device_list list_devices(struct trace *trace, cl_platform_id platform)
{
    struct device_list list = {0};
    struct trace_call *call = trace_begin(trace, "clGetDeviceIDs", "CL_DEVICE_TYPE_ALL");
    list.code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, COUNT_OF(list.ids), list.ids, &list.count);
    trace_end(trace, call, list.code);
    list.count = list.code == CL_SUCCESS ? (cl_uint)min_u64(list.count, COUNT_OF(list.ids)) : 0;
    return list;
}

static struct platform survey_platform(struct trace *trace, cl_platform_id platform, struct arena *arena)
{
    struct device_info info;
    query_device(trace, platform, NULL, arena, &info);
    const struct device_list list = list_devices(trace, platform);
    struct device_info *devices = arena_alloc(arena, list.count, sizeof *devices);
    for (cl_uint i = 0; i < list.count; i++) {
        query_device(trace, platform, list.ids[i], arena, &devices[i]);
        devices[i].platform_devices = list.count;
    }
    const bool failed = list.code != CL_SUCCESS && list.code != CL_DEVICE_NOT_FOUND;
    return (struct platform){
        .name = info.platform_name,
        .vendor = info.platform_vendor,
        .version = info.platform_version,
        .error = failed ? arena_printf(arena, "clGetDeviceIDs returned %s", show_code(list.code).text) : "",
        .devices = {devices, list.count}};
}

struct survey device_survey(struct trace *trace, struct arena *arena)
{
    const struct platform_list list = list_platforms(trace);
    struct platform *platforms = arena_alloc(arena, list.count, sizeof *platforms);
    for (cl_uint i = 0; i < list.count; i++)
        platforms[i] = survey_platform(trace, list.ids[i], arena);
    return (struct survey){.platforms = {platforms, list.count}};
}

struct session *session_open(size_t platform, size_t device, struct trace *trace, struct strbuf *error)
{
    const struct platform_list platforms = list_platforms(trace);
    if (platform >= platforms.count) {
        strbuf_printf(error, "the platform is gone: clGetPlatformIDs returned %s and %" PRIu32 " platforms",
                      show_code(platforms.code).text, platforms.count);
        return NULL;
    }
    const struct device_list devices = list_devices(trace, platforms.ids[platform]);
    if (device >= devices.count) {
        strbuf_printf(error, "the device is gone: clGetDeviceIDs returned %s and %" PRIu32 " devices",
                      show_code(devices.code).text, devices.count);
        return NULL;
    }
    struct session *session = xcalloc(1, sizeof *session);
    session->platform =
        (struct object){OBJECT_PLATFORM, platforms.ids[platform], .is_kept = true, .node = NODE_PLATFORM};
    session->device =
        (struct object){OBJECT_DEVICE, devices.ids[device], .is_kept = true, .node = NODE_DEVICE};
    find_functions(session);
    session->trace = trace;
    pthread_mutex_init(&session->lock, NULL);
    query_device(trace, session->platform.handle, session->device.handle, &session->arena, &session->info);
    session->info.platform_devices = devices.count;
    return session;
}

const struct device_info *session_device(const struct session *session)
{
    return &session->info;
}

void session_drop_context(struct session *session)
{
    context_release(session, &session->context);
}

int64_t session_stray_objects(const struct session *session)
{
    return session->live_objects - (int64_t)session->context.program_count -
           (session->context.object ? session->context.object->references : 0);
}

void session_close(struct session *session)
{
    session_drop_context(session);
    pthread_mutex_destroy(&session->lock);
    arena_release(&session->arena);
    free(session);
}
