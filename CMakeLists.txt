cmake_minimum_required(VERSION 3.21)
project(Manx VERSION 0.1.0 LANGUAGES C CXX)

option(MANX_BUILD_TESTS "Build Manx's own tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/ManxTarget.cmake)
include(cmake/ManxAddTests.cmake)

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(runner)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(ManxConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  install(DIRECTORY include/manx DESTINATION include)
  install(DIRECTORY cmake/ src DESTINATION share/manx)
  install(FILES "${PROJECT_BINARY_DIR}/ManxConfigVersion.cmake" DESTINATION share/manx)
  install(FILES LICENSE DESTINATION share/doc/manx)
endif()

if(MANX_BUILD_TESTS)
  add_subdirectory(tests)
endif()
