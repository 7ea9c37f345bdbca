# What find_package(Manx) reads.
cmake_policy(VERSION 3.21)
if(NOT TARGET manx_headers)
  include("${CMAKE_CURRENT_LIST_DIR}/ManxAddTests.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/ManxTarget.cmake")
  add_executable(Manx::manx IMPORTED GLOBAL)
  get_filename_component(manx_program "${CMAKE_CURRENT_LIST_DIR}/../../bin/manx" ABSOLUTE)
  set_target_properties(Manx::manx PROPERTIES IMPORTED_LOCATION "${manx_program}")
endif()
