cmake_minimum_required(VERSION 3.21)
project(adapter_fixtures C CXX)
find_package(Manx REQUIRED)

manx_add_tests(googletest GOOGLETEST SOURCES googletest.cpp own.c)
manx_add_tests(googletest_endings GOOGLETEST SOURCES googletest_endings.cpp own_endings.c)
if(NOT CMAKE_CROSSCOMPILING)
  add_library(shared_check SHARED shared_check.c)
  target_link_libraries(googletest_endings PRIVATE shared_check)
endif()
# No package has CppUTest's sources, which a board needs.
if(NOT CMAKE_CROSSCOMPILING OR DEFINED ENV{CPPUTEST_HOME})
  manx_add_tests(cpputest CPPUTEST SOURCES cpputest.cpp own.c)
endif()
