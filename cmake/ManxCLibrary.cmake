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

  # Clang reads no specs file, so its toolchain file names the library. GCC refuses to read one twice.
  set(is_clang NO)
  if("${CMAKE_C_COMPILER_ID} ${CMAKE_CXX_COMPILER_ID}" MATCHES "Clang")
    set(is_clang YES)
  endif()
  if(NOT is_clang AND NOT compile_options MATCHES "specs=[^ ;]*${library}")
    target_compile_options(${name} PRIVATE ${flag})
  endif()
  if(NOT is_clang AND NOT link_options MATCHES "specs=[^ ;]*${library}")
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

  if(has_board_code AND TARGET manx_printf)
    if(is_clang)
      # lld looks in every library again for what a later one needs.
      target_link_options(${name} PRIVATE -Wl,--wrap=_vfprintf_r,--wrap=_svfprintf_r,--wrap=_scanf_i)
      target_link_libraries(${name} PRIVATE $<TARGET_FILE:manx_printf>)
    else()
      # Only a specs file can put a library in the group that the C library is searched in.
      target_link_options(${name} PRIVATE "--specs=${MANX_SOURCE_DIR}/board/common/printf/printf.specs"
                                          "-L$<TARGET_FILE_DIR:manx_printf>")
    endif()
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:manx_printf>)
    add_dependencies(${name} manx_printf)
  endif()
endfunction()
