# The target library. It is built in the user's project, with the user's compiler and flags.
include("${CMAKE_CURRENT_LIST_DIR}/ManxBoard.cmake")

if(MANX_ARCH STREQUAL "pc" AND CMAKE_SYSTEM_NAME MATCHES "^Generic")
  message(FATAL_ERROR "A cross build cannot be for the board 'pc'. Set MANX_BOARD to another of: ${MANX_BOARDS}")
elseif(NOT MANX_ARCH STREQUAL "pc" AND NOT CMAKE_CROSSCOMPILING)
  if(NOT MANX_TOOLCHAIN_FILE)
    set(MANX_TOOLCHAIN_FILE "and your toolchain file")
  endif()
  message(FATAL_ERROR "MANX_BOARD=${MANX_BOARD} needs a cross compiler. In a fresh build folder, add "
                      "--toolchain ${MANX_TOOLCHAIN_FILE}")
endif()

add_library(manx_headers INTERFACE IMPORTED GLOBAL)
add_library(Manx::headers ALIAS manx_headers)
target_include_directories(manx_headers INTERFACE "${MANX_INCLUDE_DIR}")

# Lets a vendor's Cortex-M driver compile for the PC. Such code keeps addresses in 32 bits, and takes a long for
# as wide.
add_library(manx_cmsis INTERFACE IMPORTED GLOBAL)
add_library(Manx::cmsis ALIAS manx_cmsis)
if(MANX_ARCH STREQUAL "pc")
  target_link_libraries(manx_cmsis INTERFACE manx_headers)
  target_compile_options(manx_cmsis INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-include${MANX_INCLUDE_DIR}/manx/cmsis.h;-Wno-int-to-pointer-cast;-Wno-overflow>"
    $<$<COMPILE_LANGUAGE:C>:-Wno-pointer-to-int-cast>
    $<$<OR:$<COMPILE_LANG_AND_ID:C,Clang>,$<COMPILE_LANG_AND_ID:CXX,Clang>>:-Wno-constant-conversion>)
endif()

# manx_add_tests reads these from any folder of the project.
foreach(manx_setting ARCH BOARD CHIP_DIR GUARDS SOURCE_DIR)
  set_property(GLOBAL PROPERTY MANX_${manx_setting} "${MANX_${manx_setting}}")
endforeach()

# Firmware with its own start-up code gets parts for each image, since only the image knows its processor.
if(NOT MANX_ARCH STREQUAL "own")
  _manx_add_parts(manx)
endif()
