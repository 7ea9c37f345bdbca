# Suites in Unity's style, annotated as those in ../fixtures are. A name's verdict follows its "test_".
cmake_minimum_required(VERSION 3.21)
project(unity_fixtures C CXX)

find_package(Manx REQUIRED)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

manx_add_tests(each UNITY SOURCES assertions.c collected.c own_main.c winding_main.c endless_main.cpp by_runner.c runner.c Mockbus.c)
target_compile_definitions(each_assertions PRIVATE UNITY_INCLUDE_DOUBLE UNITY_SUPPORT_64)
manx_add_tests(groups UNITY SOURCES groups.c)
manx_add_tests(old_style UNITY SOURCES old_style.c)
set_target_properties(old_style PROPERTIES C_STANDARD 90 C_EXTENSIONS OFF)
manx_add_tests(twins UNITY SOURCES made/test_made.c twin/test_made.cpp twin/ping.c twin/pong.c)
manx_add_tests(surroundings UNITY SOURCES surroundings.c exceptions.c clock_double.c)
target_compile_definitions(surroundings PRIVATE UNITY_DETAIL_STACK_SIZE=2)
manx_add_tests(sketch UNITY SOURCES sketch.cpp)
manx_add_tests(suite_end UNITY SOURCES suite_end.c)
