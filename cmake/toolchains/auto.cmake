# Takes the toolchain that the board names, or none for the PC:  cmake --toolchain auto.cmake -DMANX_BOARD=qemu-m3
include("${CMAKE_CURRENT_LIST_DIR}/../ManxBoard.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_BOARD MANX_TOOLCHAIN)
if(EXISTS "${MANX_TOOLCHAIN_FILE}")
  include("${MANX_TOOLCHAIN_FILE}")
elseif(MANX_TOOLCHAIN_FILE OR NOT MANX_ARCH STREQUAL "pc")
  message(FATAL_ERROR "The board '${MANX_BOARD}' has no toolchain file '${MANX_TOOLCHAIN}'. In its board.cmake, set "
                      "MANX_TOOLCHAIN to a file, or to a name from ${CMAKE_CURRENT_LIST_DIR}.")
endif()
