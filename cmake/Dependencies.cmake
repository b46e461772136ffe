# Finds the three libraries, and sets dependency_libraries. A missing one is reported with its Debian package.
function(require_library name header package)
    find_path(${name}_INCLUDE_DIR ${header})
    find_library(${name}_LIBRARY ${name})
    if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
        message(FATAL_ERROR "${header} or lib${name} is missing. On Debian and Ubuntu: apt-get install ${package}")
    endif()
    include_directories(SYSTEM ${${name}_INCLUDE_DIR})
endfunction()

require_library(OpenCL CL/cl.h "ocl-icd-opencl-dev opencl-headers")
require_library(yaml yaml.h libyaml-dev)
require_library(jansson jansson.h libjansson-dev)
set(dependency_libraries ${OpenCL_LIBRARY} ${yaml_LIBRARY} ${jansson_LIBRARY})
