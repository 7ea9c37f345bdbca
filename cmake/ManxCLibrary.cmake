# Gives an image for a board its C library: picolibc if the user's options name it, and otherwise the processor's.
#
# It reads the caller's compile_options, link_options, has_board_code and manx_c_library.
function(_manx_link_c_library name)
  set(parts manx)
  string(APPEND compile_options ";${CMAKE_C_COMPILER_ARG1}")
  string(APPEND link_options ";${CMAKE_C_COMPILER_ARG1}")
  set(library ${manx_c_library})
  set(flag --specs=${library}.specs)
  if("${compile_options};${link_options}" MATCHES "--?specs=[^ ;>]*picolibc[^ ;>]*")
    set(library picolibc)
    set(flag "${CMAKE_MATCH_0}")
  endif()

  # GCC refuses to read one specs file twice.
  if(NOT compile_options MATCHES "specs=[^ ;]*${library}")
    target_compile_options(${name} PRIVATE ${flag})
  endif()
  if(NOT link_options MATCHES "specs=[^ ;]*${library}")
    target_link_options(${name} PRIVATE ${flag})
  endif()

  if(library STREQUAL "picolibc")
    if(has_board_code)
      _manx_link_part(${name} picolibc)
    endif()
    return()
  endif()

  target_link_options(${name} PRIVATE -Wl,--defsym=manx_arch_test_ended=manx_arch_flush_newlib)

  # Nano's own libstdc++ cannot throw. The full one costs nothing until the tests use it.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fno-exceptions")
    target_link_libraries(${name} PRIVATE $<$<LINK_LANGUAGE:CXX>:-l:libstdc++.a>)
  endif()

  # Only a specs file can put a library in the group that the C library is searched in.
  if(has_board_code AND TARGET manx_printf)
    get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
    target_link_options(${name} PRIVATE "--specs=${sources}/board/common/printf/printf.specs"
                                        "-L$<TARGET_FILE_DIR:manx_printf>")
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:manx_printf>)
    add_dependencies(${name} manx_printf)
  endif()
endfunction()
