cmake_minimum_required(VERSION 3.21)
project(unity_suite C)

find_package(Manx REQUIRED)

add_library(checksum STATIC src/checksum.c)
target_include_directories(checksum PUBLIC src)

# Both files were written for Unity, and know nothing of Manx. One has its own main and one has none.
enable_testing()
manx_add_tests(checksum_tests UNITY SOURCES test/test_checksum.c LINK checksum)
manx_add_tests(frame_tests UNITY SOURCES test/test_frame.c LINK checksum)
