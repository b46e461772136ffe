/* The entry points that ICD loaders look for in a layer. */
#include "layer.h"

#include <fcntl.h>
#include <unistd.h>

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
/* Newer than the oldest headers that we build with. */
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties);
#pragma GCC visibility pop

cl_icd_dispatch faulty_driver;

static cl_icd_dispatch table;

/* Loaders ignore a layer that they cannot load, so a test needs this proof that its fault was planted. */
static void record_load(const char *modes)
{
    if (!getenv("FAULTY_STATE"))
        return;
    int file = faulty_open_state("loaded", O_APPEND);
    if (file < 0 || dprintf(file, "%d %s\n", (int)getpid(), modes) < 0)
        faulty_abort("cannot write to the folder in FAULTY_STATE");
    close(file);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;

    if (param_name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return faulty_answer(&version, sizeof version, param_value_size, param_value, param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
                   const cl_icd_dispatch **layer_dispatch_ret)
{
    const cl_uint known_entries = sizeof table / sizeof(void *);
    const char *modes = getenv("FAULTY_MODE");

    if (!modes)
        modes = "";
    *num_entries_ret = num_entries < known_entries ? num_entries : known_entries;
    *layer_dispatch_ret = &table;
    memcpy(&faulty_driver, target_dispatch, *num_entries_ret * sizeof(void *));

    table = faulty_driver;
    faulty_install_objects(&table);
    faulty_install_arguments(&table);
    faulty_install_events(&table);
    faulty_install_commands(&table);
    faulty_install_queries(&table);
    faulty_install_programs(&table);
    record_load(modes);
    faulty_select(modes, &table);
    return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties)
{
    (void)properties;
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
