# The parts of the target library, each named ${parts}_PART. _manx_add_parts comes here.
#
# It is a folder so that C++ can be enabled here alone: a project that is all C stays all C.
cmake_policy(VERSION 3.21)
foreach(setting ARCH BOARD CHIP_DIR SOURCE_DIR)
  get_property(MANX_${setting} GLOBAL PROPERTY MANX_${setting})
endforeach()
set(src "${MANX_SOURCE_DIR}")
set(look_again)

# What decides the processor, the ABI and the kind of code. Warnings and the C standard do not carry over.
set(code_flags "^(SHELL:)?(-(m|O|g)|-f(no-)?(sanitize|lto|short-enums|short-wchar|pic|PIC)|--?(target|sysroot)=)")
set(user_flags)
if(NOT CMAKE_CXX_COMPILER_LOADED OR (MANX_ARCH STREQUAL "own" AND NOT CMAKE_CXX_FLAGS MATCHES "-m(cpu|arch)="))
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  separate_arguments(user_flags UNIX_COMMAND
                     "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
  list(FILTER user_flags INCLUDE REGEX "${code_flags}")
endif()
if(MANX_ARCH STREQUAL "own")
  list(APPEND user_flags "$<FILTER:$<TARGET_PROPERTY:${image},COMPILE_OPTIONS>,INCLUDE,${code_flags}>")
endif()

if(NOT CMAKE_CXX_COMPILER_LOADED)
  # add_compile_options may have given a standard and warnings that only C has.
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options EXCLUDE REGEX "^-(std=|W[^,]*$|pedantic|ansi)")
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  enable_language(CXX)
endif()

# Manx's sources must see the same C library as the tests. GCC refuses to read one specs file twice.
set(picolibc_flag "--?specs=[^ ;>]*picolibc[^ ;>]*")
get_directory_property(options COMPILE_OPTIONS)
set(has_picolibc NO)
if("${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS} ${options}" MATCHES "${picolibc_flag}")
  set(has_picolibc YES)
elseif("${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}" MATCHES "${picolibc_flag}")
  list(APPEND user_flags "${CMAKE_MATCH_0}")
  set(has_picolibc YES)
elseif(MANX_ARCH STREQUAL "own")
  list(APPEND user_flags "$<FILTER:$<TARGET_PROPERTY:${image},COMPILE_OPTIONS>,INCLUDE,^--?specs=.*picolibc>")
endif()

# Objects, not an archive: a weak handler or system call is then certain to be linked. What an image
# does not use is dropped by section collection.
#
# Each argument is a file or a folder of src. The files of a folder are one unit, since starting the compiler
# takes longer than compiling any of them.
function(add_part part)
  set(name ${parts}_${part})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${src}" OUTPUT_VARIABLE sources)
    if(IS_DIRECTORY "${sources}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${sources}")
      file(GLOB sources "${sources}/*.cpp")
      string(MAKE_C_IDENTIFIER "${path}" unit)
      set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
    endif()
    target_sources(${name} PRIVATE ${sources})
  endforeach()
  target_link_libraries(${name} PRIVATE manx_headers)
  target_include_directories(${name} PRIVATE ${MANX_CHIP_DIR})
  target_compile_options(${name} PRIVATE ${user_flags} -g -ffunction-sections -fdata-sections
                         "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>")
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # This one check needs the C++ runtime.
    target_compile_options(${name} PRIVATE -fno-sanitize=function)
  endif()
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                                           NO_SYSTEM_FROM_IMPORTED ON C_CLANG_TIDY "" CXX_CLANG_TIDY "")
endfunction()

if(MANX_ARCH STREQUAL "pc")
  add_part(target core features arch/pc arch/pc/registers)
  target_compile_definitions(${parts}_target PRIVATE "MANX_RUNNER=\"$<TARGET_FILE:Manx::manx>\"")
  add_part(hostops_stdio hostops/stdio.cpp)
else()
  if(MANX_ARCH STREQUAL "own")
    add_part(processor "${CMAKE_CURRENT_SOURCE_DIR}/any_arm.cpp")
    target_include_directories(${parts}_processor PRIVATE "${src}")
  else()
    add_part(processor arch/${MANX_ARCH})
    # A user's board may gain a file, but looking for one starts CMake in every build.
    cmake_path(IS_PREFIX src "${MANX_CHIP_DIR}" is_shipped)
    if(NOT is_shipped)
      set(look_again CONFIGURE_DEPENDS)
    endif()
    file(GLOB board_sources ${look_again} "${MANX_CHIP_DIR}/*.cpp" "${MANX_CHIP_DIR}/*.c")
    if(MANX_ARCH STREQUAL "cortex_m")
      list(APPEND board_sources board/common/cortex_m_vectors.cpp)
    endif()
    add_part(board ${board_sources} board/common/start.cpp board/common/system_calls.cpp)
    add_part(picolibc board/common/picolibc.cpp)
    if(NOT has_picolibc)
      target_compile_options(${parts}_picolibc PRIVATE --specs=picolibc.specs)
    endif()
    if(MANX_FULL_PRINTF)
      # The C library calls it, after link-time optimisation is over. Its frames count against a small stack.
      add_part(formatter board/common/printf)
      target_compile_options(${parts}_formatter PRIVATE -fno-lto -Os)
      add_library(${parts}_printf STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${parts}_formatter>)
      set_target_properties(${parts}_printf PROPERTIES OUTPUT_NAME manx_printf PREFIX lib DEBUG_POSTFIX "")
    endif()
  endif()
  add_part(target core features)
  add_part(fallbacks arch/arm/runtime.cpp)
  add_part(hostops_uart hostops/uart.cpp)
  add_part(hostops_semihosting hostops/semihosting.cpp)
endif()
add_part(default_main board/common/main.cpp)
add_part(heap heap)
# A failed new throws through the operators, which link-time optimisation would rule out. Tables for malloc
# would link the unwinder into C images, which picolibc's linker script does not provide for.
target_compile_options(${parts}_heap PRIVATE -fno-lto)
set_source_files_properties("${src}/heap/operators.cpp" PROPERTIES COMPILE_OPTIONS -funwind-tables)
add_part(unity compat)

if(NOT MANX_BOARD)
  set(MANX_BOARD "${MANX_BOARD_NAME}")
endif()
if(MANX_BOARD)
  target_compile_definitions(${parts}_target PRIVATE "MANX_BOARD_NAME=\"${MANX_BOARD}\"")
endif()
