# Finds Manx's sources and reads the board.cmake of MANX_BOARD: a shipped board's name, or a folder.
# MANX_ARCH is then "own" if the firmware brings its own start-up code and linker script.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/src/core")
  set(MANX_SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/src")
  get_filename_component(MANX_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../include" ABSOLUTE)
else()
  get_filename_component(MANX_SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/../src" ABSOLUTE)
  get_filename_component(MANX_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../include" ABSOLUTE)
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
