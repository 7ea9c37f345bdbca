# What `cmake --install` and `cpack` put where. ManxConfig.cmake relies on this layout.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(ManxConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runner)
install(TARGETS manx DESTINATION bin)
install(DIRECTORY include/manx DESTINATION include)
install(DIRECTORY cmake/ src DESTINATION share/manx REGEX "/Manx(Install|Runner)\\.cmake$" EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/ManxConfigVersion.cmake" DESTINATION share/manx)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/manx)
install(DIRECTORY docs examples DESTINATION share/doc/manx PATTERN build EXCLUDE)

# The runner prints these itself, so they always match it.
function(manx_install_printed path)
  set(file "${PROJECT_BINARY_DIR}/printed/${path}")
  cmake_path(GET path PARENT_PATH folder)
  list(JOIN ARGN " " words)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/printed/${folder}")
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:manx>]] ${words} OUTPUT_FILE [[${file}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${file}" DESTINATION "${folder}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  manx_install_printed(share/man/man1/manx.1 man)
  manx_install_printed(share/bash-completion/completions/manx completion bash)
  manx_install_printed(share/fish/vendor_completions.d/manx.fish completion fish)
  manx_install_printed(share/zsh/vendor-completions/_manx completion zsh)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME manx)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "manx-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The Manx project")
set(CPACK_PACKAGE_DESCRIPTION "One test source runs on the PC, under QEMU and on a board. This package has the
runner, the headers, the CMake package and the sources of the target library.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.21), g++ | clang, make, gcc-arm-none-eabi, \
libnewlib-arm-none-eabi, libstdc++-arm-none-eabi-newlib, qemu-system-arm")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "manx-tools, openocd, gdb, gdbserver, gdb-multiarch")
# The tools need libclang and Graphviz, which a CI runner should not have to install.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
# An archive has one folder at its top, which a .deb must not have.
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackTopFolder.cmake")
file(WRITE "${CPACK_PROJECT_CONFIG_FILE}"
     [[string(COMPARE EQUAL "${CPACK_GENERATOR}" TGZ CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY)]])
set(CPACK_ARCHIVE_RUNNER_FILE_NAME "${CPACK_PACKAGE_FILE_NAME}")
set(CPACK_ARCHIVE_TOOLS_FILE_NAME "manx-tools-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)
set(CPACK_DEBIAN_RUNNER_PACKAGE_NAME manx)
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "graphviz")
set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS "libreoffice-writer, slurm-client")
set(CPACK_DEBIAN_TOOLS_DESCRIPTION "The commands manx fake, ceedling, model, story, paths, mutate, farm and board.")
set(CPACK_COMPONENT_TOOLS_DEPENDS runner)
include(CPack)
