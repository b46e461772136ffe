find_package(Threads REQUIRED)

file(GLOB layer_sources CONFIGURE_DEPENDS layer/*.c)
file(GLOB mode_sources CONFIGURE_DEPENDS modes/*.c)

# Reproducers are built by a plain `cc` and load this layer, so it cannot depend on a sanitizer's runtime.
add_library(faulty-layer OBJECT ${layer_sources})
target_include_directories(faulty-layer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(faulty-layer PRIVATE -fno-sanitize=all)
target_link_libraries(faulty-layer PUBLIC Threads::Threads)

add_library(faulty-objects OBJECT ${mode_sources})
target_compile_options(faulty-objects PUBLIC -fno-sanitize=all)
target_link_options(faulty-objects PUBLIC -fno-sanitize=all)
target_link_libraries(faulty-objects PUBLIC faulty-layer)
set_target_properties(faulty-layer faulty-objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

add_library(faulty MODULE)
target_link_libraries(faulty PRIVATE faulty-objects faulty-layer)
target_link_options(faulty PRIVATE LINKER:--no-undefined)
set_target_properties(faulty PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_executable(faulty-modes list_modes.c)
target_link_libraries(faulty-modes PRIVATE faulty-objects faulty-layer)
set_target_properties(faulty-modes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# The layer as a vendor would build a driver with a sanitizer, in the one file that needs it.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    foreach(sanitizer address undefined thread)
        add_library(faulty-${sanitizer} MODULE modes/checker_errors.c)
        target_compile_options(faulty-${sanitizer} PRIVATE -fsanitize=${sanitizer} -O0 -g)
        target_link_options(faulty-${sanitizer} PRIVATE -fsanitize=${sanitizer})
        target_link_libraries(faulty-${sanitizer} PRIVATE faulty-layer)
        set_target_properties(faulty-${sanitizer} PROPERTIES C_VISIBILITY_PRESET hidden
                                                             LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    endforeach()
endif()
