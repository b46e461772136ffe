# `cmake --install`, and a .deb from `cpack`.
include(GNUInstallDirs)

set(data_folder ${CMAKE_INSTALL_DATADIR}/clconform)
set(schema_file ${CMAKE_BINARY_DIR}/case.schema.json)

install(TARGETS clconform RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES packaging/clconform.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/clconform.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME clconform)
install(DIRECTORY cases kernels DESTINATION ${data_folder})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The schema comes from the binary, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${schema_file} COMMAND clconform schema > ${schema_file} DEPENDS clconform)
    add_custom_target(schema ALL DEPENDS ${schema_file})
    install(FILES ${schema_file} DESTINATION ${data_folder})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clconform authors" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Finds OpenCL drivers that miscompile kernels, lose data, misstate their limits
or break when resources run out, and writes a reproducer for each failure.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# binutils has addr2line, which names the frames of a backtrace.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, binutils")
include(CPack)
