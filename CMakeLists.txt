cmake_minimum_required(VERSION 3.21)
project(Manx VERSION 0.3.0 DESCRIPTION "Unit tests for embedded C and C++" LANGUAGES NONE)

option(MANX_BUILD_TESTS "Build Manx's own tests" OFF)

include(cmake/ManxAddTests.cmake)

# From FetchContent or add_subdirectory.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/ManxTarget.cmake)
  include(cmake/ManxRunner.cmake)
  return()
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
enable_language(C CXX)
if(CMAKE_SYSTEM_NAME MATCHES "^Generic")
  message(FATAL_ERROR "This builds the runner, which is a program for the PC. Give the toolchain file to "
                      "your own project, which compiles the target's sources itself.")
endif()

include(cmake/ManxTarget.cmake)
add_subdirectory(runner)
include(cmake/ManxInstall.cmake)

if(MANX_BUILD_TESTS)
  add_subdirectory(tests)
endif()
