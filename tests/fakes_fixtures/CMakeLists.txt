# The images that test fakes, the clock, register fakes and typed tests. ../fixtures/CMakeLists.txt explains how
# a test says what must happen to it.
cmake_minimum_required(VERSION 3.21)
project(fakes_fixtures C CXX)

set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
find_package(Manx REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 14)
if(NOT CMAKE_CROSSCOMPILING)
  set(threads -pthread)
endif()

# It has no -g of its own.
add_library(device STATIC device.c caller.c)

add_library(archived_types STATIC typed_more.cpp)
target_link_libraries(archived_types PRIVATE Manx::headers)
target_compile_options(archived_types PRIVATE -g -fno-lto)

add_library(gauge STATIC gauge.c)
manx_add_tests(mocks_in_c SOURCES mocks.c statics.c LINK gauge)
manx_add_tests(mocks_in_cpp SOURCES mocks.cpp methods.cpp)

manx_add_tests(in_c SOURCES fakes.c clock.c registers.c LINK device ${threads})
manx_add_tests(in_cpp SOURCES fakes.cpp clock.cpp registers.cpp classes.cpp typed.cpp
               LINK device archived_types ${threads})
