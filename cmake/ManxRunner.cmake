# Gives Manx::manx to a project that has Manx's source tree inside it.
#
# The runner is a project of its own even in a native build, so the user's compiler and flags never reach it.
set(MANX_RUNNER "" CACHE FILEPATH "The manx program. If empty, one of this version is found on PATH, or built")

function(_manx_find_runner result)
  find_program(manx_installed manx NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(manx_installed)
    execute_process(COMMAND "${manx_installed}" --version OUTPUT_VARIABLE version ERROR_QUIET)
    if(version STREQUAL "manx ${PROJECT_VERSION}\n")
      set(${result} "${manx_installed}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(_manx_build_runner result)
  set(folder "${PROJECT_BINARY_DIR}/runner")
  set(options -DCMAKE_BUILD_TYPE=Release -DMANX_BUILD_TOOLS=OFF "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  if(CMAKE_CROSSCOMPILING)
    # The shell that builds may be set up for the cross compiler.
    set(unset CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
    list(TRANSFORM unset PREPEND --unset=)
  endif()
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  if(generator STREQUAL "Ninja")
    # Otherwise ExternalProject calls $(MAKE), which shares the user's -j.
    set(build BUILD_COMMAND "${CMAKE_COMMAND}" --build "${folder}" USES_TERMINAL_BUILD ON)
  endif()
  include(ExternalProject)
  ExternalProject_Add(manx_host_runner SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${folder}"
    CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env ${unset} "${CMAKE_COMMAND}" -G "${generator}"
                      -S "${PROJECT_SOURCE_DIR}" -B "${folder}" ${options}
    ${build} BUILD_ALWAYS ON BUILD_BYPRODUCTS "${folder}/manx" INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)
  add_dependencies(Manx::manx manx_host_runner)
  set(${result} "${folder}/manx" PARENT_SCOPE)
endfunction()

add_executable(Manx::manx IMPORTED GLOBAL)
set(manx_program "${MANX_RUNNER}")
if(NOT manx_program)
  _manx_find_runner(manx_program)
elseif(NOT EXISTS "${manx_program}")
  message(FATAL_ERROR "MANX_RUNNER is '${manx_program}', and there is no such file. Give the full path of the "
                      "manx program, or leave it empty.")
endif()
if(NOT manx_program)
  _manx_build_runner(manx_program)
endif()
message(STATUS "Manx's runner: ${manx_program}")
set_target_properties(Manx::manx PROPERTIES IMPORTED_LOCATION "${manx_program}")
