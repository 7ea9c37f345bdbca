# A part of the project in coverage_fixtures.
manx_add_tests(shapes_tests SOURCES shapes_test.cpp shapes.c classes.cpp)
manx_add_tests(calls_tests SOURCES calls_test.c calls.c syntax.cpp)
target_compile_options(calls_tests PRIVATE -Wall -Werror)
set_target_properties(shapes_tests calls_tests PROPERTIES CXX_STANDARD 17)
manx_add_tests(marked_tests SOURCES marked_test.c)
