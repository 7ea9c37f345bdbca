# The cache that `manx test` starts a build folder with. As -D options, these would be reported as unused.
get_filename_component(manx_program "${CMAKE_CURRENT_LIST_DIR}/../../bin/manx" ABSOLUTE)
set(Manx_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder of ManxConfig.cmake")
set(MANX_RUNNER "${manx_program}" CACHE FILEPATH "The manx program")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON CACHE BOOL "Write compile_commands.json")
set(CMAKE_PROJECT_INCLUDE_BEFORE "${CMAKE_CURRENT_LIST_DIR}/ManxAdopt.cmake" CACHE FILEPATH "Makes images of test executables")
set(MANX_COUNT_EVERY_IMAGE OFF CACHE INTERNAL "Set while 'manx test' has --coverage, if no image has COVERAGE")
