# The first tests take every branch of a string class, and still leave a path out. The test for it finds a bug.
#
#   cmake -B build -DCMAKE_CXX_FLAGS=-DPLANT_BUG && cmake --build build
#   manx paths string.cpp sequence.hpp --image build/string_tests -t '!@later' --plan plan.html
#   manx run build/string_tests
cmake_minimum_required(VERSION 3.21)
project(string CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Manx REQUIRED)

# COVERAGE is only for `manx run --coverage`, which shows that the first tests take every branch.
manx_add_tests(string_tests SOURCES string_test.cpp string.cpp COVERAGE)
