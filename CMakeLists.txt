cmake_minimum_required(VERSION 3.16)
project(clconform VERSION 1.1.0 LANGUAGES C DESCRIPTION "OpenCL conformance and stress harness")

if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(FATAL_ERROR "clconform needs a 64-bit system: it computes with 128-bit integers, "
                        "and passes sizes past 4 GiB to drivers as size_t.")
endif()

option(CLCONFORM_TESTS "Build the unit tests and the faulty test driver (needs Criterion)" OFF)
option(CLCONFORM_WERROR "Treat compiler warnings as errors" OFF)
option(CLCONFORM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLCONFORM_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

find_package(Threads REQUIRED)
include(cmake/Dependencies.cmake)
include(cmake/Generated.cmake)

add_compile_definitions(_GNU_SOURCE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS
                        CL_USE_DEPRECATED_OPENCL_1_2_APIS)
add_compile_options(-Wall -Wextra $<$<BOOL:${CLCONFORM_WERROR}>:-Werror>)
set(strict_warnings -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings -Wundef)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS harness/*.c reports/*.c)
list(FILTER sources EXCLUDE REGEX "/(harness/tests/.*|(reports|harness/.*)/templates/.*|harness/cli/main\\.c)$")

add_library(harness STATIC ${sources} ${generated_sources})
target_include_directories(harness PUBLIC harness ${CMAKE_SOURCE_DIR})
target_compile_definitions(harness PUBLIC CLCONFORM_VERSION="${PROJECT_VERSION}")
target_compile_options(harness PRIVATE ${strict_warnings})
# Generating and checking data is most of a test's time, and those loops need the vectoriser.
target_compile_options(harness PRIVATE $<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release>>:-ftree-vectorize
                                       -fvect-cost-model=dynamic>)
target_link_libraries(harness PUBLIC ${dependency_libraries} Threads::Threads ${CMAKE_DL_LIBS} m)

if(CLCONFORM_SANITIZE OR CLCONFORM_FUZZ)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(harness PUBLIC ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
    target_link_options(harness PUBLIC ${sanitizers})
endif()

add_executable(clconform harness/cli/main.c)
target_compile_options(clconform PRIVATE ${strict_warnings})
target_link_libraries(clconform PRIVATE harness)

include(cmake/Tests.cmake)
include(cmake/Packaging.cmake)
