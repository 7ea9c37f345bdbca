# The cache that `manx test` starts a build folder with. As -D options, these would be reported as unused.
get_filename_component(manx_program "${CMAKE_CURRENT_LIST_DIR}/../../bin/manx" ABSOLUTE)
set(Manx_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder of ManxConfig.cmake")
set(MANX_RUNNER "${manx_program}" CACHE FILEPATH "The manx program")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON CACHE BOOL "Write compile_commands.json")
