# Sets generated_sources: the files that are compiled into the binary, and the registries of kinds and steps.
file(GLOB_RECURSE embedded RELATIVE ${CMAKE_SOURCE_DIR} CONFIGURE_DEPENDS cases/* kernels/* reports/templates/*)
file(GLOB templates RELATIVE ${CMAKE_SOURCE_DIR} CONFIGURE_DEPENDS harness/kinds/*/templates/* harness/testlib/templates/*)
list(APPEND embedded ${templates})
list(FILTER embedded EXCLUDE REGEX "(/\\.|~$)")
list(SORT embedded)
string(REPLACE ";" "|" embedded_argument "${embedded}")
add_custom_command(
    OUTPUT ${CMAKE_BINARY_DIR}/generated/embedded_files.c
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_BINARY_DIR}/generated/embedded_files.c
            "-DFILES=${embedded_argument}" -P ${CMAKE_SOURCE_DIR}/cmake/Embed.cmake
    WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
    DEPENDS ${embedded} cmake/Embed.cmake
    COMMENT "Embedding cases, kernels and templates"
    VERBATIM)

# harness/kinds/NAME/kind.c defines `const struct kind NAME_kind`.
file(GLOB kind_files CONFIGURE_DEPENDS harness/kinds/*/kind.c)
foreach(file IN LISTS kind_files)
    get_filename_component(folder ${file} DIRECTORY)
    get_filename_component(kind ${folder} NAME)
    string(APPEND kind_declarations "extern const struct kind ${kind}_kind;\n")
    string(APPEND kind_addresses "&${kind}_kind, ")
endforeach()
file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/generated/registry.c CONTENT
     "#include \"kinds/registry.h\"\n${kind_declarations}const struct kind *const kinds[] = {${kind_addresses}NULL};\n")

# harness/kinds/steps/families/NAME.c defines `const struct key NAME_steps[]`.
file(GLOB family_files CONFIGURE_DEPENDS harness/kinds/steps/families/*.c)
foreach(file IN LISTS family_files)
    get_filename_component(family ${file} NAME_WE)
    string(APPEND family_declarations "extern const struct key ${family}_steps[];\n")
    string(APPEND family_addresses "${family}_steps, ")
endforeach()
file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/generated/step_families.c CONTENT "#include \"kinds/steps/family.h\"
${family_declarations}const struct key *const step_families[] = {${family_addresses}NULL};\n")

set(generated_sources ${CMAKE_BINARY_DIR}/generated/embedded_files.c ${CMAKE_BINARY_DIR}/generated/registry.c
                      ${CMAKE_BINARY_DIR}/generated/step_families.c)
