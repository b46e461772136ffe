find_package(Threads REQUIRED)

file(GLOB FAULTY_SOURCES CONFIGURE_DEPENDS layer/*.c modes/*.c)

# Reproducers are built by a plain `cc` and load this layer, so it cannot depend on a sanitizer's runtime.
add_library(faulty-objects OBJECT ${FAULTY_SOURCES})
set_target_properties(faulty-objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(faulty-objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(faulty-objects PUBLIC _GNU_SOURCE)
target_compile_options(faulty-objects PUBLIC -fno-sanitize=all)
target_link_options(faulty-objects PUBLIC -fno-sanitize=all)
target_link_libraries(faulty-objects PUBLIC Threads::Threads)

add_library(faulty MODULE)
target_link_libraries(faulty PRIVATE faulty-objects)
target_link_options(faulty PRIVATE LINKER:--no-undefined)
set_target_properties(faulty PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_executable(faulty-modes list_modes.c)
target_link_libraries(faulty-modes PRIVATE faulty-objects)
set_target_properties(faulty-modes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
