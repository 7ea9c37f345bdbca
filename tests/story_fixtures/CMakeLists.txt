cmake_minimum_required(VERSION 3.21)
project(story_fixtures C CXX)
find_package(Manx REQUIRED)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

manx_add_tests(lamp_steps SOURCES lamp.c twin.c more.cpp)
manx_add_tests(hooked_steps SOURCES hooks.c)
manx_add_tests(moody_steps SOURCES moods.c)
manx_add_tests(two_setups SOURCES lamp.c second_setup.c)

# Two members of one name, whose steps stand on the same line.
add_library(fan_steps STATIC left/fan.c right/fan.c replaced.c)
target_link_libraries(fan_steps PRIVATE Manx::headers)
target_compile_options(fan_steps PRIVATE -g)
# Steps that have a fake.
add_library(motor_steps STATIC faked.c motor.c)
target_link_libraries(motor_steps PRIVATE Manx::headers)
target_compile_options(motor_steps PRIVATE -g -fno-lto)
manx_add_tests(archived_steps SOURCES lamp.c LINK fan_steps motor_steps)
