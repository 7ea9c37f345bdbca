# Finds Manx's sources and reads the board.cmake of MANX_BOARD: a shipped board's name, or a folder.
# MANX_ARCH is then "own" if the firmware brings its own start-up code and linker script.
include("${CMAKE_CURRENT_LIST_DIR}/ManxParts.cmake")

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/src/core")
  set(MANX_SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/src")
  get_filename_component(MANX_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../include" ABSOLUTE)
else()
  get_filename_component(MANX_SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/../src" ABSOLUTE)
  get_filename_component(MANX_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../include" ABSOLUTE)
endif()

# An installed toolchain file finds the package that it came with.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/src/core" AND NOT Manx_DIR)
  set(Manx_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder of ManxConfig.cmake" FORCE)
endif()

file(GLOB MANX_BOARDS RELATIVE "${MANX_SOURCE_DIR}/board" "${MANX_SOURCE_DIR}/board/*/board.toml")
list(TRANSFORM MANX_BOARDS REPLACE "/board.toml" "")
list(REMOVE_ITEM MANX_BOARDS template)
list(JOIN MANX_BOARDS ", " MANX_BOARDS)

if(NOT MANX_BOARD AND CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(MANX_ARCH own)
  return()
elseif(NOT MANX_BOARD)
  set(MANX_BOARD pc)
endif()

if(EXISTS "${MANX_SOURCE_DIR}/board/${MANX_BOARD}/board.cmake")
  set(MANX_BOARD_DIR "${MANX_SOURCE_DIR}/board/${MANX_BOARD}")
else()
  get_filename_component(MANX_BOARD_DIR "${MANX_BOARD}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
  if(NOT EXISTS "${MANX_BOARD_DIR}/board.cmake" AND NOT EXISTS "${MANX_BOARD_DIR}/board.toml")
    message(FATAL_ERROR "There is no board '${MANX_BOARD}'. Set MANX_BOARD to one of ${MANX_BOARDS}, "
                        "or to a folder that holds a board.toml.")
  endif()
  # The image names its board, and may be run from anywhere.
  set(MANX_BOARD "${MANX_BOARD_DIR}")
endif()
set(MANX_CHIP_DIR "${MANX_BOARD_DIR}")
set(MANX_ARCH own)
include("${MANX_BOARD_DIR}/board.cmake" OPTIONAL)

if(NOT MANX_ARCH STREQUAL "own" AND NOT EXISTS "${MANX_SOURCE_DIR}/arch/${MANX_ARCH}/arch.mk")
  _manx_list_processors("${MANX_SOURCE_DIR}" manx_processors)
  list(JOIN manx_processors ", " manx_processors)
  message(FATAL_ERROR "Manx has no port for the processor '${MANX_ARCH}'. In ${MANX_BOARD_DIR}/board.cmake, set "
                      "MANX_ARCH to one of: ${manx_processors}")
endif()

# MANX_TOOLCHAIN is the name of a shipped toolchain file, or a path from the board's folder.
_manx_read_parts("${MANX_SOURCE_DIR}" ${MANX_ARCH})
if(NOT MANX_TOOLCHAIN AND manx_toolchains)
  list(GET manx_toolchains 0 MANX_TOOLCHAIN)
endif()
if(MANX_TOOLCHAIN MATCHES "\\.cmake$")
  get_filename_component(MANX_TOOLCHAIN_FILE "${MANX_TOOLCHAIN}" ABSOLUTE BASE_DIR "${MANX_BOARD_DIR}")
elseif(MANX_TOOLCHAIN)
  set(MANX_TOOLCHAIN_FILE "${CMAKE_CURRENT_LIST_DIR}/toolchains/${MANX_TOOLCHAIN}.cmake")
endif()
